"""The Gemini CLI."""

import re
from collections.abc import Mapping

from agent_compose_runtime.context.mcp import Server, flattened
from agent_compose_runtime.context.system_context import join_sections
from agent_compose_runtime.contract.models import given
from agent_compose_runtime.providers.base import LaunchPlan, Provider, SettingsEdit, Site, TurnRequest, option
from agent_compose_runtime.providers.events import Event, text_of
from agent_compose_runtime.providers.usage import make_usage

#: How stderr reports the error that ended a turn: its class, and its message up to the stack trace.
_ERROR_REPORT = r"(?s)Full report available at: [^\n]*?\.json (\w+): (.*?)(?:\n {4}at |\Z)"
_MAX_KEPT_STDERR = 64_000


class Gemini(Provider):
    name = "gemini"
    npm_package = "@google/gemini-cli"
    tested_version = "0.53.0"
    process_name = "gemini"
    loads_skills = "context"
    resumes = False
    drops_unread_output = True

    @classmethod
    def settings_edit(cls, request: TurnRequest, environment: Mapping[str, str]) -> SettingsEdit:
        servers = {name: _server_entry(server) for name, server in request.mcp_servers.items()}
        return SettingsEdit(request.roots.home / ".gemini/settings.json", "mcpServers", servers)

    @classmethod
    def plan(cls, request: TurnRequest, site: Site) -> LaunchPlan:
        return LaunchPlan(
            [*option("--model", request.model), "--output-format", "stream-json", "--approval-mode", "yolo"],
            # Nobody is there to answer its question whether the folder is trusted.
            {"GEMINI_CLI_TRUST_WORKSPACE": "true", **site.environment},
            join_sections(request.system_context, request.prompt),
            request.roots.workspace,
        )

    def __init__(self) -> None:
        super().__init__()
        self._last_error = self._stderr = ""
        self._answer_pieces: list[str] = []
        self._model_replied = False

    def on_end(self) -> None:
        self.final_text = self.final_text or "".join(self._answer_pieces)
        if self.failure and (reports := re.findall(_ERROR_REPORT, self._stderr)):
            name, message = reports[-1]
            # Only the class tells a passing rate limit from a spent quota, and the event may not name any cause.
            if name.endswith("QuotaError") or "An unknown error occurred" in self.failure:
                self.failure = f"{name}: {message}"

    def on_event(self, event: Event) -> None:
        match event.text("type"):
            case "init":
                self.thread_id = event.text("session_id") or event.text("sessionId") or self.thread_id
            case "message" if event.text("role") != "user":
                self._model_replied = True
                self._answer_pieces.append(text_of(event.fields) or text_of(event.get("message")))
                self.write(self._answer_pieces[-1])
            case "tool_use":
                self._model_replied = True
                # What came before a tool call was a remark on the way, not the answer.
                self._answer_pieces.clear()
                self.write_line(f"\n[tool:{event.text('tool_name') or event.text('name') or 'tool'}]")
            case "tool_result":
                if outcome := text_of(event.get("output")) or event.text("error", "message") or text_of(event.fields):
                    self.write_line(outcome)
            case "error":
                self._last_error = event.text("message") or event.text("error", "message")
                self.write_line(self._last_error)
            case "result":
                self._on_result(event)

    def unfinished(self) -> str | None:
        cause = super().unfinished()
        if cause and self.thread_id and not self._model_replied:
            return f"{cause}, as it does when a prompt is larger than the model's context window"
        return cause

    def on_stderr(self, text: str) -> None:
        self._stderr = (self._stderr + text)[-_MAX_KEPT_STDERR:]
        self.write(re.sub(r"(?m)^ {4}at .*\n", "", text))

    def _on_result(self, event: Event) -> None:
        self.finished = True
        if (stats := event.child("stats")).fields:
            tokens_in = stats.number("input_tokens")
            # Only the total counts the model's thoughts.
            tokens_out = max(stats.number("total_tokens") - tokens_in, stats.number("output_tokens"))
            self.usage = make_usage(input=tokens_in, output=tokens_out, cached=stats.number("cached"))
        if event.text("status") == "error" or event.get("error"):
            cause = event.text("error", "message") or event.text("error") or self._last_error
            self.failure = cause or "gemini turn failed"
        elif answer := text_of(event.fields):
            self.final_text = answer


def _server_entry(server: Server) -> dict[str, object]:
    if server.type == "local":
        return {"command": server.command, "args": given(server.args) or [], **flattened("env", server.env)}
    return {"httpUrl" if server.transport == "http" else "url": server.url, **flattened("headers", server.headers)}
