# Generated from schemas/ by `tox -e generate`. Do not edit.

from __future__ import annotations

from typing import Annotated, Any, Literal

from pydantic import MISSING, Field
from typing_extensions import TypeAliasType

from agent_compose_contract.base import ContractModel
from agent_compose_contract.unions import OneOf, Variant


class StepStart(ContractModel):
    """
    A call of the model begins.
    """

    kind: Literal["step_start"]
    """
    The event's kind.
    """
    step: Annotated[int | MISSING, Field(ge=0)] = MISSING
    """
    The model call that it belongs to, counted from 1 in each launch of the provider's CLI.
    """


class TextDelta(ContractModel):
    """
    The next piece of what the agent says.
    """

    kind: Literal["text_delta"]
    """
    The event's kind.
    """
    text: str
    """
    The piece.
    """
    step: Annotated[int | MISSING, Field(ge=0)] = MISSING
    """
    The model call that it belongs to, counted from 1 in each launch of the provider's CLI.
    """
    block_index: Annotated[int | MISSING, Field(alias="blockIndex", ge=0)] = MISSING
    """
    Its block within the model's message.
    """


class ReasoningDelta(ContractModel):
    """
    The next piece of the model's reasoning.
    """

    kind: Literal["reasoning_delta"]
    """
    The event's kind.
    """
    text: str
    """
    The piece.
    """
    step: Annotated[int | MISSING, Field(ge=0)] = MISSING
    """
    The model call that it belongs to, counted from 1 in each launch of the provider's CLI.
    """
    block_index: Annotated[int | MISSING, Field(alias="blockIndex", ge=0)] = MISSING
    """
    Its block within the model's message.
    """


class ToolResult(ContractModel):
    """
    A tool call has ended.
    """

    kind: Literal["tool_result"]
    """
    The event's kind.
    """
    id: str
    """
    The `id` of its `tool_call`.
    """
    ok: bool
    """
    Whether the tool succeeded.
    """
    output: str | MISSING = MISSING
    """
    What the tool gave the model.
    """
    error: str | MISSING = MISSING
    """
    Why it failed.
    """
    step: Annotated[int | MISSING, Field(ge=0)] = MISSING
    """
    The model call that it belongs to, counted from 1 in each launch of the provider's CLI.
    """
    parent_tool_use_id: Annotated[str | MISSING, Field(alias="parentToolUseId")] = MISSING
    """
    The `id` of the tool call that started the subagent, if a subagent made this call.
    """


class UsageEvent(ContractModel):
    """
    Tokens that were used. The usage events of a turn never overlap, and add up to its `usage` field.
    """

    kind: Literal["usage"]
    """
    The event's kind.
    """
    scope: Literal["step", "turn", "run"]
    """
    What it covers: one call of the model, or all of them.
    """
    input_tokens: Annotated[int, Field(alias="inputTokens", ge=0)]
    """
    Input tokens that were neither read from nor written to a cache. The `usage` field counts those too.
    """
    output_tokens: Annotated[int, Field(alias="outputTokens", ge=0)]
    """
    All output tokens, reasoning included.
    """
    reasoning_tokens: Annotated[int | MISSING, Field(alias="reasoningTokens", ge=0)] = MISSING
    """
    The part of `outputTokens` that was reasoning.
    """
    cached_tokens: Annotated[int | MISSING, Field(alias="cachedTokens", ge=0)] = MISSING
    """
    Input tokens that were read from a cache.
    """
    cache_write_tokens: Annotated[int | MISSING, Field(alias="cacheWriteTokens", ge=0)] = MISSING
    """
    Input tokens that were written to a cache.
    """
    cost_usd: Annotated[float | MISSING, Field(alias="costUsd", ge=0.0)] = MISSING
    """
    The cost in US dollars, where the provider gives one.
    """
    model: str | MISSING = MISSING
    """
    The model that was called.
    """
    step: Annotated[int | MISSING, Field(ge=0)] = MISSING
    """
    The model call that it belongs to, counted from 1 in each launch of the provider's CLI.
    """


class Compaction(ContractModel):
    """
    The provider shortens the conversation to fit the model's context window.
    """

    kind: Literal["compaction"]
    """
    The event's kind.
    """
    phase: Literal["start", "end"]
    """
    Whether that begins or has ended.
    """


class ErrorEvent(ContractModel):
    """
    Something went wrong.
    """

    kind: Literal["error"]
    """
    The event's kind.
    """
    severity: Literal["warning", "error", "fatal"]
    """
    `fatal` ends the turn. After the others it may still succeed.
    """
    message: str
    """
    What went wrong.
    """
    code: str | MISSING = MISSING
    """
    A short name for the cause.
    """
    retryable: bool | MISSING = MISSING
    """
    Whether trying again can help.
    """


