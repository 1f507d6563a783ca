"""The wording of an OpenCode turn."""

from agent_compose_contract.events.agent_event import ReasoningDelta
from agent_compose_runtime.providers.items import Shown
from agent_compose_runtime.providers.transcript import Transcript


class OpenCodeTranscript(Transcript):
    def pieces(self, item: Shown) -> list[str]:
        return [item.text] if isinstance(item, ReasoningDelta) else super().pieces(item)
