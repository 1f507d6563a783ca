"""`doctor`: whether this machine can run agents."""

from collections.abc import Mapping

from agent_compose_contract.cli.doctor import DoctorArgs
from agent_compose_runtime.cli.reports import print_json, reporting
from agent_compose_runtime.cli.streams import stdout
from agent_compose_runtime.context.roots import WORKSPACE_VARIABLES, find_roots, in_sandbox, resolve_roots
from agent_compose_runtime.contract.models import given
from agent_compose_runtime.process.cancellation import Cancellation
from agent_compose_runtime.views.doctor.checkup import examine


def run(args: DoctorArgs, environment: Mapping[str, str], cancellation: Cancellation) -> int:
    flags = given(args.state_root), given(args.workspace), given(args.home)
    roots = find_roots(environment, *flags)
    if in_sandbox() or any(map(environment.get, WORKSPACE_VARIABLES)):
        # A host has chosen the workspace, and its commands are the ones to check.
        roots = resolve_roots(environment, str(roots.state), *flags[1:])
    with reporting():
        report = examine(roots, environment, cancellation, given(args.acp_command) or "")
    if args.json_:
        print_json(report)
    else:
        from agent_compose_runtime.views.doctor.text import checkup_lines
        from agent_compose_runtime.views.terminal import render

        stdout.write(render(checkup_lines(report), stdout))
    return 0 if report.ok else 1
