"""`runs diff`: what a run's worktrees changed."""

from collections.abc import Mapping

from agent_compose_contract.cli.runs_diff import RunsDiffArgs
from agent_compose_runtime.cli.reports import reporting
from agent_compose_runtime.cli.run_lookup import state_root_with
from agent_compose_runtime.cli.streams import note, stdout, warn
from agent_compose_runtime.context.roots import absolute
from agent_compose_runtime.contract.models import given
from agent_compose_runtime.process.cancellation import Cancellation
from agent_compose_runtime.views.runs.changes import patches
from agent_compose_runtime.workflow.storage.stored_run import StoredRun
from agent_compose_runtime.workflow.worktrees.git import Git


def run(args: RunsDiffArgs, environment: Mapping[str, str], cancellation: Cancellation) -> int:
    state = state_root_with(args.run_id, args, environment)
    workspace = absolute(folder) if (folder := given(args.workspace)) else None
    git, shown = Git(environment, cancellation), False
    with reporting():
        stored = StoredRun.open(state, args.run_id, warn)
        for patch in patches(stored, state, given(args.names) or [], workspace, git, for_terminal=stdout.is_terminal):
            stdout.write_bytes(patch)
            shown = True
    if not shown:
        note(f"run {args.run_id} left no changes in worktrees")
    return 0
