"""Codex's events."""

import re
from typing import Any

from agent_compose_contract.events.agent_event import FileChange, ToolCall, ToolKind, ToolResult, ToolStatus, UsageEvent
from agent_compose_runtime.notices import Notice
from agent_compose_runtime.providers import agent_events
from agent_compose_runtime.providers.cli_events import CliEvent, text_of
from agent_compose_runtime.providers.items import Items, PartialOutput, RunningTotals, ThreadId, Untranscribed
from agent_compose_runtime.providers.launch import TurnRequest
from agent_compose_runtime.providers.outcomes import Answered, Failed, Unfinished
from agent_compose_runtime.providers.profile import Profile
from agent_compose_runtime.providers.reader import Reader
from agent_compose_runtime.providers.replies import continued, silent_ending

#: Its own tools are named by their item types, and an MCP tool is `<server>/<tool>`.
_TOOL_KINDS: dict[str, ToolKind] = {"command_execution": "execute", "file_change": "edit", "web_search": "fetch"}


class CodexReader(Reader):
    def __init__(self, profile: Profile, request: TurnRequest) -> None:
        super().__init__(profile, request)
        self._answer = ""
        #: The answer so far came after the last tool call; and the output limit cut it.
        self._answer_is_last = self._answer_is_cut = False
        self._error: str | None = None
        self._closed = False
        self._totals: UsageEvent | None = None
        #: An item comes again with every update, so these hold what was reported of each, by its id.
        self._texts: dict[str, str] = {}
        self._statuses: dict[str, ToolStatus] = {}

    def feed(self, event: CliEvent) -> Items:
        match event.text("type"):
            case "thread.started":
                yield ThreadId(event.text("thread_id"))
            case "turn.completed" if not self._closed:
                self._closed, self._error = True, None
                self._totals = _totals(event.child("usage"))
                if event.get("usage", "input_tokens") == 0 and not (self._texts or self._statuses):
                    self._error = "codex did not ask the model, as happens when a hook blocks the prompt"
            case "turn.failed":
                self._closed, self._error = True, event.text("error", "message") or "codex turn failed"
            case "error":
                yield from self._on_error(event.text("message"))
            case kind:
                yield from self._on_item(event.child("item"), completed=kind == "item.completed")

    def flush(self) -> Items:
        yield RunningTotals(self._totals)
        if self._closed and not self._error and self._answer and not self._answer_is_last:
            yield silent_ending("codex")

    @property
    def is_over(self) -> bool:
        return self._closed

    def verdict(self) -> Answered | Failed | Unfinished:
        if self._error:
            return Failed(self._error, text=self._answer)
        return Answered(self._answer) if self._closed else Unfinished(self._answer)

    def _on_error(self, message: str) -> Items:
        # It is the turn's failure only if no closing event follows.
        if not self._closed:
            self._error = message
        if count := re.match(r"Reconnecting\W*(?:(\d{1,9})/(\d{1,9}))?", message):
            yield agent_events.retry(message[count.end() :].strip(" ()"), int(count[1] or 1), int(count[2] or 0))
            # The cut message stays in the history with which it asks again.
            self._answer_is_cut |= self._answer_is_last and "reason: max_output_tokens" in message
            # Newer versions wait for the network without end, and this is the only sign of it.
            yield Notice(f"codex is retrying a failed request: {message}")

    def _on_item(self, item: CliEvent, *, completed: bool) -> Items:
        match item.text("type"):
            case "agent_message":
                yield from agent_events.text_delta(self._new_text(item))
                if completed and item.text("text").strip():
                    self._answer = continued(self._answer if self._answer_is_cut else "", item.text("text"))
                    self._answer_is_last, self._answer_is_cut = True, False
            case "reasoning":
                yield from agent_events.reasoning_delta(self._new_text(item))
            case "todo_list":
                yield from agent_events.todo(item.children("items"), "text")
            case "error":
                yield agent_events.trouble("warning", item.text("message") or "codex item error")
            case _:
                yield from self._on_tool(item, _status(item, completed=completed))

    def _on_tool(self, item: CliEvent, status: ToolStatus) -> Items:
        match name := item.text("type"):
            case "command_execution":
                output, code = item.text("aggregated_output"), item.get("exit_code")
                exit_code = {"exit_code": code} if type(code) is int else {}
                yield from self._report(item, name, None, status, output, command=item.text("command"), **exit_code)
                if status == "in_progress":
                    yield PartialOutput(item.text("id"), output)
            case "file_change" if changes := [_change(change) for change in item.children("changes")]:
                yield from self._report(item, name, None, status, changes=changes)
            case "mcp_tool_call":
                name, output = f"{item.text('server')}/{item.text('tool')}", text_of(item.get("result"))
                yield from self._report(item, name, item.get("arguments"), status, output)
            case "web_search":
                queries = ", ".join(item.texts("action", "queries"))
                query = item.text("query") or item.text("action", "query") or queries
                if query or status != "in_progress":
                    yield from self._report(item, name, {"query": query}, status)
            case "collab_tool_call":
                task = {"prompt": item.text("prompt")} if item.text("prompt") else None
                yield from map(Untranscribed, self._report(item, item.text("tool") or name, task, status))

    def _report(
        self, item: CliEvent, name: str, arguments: object, status: ToolStatus, output: str = "", **fields: Any
    ) -> list[ToolCall | ToolResult]:
        call_id = item.text("id")
        if self._statuses.get(call_id) == status:
            return []
        if call_id not in self._statuses:
            self._answer_is_last = self._answer_is_cut = False
        self._statuses[call_id] = status
        call = agent_events.tool_call(call_id, name, arguments, _TOOL_KINDS, status, **fields)
        if status == "in_progress":
            return [call]
        error = item.text("error", "message")
        return [call, agent_events.tool_result(call_id, ok=status == "completed", output=output, error=error)]

    def _new_text(self, item: CliEvent) -> str:
        text, earlier = item.text("text"), self._texts.get(item.text("id"), "")
        self._texts[item.text("id")] = text or earlier
        return text.removeprefix(earlier)


def _status(item: CliEvent, *, completed: bool) -> ToolStatus:
    if item.text("status") in ("failed", "declined"):
        return "failed"
    return "completed" if completed or item.text("status") == "completed" else "in_progress"


def _change(change: CliEvent) -> FileChange:
    kind: Any = change.text("kind") if change.text("kind") in ("add", "delete") else "update"
    return FileChange(path=change.text("path"), kind=kind)


def _totals(counts: CliEvent) -> UsageEvent | None:
    if not counts.fields:
        return None
    cached, written = counts.number("cached_input_tokens"), counts.number("cache_write_input_tokens")
    return agent_events.usage(
        "turn",
        uncached=counts.number("input_tokens") - cached - written,
        cached=cached,
        cache_write=written,
        output=counts.number("output_tokens"),
        reasoning=counts.number("reasoning_output_tokens"),
    )
