"""A conversation held in frames."""

from pathlib import Path

from agent_compose_contract.stream.input_frame import StartFrame
from agent_compose_contract.stream.output_frame import (
    AgentEventFrame,
    AgentResultFrame,
    StartedFrame,
    TranscriptEvent,
    TurnCompletedFrame,
)
from agent_compose_runtime.context.roots import resolve_roots
from agent_compose_runtime.contract.models import given, or_absent
from agent_compose_runtime.javascript.js_text import trim_end
from agent_compose_runtime.output import warn
from agent_compose_runtime.process.cancellation import Cancellation
from agent_compose_runtime.providers.base import Provider
from agent_compose_runtime.providers.events import Event
from agent_compose_runtime.streaming.frames import FrameWriter
from agent_compose_runtime.turns.conversation import Conversation, Turn, host_request
from agent_compose_runtime.turns.launcher import Audience
from agent_compose_runtime.turns.structured import AnswerFormat, read_output_schema


class Dialogue:
    def __init__(self, provider: type[Provider], start: StartFrame, frames: FrameWriter) -> None:
        self._provider, self._frames = provider, frames
        roots = resolve_roots(start.state_root, start.workspace, start.home)
        request = host_request(provider, roots)._replace(model=given(start.model) or "")
        self._format = None
        if schema_file := given(start.output_schema_file):
            self._format = AnswerFormat.of(read_output_schema(Path(schema_file)), provider, fallback=False)
            request = self._format.applied_to(request)
        self._conversation = Conversation(provider, request, Audience(self._on_text, self._on_event))
        self._transcript: list[str] = []
        #: None before the first turn, and after one that failed.
        self._last_turn: Turn | None = None
        frames.send(StartedFrame, "started", provider=provider.name, thread_id=self._conversation.thread.id)

    def take_turn(self, message: str, cancellation: Cancellation) -> None:
        if self._transcript and not self._transcript[-1].endswith("\n"):
            self._transcript.append("\n")
        self._last_turn = None
        self._last_turn = turn = self._conversation.turn(message, cancellation)
        if self._format and turn.complete and (problem := self._format.judge(turn.final_text).problem):
            warn(f"the answer {problem}")
        self._frames.send(
            TurnCompletedFrame,
            "agent_turn_completed",
            stop_reason=or_absent(None if self._provider.streams_events else turn.stop_reason),
            usage=or_absent(turn.usage),
            **self._standing(),
        )

    def close(self, stop_reason: str) -> None:
        self._frames.send(
            AgentResultFrame,
            "result",
            stop_reason=stop_reason,
            transcript=self._whole_transcript(),
            stderr=self._last_turn.stderr if self._last_turn else "",
            usage=or_absent(self._conversation.usage),
            **self._standing(),
        )

    def _standing(self) -> dict[str, object]:
        """The fields that say where the conversation stands. Without an answer, all turns so far stand in."""
        turn = self._last_turn or Turn("completed", "", "")
        if self._last_turn and not turn.answer:
            turn = turn._replace(transcript=self._whole_transcript())
        return {
            "provider": self._provider.name,
            "thread_id": self._conversation.thread.id,
            "final_text": turn.answer or turn.transcript,
            "final_text_source": turn.final_text_source,
        }

    def _whole_transcript(self) -> str:
        return trim_end("".join(self._transcript))

    def _on_text(self, text: str) -> None:
        self._transcript.append(text)
        if not self._provider.streams_events:
            event = TranscriptEvent(type="output", provider=self._provider.name, text=text)
            self._frames.send(AgentEventFrame, "agent_event", event=event.model_dump())

    def _on_event(self, event: Event) -> None:
        if self._provider.streams_events:
            self._frames.send(AgentEventFrame, "agent_event", event=event.fields)
