"""How Gemini is started."""

from collections.abc import Mapping
from pathlib import Path

from agent_compose_runtime.context.mcp import Server, unless_empty
from agent_compose_runtime.context.system_context import join_sections
from agent_compose_runtime.javascript import js_json
from agent_compose_runtime.providers.answer_tool import SERVER, answer_server
from agent_compose_runtime.providers.cli_events import CliEvent
from agent_compose_runtime.providers.gemini.effort import effort_warnings, thinking_aliases
from agent_compose_runtime.providers.gemini.read_only import read_only_options
from agent_compose_runtime.providers.launch import (
    LaunchPlan,
    LaunchSetup,
    SettingsEdit,
    TurnRequest,
    option,
    withheld_servers,
)

_SETTINGS = Path(".gemini/settings.json")


def settings_edit(request: TurnRequest, environment: Mapping[str, str]) -> SettingsEdit:
    servers = {name: _server_entry(server) for name, server in request.mcp_servers.items()}
    return SettingsEdit(request.roots.home / _SETTINGS, "mcpServers", servers)


def plan(request: TurnRequest, setup: LaunchSetup) -> LaunchPlan:
    arguments = [*option("--model", request.model), *option("--resume", request.thread_id)]
    arguments += ["--output-format", "stream-json"]
    files: dict[Path, str] = {}
    warnings: list[str] = []
    if request.read_only:
        options, files = read_only_options(setup)
        arguments += options
        warnings += withheld_servers(list(request.mcp_servers))
    else:
        arguments += ["--approval-mode", "yolo"]
    launch = LaunchPlan(
        arguments,
        # Nobody is there to answer its question whether the folder is trusted.
        {"GEMINI_CLI_TRUST_WORKSPACE": "true", **setup.environment},
        join_sections(request.system_context, request.prompt),
        request.roots.workspace,
        files,
        warnings=warnings,
    )
    return _with_own_settings(launch, request, setup) if request.effort or request.schema is not None else launch


def _with_own_settings(launch: LaunchPlan, request: TurnRequest, setup: LaunchSetup) -> LaunchPlan:
    """A tool and an effort can stand only in settings, and it takes no extra file of those unless root owns it.

    So this launch gets a home of its own: a changed copy of the user's settings, and links to all else.
    """
    environment, surroundings = setup.environment, setup.surroundings
    home = request.roots.workspace / (environment.get("GEMINI_CLI_HOME") or environment.get("HOME") or Path.home())
    settings = CliEvent(surroundings.settings(home / _SETTINGS))
    files, warnings = dict(launch.files), list(launch.warnings)
    if request.schema is not None:
        server, server_files = answer_server(request.schema, setup.scratch)
        files |= server_files
        settings.fields["mcpServers"] = settings.child("mcpServers").fields | {SERVER: _server_entry(server)}
        if allowed := settings.texts("mcp", "allowed"):
            settings.fields["mcp"]["allowed"] = [*allowed, SERVER]
    if request.effort:
        project = CliEvent(surroundings.settings(request.roots.workspace / _SETTINGS))
        named = request.model or environment.get("GEMINI_MODEL")
        model = named or project.text("model", "name") or settings.text("model", "name") or "auto"
        warnings += effort_warnings(model, request.effort, [settings, project])
        aliases = settings.child("modelConfigs", "customAliases").fields | thinking_aliases(model, request.effort)
        settings.fields["modelConfigs"] = settings.child("modelConfigs").fields | {"customAliases": aliases}
    own_home = setup.scratch / "home"
    files[own_home / _SETTINGS] = js_json.dumps(settings.fields)
    # Threads are kept in these, and must outlive the launch.
    lasting = [Path(".gemini/tmp"), Path(".gemini/history")]
    entries = {folder / name for folder in _SETTINGS.parents for name in surroundings.entries(home / folder)}
    links = {own_home / entry: home / entry for entry in {*entries, *lasting} - {_SETTINGS, _SETTINGS.parent}}
    return launch._replace(
        files=files,
        links=links,
        folders=[home / folder for folder in lasting],
        overrides={"GEMINI_CLI_HOME": str(own_home)},
        warnings=warnings,
    )


def _server_entry(server: Server) -> dict[str, object]:
    if server.type == "local":
        return {"command": server.command, "args": server.args, **unless_empty(env=server.env, cwd=server.cwd)}
    address = {"httpUrl" if server.transport == "http" else "url": server.url}
    return {**address, **({"type": "sse"} if server.transport == "sse" else {}), **unless_empty(headers=server.headers)}
