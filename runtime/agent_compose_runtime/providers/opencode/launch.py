"""How OpenCode is started."""

from collections.abc import Mapping
from pathlib import Path

from agent_compose_runtime.context.mcp import Server, unless_empty
from agent_compose_runtime.context.roots import HOST
from agent_compose_runtime.context.system_context import join_sections
from agent_compose_runtime.errors import UserError
from agent_compose_runtime.javascript import js_json
from agent_compose_runtime.javascript.js_text import trim
from agent_compose_runtime.providers.answer_tool import SERVER, answer_server
from agent_compose_runtime.providers.cli_events import CliEvent
from agent_compose_runtime.providers.launch import (
    LaunchPlan,
    LaunchSetup,
    SettingsEdit,
    TurnRequest,
    option,
    withheld_servers,
)
from agent_compose_runtime.providers.opencode.abilities import AGENT, QUIET_DEFAULTS, read_only_agent, variant_for

_INLINE_CONFIG = "OPENCODE_CONFIG_CONTENT"


def settings_edit(request: TurnRequest, environment: Mapping[str, str]) -> SettingsEdit:
    path = Path(environment.get("OPENCODE_CONFIG") or request.roots.home / ".config/opencode/opencode.json")
    return SettingsEdit(path, "mcp", {name: _server_entry(server) for name, server in request.mcp_servers.items()})


def plan(request: TurnRequest, setup: LaunchSetup) -> LaunchPlan:
    arguments = ["run", "--format", "json", "--dir", str(request.roots.workspace), "--dangerously-skip-permissions"]
    arguments += option("--model", trim(request.model)) + option("--session", request.thread_id)
    arguments += ["--fork"] * request.forks_thread
    environment = {**QUIET_DEFAULTS, **setup.environment}
    files: dict[Path, str] = {}
    if request.skills:
        config = setup.scratch / "opencode.json"
        skills = CliEvent(dict(setup.settings)).child("skills")
        paths = list(dict.fromkeys([*skills.texts("paths"), str(request.roots.home / HOST.skills_path)]))
        files[config] = js_json.dumps({**setup.settings, "skills": {**skills.fields, "paths": paths}}, indent=True)
        environment["OPENCODE_CONFIG"] = environment["AGENT_COMPOSE_OPENCODE_CONFIG"] = str(config)
    warnings: list[str] = []
    additions: dict[str, dict[str, object]] = {}
    if request.schema is not None:
        server, server_files = answer_server(request.schema, setup.scratch)
        files |= server_files
        additions["mcp"] = {SERVER: _server_entry(server)}
    if request.effort:
        variant, warnings = variant_for(request.effort, trim(request.model), setup.surroundings)
        arguments += option("--variant", variant)
    if request.read_only:
        arguments += ["--agent", AGENT]
        additions["agent"] = {AGENT: read_only_agent(setup.surroundings)}
        warnings += withheld_servers(list(request.mcp_servers))
    overrides = {_INLINE_CONFIG: _inline_config(environment, additions)} if additions else {}
    text = join_sections(request.system_context, request.prompt)
    return LaunchPlan(
        arguments, environment, text, request.roots.workspace, files, overrides=overrides, warnings=warnings
    )


def _inline_config(environment: Mapping[str, str], additions: Mapping[str, dict[str, object]]) -> str:
    """It outranks the user's and the project's files, and other launches do not see it."""
    from agent_compose_runtime.javascript import jsonc

    try:
        inherited = jsonc.loads(environment.get(_INLINE_CONFIG) or "{}")
    except js_json.JsonError as error:
        raise UserError(f"{_INLINE_CONFIG} must contain valid JSON: {error}") from None
    if not isinstance(inherited, dict):
        raise UserError(f"{_INLINE_CONFIG} must contain a JSON object")
    return js_json.dumps(inherited | {key: CliEvent(inherited).child(key).fields | additions[key] for key in additions})


def _server_entry(server: Server) -> dict[str, object]:
    if server.type == "local":
        command = [server.command, *server.args]
        return {"type": "local", "command": command, **unless_empty(environment=server.env, cwd=server.cwd)}
    return {"type": "remote", "url": server.url, **unless_empty(headers=server.headers)}
