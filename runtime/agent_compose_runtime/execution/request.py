"""A command request: its checks and its defaults."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

from pydantic import MISSING

from agent_compose_contract.host.exec_request import ProgramRequest, ShellRequest
from agent_compose_runtime.context.roots import WORKSPACE_VARIABLES, absolute, runtime_root
from agent_compose_runtime.contract.host_values import filled_fields
from agent_compose_runtime.contract.models import given, read_model
from agent_compose_runtime.errors import UserError
from agent_compose_runtime.javascript import js_json
from agent_compose_runtime.javascript.js_text import to_number, well_formed
from agent_compose_runtime.notices import Notice, Notify
from agent_compose_runtime.process.environment import first_set

DEFAULT_MAX_OUTPUT_BYTES = 2**20


@dataclass(frozen=True)
class Defaults:
    """What the command line or the frame gives, for a request that does not say. Only strings count."""

    artifact_dir: str
    state_root: object
    workspace: object
    home: object


@dataclass(frozen=True)
class Command:
    #: With its defaults filled in, as it is stored.
    request: ProgramRequest | ShellRequest
    argv: list[str]
    environment: dict[str, str]
    cwd: str
    timeout_ms: float | None
    max_output_bytes: int
    artifact_dir: Path


def plan_command(request: ProgramRequest | ShellRequest, defaults: Defaults, inherited: Mapping[str, str]) -> Command:
    request.cwd = cwd = first_set(
        request.cwd, defaults.workspace, *map(inherited.get, WORKSPACE_VARIABLES), default="/workspace"
    )
    request.env = env = given(request.env) or {}
    limit = int(_positive(request.max_output_bytes) or 0) or DEFAULT_MAX_OUTPUT_BYTES
    request.max_output_bytes = float(limit)
    request.artifact_dir = artifact_dir = first_set(request.artifact_dir, default=defaults.artifact_dir)
    request.home = first_set(request.home, defaults.home, inherited.get("HOME"), default="/root")
    request.state_root = state = first_set(
        request.state_root,
        defaults.state_root,
        *map(inherited.get, ("STATE_ROOT", "AGENT_COMPOSE_STATE_ROOT")),
        default="/data/state",
    )
    request.runtime_root = runtime = first_set(
        request.runtime_root,
        *map(inherited.get, ("RUNTIME_ROOT", "AGENT_COMPOSE_RUNTIME_ROOT")),
        default=str(runtime_root(absolute(state))),
    )
    environment = {**inherited, "WORKSPACE": cwd, "STATE_ROOT": state, "RUNTIME_ROOT": runtime}
    environment |= {name: _as_text(item) for name, item in env.items()}
    if request.mode == "shell":
        argv = ["bash", "-lc", request.script]
    else:
        argv = [request.command, *map(_as_text, given(request.args) or [])]
    return Command(request, argv, environment, cwd, _positive(request.timeout_ms), limit, absolute(artifact_dir))


def checked_request(value: object, notify: Notify) -> ProgramRequest | ShellRequest:
    # Clients match on these messages, so they come before the model's own.
    if not isinstance(value, dict):
        raise UserError("command request must be an object")
    if value.get("mode") not in ("exec", "shell"):
        raise UserError("command request mode must be exec or shell")
    subject = "command" if value["mode"] == "exec" else "script"
    if not value.get(subject):
        raise UserError(f"{subject} is required")
    if not isinstance(value.get("args", []), list):
        raise UserError("command args must be an array")
    if not isinstance(value.get("env", {}), dict):
        raise UserError("command env must be an object")
    model: type[ProgramRequest | ShellRequest] = ProgramRequest if value["mode"] == "exec" else ShellRequest
    request = read_model(model, value, "command request")
    for loss in _losses(request):
        notify(Notice(f"command request: {loss}"))
    return request


def _losses(request: ProgramRequest | ShellRequest) -> Iterator[str]:
    for field in filled_fields(request.model_extra or {}):
        yield f"{field} is ignored, since a request of the mode {request.mode} has no such field"
    if request.mode == "shell" and request.args not in (MISSING, []):
        yield "args is ignored, since a script takes no arguments"
    for field, value in (("timeoutMs", request.timeout_ms), ("maxOutputBytes", request.max_output_bytes)):
        if isinstance(value, str) and not math.isfinite(to_number(value)):
            yield f"{field} is ignored, since {js_json.dumps(value)} is not a number"


def _positive(value: object) -> float | None:
    number = to_number(value) if isinstance(value, str) else value
    return number if isinstance(number, int | float) and 0 < number < math.inf else None


def _as_text(value: object) -> str:
    return well_formed(value) if isinstance(value, str) else js_json.dumps(value)
