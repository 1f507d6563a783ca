"""An agent's tool calls on a run's page."""

from collections.abc import Sequence

from agent_compose_contract.events.agent_event import ToolCall, ToolResult
from agent_compose_contract.storage.agent_activity import AgentActivity, CutEntry, EventEntry
from agent_compose_runtime.views import wording
from agent_compose_runtime.views.runs.markup import Html, element

#: A thousand busy agents must still make a page that a browser can open.
_MOST_CALLS = 200
_LONGEST_TEXT = 1000


def tool_calls(activity: Sequence[AgentActivity]) -> list[Html]:
    calls = _paired([entry.event for entry in activity if isinstance(entry, EventEntry)])
    notes = [wording.cut_note(entry.limit_bytes) for entry in activity if isinstance(entry, CutEntry)]
    if len(calls) > _MOST_CALLS:
        notes.insert(0, f"and {len(calls) - _MOST_CALLS} more; runs show --agent has them")
    return [*(_call(*pair) for pair in calls[:_MOST_CALLS]), *(element("p", "quiet", note) for note in notes)]


def _paired(events: Sequence[object]) -> list[tuple[ToolCall, ToolResult | None]]:
    calls: list[tuple[ToolCall, ToolResult | None]] = []
    # Only open calls are looked up, since a retry may use the same ids again.
    open_calls: dict[str, int] = {}
    for event in events:
        if isinstance(event, ToolCall) and event.id not in open_calls:
            open_calls[event.id] = len(calls)
            calls.append((event, None))
        elif isinstance(event, ToolResult) and event.id in open_calls:
            place = open_calls.pop(event.id)
            calls[place] = calls[place][0], event
    return calls


def _call(call: ToolCall, result: ToolResult | None) -> Html:
    status = "interrupted" if result is None else "done" if result.ok else "error"
    heading = element(
        "summary", "", element("i", f"dot {status}"), element("code", "label", wording.tool_summary(call))
    )
    texts = (wording.tool_details(call), wording.tool_outcome(result) if result else "No result is stored.")
    parts = (element("pre", "", wording.shortened(text, _LONGEST_TEXT, "runs show --agent")) for text in texts if text)
    return element("details", "tool", heading, parts)
