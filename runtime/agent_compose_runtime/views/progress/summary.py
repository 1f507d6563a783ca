"""What `run` says at the end: how it went, and what to type next."""

import shlex
from collections.abc import Iterator
from pathlib import Path

from rich.console import RenderableType
from rich.text import Text

from agent_compose_contract.results.workflow_result import FailedWorkflow, WorkflowResult
from agent_compose_runtime.contract.models import given
from agent_compose_runtime.contract.schemas import PROGRAM
from agent_compose_runtime.errors import UserError
from agent_compose_runtime.views.progress.frame import Snapshot, outcome_blocks
from agent_compose_runtime.views.runs.text import section
from agent_compose_runtime.views.terminal import prose
from agent_compose_runtime.workflow.storage.stored_run import StoredRun


def summary_blocks(
    snapshot: Snapshot, result: WorkflowResult, state: Path, width: int, *, names_state: bool
) -> Iterator[RenderableType]:
    """`names_state` is for a state root that the next commands would not find by themselves."""
    yield from outcome_blocks(snapshot, result, width)
    if snapshot.dry_run:
        yield from (Text(), Text(_dry_run_note(snapshot, result), "yellow"))
    flags = ["--state-root", str(state)] if names_state else []
    steps = {
        shlex.join([PROGRAM, "runs", verb, run_id, *flags]): purpose
        for verb, run_id, purpose in _next_steps(snapshot, result, state)
    }
    column = max(map(len, steps), default=0)
    lines = [
        Text.assemble(prose(f"  {command:{column}}"), (f"  # {purpose}", "dim")) for command, purpose in steps.items()
    ]
    yield from section("Next", lines)


def _dry_run_note(snapshot: Snapshot, result: WorkflowResult) -> str:
    if result.status == "aborted" or not any(record.status == "done" for record in snapshot.records):
        return "Nothing ran."
    if isinstance(result, FailedWorkflow):
        return "Nothing ran. The script got placeholders for answers, which may be why it failed."
    return "Nothing ran, and the result is built from placeholders. Leave out --dry-run for real answers."


def _next_steps(snapshot: Snapshot, result: WorkflowResult, state: Path) -> Iterator[tuple[str, str, str]]:
    run_id, records = result.run_id, snapshot.records
    try:
        stored = StoredRun.open(state, run_id, lambda _notice: None)
    except UserError:
        # The run's own error says why it was not stored.
        return
    if records:
        yield "show", run_id, "see each step"
    if snapshot.dry_run:
        return
    if result.status != "completed" or any(record.status == "error" for record in records):
        yield "resume", run_id, "go on, also after an edit"
    if not any(record.isolation or given(record.worktree) for record in records) or not _kept_worktrees(stored, state):
        return
    yield "diff", run_id, "see what changed"
    if result.status == "completed":
        yield "apply", run_id, "bring it onto the branch"
        yield "rm", run_id, "remove the run" + " and its earlier attempts" * bool(given(stored.run.resumed_from))


def _kept_worktrees(stored: StoredRun, state: Path) -> bool:
    from agent_compose_runtime.workflow.worktrees.work import places_of

    return bool(places_of(stored, state))
