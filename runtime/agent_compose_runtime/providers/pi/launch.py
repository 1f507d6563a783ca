"""How Pi is started."""

from pathlib import Path

from agent_compose_runtime.context.roots import HOST
from agent_compose_runtime.javascript import js_json
from agent_compose_runtime.javascript.js_text import trim
from agent_compose_runtime.providers.answer_tool import TOOL, describe_tool
from agent_compose_runtime.providers.launch import LaunchPlan, LaunchSetup, TurnRequest, option, withheld_servers
from agent_compose_runtime.providers.pi import mcp

_TASKS_VARIABLE = "AGENT_COMPOSE_INTERNAL_PI_TASKS"
_READING_TOOLS = "read,grep,find,ls"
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
    arguments += option("--thinking", request.effort)
    # What our extension is to do.
    tasks: dict[str, object] = {"effort": request.effort} if request.effort else {}
    if request.schema is not None:
        tasks["answer"] = describe_tool(request.schema)
    if request.thread_id and not request.read_only:
        tasks["restoreTools"] = True
    warnings: list[str] = []
    if request.read_only:
        arguments += ["--tools", _READING_TOOLS + (f",{TOOL}" if request.schema is not None else "")]
        warnings = withheld_servers(list(request.mcp_servers))
    elif request.mcp_servers and (adapter := mcp.adapter_to_use(setup)):
        config = setup.scratch / "mcp.json"
        files[config] = js_json.dumps(mcp.adapter_config(request.mcp_servers), indent=True)
        arguments += ["--extension", adapter, "--mcp-config", str(config)]
    elif request.mcp_servers:
        tasks["mcpServers"] = mcp.own_config(request.mcp_servers)
    environment = {**setup.environment, **_OFFLINE_VARIABLES, "HOME": str(roots.home)}
    environment["PI_CODING_AGENT_DIR"] = environment.get("PI_CODING_AGENT_DIR") or str(roots.home / ".pi/agent")
    warnings_file = setup.scratch / "warnings.jsonl"
    if tasks:
        environment[_TASKS_VARIABLE] = str(tasks_file := setup.scratch / "extension.json")
        files[tasks_file] = js_json.dumps({**tasks, "warningsFile": str(warnings_file)})
        arguments += ["--extension", str(Path(__file__).with_name("extension.js"))]
    return LaunchPlan(
        arguments,
        environment,
        request.prompt,
        roots.workspace,
        files,
        warnings=warnings,
        warnings_file=warnings_file if tasks else None,
    )
