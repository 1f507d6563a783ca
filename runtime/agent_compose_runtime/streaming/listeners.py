"""A turn's events as `agent_event` frames, in the two forms that hosts read."""

from collections.abc import Sequence

from agent_compose_contract.events.agent_event import AgentEvent, TextDelta
from agent_compose_contract.stream.output_frame import AgentEventFrame, TranscriptEvent
from agent_compose_runtime.observer import Observer
from agent_compose_runtime.providers.cli_events import CliEvent
from agent_compose_runtime.providers.profile import Profile
from agent_compose_runtime.streaming.frames import FrameWriter
from agent_compose_runtime.turns.listener import Happening, TurnListener

_PLAIN_MESSAGE_FIELDS = {"id", "type", "text"}


class NeutralFrames(TurnListener):
    """Each agent event in a frame."""

    def __init__(self, observer: Observer, frames: FrameWriter) -> None:
        super().__init__(observer)
        self._frames = frames

    def on_event(self, event: AgentEvent) -> None:
        self._send(event.model_dump())

    def _send(self, event: dict[str, object]) -> None:
        self._frames.send(AgentEventFrame, "agent_event", event=event)


class StreamFrames(NeutralFrames):
    """For `stream`, whose transcript spans all turns and is not written to stderr."""

    def __init__(self, observer: Observer, frames: FrameWriter) -> None:
        super().__init__(observer, frames)
        self.transcript: list[str] = []

    def on_transcript(self, text: str) -> None:
        self.transcript.append(text)


class CompatibleFrames(StreamFrames):
    """The original's frames, in which those that carry the agent's text are `text_delta` events too.

    Earlier hosts log the `text` of any event, and look at its `item` only if there is none. Later hosts log only a
    `text_delta`. So one frame serves both, where a second frame would be logged twice.
    """

    def __init__(self, observer: Observer, frames: FrameWriter, profile: Profile) -> None:
        super().__init__(observer, frames)
        self._profile = profile
        self._in_first_turn = True

    def on_output(self, happenings: Sequence[Happening], source: CliEvent | None = None) -> None:
        self.transcript += (piece for _, pieces in happenings for piece in pieces)
        if self._profile.streams_own_events and source:
            said = "".join(event.text for event, _ in happenings if isinstance(event, TextDelta))
            marks = {"kind": "text_delta", "text": said} if said and not self._stays_untouched(source) else {}
            self._send(source.fields | marks)
            return
        for event, pieces in happenings:
            if isinstance(event, TextDelta):
                self._send(self._piece(event.text) | {"kind": "text_delta"})
            elif not self._profile.streams_own_events:
                for piece in pieces:
                    self._send(self._piece(piece))

    def on_turn_end(self) -> None:
        self._in_first_turn = False

    def _stays_untouched(self, source: CliEvent) -> bool:
        """The released contract passes on, exactly as it is, a message with fields that the runtime does not know.

        That can hold wherever no text is lost by it: a later host takes the first answer from `finalText`.
        """
        return self._in_first_turn and not source.child("item").fields.keys() <= _PLAIN_MESSAGE_FIELDS

    def _piece(self, text: str) -> dict[str, object]:
        return TranscriptEvent(type="output", provider=self._profile.name, text=text).model_dump()
