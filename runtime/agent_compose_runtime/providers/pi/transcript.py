"""The original's wording of a Pi turn, which shows no tool calls."""

from agent_compose_contract.events.agent_event import Compaction, Retry, TextDelta
from agent_compose_runtime.providers.items import Aside, Shown, Stderr
from agent_compose_runtime.providers.transcript import Transcript


class PiTranscript(Transcript):
    def pieces(self, item: Shown) -> list[str]:
        match item:
            case TextDelta() | Aside() | Stderr():
                return [item.text]
            case Retry():
                return [status_line("auto_retry_start")]
            case Compaction():
                return [status_line(f"compaction_{item.phase}")]
        return []


def status_line(event_type: str) -> str:
    return f"\n[pi:{event_type}]\n"
