"""A `shell()` step: a command with the limits and the cancellation of `exec`."""

from collections.abc import Mapping
from pathlib import Path

from agent_compose_contract.host.exec_request import ProgramRequest
from agent_compose_contract.workflow.shell_result import ShellResult
from agent_compose_runtime.context.roots import Roots
from agent_compose_runtime.contract.models import or_absent
from agent_compose_runtime.errors import CancelledError
from agent_compose_runtime.execution.request import Defaults, plan_command
from agent_compose_runtime.execution.runner import run_command
from agent_compose_runtime.javascript.js_text import well_formed
from agent_compose_runtime.process.cancellation import Cancellation
from agent_compose_runtime.workflow.script import AgentCall


def run_shell(
    call: AgentCall, roots: Roots, artifacts: Path, environment: Mapping[str, str], cancellation: Cancellation
) -> object:
    """Raises `UserError` if it cannot start or times out. Any exit code is an answer."""
    # Not a login shell, whose profile would replace the PATH that the user and the agents have.
    program, *arguments = map(well_formed, call.argv or ("bash", "-c", call.prompt))
    request = ProgramRequest(mode="exec", command=program, args=[*arguments], timeout_ms=or_absent(call.timeout_ms))
    defaults = Defaults(str(artifacts), str(roots.state), str(roots.workspace), str(roots.home))
    command = plan_command(request, defaults, environment)
    result = run_command(command, lambda _source, _data: None, cancellation)
    if result.cancelled:
        raise CancelledError
    truncated = or_absent(result.stdout_truncated or result.stderr_truncated or None)
    return ShellResult(
        exit_code=result.exit_code, stdout=result.stdout, stderr=result.stderr, truncated=truncated
    ).model_dump()


def placeholder_result() -> object:
    """A success, so that a loop that waits for one ends."""
    return ShellResult(exit_code=0, stdout="", stderr="").model_dump()
