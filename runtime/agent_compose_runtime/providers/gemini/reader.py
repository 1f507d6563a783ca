"""Gemini's events."""

import re

from agent_compose_contract.common.definitions import FailureKind
from agent_compose_contract.events.agent_event import ToolKind
from agent_compose_runtime.providers import agent_events
from agent_compose_runtime.providers.cli_events import CliEvent, text_of
from agent_compose_runtime.providers.items import Items, ThreadId
from agent_compose_runtime.providers.launch import TurnRequest
from agent_compose_runtime.providers.outcomes import Answered, Failed, Unfinished
from agent_compose_runtime.providers.profile import Profile
from agent_compose_runtime.providers.reader import Reader

#: How stderr reports the error that ended a turn: its class, and its message up to the stack trace.
_ERROR_REPORT = r"(?s)Full report available at: [^\n]*?\.json (\w+): (.*?)(?:\n {4}at |\Z)"
#: What it says when it ends the turn by itself, or has the model answer again. Its result is `success` all the same.
_INTERVENTION = r"Loop detected|Maximum session turns|Agent execution (blocked|stopped)"
_MAX_KEPT_STDERR = 64_000
_ERROR_CLASSES: dict[str, FailureKind] = {
    "TerminalQuotaError": "quota",
    "RetryableQuotaError": "transient",
    "FatalAuthenticationError": "authentication",
}
_TOOL_KINDS: dict[str, ToolKind] = {
    "run_shell_command": "execute",
    "write_todos": "think",
    **dict.fromkeys(("read_file", "read_many_files"), "read"),
    **dict.fromkeys(("write_file", "replace"), "edit"),
    **dict.fromkeys(("glob", "grep_search", "list_directory"), "search"),
    **dict.fromkeys(("web_fetch", "google_web_search"), "fetch"),
}


class GeminiReader(Reader):
    def __init__(self, profile: Profile, request: TurnRequest) -> None:
        super().__init__(profile, request)
        self._last_error = self._stderr = ""
        self._answer_pieces: list[str] = []
        self._started = self._model_replied = False
        #: Why it stopped the model, unless the model has gone on since.
        self._intervention = ""
        self._result: CliEvent | None = None

    def feed(self, event: CliEvent) -> Items:
        match event.text("type"):
            case "init":
                self._started = True
                yield ThreadId(event.text("session_id") or event.text("sessionId"))
            case "message" if event.text("role") != "user":
                if self._intervention:
                    # The reply so far was rejected, and this is the next one.
                    self._answer_pieces.clear()
                self._model_replied, self._intervention = True, ""
                self._answer_pieces.append(text_of(event.fields) or text_of(event.get("message")))
                yield from agent_events.text_delta(self._answer_pieces[-1])
            case "tool_use":
                self._model_replied, self._intervention = True, ""
                # What came before a tool call was a remark on the way, not the answer.
                self._answer_pieces.clear()
                name = event.text("tool_name") or event.text("name") or "tool"
                yield agent_events.tool_call(event.text("tool_id"), name, event.get("parameters"), _TOOL_KINDS)
                if name == "write_todos":
                    yield from agent_events.todo(event.children("parameters", "todos"), "description")
            case "tool_result":
                error = event.text("error", "message")
                output = text_of(event.get("output")) or ("" if error else text_of(event.fields))
                if event.text("error", "type") == "stop_execution":
                    self._intervention = error
                ok = event.text("status") != "error"
                yield agent_events.tool_result(event.text("tool_id"), ok=ok, output=output, error=error)
            case "error":
                self._last_error = event.text("message") or event.text("error", "message")
                if re.match(_INTERVENTION, self._last_error):
                    self._intervention = self._last_error
                yield agent_events.trouble(
                    "warning" if event.text("severity") == "warning" else "error", self._last_error
                )
            case "result":
                self._result = event
                yield from _usage(event.child("stats"))

    def feed_stderr(self, text: str) -> Items:
        self._stderr = (self._stderr + text)[-_MAX_KEPT_STDERR:]
        return super().feed_stderr(text)

    @property
    def is_over(self) -> bool:
        return self._result is not None

    def verdict(self) -> Answered | Failed | Unfinished:
        result, said = self._result, "".join(self._answer_pieces)
        if result is None:
            if self._started and not self._model_replied:
                hint = "as it does when a prompt is larger than the model's context window"
                return Unfinished(said, f"gemini exited before the turn was complete, {hint}")
            return Unfinished(said)
        if result.text("status") == "error" or result.get("error"):
            return self._failure(result)._replace(text=said)
        if self._intervention:
            return Failed(f"gemini stopped before the turn was complete: {self._intervention}", "other", said)
        answer = text_of(result.fields) or said
        # With a schema, the answer may have been the input of its last tool call.
        ended_at_tool = self._model_replied and self._request.schema is None
        was_asked = self._model_replied or result.number("stats", "output_tokens")
        if not answer.strip() and (ended_at_tool or not was_asked):
            where = "after a tool call" if self._model_replied else "before it asked the model"
            hint = "as it does when a hook stops it or the context window is full"
            return Failed(f"gemini stopped with no reply {where}, {hint}", "other")
        return Answered(answer)

    def _failure(self, result: CliEvent) -> Failed:
        cause = result.text("error", "message") or result.text("error") or self._last_error or "gemini turn failed"
        error_class = result.text("error", "type")
        for name, message in re.findall(_ERROR_REPORT, self._stderr)[-1:]:
            # Only the class tells a passing rate limit from a spent quota, and the event may not name any cause.
            if name.endswith("QuotaError") or "An unknown error occurred" in cause:
                cause, error_class = f"{name}: {message}", name
        return Failed(cause, _ERROR_CLASSES.get(error_class))


def _usage(stats: CliEvent) -> Items:
    if stats.fields:
        tokens_in, cached, said = stats.number("input_tokens"), stats.number("cached"), stats.number("output_tokens")
        # Only the total counts the model's thoughts.
        output = max(stats.number("total_tokens") - tokens_in, said)
        yield agent_events.usage(
            "turn", uncached=tokens_in - cached, cached=cached, output=output, reasoning=output - said
        )
