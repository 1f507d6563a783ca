"""How OpenCode is started."""

from collections.abc import Mapping
from pathlib import Path

from agent_compose_runtime.context.mcp import Server, flattened, folder_of
from agent_compose_runtime.context.roots import HOST
from agent_compose_runtime.context.system_context import join_sections
from agent_compose_runtime.contract.models import given
from agent_compose_runtime.javascript import js_json
from agent_compose_runtime.providers.cli_events import CliEvent
from agent_compose_runtime.providers.launch import LaunchPlan, LaunchSetup, SettingsEdit, TurnRequest, option

_QUIET_DEFAULTS = {"OPENCODE_DISABLE_AUTOUPDATE": "true", "OPENCODE_DISABLE_MODELS_FETCH": "1"}


def settings_edit(request: TurnRequest, environment: Mapping[str, str]) -> SettingsEdit:
    path = Path(environment.get("OPENCODE_CONFIG") or request.roots.home / ".config/opencode/opencode.json")
    return SettingsEdit(path, "mcp", {name: _server_entry(server) for name, server in request.mcp_servers.items()})


def plan(request: TurnRequest, setup: LaunchSetup) -> LaunchPlan:
    arguments = ["run", "--format", "json", "--dir", str(request.roots.workspace), "--dangerously-skip-permissions"]
    arguments += option("--model", request.model) + option("--session", request.thread_id)
    environment = {**_QUIET_DEFAULTS, **setup.environment}
    files: dict[Path, str] = {}
    if request.skills:
        config = setup.scratch / "opencode.json"
        skills = CliEvent(dict(setup.settings)).child("skills")
        paths = list(dict.fromkeys([*skills.texts("paths"), str(request.roots.home / HOST.skills_path)]))
        files[config] = js_json.dumps({**setup.settings, "skills": {**skills.fields, "paths": paths}}, indent=True)
        environment["OPENCODE_CONFIG"] = environment["AGENT_COMPOSE_OPENCODE_CONFIG"] = str(config)
    text = join_sections(request.system_context, request.prompt)
    return LaunchPlan(arguments, environment, text, request.roots.workspace, files)


def _server_entry(server: Server) -> dict[str, object]:
    if server.type == "local":
        command = [server.command, *(given(server.args) or [])]
        return {"type": "local", "command": command, **flattened("environment", server.env), **folder_of(server)}
    return {"type": "remote", "url": server.url, **flattened("headers", server.headers)}
