# Generated from schemas/ by `tox -e generate`. Do not edit.

from __future__ import annotations

from typing import Annotated, Any, Literal

from pydantic import MISSING, ConfigDict, Field
from typing_extensions import TypeAliasType

from agent_compose_contract.base import ContractModel, EventCarrier
from agent_compose_contract.unions import OneOf, Variant

from ..common.definitions import FailureKind, FinalTextSource, Provider, Usage
from ..events.agent_event import AgentEvent
from ..results.agent_result import AgentResult
from ..results.command_result import CommandResult


class StartedFrame(ContractModel):
    """
    The conversation is open.
    """

    v: Literal[1]
    """
    The protocol's version.
    """
    seq: Annotated[int, Field(ge=0)]
    """
    The frame's number. Output counts from 0.
    """
    type: Literal["started"]
    """
    The frame's type.
    """
    provider: Provider | str
    thread_id: Annotated[str, Field(alias="threadId")]
    """
    The thread that it will resume, or empty.
    """


class CommandStartedFrame(ContractModel):
    """
    The command is about to run.
    """

    v: Literal[1]
    """
    The protocol's version.
    """
    seq: Annotated[int, Field(ge=0)]
    """
    The frame's number. Output counts from 0.
    """
    type: Literal["started"]
    """
    The frame's type.
    """
    mode: Literal["command"]
    """
    The mode.
    """


class AgentEventFrame(EventCarrier):
    """
    Progress of a turn.
    """

    v: Literal[1]
    """
    The protocol's version.
    """
    seq: Annotated[int, Field(ge=0)]
    """
    The frame's number. Output counts from 0.
    """
    type: Literal["agent_event"]
    """
    The frame's type.
    """
    event: dict[str, Any]
    """
    The event as it came. `typed_event` is its model.
    """


class TurnCompletedFrame(ContractModel):
    """
    A turn ended; the next message may come.
    """

    v: Literal[1]
    """
    The protocol's version.
    """
    seq: Annotated[int, Field(ge=0)]
    """
    The frame's number. Output counts from 0.
    """
    type: Literal["agent_turn_completed"]
    """
    The frame's type.
    """
    provider: Provider | str
    thread_id: Annotated[str, Field(alias="threadId")]
    """
    The provider's conversation id, or empty.
    """
    final_text: Annotated[str, Field(alias="finalText")]
    """
    The answer. With a schema, its JSON.
    """
    final_text_source: Annotated[FinalTextSource, Field(alias="finalTextSource")]
    stop_reason: Annotated[str | MISSING, Field(alias="stopReason")] = MISSING
    """
    As in the agent result. Absent where Codex's own events are passed on.
    """
    usage: Usage | MISSING = MISSING
    transcript: str | MISSING = MISSING
    """
    From `prompt` only: as in the agent result.
    """
    stderr: str | MISSING = MISSING
    """
    From `prompt` only: as in the agent result.
    """


class ChunkFrame(ContractModel):
    """
    A piece of the command's output.
    """

    v: Literal[1]
    """
    The protocol's version.
    """
    seq: Annotated[int, Field(ge=0)]
    """
    The frame's number. Output counts from 0.
    """
    type: Literal["stdout", "stderr"]
    """
    The frame's type.
    """
    text: str
    """
    The piece.
    """


class MergedChunkFrame(ContractModel):
    """
    The same piece again, for a reader of both streams.
    """

    v: Literal[1]
    """
    The protocol's version.
    """
    seq: Annotated[int, Field(ge=0)]
    """
    The frame's number. Output counts from 0.
    """
    type: Literal["output"]
    """
    The frame's type.
    """
    source: Literal["stdout", "stderr"]
    """
    Its stream.
    """
    text: str
    """
    The piece.
    """


class EmptyResultFrame(ContractModel):
    """
    The stream ended before any start.
    """

    v: Literal[1]
    """
    The protocol's version.
    """
    seq: Annotated[int, Field(ge=0)]
    """
    The frame's number. Output counts from 0.
    """
    type: Literal["result"]
    """
    The frame's type.
    """
    stop_reason: Annotated[Literal["eof", "cancelled"], Field(alias="stopReason")]
    """
    Why.
    """


class ErrorFrame(ContractModel):
    """
    A frame could not be handled, and the stream goes on. With the code `prompt_failed`, it is the last frame of `prompt`. Either has `kind` if the provider ran.
    """

    v: Literal[1]
    """
    The protocol's version.
    """
    seq: Annotated[int, Field(ge=0)]
    """
    The frame's number. Output counts from 0.
    """
    type: Literal["error"]
    """
    The frame's type.
    """
    code: Literal["runtime_stream_error", "unsupported_provider", "prompt_failed"] | str
    """
    The kind of error.
    """
    message: str
    """
    What went wrong.
    """
    kind: FailureKind | str | MISSING = MISSING
    input_seq: Annotated[int | MISSING, Field(alias="inputSeq", ge=0)] = MISSING
    """
    The frame's `seq`, if it decoded.
    """
    provider: Provider | str | MISSING = MISSING


