"""Following a conversation while it runs."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from agent_compose_runtime.notices import Notice
from agent_compose_runtime.observer import Observer
from agent_compose_runtime.providers.cli_events import CliEvent

if TYPE_CHECKING:
    from agent_compose_contract.events.agent_event import AgentEvent


class Happening(NamedTuple):
    #: None for text that only the transcript has, such as a CLI's stderr.
    event: AgentEvent | None
    #: The pieces that it adds to the transcript.
    transcript: Sequence[str] = ()


class TurnListener:
    """Passes a conversation on to the observer. Subclasses store it, or put it in frames."""

    def __init__(self, observer: Observer, agent_id: str | None = None) -> None:
        self._observer, self._agent_id = observer, agent_id
        self._warned: set[Notice] = set()

    def on_output(self, happenings: Sequence[Happening], source: CliEvent | None = None) -> None:
        """`source` is the CLI's own event that they were read from, if there is one."""
        for event, pieces in happenings:
            if event is not None:
                self.on_event(event)
            for piece in pieces:
                self.on_transcript(piece)

    def on_event(self, event: AgentEvent) -> None:
        self._observer.on_agent_event(self._agent_id, event)

    def on_transcript(self, text: str) -> None:
        self._observer.on_transcript(self._agent_id, text)

    def on_notice(self, notice: Notice) -> None:
        self._observer.on_notice(notice)

    def warn_once(self, notice: Notice) -> None:
        """For what holds for every launch of the conversation."""
        if notice not in self._warned:
            self._warned.add(notice)
            self.on_notice(notice)

    def on_turn_end(self) -> None:
        """However it ended."""

    def on_rejected_answer(self, answer: str, problem: str) -> None:
        """An answer broke its schema."""
