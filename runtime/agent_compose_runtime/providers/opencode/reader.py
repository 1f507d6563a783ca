"""OpenCode's events."""

from agent_compose_contract.events.agent_event import StopReason, ToolKind
from agent_compose_runtime.providers import agent_events
from agent_compose_runtime.providers.cli_events import CliEvent, text_of
from agent_compose_runtime.providers.items import Aside, Items, ThreadId
from agent_compose_runtime.providers.launch import TurnRequest
from agent_compose_runtime.providers.outcomes import Answered, Failed, Unfinished
from agent_compose_runtime.providers.profile import Profile
from agent_compose_runtime.providers.reader import Reader
from agent_compose_runtime.providers.transcript import line

_STOP_REASONS: dict[str, StopReason] = {
    "stop": "stop",
    "tool-calls": "tool_use",
    "length": "max_tokens",
    "content-filter": "error",
    "error": "error",
}
_TOOL_KINDS: dict[str, ToolKind] = {
    "bash": "execute",
    "read": "read",
    **dict.fromkeys(("edit", "write", "apply_patch"), "edit"),
    **dict.fromkeys(("glob", "grep", "list"), "search"),
    **dict.fromkeys(("webfetch", "websearch"), "fetch"),
    **dict.fromkeys(("todowrite", "task"), "think"),
}


class OpenCodeReader(Reader):
    def __init__(self, profile: Profile, request: TurnRequest) -> None:
        super().__init__(profile, request)
        self._message_texts: dict[str, list[str]] = {}
        self._awaits_output = True
        self._step_called_tool = self._step_looks_last = False
        self._answer, self._stop_reason = "", "completed"
        self._error: str | None = None

    def feed(self, event: CliEvent) -> Items:
        yield ThreadId(event.text("sessionID"))
        part = event.child("part")
        self._awaits_output = event.text("type") == "step_start"
        match event.text("type"):
            case "step_start":
                self._step_looks_last = self._step_called_tool = False
                yield self._start_step()
            case "tool_use":
                self._step_called_tool = True
                yield from self._on_tool(part, part.text("tool") or event.text("name") or "tool")
            case "step_finish":
                yield from self._on_step_finish(part)
            case "error":
                self._step_looks_last, self._error = True, _error_message(event)
            case "text":
                text = part.text("text") or text_of(event.fields)
                self._message_texts.setdefault(part.text("messageID"), []).append(text)
                yield from agent_events.text_delta(text, step=self._step)
            case "reasoning":
                yield from agent_events.reasoning_delta(part.text("text"), step=self._step)
            case _:
                yield Aside(part.text("text") or text_of(event.fields))

    def feed_stray_line(self, text: str) -> Items:
        self._awaits_output = False
        yield Aside(line(text))

    @property
    def is_over(self) -> bool:
        return self._step_looks_last

    def verdict(self) -> Answered | Failed | Unfinished:
        if self._error:
            return Failed(self._error, text=self._answer)
        # It can exit before it has written its last `step_finish`, so only a step with nothing in it is a failure.
        return Unfinished(self._answer) if self._awaits_output else Answered(self._answer, self._stop_reason)

    def _on_tool(self, part: CliEvent, name: str) -> Items:
        """It reports a call only once that has ended."""
        state, call_id = part.child("state"), part.text("callID")
        ok, code = state.text("status") != "error", state.get("metadata", "exit")
        exit_code = {"exit_code": code} if type(code) is int else {}
        yield agent_events.tool_call(
            call_id,
            name,
            state.get("input"),
            _TOOL_KINDS,
            "completed" if ok else "failed",
            step=self._step,
            **exit_code,
        )
        output, error = state.text("output"), state.text("error")
        yield agent_events.tool_result(call_id, ok=ok, output=output, error=error, step=self._step)
        if name == "todowrite":
            yield from agent_events.todo(state.children("input", "todos"), "content")

    def _on_step_finish(self, part: CliEvent) -> Items:
        if (tokens := part.child("tokens")).fields:
            yield agent_events.usage(
                "step",
                uncached=tokens.number("input"),
                cached=tokens.number("cache", "read"),
                cache_write=tokens.number("cache", "write"),
                output=tokens.number("output") + tokens.number("reasoning"),
                reasoning=tokens.number("reasoning"),
                cost=part.number("cost"),
                step=self._step,
            )
        text, reason = "".join(self._message_texts.pop(part.text("messageID"), ())), part.text("reason")
        self._stop_reason = reason or self._stop_reason
        if reason != "tool-calls":
            self._answer = text or self._answer
            # Some APIs say `stop` after a tool call, or give no reason. OpenCode then asks the model again.
            self._step_looks_last = not self._step_called_tool and reason != "unknown"
        yield self._end_step(reason, _STOP_REASONS)


def _error_message(event: CliEvent) -> str:
    error = event.child("error")
    message = error.text("data", "message") or error.text("message") or event.text("error") or event.text("message")
    status = error.number("data", "statusCode")
    return f"opencode reported an error: {f'{status} ' if status else ''}{message or error.text('name') or 'unknown'}"
