"""The Pi coding agent's CLI."""

from pathlib import Path

from agent_compose_runtime.context.mcp import Server, flattened
from agent_compose_runtime.context.roots import HOST
from agent_compose_runtime.contract.models import given
from agent_compose_runtime.javascript import js_json
from agent_compose_runtime.javascript.js_text import trim
from agent_compose_runtime.providers.base import LaunchPlan, Provider, Site, TurnRequest, option
from agent_compose_runtime.providers.events import Event, message_text
from agent_compose_runtime.providers.usage import make_usage, total_usage, with_cost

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
_REPORTED_STDERR_BYTES = 64 * 1024


class Pi(Provider):
    name = "pi"
    npm_package = "@earendil-works/pi-coding-agent"
    tested_version = "0.82.1"
    process_name = "pi"
    loads_skills = "files"

    @classmethod
    def plan(cls, request: TurnRequest, site: Site) -> LaunchPlan:
        roots = request.roots
        files: dict[Path, str] = {}
        sessions = roots.session / HOST.provider_state_path / "pi/sessions"
        arguments = ["--mode", "json", "--session-dir", str(sessions), *_ISOLATION_FLAGS]
        arguments += option("--session-id", request.thread_id)
        if model := trim(request.model):
            # The host lists all its models under one provider name.
            arguments += ["--model", f"agent-compose/{model.partition('/')[2] or model}"]
        if request.system_context:
            context = site.scratch / "system-context.md"
            files[context] = request.system_context
            arguments += option("--append-system-prompt", context)
        for skill in request.skills:
            arguments += ["--skill", skill]
        if request.mcp_servers:
            config = site.scratch / "mcp.json"
            servers = {name: _server_entry(server) for name, server in request.mcp_servers.items()}
            files[config] = js_json.dumps({"settings": _MCP_SETTINGS, "mcpServers": servers}, indent=True)
            adapter = site.environment.get(_MCP_ADAPTER_VARIABLE) or _MCP_ADAPTER
            arguments += ["--extension", adapter, "--mcp-config", str(config)]
        environment = {**site.environment, **_OFFLINE_VARIABLES, "HOME": str(roots.home)}
        environment["PI_CODING_AGENT_DIR"] = environment.get("PI_CODING_AGENT_DIR") or str(roots.home / ".pi/agent")
        return LaunchPlan(arguments, environment, request.prompt, roots.workspace, files)

    def __init__(self) -> None:
        super().__init__()
        self._stderr_room = _REPORTED_STDERR_BYTES
        self._compacting = self._agent_ended = False

    def on_event(self, event: Event) -> None:
        match kind := event.text("type"):
            case "session":
                self.thread_id = event.text("id") or self.thread_id
            case "message_update" if event.text("assistantMessageEvent", "type") == "text_delta":
                self.write(event.text("assistantMessageEvent", "delta"))
            case "message_end" if event.text("message", "role") == "assistant":
                self._on_answer(event.child("message"))
            case "agent_start" | "agent_end":
                self._agent_ended = kind == "agent_end" and event.get("willRetry") is not True
            case "error":
                cause = event.text("error", "message") or event.text("error") or event.text("message")
                self.failure = f"pi reported an error: {cause or 'unknown'}"
            case _ if kind.startswith(("auto_retry_", "compaction_")):
                self._compacting = kind == "compaction_start"
                self._count(event.child("result", "usage"))
                self.write_line(f"\n[pi:{kind}]")
        self.finished = self._agent_ended and not self._compacting

    def on_stderr(self, text: str) -> None:
        self.write(text)
        if self._stderr_room > 0:
            data = text.encode()
            self.reported_stderr += data[: self._stderr_room].decode(errors="ignore")
            self._stderr_room -= len(data)

    def unfinished(self) -> str | None:
        if not self.thread_id:
            return "pi completed without emitting a session id"
        return None if self._agent_ended else super().unfinished()

    def _count(self, usage: Event) -> None:
        if usage.fields:
            cached = usage.number("cacheRead")
            call = make_usage(
                input=usage.number("input") + usage.number("cacheWrite") + cached,
                output=usage.number("output"),
                cached=cached,
            )
            self.usage = total_usage([self.usage, with_cost(call, usage.number("cost", "total"))])

    def _on_answer(self, message: Event) -> None:
        self._count(message.child("usage"))
        reason = message.text("stopReason")
        if reason in ("error", "aborted"):
            self.failure = f"pi model request failed: {message.text('errorMessage') or reason}"
        else:
            # Pi retries by itself, so a later answer clears an earlier failure.
            self.failure = None
            self.final_text = message_text(message) or self.final_text
            self.stop_reason = "length" if reason == "length" else "completed"


def _server_entry(server: Server) -> dict[str, object]:
    if server.type == "remote":
        return {"url": server.url, **flattened("headers", server.headers), "lifecycle": "lazy"}
    cwd = {"cwd": server.cwd} if given(server.cwd) else {}
    arguments = given(server.args) or []
    return {"command": server.command, "args": arguments, **flattened("env", server.env), **cwd, "lifecycle": "lazy"}
