"""A turn as a person would read it. The original words that differently for each provider, and hosts match on it."""

from agent_compose_contract.events.agent_event import ErrorEvent, TextDelta, ToolCall, ToolResult
from agent_compose_runtime.contract.models import given
from agent_compose_runtime.providers.items import Aside, Shown, Stderr


class Transcript:
    """The plain wording: the agent's text, each tool's name and output, and the CLI's stderr."""

    def pieces(self, item: Shown) -> list[str]:
        """What `item` adds. `stream` sends each piece in a frame of its own."""
        match item:
            case TextDelta() | Aside() | Stderr():
                return [item.text]
            case ToolCall():
                return [f"\n[tool:{item.name}]\n"]
            case ToolResult() if outcome := given(item.output) or given(item.error):
                return [line(outcome)]
            case ErrorEvent():
                return [line(item.message)]
        return []


def line(text: str) -> str:
    return text if text.endswith("\n") else text + "\n"
