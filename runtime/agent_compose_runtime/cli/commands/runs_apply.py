"""`runs apply`: a run's work onto the current branch."""

from collections.abc import Mapping

from agent_compose_contract.cli.runs_apply import RunsApplyArgs
from agent_compose_runtime.cli.reports import reporting
from agent_compose_runtime.cli.run_lookup import state_root_with
from agent_compose_runtime.cli.streams import note, stdout, warn
from agent_compose_runtime.context.roots import absolute
from agent_compose_runtime.contract.models import given
from agent_compose_runtime.process.cancellation import Cancellation
from agent_compose_runtime.views.runs.changes import outcome_line
from agent_compose_runtime.workflow.storage.stored_run import StoredRun
from agent_compose_runtime.workflow.worktrees.applying import apply_run
from agent_compose_runtime.workflow.worktrees.git import Git


def run(args: RunsApplyArgs, environment: Mapping[str, str], cancellation: Cancellation) -> int:
    state = state_root_with(args.run_id, args, environment)
    workspace = absolute(folder) if (folder := given(args.workspace)) else None
    with reporting():
        stored = StoredRun.open(state, args.run_id, warn)
        outcomes = apply_run(stored, state, given(args.names) or [], workspace, Git(environment, cancellation))
    stdout.write("".join(f"{outcome_line(outcome)}\n" for outcome in outcomes))
    if not outcomes:
        note(f"run {args.run_id} left no changes in worktrees")
    return 0
