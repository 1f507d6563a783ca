"""Claude's tool calls, which come in streamed pieces, in whole messages, or both."""

from collections.abc import Iterator
from typing import Any

from pydantic import MISSING

from agent_compose_contract.events.agent_event import AgentEvent, ToolKind
from agent_compose_runtime.javascript import js_json
from agent_compose_runtime.providers import agent_events
from agent_compose_runtime.providers.cli_events import CliEvent, text_of
from agent_compose_runtime.providers.items import Items, Untranscribed

_TOOL_KINDS: dict[str, ToolKind] = {
    "Bash": "execute",
    "Read": "read",
    **dict.fromkeys(("Edit", "Write", "NotebookEdit"), "edit"),
    **dict.fromkeys(("Glob", "Grep", "ToolSearch"), "search"),
    **dict.fromkeys(("WebFetch", "WebSearch"), "fetch"),
    **dict.fromkeys(("TodoWrite", "Agent", "Task"), "think"),
}


class ToolCalls:
    """`parent` is the call that started the subagent that speaks, or empty."""

    def __init__(self) -> None:
        #: The blocks whose input is still arriving, with its pieces, by their index.
        self._open: dict[float, tuple[CliEvent, list[str]]] = {}
        self._seen: set[str] = set()

    def streamed(self, event: CliEvent, parent: str, step: int | MISSING) -> Items:
        index, block = event.number("index"), event.child("content_block")
        if event.text("type") == "content_block_start":
            # A call whose stream broke off was never made, and the next reply uses its index again.
            self._open.pop(index, None)
        match event.text("type"):
            case "content_block_start" if block.text("name"):
                self._seen.add(block.text("id"))
                if block.get("input") == {}:
                    self._open[index] = block, []
                else:
                    yield from _call(block, block.get("input"), parent, step)
            case "content_block_delta" if index in self._open:
                self._open[index][1].append(event.text("delta", "partial_json"))
            case "content_block_stop" if index in self._open:
                block, pieces = self._open.pop(index)
                yield from _call(block, _parsed_if_json("".join(pieces) or "{}"), parent, step)

    def unstreamed(self, message: CliEvent, parent: str, step: int | MISSING) -> Items:
        """A subagent's calls come only in whole messages."""
        for block in message.children("content"):
            if block.text("type") == "tool_use" and block.text("id") not in self._seen:
                self._seen.add(block.text("id"))
                yield from map(Untranscribed, _call(block, block.get("input"), parent, step))

    def results(self, message: CliEvent, parent: str, step: int | MISSING) -> Items:
        for block in message.children("content"):
            if block.text("type") == "tool_result":
                text, ok = text_of(block.get("content")), block.get("is_error") is not True
                outcome = {"output" if ok else "error": text}
                yield agent_events.tool_result(block.text("tool_use_id"), ok=ok, **outcome, **_place(parent, step))


def _call(block: CliEvent, arguments: object, parent: str, step: int | MISSING) -> Iterator[AgentEvent]:
    yield agent_events.tool_call(block.text("id"), block.text("name"), arguments, _TOOL_KINDS, **_place(parent, step))
    if block.text("name") == "TodoWrite" and isinstance(arguments, dict) and not parent:
        yield from agent_events.todo(CliEvent(arguments).children("todos"), "content")


def _place(parent: str, step: int | MISSING) -> dict[str, Any]:
    return {"parent_tool_use_id": parent} if parent else {"step": step}


def _parsed_if_json(text: str) -> object:
    try:
        return js_json.loads(text)
    except js_json.JsonError:
        return text