StopReason = TypeAliasType("StopReason", Literal["stop", "tool_use", "max_tokens", "cancelled", "error"])
"""
Why the model stopped.
"""


ToolKind = TypeAliasType(
    "ToolKind",
    Literal["read", "edit", "delete", "move", "search", "execute", "think", "fetch", "other"],
)
"""
What a tool does, as in the Agent Client Protocol.
"""


ToolStatus = TypeAliasType("ToolStatus", Literal["pending", "in_progress", "completed", "failed"])
"""
How far a tool call has got.
"""


RetryReason = TypeAliasType("RetryReason", Literal["rate_limit", "overloaded", "network", "other"])
"""
Why a request is tried again.
"""


class FileChange(ContractModel):
    """
    A file that a tool changes.
    """

    path: str
    """
    The file.
    """
    kind: Literal["add", "delete", "update"]
    """
    How it changes.
    """


class TodoItem(ContractModel):
    """
    A task in the agent's plan.
    """

    text: str
    """
    The task.
    """
    completed: bool
    """
    Whether it is done.
    """


class StepEnd(ContractModel):
    """
    A call of the model has ended.
    """

    kind: Literal["step_end"]
    """
    The event's kind.
    """
    step: Annotated[int | MISSING, Field(ge=0)] = MISSING
    """
    The model call that it belongs to, counted from 1 in each launch of the provider's CLI.
    """
    stop_reason: Annotated[StopReason | str | MISSING, Field(alias="stopReason")] = MISSING
    raw_stop_reason: Annotated[str | MISSING, Field(alias="rawStopReason")] = MISSING
    """
    The provider's own word for the reason.
    """


class ToolCall(ContractModel):
    """
    The agent uses a tool. One call may be reported again as its status changes, so count calls by `id`.
    """

    kind: Literal["tool_call"]
    """
    The event's kind.
    """
    id: str
    """
    Names the call within its turn.
    """
    name: str
    """
    The provider's name for the tool.
    """
    tool_kind: Annotated[ToolKind | str, Field(alias="toolKind")]
    status: ToolStatus
    input: Any | MISSING = MISSING
    """
    The tool's arguments.
    """
    command: str | MISSING = MISSING
    """
    The command line, if the tool runs one.
    """
    exit_code: Annotated[int | MISSING, Field(alias="exitCode")] = MISSING
    """
    The command's exit code.
    """
    changes: list[FileChange] | MISSING = MISSING
    """
    The files that it changes.
    """
    step: Annotated[int | MISSING, Field(ge=0)] = MISSING
    """
    The model call that it belongs to, counted from 1 in each launch of the provider's CLI.
    """
    parent_tool_use_id: Annotated[str | MISSING, Field(alias="parentToolUseId")] = MISSING
    """
    The `id` of the tool call that started the subagent, if a subagent made this call.
    """


class Todo(ContractModel):
    """
    The agent's plan, which replaces any earlier one.
    """

    kind: Literal["todo"]
    """
    The event's kind.
    """
    items: list[TodoItem]
    """
    The tasks.
    """


class Retry(ContractModel):
    """
    A request failed, and is tried again.
    """

    kind: Literal["retry"]
    """
    The event's kind.
    """
    reason: RetryReason | str
    attempt: Annotated[int, Field(ge=0)]
    """
    The number of this retry.
    """
    max_attempts: Annotated[int | MISSING, Field(alias="maxAttempts", ge=0)] = MISSING
    """
    How many retries are allowed.
    """
    message: str | MISSING = MISSING
    """
    What went wrong.
    """


AgentEvent = TypeAliasType(
    "AgentEvent",
    Annotated[
        StepStart
        | StepEnd
        | TextDelta
        | ReasoningDelta
        | ToolCall
        | ToolResult
        | Todo
        | UsageEvent
        | Retry
        | Compaction
        | ErrorEvent,
        Field(title="AgentEvent"),
        OneOf(
            "kind",
            Variant(StepStart, tags=("step_start",)),
            Variant(StepEnd, tags=("step_end",)),
            Variant(TextDelta, tags=("text_delta",)),
            Variant(ReasoningDelta, tags=("reasoning_delta",)),
            Variant(ToolCall, tags=("tool_call",)),
            Variant(ToolResult, tags=("tool_result",)),
            Variant(Todo, tags=("todo",)),
            Variant(UsageEvent, tags=("usage",)),
            Variant(Retry, tags=("retry",)),
            Variant(Compaction, tags=("compaction",)),
            Variant(ErrorEvent, tags=("error",)),
        ),
    ],
)
"""
What an agent does during a turn, in the same terms for every provider. A provider that cannot report a kind gives none of it.
"""
