"""What each input frame does."""

import os
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from agent_compose_contract.stream.input_frame import (
    CommandFrame,
    CommandStartFrame,
    MessageFrame,
    StartFrame,
    TextFrame,
)
from agent_compose_contract.stream.output_frame import (
    ChunkFrame,
    CommandResultFrame,
    CommandStartedFrame,
    EmptyResultFrame,
    MergedChunkFrame,
)
from agent_compose_runtime.context.roots import resolve_roots
from agent_compose_runtime.contract.models import given
from agent_compose_runtime.errors import CancelledError, UserError
from agent_compose_runtime.execution.request import Defaults, checked_request, plan_command
from agent_compose_runtime.execution.runner import Source, run_command
from agent_compose_runtime.observer import Observer
from agent_compose_runtime.process.cancellation import Cancellation
from agent_compose_runtime.providers import provider_for
from agent_compose_runtime.streaming.conversation_frames import FramedConversation
from agent_compose_runtime.streaming.frames import Envelope, FrameWriter
from agent_compose_runtime.streaming.listeners import CompatibleFrames, StreamFrames
from agent_compose_runtime.turns.opening import ConversationSettings

_ERROR_CODE = "runtime_stream_error"


class StreamSettings(NamedTuple):
    """What the flags and variables of `stream` ask for. A start frame's own fields win."""

    neutral_events: bool
    acp_command: str
    effort: str
    read_only: bool
    schema_fallback: bool


class Session:
    def __init__(
        self,
        frames: FrameWriter,
        environment: Mapping[str, str],
        observer: Observer,
        cancellation: Cancellation,
        settings: StreamSettings,
    ) -> None:
        self._environment, self._observer, self._settings = environment, observer, settings
        self._frames, self._cancellation = frames, cancellation
        self._conversation: FramedConversation | None = None
        self._ended = False

    def serve(self, incoming: Iterable[Envelope | UserError]) -> None:
        for frame in incoming:
            if isinstance(frame, UserError):
                self._frames.send_error(_ERROR_CODE, frame)
                continue
            try:
                self._handle(frame)
            except CancelledError:
                break
            except Exception as error:
                self._frames.send_error(_ERROR_CODE, error, frame.seq)
            if self._ended:
                return
        if self._conversation or self._cancellation.requested:
            self._close()

    def _handle(self, frame: Envelope) -> None:
        match frame.kind:
            case "command":
                self._run_command(frame, CommandFrame)
            case "start" if self._conversation:
                raise UserError("stream has already been started")
            case "start" if frame.fields.get("mode") == "command":
                self._run_command(frame, CommandStartFrame)
            case "start":
                self._start(frame.read(StartFrame, provider=""))
            case "human_message":
                self._take_turn(frame)
            case "cancel":
                # The frame may get here before the reader has made its request.
                self._cancellation.request()
                self._close()
            case "eof":
                self._close()
            case other:
                raise UserError(f"unsupported input frame type {other}")

    def _start(self, frame: StartFrame) -> None:
        provider = provider_for(frame.provider, given(frame.acp_command) or self._settings.acp_command)
        settings = ConversationSettings(
            provider,
            resolve_roots(self._environment, given(frame.state_root), given(frame.workspace), given(frame.home)),
            self._environment,
            model=given(frame.model) or "",
            effort=given(frame.effort) or self._settings.effort,
            read_only=self._settings.read_only,
            skills=given(frame.skills) or (),
            schema_file=given(frame.output_schema_file) or "",
            schema_fallback=self._settings.schema_fallback,
        )
        if self._settings.neutral_events:
            listener = StreamFrames(self._observer, self._frames)
        else:
            listener = CompatibleFrames(self._observer, self._frames, provider.profile)
        self._conversation = FramedConversation(settings, listener, self._frames, self._cancellation)

    def _take_turn(self, frame: Envelope) -> None:
        if self._conversation is None:
            raise UserError("stream has not been started")
        if isinstance(frame.fields.get("message"), str):
            message = frame.read(MessageFrame).message
        elif isinstance(frame.fields.get("text"), str):
            message = frame.read(TextFrame).text
        else:
            raise UserError("human_message frame requires message")
        if not self._cancellation.requested:
            self._conversation.take_turn(message)

    def _run_command(self, envelope: Envelope, model: type[CommandFrame | CommandStartFrame]) -> None:
        if self._conversation:
            raise UserError("command frames are not supported after interactive start")
        self._frames.send(CommandStartedFrame, "started", mode="command")
        if not isinstance(envelope.fields.get("request"), dict):
            raise UserError(f"{envelope.kind} frame in command mode requires request object")
        request = checked_request(envelope.fields["request"], self._observer.on_notice)
        frame = envelope.read(model)
        defaults = Defaults(given(frame.artifact_dir) or os.getcwd(), frame.state_root, frame.workspace, frame.home)
        result = run_command(plan_command(request, defaults, self._environment), self._mirror, self._cancellation)
        self._frames.send(CommandResultFrame, "result", **dict(result))
        self._ended = True

    def _mirror(self, source: Source, data: bytes) -> None:
        text = data.decode(errors="replace")
        self._frames.send(ChunkFrame, source, text=text)
        self._frames.send(MergedChunkFrame, "output", source=source, text=text)

    def _close(self) -> None:
        stop_reason = "cancelled" if self._cancellation.requested else "eof"
        if self._conversation:
            self._conversation.close(stop_reason)
        else:
            self._frames.send(EmptyResultFrame, "result", stop_reason=stop_reason)
        self._ended = True
