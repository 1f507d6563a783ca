"""What `run` and `workflow --progress` say at the end: how it went, and what to type next."""

import shlex
from collections.abc import Iterator
from pathlib import Path

from rich.console import RenderableType
from rich.text import Text

from agent_compose_contract.results.workflow_result import FailedWorkflow, WorkflowResult
from agent_compose_contract.storage.agent_record import SucceededRecord
from agent_compose_contract.storage.named_worktree import NamedWorktreeRecord
from agent_compose_runtime.contract.command_lines import resume_command
from agent_compose_runtime.contract.models import given
from agent_compose_runtime.contract.schemas import PROGRAM
from agent_compose_runtime.errors import UserError
from agent_compose_runtime.views.figures import summarize_phases
from agent_compose_runtime.views.progress.frame import Snapshot, headlines
from agent_compose_runtime.views.progress.hints import hints
from agent_compose_runtime.views.runs.text import error_lines, location_lines, phase_table, section
from agent_compose_runtime.views.terminal import prose, status_cell
from agent_compose_runtime.views.wording import one_line
from agent_compose_runtime.workflow.script.errors import MISTAKE_ERROR_NAME
from agent_compose_runtime.workflow.settings import RunSettings
from agent_compose_runtime.workflow.storage.stored_run import StoredRun
from agent_compose_runtime.workflow.worktrees.repository import is_worktree
from agent_compose_runtime.workflow.worktrees.stored import worktrees_of

_ERRORS = 5


def summary_blocks(
    snapshot: Snapshot, result: WorkflowResult, settings: RunSettings, width: int, *, names_state: bool
) -> Iterator[RenderableType]:
    """The end of `run`. `names_state` is for a state root that the next commands would not find by themselves."""
    yield from _outcome_blocks(snapshot, result, width)
    notes: list[Text] = []
    if isinstance(result, FailedWorkflow):
        notes += hints(result.error.message, given(result.error.location), settings)
    if snapshot.dry_run:
        notes.append(Text(_dry_run_note(snapshot, result, is_explained=bool(notes)), "yellow"))
    if notes:
        yield from (Text(), *notes)
    state = settings.roots.state
    flags = ["--state-root", str(state)] if names_state else []
    steps = {
        shlex.join([PROGRAM, "runs", verb, result.run_id, *names, *flags]): purpose
        for verb, names, purpose in _next_steps(snapshot, result, state)
    }
    column = max(map(len, steps), default=0)
    lines = [
        Text.assemble(prose(f"  {command:{column}}"), (f"  # {purpose}", "dim")) for command, purpose in steps.items()
    ]
    yield from section("Next", lines)


def closing_blocks(
    snapshot: Snapshot, result: WorkflowResult, settings: RunSettings, transcript: Path | None, width: int
) -> Iterator[RenderableType]:
    """The end of `workflow --progress`."""
    yield from _outcome_blocks(snapshot, result, width)
    has_errors = any(record.status == "error" for record in snapshot.records)
    state = str(settings.roots.state)
    pointers = {"Details": shlex.join([PROGRAM, "runs", "show", result.run_id, "--state-root", state])}
    if transcript:
        pointers["Transcripts"] = str(transcript)
    if (has_errors or result.status != "completed") and snapshot.records and not snapshot.dry_run:
        pointers["Resume"] = resume_command(settings.command_line, result.run_id)
    yield Text()
    yield from (Text.assemble((f"{name}: ", "bold"), prose(pointer)) for name, pointer in pointers.items())


def _outcome_blocks(snapshot: Snapshot, result: WorkflowResult, width: int) -> Iterator[RenderableType]:
    state = status_cell(result.status)
    if snapshot.dry_run and result.status == "completed":
        state.style = ""
    yield from (Text(), *headlines(snapshot, state))
    if isinstance(result, FailedWorkflow) and result.status == "failed":
        yield Text(one_line(result.error.message, 2000), "red")
        yield from location_lines(given(result.error.location))
    if phases := summarize_phases(snapshot.titles, snapshot.records, snapshot.now):
        yield from (Text(), phase_table(phases, width, dry_run=snapshot.dry_run))
    errors = list(error_lines(snapshot.records))
    more = [Text(f"  and {len(errors) - _ERRORS} more", "dim")] if len(errors) > _ERRORS else []
    yield from section("Errors", errors[:_ERRORS] + more)


def _dry_run_note(snapshot: Snapshot, result: WorkflowResult, *, is_explained: bool) -> str:
    if result.status == "aborted" or not any(record.status == "done" for record in snapshot.records):
        return "Nothing ran."
    if isinstance(result, FailedWorkflow):
        if is_explained or result.error.name == MISTAKE_ERROR_NAME:
            return "Nothing ran."
        return "Nothing ran. The script got placeholders for answers, which may be why it failed."
    return "Nothing ran, and the result is built from placeholders. Leave out --dry-run for real answers."


def _next_steps(snapshot: Snapshot, result: WorkflowResult, state: Path) -> Iterator[tuple[str, list[str], str]]:
    run_id, records = result.run_id, snapshot.records
    try:
        stored = StoredRun.open(state, run_id, lambda _notice: None)
    except UserError:
        # The run's own error says why it was not stored.
        return
    if records:
        yield "show", [], "see each step"
    if snapshot.dry_run:
        return
    if result.status != "completed" or any(record.status == "error" for record in records):
        yield "resume", [], "go on, also after an edit"
    if not any(record.isolation or given(record.worktree) for record in records):
        return
    if not (changed := _changed_worktrees(stored, state)):
        return
    yield "diff", [], "see what changed"
    if result.status == "completed" and (finished := [name for name, is_finished in changed if is_finished]):
        if len(finished) == len(changed):
            yield "apply", [], "bring it onto the branch"
        else:
            yield "apply", finished, "bring what succeeded onto the branch"
        yield "rm", [], "remove the run" + " and its earlier attempts" * bool(given(stored.run.resumed_from))


def _changed_worktrees(stored: StoredRun, state: Path) -> list[tuple[str, bool]]:
    """Each name, and whether the step that last changed it succeeded. From the records, since git would be slow."""
    changed = []
    for worktree in worktrees_of(stored, state):
        record = worktree.record
        if isinstance(record, NamedWorktreeRecord):
            # The run's end removes one that is untouched.
            if is_worktree(worktree.path):
                changed.append((worktree.name, worktree.finished_states == record.states))
        elif isinstance(record, SucceededRecord) or record.git_status or record.worktree_head != record.worktree_base:
            changed.append((worktree.name, isinstance(record, SucceededRecord)))
    return changed
