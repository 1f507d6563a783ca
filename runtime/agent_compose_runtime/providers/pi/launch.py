"""How Pi is started."""

from pathlib import Path

from agent_compose_runtime.context.mcp import Server, flattened, folder_of
from agent_compose_runtime.context.roots import HOST
from agent_compose_runtime.contract.models import given
from agent_compose_runtime.javascript import js_json
from agent_compose_runtime.javascript.js_text import trim
from agent_compose_runtime.providers.launch import LaunchPlan, LaunchSetup, TurnRequest, option

#: Pi has no MCP client of its own; the guest image ships this extension.
_MCP_ADAPTER = "/usr/local/share/agent-compose/pi-mcp-adapter/index.ts"
_MCP_ADAPTER_VARIABLE = "AGENT_COMPOSE_PI_MCP_ADAPTER"
_MCP_SETTINGS = {"sampling": False, "elicitation": False, "outputGuard": True}
#: It loads only what it is given, and asks nothing.
_ISOLATION_FLAGS = (
    *("--no-extensions", "--no-skills", "--no-prompt-templates", "--no-themes", "--no-context-files"),
    *("--no-approve", "--offline"),
)
_OFFLINE_VARIABLES = {"PI_OFFLINE": "1", "PI_SKIP_VERSION_CHECK": "1", "PI_TELEMETRY": "0"}


def plan(request: TurnRequest, setup: LaunchSetup) -> LaunchPlan:
    roots = request.roots
    files: dict[Path, str] = {}
    sessions = roots.session / HOST.provider_state_path / "pi/sessions"
    arguments = ["--mode", "json", "--session-dir", str(sessions), *_ISOLATION_FLAGS]
    arguments += option("--session-id", request.thread_id)
    if resolved := trim(setup.environment.get(HOST.resolved_model_variable, "")):
        arguments += ["--model", resolved]
    elif model := trim(request.model):
        # The host lists all its models under one provider name.
        arguments += ["--model", f"agent-compose/{model.partition('/')[2] or model}"]
    if request.system_context:
        context = setup.scratch / "system-context.md"
        files[context] = request.system_context
        arguments += option("--append-system-prompt", context)
    for skill in request.skills:
        arguments += ["--skill", skill]
    if request.mcp_servers:
        config = setup.scratch / "mcp.json"
        servers = {name: _server_entry(server) for name, server in request.mcp_servers.items()}
        files[config] = js_json.dumps({"settings": _MCP_SETTINGS, "mcpServers": servers}, indent=True)
        adapter = setup.environment.get(_MCP_ADAPTER_VARIABLE) or _MCP_ADAPTER
        arguments += ["--extension", adapter, "--mcp-config", str(config)]
    environment = {**setup.environment, **_OFFLINE_VARIABLES, "HOME": str(roots.home)}
    environment["PI_CODING_AGENT_DIR"] = environment.get("PI_CODING_AGENT_DIR") or str(roots.home / ".pi/agent")
    return LaunchPlan(arguments, environment, request.prompt, roots.workspace, files)


def _server_entry(server: Server) -> dict[str, object]:
    if server.type == "remote":
        return {"url": server.url, **flattened("headers", server.headers), "lifecycle": "lazy"}
    cwd = folder_of(server)
    arguments = given(server.args) or []
    return {"command": server.command, "args": arguments, **flattened("env", server.env), **cwd, "lifecycle": "lazy"}
