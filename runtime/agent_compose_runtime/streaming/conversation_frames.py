"""A conversation held in frames."""

from agent_compose_contract.stream.output_frame import AgentResultFrame, StartedFrame, TurnCompletedFrame
from agent_compose_runtime.contract.models import or_absent
from agent_compose_runtime.javascript.js_text import trim_end
from agent_compose_runtime.notices import Notice
from agent_compose_runtime.process.cancellation import Cancellation
from agent_compose_runtime.streaming.frames import FrameWriter
from agent_compose_runtime.streaming.listeners import CompatibleFrames, StreamFrames
from agent_compose_runtime.turns.ask import ask
from agent_compose_runtime.turns.opening import ConversationSettings, open_conversation
from agent_compose_runtime.turns.retries import RetryPolicy
from agent_compose_runtime.turns.turn import Turn
from agent_compose_runtime.turns.usage import total_usage

_NO_TURN = Turn("completed")


class FramedConversation:
    def __init__(
        self, settings: ConversationSettings, listener: StreamFrames, frames: FrameWriter, cancellation: Cancellation
    ) -> None:
        self._listener, self._frames, self._cancellation = listener, frames, cancellation
        self._conversation, self._format = open_conversation(settings, listener, cancellation)
        self._profile = settings.provider.profile
        self._last_turn = _NO_TURN
        frames.send(StartedFrame, "started", provider=self._profile.name, thread_id=self._conversation.thread.id)

    def take_turn(self, message: str) -> None:
        transcript, earlier_launches = self._listener.transcript, len(self._conversation.launches)
        if transcript and not transcript[-1].endswith("\n"):
            transcript.append("\n")
        # A turn that fails leaves no answer standing.
        self._last_turn = _NO_TURN
        answer = ask(self._conversation, message, self._format, RetryPolicy(), self._cancellation)
        self._last_turn = answer.turn
        if answer.problem:
            self._listener.on_notice(Notice(f"the answer {answer.complaint}"))
        as_the_cli_has_it = isinstance(self._listener, CompatibleFrames) and self._profile.streams_own_events
        self._frames.send(
            TurnCompletedFrame,
            "agent_turn_completed",
            stop_reason=or_absent(None if as_the_cli_has_it else answer.turn.stop_reason),
            usage=or_absent(total_usage(self._conversation.launches[earlier_launches:])),
            **self._latest_answer(),
        )

    def close(self, stop_reason: str) -> None:
        self._frames.send(
            AgentResultFrame,
            "result",
            stop_reason=stop_reason,
            transcript=trim_end("".join(self._listener.transcript)),
            stderr=self._last_turn.stderr,
            usage=or_absent(self._conversation.usage),
            **self._latest_answer(),
        )

    def _latest_answer(self) -> dict[str, object]:
        turn = self._last_turn
        return {
            "provider": self._profile.name,
            "thread_id": self._conversation.thread.id,
            "final_text": turn.answer or trim_end(turn.stand_in),
            "final_text_source": turn.final_text_source,
        }
