"""`runs list`: the stored runs."""

from collections.abc import Mapping

from agent_compose_contract.cli.runs_list import RunsListArgs
from agent_compose_runtime.cli.reports import print_json, reporting
from agent_compose_runtime.cli.run_lookup import runs_above
from agent_compose_runtime.cli.streams import note, stdout, warn
from agent_compose_runtime.context.roots import find_roots
from agent_compose_runtime.contract.models import given
from agent_compose_runtime.process.cancellation import Cancellation
from agent_compose_runtime.views.runs.reports import list_runs
from agent_compose_runtime.workflow.storage.layout import runs_folder


def run(args: RunsListArgs, environment: Mapping[str, str], cancellation: Cancellation) -> int:
    state = find_roots(environment, given(args.state_root), given(args.workspace)).state
    with reporting():
        listing = list_runs(state, warn, cancellation)
    if args.json_:
        print_json(listing)
    elif listing.runs or listing.unreadable:
        from agent_compose_runtime.views.runs.text import list_blocks
        from agent_compose_runtime.views.terminal import render, width_of

        stdout.write(render(list_blocks(listing, width_of(stdout)), stdout))
    else:
        note(f"no runs in {runs_folder(state)}{runs_above(args, environment)}")
    return 0
