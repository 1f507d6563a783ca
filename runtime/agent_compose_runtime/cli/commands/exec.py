"""`exec`: one command."""

from collections.abc import Mapping

from agent_compose_contract.cli.exec import ExecArgs
from agent_compose_runtime.cli.streams import COMMAND_RESULT, marked, stderr, stdout, warn
from agent_compose_runtime.context.roots import absolute
from agent_compose_runtime.contract.models import given, to_json
from agent_compose_runtime.execution.request import Defaults, checked_request, plan_command
from agent_compose_runtime.execution.runner import Source, run_command
from agent_compose_runtime.files.reading import read_json
from agent_compose_runtime.process.cancellation import Cancellation


def run(args: ExecArgs, environment: Mapping[str, str], cancellation: Cancellation) -> int:
    fields = cancellation.read(args.request_file, lambda path: read_json(path, "--request-file"))
    request = checked_request(fields, warn)
    defaults = Defaults(
        str(absolute(args.request_file).parent), given(args.state_root), given(args.workspace), given(args.home)
    )
    result = run_command(plan_command(request, defaults, environment), _mirror, cancellation)
    # No newline before either line: the host takes all that precedes them for the command's own output.
    if result.exit_code:
        stderr.write(f"command exited with code {result.exit_code}\n")
    stdout.write(marked(COMMAND_RESULT, to_json(result)))
    return 0


def _mirror(source: Source, data: bytes) -> None:
    if source == "stdout":
        stdout.write_bytes(data)
    else:
        stderr.write_bytes(data)
        stderr.hold_back()
