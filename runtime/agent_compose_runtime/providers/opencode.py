"""The OpenCode CLI."""

from collections.abc import Mapping
from pathlib import Path

from agent_compose_runtime.context.mcp import Server, flattened
from agent_compose_runtime.context.roots import HOST
from agent_compose_runtime.context.system_context import join_sections
from agent_compose_runtime.contract.models import given
from agent_compose_runtime.javascript import js_json
from agent_compose_runtime.providers.base import LaunchPlan, Provider, SettingsEdit, Site, TurnRequest, option
from agent_compose_runtime.providers.events import Event, text_of
from agent_compose_runtime.providers.usage import make_usage, total_usage, with_cost

_QUIET_DEFAULTS = {"OPENCODE_DISABLE_AUTOUPDATE": "true", "OPENCODE_DISABLE_MODELS_FETCH": "1"}


class OpenCode(Provider):
    name = "opencode"
    npm_package = "opencode-ai"
    tested_version = "1.19.5"
    process_name = "opencode"
    lost_thread_pattern = "Session not found"
    # It has no closing event: a step that looks like the last can be followed by another.
    exit_seconds = 5.0

    @classmethod
    def settings_edit(cls, request: TurnRequest, environment: Mapping[str, str]) -> SettingsEdit:
        path = Path(environment.get("OPENCODE_CONFIG") or request.roots.home / ".config/opencode/opencode.json")
        return SettingsEdit(path, "mcp", {name: _server_entry(server) for name, server in request.mcp_servers.items()})

    @classmethod
    def plan(cls, request: TurnRequest, site: Site) -> LaunchPlan:
        arguments = ["run", "--format", "json", "--dir", str(request.roots.workspace), "--dangerously-skip-permissions"]
        arguments += option("--model", request.model) + option("--session", request.thread_id)
        environment = {**_QUIET_DEFAULTS, **site.environment}
        files: dict[Path, str] = {}
        if request.skills:
            config = site.scratch / "opencode.json"
            skills = Event(dict(site.settings)).child("skills")
            paths = list(dict.fromkeys([*skills.texts("paths"), str(request.roots.home / HOST.skills_path)]))
            files[config] = js_json.dumps({**site.settings, "skills": {**skills.fields, "paths": paths}}, indent=True)
            environment["OPENCODE_CONFIG"] = environment["AGENT_COMPOSE_OPENCODE_CONFIG"] = str(config)
        text = join_sections(request.system_context, request.prompt)
        return LaunchPlan(arguments, environment, text, request.roots.workspace, files)

    def __init__(self) -> None:
        super().__init__()
        self._message_texts: dict[str, list[str]] = {}
        self._awaits_output = True
        self._step_called_tool = False

    def on_event(self, event: Event) -> None:
        self.thread_id = event.text("sessionID") or self.thread_id
        part = event.child("part")
        self._awaits_output = event.text("type") == "step_start"
        match event.text("type"):
            case "step_start":
                self.finished = self._step_called_tool = False
            case "tool_use":
                self._step_called_tool = True
                self.write_line(f"\n[tool:{part.text('tool') or event.text('name') or 'tool'}]")
                if outcome := part.text("state", "output") or part.text("state", "error"):
                    self.write_line(outcome)
            case "step_finish":
                self._on_step_finish(part)
            case "error":
                self.finished = True
                self.failure = _error_message(event)
            case kind:
                text = part.text("text") or text_of(event.fields)
                self.write(text)
                if kind == "text":
                    self._message_texts.setdefault(part.text("messageID"), []).append(text)

    def on_stray_line(self, line: str) -> None:
        self._awaits_output = False
        self.write_line(line)

    def on_stderr(self, text: str) -> None:
        self.write(text)

    def unfinished(self) -> str | None:
        # It can exit before it has written its last `step_finish`, so only a step with nothing in it is a failure.
        return super().unfinished() if self._awaits_output else None

    def _on_step_finish(self, part: Event) -> None:
        if (tokens := part.child("tokens")).fields:
            cached = tokens.number("cache", "read")
            step = make_usage(
                input=tokens.number("input") + tokens.number("cache", "write") + cached,
                output=tokens.number("output") + tokens.number("reasoning"),
                cached=cached,
            )
            self.usage = total_usage([self.usage, with_cost(step, part.number("cost"))])
        text = "".join(self._message_texts.pop(part.text("messageID"), ()))
        self.stop_reason = part.text("reason") or self.stop_reason
        if part.text("reason") != "tool-calls":
            self.final_text = text or self.final_text
            # Some APIs say `stop` after a tool call, or give no reason. OpenCode then asks the model again.
            self.finished = not self._step_called_tool and part.text("reason") != "unknown"


def _error_message(event: Event) -> str:
    error = event.child("error")
    message = error.text("data", "message") or error.text("message") or event.text("error") or event.text("message")
    status = error.number("data", "statusCode")
    return f"opencode reported an error: {f'{status} ' if status else ''}{message or error.text('name') or 'unknown'}"


def _server_entry(server: Server) -> dict[str, object]:
    if server.type == "local":
        command = [server.command, *(given(server.args) or [])]
        return {"type": "local", "command": command, **flattened("environment", server.env)}
    return {"type": "remote", "url": server.url, **flattened("headers", server.headers)}
