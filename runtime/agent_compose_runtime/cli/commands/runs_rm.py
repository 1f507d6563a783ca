"""`runs rm`: removing a stored run."""

from collections.abc import Mapping

from agent_compose_contract.cli.runs_rm import RunsRmArgs
from agent_compose_runtime.cli.reports import reporting
from agent_compose_runtime.cli.run_lookup import state_root_with
from agent_compose_runtime.cli.streams import stdout, warn
from agent_compose_runtime.context.roots import absolute
from agent_compose_runtime.contract.models import given
from agent_compose_runtime.process.cancellation import Cancellation
from agent_compose_runtime.views.wording import plain
from agent_compose_runtime.workflow.worktrees.git import Git
from agent_compose_runtime.workflow.worktrees.removal import remove_run


def run(args: RunsRmArgs, environment: Mapping[str, str], cancellation: Cancellation) -> int:
    state = state_root_with(args.run_id, args, environment)
    workspace = absolute(folder) if (folder := given(args.workspace)) else None
    with reporting():
        removal = remove_run(state, args.run_id, workspace, Git(environment, cancellation), warn, force=args.force)
    lines = [f"removed run {args.run_id}"]
    lines += (f"removed its earlier attempt {run_id}" for run_id in removal.earlier_attempts)
    lines += (f"removed its dry run {run_id}" for run_id in removal.dry_attempts)
    lines += (f"kept {path}, which run {user} needs" for path, user in removal.kept.items())
    stdout.write(plain("\n".join(lines)) + "\n")
    return 0
