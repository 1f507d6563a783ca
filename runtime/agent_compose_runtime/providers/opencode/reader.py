"""OpenCode's events."""

import re

from agent_compose_contract.events.agent_event import StopReason, ToolKind
from agent_compose_runtime.providers import agent_events
from agent_compose_runtime.providers.cli_events import CliEvent, text_of
from agent_compose_runtime.providers.items import Aside, Items, Stderr, ThreadId
from agent_compose_runtime.providers.launch import TurnRequest
from agent_compose_runtime.providers.opencode.failures import DATABASE_RACE, failure_of
from agent_compose_runtime.providers.opencode.steps import Steps
from agent_compose_runtime.providers.outcomes import Answered, CliExit, Failed, Outcome, Unfinished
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
        self._steps = Steps()

    def feed(self, event: CliEvent) -> Items:
        yield ThreadId(event.text("sessionID"))
        part = event.child("part")
        match event.text("type"):
            case "step_start":
                self._steps.start()
                yield self._start_step()
            case "tool_use":
                self._steps.call_tool(part.text("state", "error"))
                yield from self._on_tool(part, part.text("tool") or event.text("name") or "tool")
            case "step_finish":
                yield from self._on_step_finish(part)
            case "error":
                overflow = event.text("error", "name") == "ContextOverflowError"
                self._steps.fail(failure_of(event), overflow=overflow)
            case "text" if part.get("synthetic") is True:
                # Its own message to the model.
                if part.get("metadata", "compaction_continue") is True:
                    self._steps.end_compaction()
                yield Aside(part.text("text"))
            case "text":
                text = part.text("text") or text_of(event.fields)
                self._steps.say(text)
                yield from agent_events.text_delta(text, step=self._step)
            case "reasoning":
                yield from agent_events.reasoning_delta(part.text("text"), step=self._step)
            case _:
                yield Aside(part.text("text") or text_of(event.fields))

    def feed_stray_line(self, text: str) -> Items:
        yield Stderr(line(text))

    def flush(self) -> Items:
        # With a schema, the answer is a tool's input, and is checked.
        if self._request.schema is None:
            yield from self._steps.notices()

    @property
    def is_over(self) -> bool:
        return self._steps.looks_over

    def verdict(self) -> Answered | Failed | Unfinished:
        return self._steps.verdict()

    def finish(self, ending: CliExit) -> Outcome:
        # Any error event makes it exit 1, also one that it recovered from.
        outcome = super().finish(ending._replace(code=0) if self._steps.recovered and ending.code == 1 else ending)
        if isinstance(outcome, Answered):
            return outcome._replace(text=outcome.text or self._steps.open_text)
        lost_race = not self._steps.began and re.search(DATABASE_RACE, outcome.message, re.IGNORECASE) is not None
        return outcome._replace(false_start=lost_race)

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
        reason = part.text("reason")
        self._steps.finish(reason)
        yield self._end_step(reason, _STOP_REASONS)
