"""What each input frame does."""

import os
from collections.abc import Iterable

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
    ErrorFrame,
    MergedChunkFrame,
)
from agent_compose_runtime.contract.models import given, or_absent
from agent_compose_runtime.errors import UserError, describe
from agent_compose_runtime.execution.request import Defaults, checked_request, plan_command
from agent_compose_runtime.execution.runner import Source, run_command
from agent_compose_runtime.process.cancellation import Cancellation
from agent_compose_runtime.providers import provider_named
from agent_compose_runtime.streaming.dialogue import Dialogue
from agent_compose_runtime.streaming.frames import Envelope, FrameWriter


class Session:
    def __init__(self, frames: FrameWriter, cancellation: Cancellation) -> None:
        self._frames, self._cancellation = frames, cancellation
        self._dialogue: Dialogue | None = None
        self._ended = False

    def serve(self, incoming: Iterable[Envelope | UserError]) -> None:
        for frame in incoming:
            if isinstance(frame, UserError):
                self._report(frame, None)
                continue
            try:
                self._handle(frame)
            except Exception as error:
                self._report(error, frame.seq)
            if self._ended:
                return
        if self._dialogue or self._cancellation.requested:
            self._close()

    def _handle(self, frame: Envelope) -> None:
        match frame.kind:
            case "command":
                self._run_command(frame, CommandFrame)
            case "start" if self._dialogue:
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
        provider = provider_named(frame.provider)
        if provider.resumes:
            self._dialogue = Dialogue(provider, frame, self._frames)
            return
        message = f"interactive stream is not supported for provider {provider.name}"
        self._frames.send(
            ErrorFrame,
            "error",
            code="unsupported_provider",
            message=message,
            input_seq=frame.seq,
            provider=provider.name,
        )
        self._ended = True

    def _take_turn(self, frame: Envelope) -> None:
        if self._dialogue is None:
            raise UserError("stream has not been started")
        if isinstance(frame.fields.get("message"), str):
            message = frame.read(MessageFrame).message
        elif isinstance(frame.fields.get("text"), str):
            message = frame.read(TextFrame).text
        else:
            raise UserError("human_message frame requires message")
        if not self._cancellation.requested:
            self._dialogue.take_turn(message, self._cancellation)

    def _run_command(self, envelope: Envelope, model: type[CommandFrame | CommandStartFrame]) -> None:
        if self._dialogue:
            raise UserError("command frames are not supported after interactive start")
        self._frames.send(CommandStartedFrame, "started", mode="command")
        if not isinstance(envelope.fields.get("request"), dict):
            raise UserError(f"{envelope.kind} frame in command mode requires request object")
        request = checked_request(envelope.fields["request"])
        frame = envelope.read(model)
        defaults = Defaults(given(frame.artifact_dir) or os.getcwd(), frame.state_root, frame.workspace, frame.home)
        result = run_command(plan_command(request, defaults), self._mirror, self._cancellation)
        self._frames.send(CommandResultFrame, "result", **dict(result))
        self._ended = True

    def _mirror(self, source: Source, data: bytes) -> None:
        text = data.decode(errors="replace")
        self._frames.send(ChunkFrame, source, text=text)
        self._frames.send(MergedChunkFrame, "output", source=source, text=text)

    def _close(self) -> None:
        stop_reason = "cancelled" if self._cancellation.requested else "eof"
        if self._dialogue:
            self._dialogue.close(stop_reason)
        else:
            self._frames.send(EmptyResultFrame, "result", stop_reason=stop_reason)
        self._ended = True

    def _report(self, error: Exception, seq: int | None) -> None:
        message = describe(error)
        self._frames.send(ErrorFrame, "error", code="runtime_stream_error", message=message, input_seq=or_absent(seq))
