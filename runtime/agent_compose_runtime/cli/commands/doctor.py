"""`doctor`: whether this machine can run agents."""

from agent_compose_contract.cli.doctor import DoctorArgs
from agent_compose_runtime.cli.reports import print_json, reporting
from agent_compose_runtime.context.roots import resolve_roots
from agent_compose_runtime.output import stdout
from agent_compose_runtime.process.cancellation import Cancellation
from agent_compose_runtime.views.doctor.checkup import examine


def run(args: DoctorArgs, cancellation: Cancellation) -> int:
    with reporting():
        report = examine(resolve_roots(args.state_root, args.workspace, args.home), cancellation)
    if args.json_:
        print_json(report)
    else:
        from agent_compose_runtime.views.doctor.text import checkup_lines
        from agent_compose_runtime.views.terminal import STDOUT, render

        stdout.write(render(checkup_lines(report), STDOUT))
    return 0 if report.ok else 1
