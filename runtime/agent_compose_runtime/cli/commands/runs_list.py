"""`runs list`: the stored runs."""

from agent_compose_contract.cli.runs_list import RunsListArgs
from agent_compose_runtime.cli.reports import print_json, reporting
from agent_compose_runtime.context.roots import resolve_roots
from agent_compose_runtime.output import note, stdout
from agent_compose_runtime.process.cancellation import Cancellation
from agent_compose_runtime.views.runs.reports import list_runs
from agent_compose_runtime.workflow.storage.layout import runs_folder


def run(args: RunsListArgs, cancellation: Cancellation) -> int:
    state = resolve_roots(args.state_root).state
    with reporting():
        listing = list_runs(state, cancellation)
    if args.json_:
        print_json(listing)
    elif listing.runs or listing.unreadable:
        from agent_compose_runtime.views.runs.text import list_blocks
        from agent_compose_runtime.views.terminal import STDOUT, render, width_of

        stdout.write(render(list_blocks(listing, width_of(STDOUT)), STDOUT))
    else:
        note(f"no runs in {runs_folder(state)}")
    return 0
