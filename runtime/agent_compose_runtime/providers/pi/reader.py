"""Pi's events."""

from pydantic import MISSING

from agent_compose_contract.events.agent_event import Compaction, StopReason, ToolKind
from agent_compose_runtime.providers import agent_events
from agent_compose_runtime.providers.cli_events import CliEvent, message_text, text_of
from agent_compose_runtime.providers.items import Aside, Items, ThreadId
from agent_compose_runtime.providers.launch import TurnRequest
from agent_compose_runtime.providers.outcomes import Answered, Failed, Unfinished
from agent_compose_runtime.providers.pi.transcript import status_line
from agent_compose_runtime.providers.profile import Profile
from agent_compose_runtime.providers.reader import Reader
from agent_compose_runtime.providers.replies import latest_words, silent_ending

_STOP_REASONS: dict[str, StopReason] = {
    "stop": "stop",
    "toolUse": "tool_use",
    "length": "max_tokens",
    "aborted": "cancelled",
    "error": "error",
}
_TOOL_KINDS: dict[str, ToolKind] = {
    "bash": "execute",
    "read": "read",
    **dict.fromkeys(("edit", "write"), "edit"),
    **dict.fromkeys(("grep", "find", "ls"), "search"),
}


class PiReader(Reader):
    def __init__(self, profile: Profile, request: TurnRequest) -> None:
        super().__init__(profile, request)
        self._has_session = self._compacting = self._agent_ended = False
        self._answer, self._stop_reason = "", "completed"
        self._error: str | None = None
        #: Its last message called tools, and none of them ended the turn.
        self._awaits_reply = False
        self._ended_in_silence = False

    def feed(self, event: CliEvent) -> Items:
        match kind := event.text("type"):
            case "session" if event.text("id"):
                self._has_session = True
                yield ThreadId(event.text("id"))
            case "turn_start":
                yield self._start_step()
            case "message_update":
                yield from self._on_update(event.child("assistantMessageEvent"))
            case "message_end" if event.text("message", "role") == "assistant":
                yield from self._on_message(event.child("message"))
            case "tool_execution_start":
                call_id, name = event.text("toolCallId"), event.text("toolName")
                yield agent_events.tool_call(call_id, name, event.get("args"), _TOOL_KINDS, step=self._step)
            case "tool_execution_end":
                self._awaits_reply &= event.get("result", "terminate") is not True
                ok = event.get("isError") is not True
                outcome = {"output" if ok else "error": text_of(event.get("result"))}
                yield agent_events.tool_result(event.text("toolCallId"), ok=ok, step=self._step, **outcome)
            case "agent_start" | "agent_end":
                self._agent_ended = kind == "agent_end" and event.get("willRetry") is not True
            case "error":
                cause = event.text("error", "message") or event.text("error") or event.text("message")
                self._error = f"pi reported an error: {cause or 'unknown'}"
            case "auto_retry_start":
                yield agent_events.retry(
                    event.text("errorMessage"), event.number("attempt"), event.number("maxAttempts")
                )
            case "compaction_start" | "compaction_end":
                self._compacting = kind == "compaction_start"
                self._agent_ended &= event.get("willRetry") is not True
                yield from self._usage(event.child("result"))
                yield Compaction(kind="compaction", phase="start" if self._compacting else "end")
            case _ if kind.startswith(("auto_retry_", "compaction_")):
                yield Aside(status_line(kind))

    def flush(self) -> Items:
        if self._agent_ended and self._ended_in_silence and not self._error:
            yield silent_ending("pi")

    @property
    def is_over(self) -> bool:
        return self._agent_ended and not self._compacting

    def verdict(self) -> Answered | Failed | Unfinished:
        if self._error:
            return Failed(self._error, text=self._answer)
        if not self._has_session:
            return Unfinished(self._answer, "pi completed without emitting a session id")
        if self._agent_ended and self._awaits_reply:
            return Unfinished(self._answer, "pi stopped before the model had replied")
        return Answered(self._answer, self._stop_reason) if self._agent_ended else Unfinished(self._answer)

    def _on_update(self, update: CliEvent) -> Items:
        place = {"step": self._step, "block_index": int(update.number("contentIndex"))}
        if update.text("type") == "text_delta":
            yield from agent_events.text_delta(update.text("delta"), **place)
        elif update.text("type") == "thinking_delta":
            yield from agent_events.reasoning_delta(update.text("delta"), **place)

    def _on_message(self, message: CliEvent) -> Items:
        reason = message.text("stopReason")
        if reason in ("error", "aborted"):
            self._error = f"pi model request failed: {message.text('errorMessage') or reason}"
        else:
            # Pi retries by itself, so a later answer clears an earlier failure.
            self._error = None
            self._awaits_reply = reason in ("toolUse", "pending", "deferred")
            self._ended_in_silence = bool(self._answer) and not (message_text(message).strip() or self._awaits_reply)
            self._answer = latest_words(self._answer, message_text(message))
            self._stop_reason = "length" if reason == "length" else "completed"
        yield from self._usage(message)
        yield self._end_step(reason, _STOP_REASONS)

    def _usage(self, call: CliEvent) -> Items:
        if (counts := call.child("usage")).fields:
            yield agent_events.usage(
                "step",
                uncached=counts.number("input"),
                cached=counts.number("cacheRead"),
                cache_write=counts.number("cacheWrite"),
                output=counts.number("output"),
                reasoning=counts.number("reasoning") if "reasoning" in counts.fields else None,
                cost=counts.number("cost", "total"),
                model=call.text("model") or MISSING,
                step=self._step,
            )
