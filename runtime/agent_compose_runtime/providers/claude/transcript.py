"""The original's wording of a Claude turn."""

from pydantic import MISSING

from agent_compose_contract.events.agent_event import ReasoningDelta, TextDelta, ToolCall
from agent_compose_runtime.providers.cli_events import pretty
from agent_compose_runtime.providers.items import Aside, Shown
from agent_compose_runtime.providers.transcript import Transcript, line


class ClaudeTranscript(Transcript):
    def pieces(self, item: Shown) -> list[str]:
        match item:
            case TextDelta() | ReasoningDelta() | Aside():
                return [item.text]
            case ToolCall() if item.input is MISSING:
                return [*super().pieces(item), "\n"]
            case ToolCall():
                # Input that was no JSON is text.
                shown = item.input if isinstance(item.input, str) else pretty(item.input)
                return [*super().pieces(item), line(shown), "\n"]
        return []
