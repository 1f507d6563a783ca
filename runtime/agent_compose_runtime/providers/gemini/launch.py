"""How Gemini is started."""

from collections.abc import Mapping

from agent_compose_runtime.context.mcp import Server, flattened, folder_of
from agent_compose_runtime.context.system_context import join_sections
from agent_compose_runtime.contract.models import given
from agent_compose_runtime.providers.launch import LaunchPlan, LaunchSetup, SettingsEdit, TurnRequest, option


def settings_edit(request: TurnRequest, environment: Mapping[str, str]) -> SettingsEdit:
    servers = {name: _server_entry(server) for name, server in request.mcp_servers.items()}
    return SettingsEdit(request.roots.home / ".gemini/settings.json", "mcpServers", servers)


def plan(request: TurnRequest, setup: LaunchSetup) -> LaunchPlan:
    chosen = [*option("--model", request.model), *option("--resume", request.thread_id)]
    return LaunchPlan(
        [*chosen, "--output-format", "stream-json", "--approval-mode", "yolo"],
        # Nobody is there to answer its question whether the folder is trusted.
        {"GEMINI_CLI_TRUST_WORKSPACE": "true", **setup.environment},
        join_sections(request.system_context, request.prompt),
        request.roots.workspace,
    )


def _server_entry(server: Server) -> dict[str, object]:
    if server.type == "local":
        arguments = given(server.args) or []
        return {"command": server.command, "args": arguments, **flattened("env", server.env), **folder_of(server)}
    address = {"httpUrl" if server.transport == "http" else "url": server.url}
    return {**address, **({"type": "sse"} if server.transport == "sse" else {}), **flattened("headers", server.headers)}
