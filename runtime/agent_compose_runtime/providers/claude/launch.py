"""How Claude is started."""

from collections.abc import Mapping
from pathlib import Path

from agent_compose_runtime.context.mcp import Server, unless_empty
from agent_compose_runtime.javascript import js_json
from agent_compose_runtime.providers.launch import (
    LaunchPlan,
    LaunchSetup,
    TurnRequest,
    fits_in_argument,
    option,
    shared_folder_options,
    withheld_servers,
)

#: The host's names for the CLI's own variables.
_HOST_VARIABLES = {"ANTHROPIC_API_KEY": "LLM_API_KEY", "ANTHROPIC_BASE_URL": "LLM_API_ENDPOINT"}
_READING_TOOLS = ("Read", "Grep", "Glob", "WebFetch", "WebSearch")


def plan(request: TurnRequest, setup: LaunchSetup) -> LaunchPlan:
    files: dict[Path, str] = {}
    arguments = ["--output-format", "stream-json", "--verbose", "--input-format", "stream-json"]
    arguments += option("--effort", request.effort) + option("--model", request.model)
    # The handshake has the schema too, but there one that does not compile is dropped without a word.
    if request.schema is not None and fits_in_argument(schema_json := js_json.dumps(request.schema)):
        arguments += ["--json-schema", schema_json]
    arguments += option("--resume", request.thread_id) + ["--fork-session"] * request.forks_thread
    if request.skills:
        arguments += ["--allowedTools", ",".join(f"Skill({skill})" for skill in request.skills)]
        arguments += ["--setting-sources=user"]
    arguments += _tool_options(request)
    if request.read_only:
        # A skill or a command could otherwise run a shell as it loads.
        arguments += ["--strict-mcp-config", "--settings", js_json.dumps({"disableSkillShellExecution": True})]
    elif request.mcp_servers:
        # A file, because anyone can read argv and the servers hold secrets.
        config = setup.scratch / "mcp.json"
        servers = {name: _server_entry(server) for name, server in request.mcp_servers.items()}
        files[config] = js_json.dumps({"mcpServers": servers})
        arguments += ["--mcp-config", str(config), "--strict-mcp-config"]
    arguments += ["--permission-mode", "bypassPermissions", "--allow-dangerously-skip-permissions"]
    arguments += ["--include-partial-messages", *shared_folder_options(request.roots)]
    frames = _frames(request)
    warnings = withheld_servers(list(request.mcp_servers)) if request.read_only else []
    return LaunchPlan(
        arguments, _environment(setup.environment), frames, request.roots.workspace, files, warnings=warnings
    )


def _tool_options(request: TurnRequest) -> list[str]:
    """The lists bind subagents too. `--tools` is about the built-in tools alone."""
    offered, denied = request.tools, request.denied_tools
    if offered is not None and not any(tool.startswith("mcp__") for tool in offered):
        denied += ("mcp__*",)
    if request.read_only:
        reading = (*_READING_TOOLS, *["Skill"] * bool(request.skills))
        offered = tuple(tool for tool in reading if offered is None or tool in offered)
    return ([] if offered is None else ["--tools", ",".join(offered)]) + option("--disallowedTools", ",".join(denied))


def _frames(request: TurnRequest) -> str:
    """The handshake and the message. The schema and the system prompt go here too, since argv has a size limit."""
    # Without `systemPromptSnapshot`, a resumed conversation keeps its first system prompt.
    initialize: dict[str, object] = {
        "subtype": "initialize",
        "forwardSubagentText": True,
        "systemPromptSnapshot": False,
    }
    initialize |= {"appendSystemPrompt": request.system_context} if request.system_context else {"systemPrompt": [""]}
    if request.schema is not None:
        initialize["jsonSchema"] = request.schema
    if request.skills:
        initialize["skills"] = request.skills
    message = {"role": "user", "content": [{"type": "text", "text": request.prompt}]}
    # Only its reply tells which effort the model gets.
    question = {"request_id": "settings", "type": "control_request", "request": {"subtype": "get_settings"}}
    frames = (
        {"request_id": "initialize", "type": "control_request", "request": initialize},
        *([question] if request.effort else []),
        {"type": "user", "session_id": "", "message": message, "parent_tool_use_id": None},
    )
    return "".join(js_json.dumps(frame) + "\n" for frame in frames)


def _environment(inherited: Mapping[str, str]) -> dict[str, str]:
    # It refuses to skip permissions as root unless it is told that this is a sandbox.
    environment = {"CLAUDE_CODE_ENTRYPOINT": "sdk-ts", **inherited, "IS_SANDBOX": "1"}
    for meant_for_other_programs in ("NODE_OPTIONS", "DEBUG"):
        environment.pop(meant_for_other_programs, None)
    for own, hosts in _HOST_VARIABLES.items():
        if inherited.get(hosts) and not inherited.get(own):
            environment[own] = inherited[hosts]
    return environment


def _server_entry(server: Server) -> dict[str, object]:
    if server.type == "local":
        return {
            "type": "stdio",
            "command": server.command,
            "args": server.args,
            **unless_empty(env=server.env),
        }
    return {"type": server.transport or "http", "url": server.url, **unless_empty(headers=server.headers)}