class CodexEvent(ContractModel):
    """
    A line of `codex exec --json`, passed on. Codex decides what it holds.
    """

    model_config = ConfigDict(
        regex_engine="python-re",
    )
    type: Annotated[str, Field(pattern="^(?!output$)")]
    """
    Codex's name for it, such as `item.completed`.
    """
    thread_id: str | MISSING = MISSING
    """
    The thread, in `thread.started`.
    """
    item: Any | MISSING = MISSING
    """
    A message, a command or other work, in `item.started`, `item.updated` and `item.completed`.
    """
    usage: Any | MISSING = MISSING
    """
    Codex's token counts, in `turn.completed`.
    """
    error: Any | MISSING = MISSING
    """
    The failure, in `turn.failed`.
    """
    message: str | MISSING = MISSING
    """
    What went wrong, in `error`.
    """
    kind: Literal["text_delta"] | MISSING = MISSING
    """
    Added by the runtime if the item holds new text of the agent's.
    """
    text: str | MISSING = MISSING
    """
    Added with `kind`: the new text.
    """


class TranscriptEvent(ContractModel):
    """
    A piece of transcript from Claude, OpenCode or Pi.
    """

    type: Literal["output"]
    """
    The event's type.
    """
    provider: Provider | str
    text: str
    """
    The piece.
    """
    kind: Literal["text_delta"] | MISSING = MISSING
    """
    Present if the piece is the agent's own text.
    """


class AgentResultFrame(AgentResult):
    """
    The conversation ended, with `stopReason` `eof` or `cancelled`. The transcript spans all turns, and keeps its line ends.
    """

    v: Literal[1]
    """
    The protocol's version.
    """
    seq: Annotated[int, Field(ge=0)]
    """
    The frame's number. Output counts from 0.
    """
    type: Literal["result"]
    """
    The frame's type.
    """


class CommandResultFrame(CommandResult):
    """
    The command ended.
    """

    v: Literal[1]
    """
    The protocol's version.
    """
    seq: Annotated[int, Field(ge=0)]
    """
    The frame's number. Output counts from 0.
    """
    type: Literal["result"]
    """
    The frame's type.
    """


OutputFrame = TypeAliasType(
    "OutputFrame",
    Annotated[
        StartedFrame
        | CommandStartedFrame
        | AgentEventFrame
        | TurnCompletedFrame
        | ChunkFrame
        | MergedChunkFrame
        | EmptyResultFrame
        | AgentResultFrame
        | CommandResultFrame
        | ErrorFrame,
        Field(title="OutputFrame"),
        OneOf(
            "type",
            Variant(StartedFrame, tags=("started",)),
            Variant(CommandStartedFrame, tags=("started",), signs=("mode",)),
            Variant(AgentEventFrame, tags=("agent_event",)),
            Variant(TurnCompletedFrame, tags=("agent_turn_completed",)),
            Variant(ChunkFrame, tags=("stdout", "stderr")),
            Variant(MergedChunkFrame, tags=("output",)),
            Variant(
                EmptyResultFrame,
                tags=("result",),
                absent=("provider", "finalText", "exitCode"),
            ),
            Variant(
                AgentResultFrame,
                tags=("result",),
                signs=(
                    "provider",
                    "threadId",
                    "finalText",
                    "finalTextSource",
                    "transcript",
                    "stderr",
                ),
            ),
            Variant(
                CommandResultFrame,
                tags=("result",),
                signs=(
                    "stdout",
                    "output",
                    "exitCode",
                    "success",
                    "cancelled",
                    "stdoutTruncated",
                    "stderrTruncated",
                    "outputTruncated",
                    "artifacts",
                ),
            ),
            Variant(ErrorFrame, tags=("error",)),
        ),
    ],
)
"""
A line on the stdout of `stream`, or of `prompt` when it prints frames.
"""


FrameEvent = TypeAliasType(
    "FrameEvent",
    Annotated[
        AgentEvent | CodexEvent | TranscriptEvent,
        OneOf(
            None,
            Variant(AgentEvent),
            Variant(CodexEvent, signs=("type",)),
            Variant(TranscriptEvent, signs=("provider",)),
        ),
    ],
)
"""
An agent event, from `prompt` and when $AGENT_COMPOSE_RUNTIME_EVENTS is `neutral`. Otherwise Codex's own event, or for the others a piece of transcript. In each form, one that carries the agent's text has `kind: "text_delta"` and `text`.
"""
