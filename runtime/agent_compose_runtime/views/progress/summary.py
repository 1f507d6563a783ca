"""What `run` says at the end: how it went, and what to type next."""

import shlex
from collections.abc import Iterator
from pathlib import Path

from rich.console import RenderableType
from rich.text import Text

from agent_compose_contract.results.workflow_result import FailedWorkflow, WorkflowResult
from agent_compose_runtime.contract.models import given
from agent_compose_runtime.contract.schemas import PROGRAM
from agent_compose_runtime.views.progress.frame import Snapshot, outcome_blocks
from agent_compose_runtime.views.runs.text import section
from agent_compose_runtime.views.terminal import prose


def summary_blocks(
    snapshot: Snapshot, result: WorkflowResult, *, state_root: Path | None, is_stored: bool, width: int
) -> Iterator[RenderableType]:
    """`state_root` is None if the commands find it by themselves."""
    yield from outcome_blocks(snapshot, result, width)
    if snapshot.dry_run:
        yield from (Text(), Text(_dry_run_note(snapshot, result), "yellow"))
    if is_stored:
        flags = ["--state-root", str(state_root)] if state_root else []
        steps = {
            shlex.join([PROGRAM, "runs", verb, result.run_id, *flags]): purpose
            for verb, purpose in _next_steps(snapshot, result)
        }
        column = max(map(len, steps), default=0)
        lines = [
            Text.assemble(prose(f"  {command:{column}}"), (f"  # {purpose}", "dim"))
            for command, purpose in steps.items()
        ]
        yield from section("Next", lines)


def _dry_run_note(snapshot: Snapshot, result: WorkflowResult) -> str:
    if not isinstance(result, FailedWorkflow):
        return "Nothing ran, and the result is built from placeholders. Leave out --dry-run for real answers."
    had_placeholders = result.status == "failed" and any(record.status == "done" for record in snapshot.records)
    return "Nothing ran." + " The script got placeholders for answers, which may be why it failed." * had_placeholders


def _next_steps(snapshot: Snapshot, result: WorkflowResult) -> Iterator[tuple[str, str]]:
    records = snapshot.records
    if records:
        yield "show", "see each step"
    if snapshot.dry_run:
        return
    if result.status != "completed" or any(record.status == "error" for record in records):
        yield "resume", "go on, also after an edit"
    if any(record.worktree_path or given(record.worktree_state) for record in records):
        yield "diff", "see what changed"
        yield "apply", "bring it onto this branch"
        yield "rm", "remove the run"
