"""Building agent events from what the CLIs have in common."""

import re
from collections.abc import Iterator, Mapping
from typing import Any, Literal

from pydantic import MISSING

from agent_compose_contract.events.agent_event import (
    ErrorEvent,
    ReasoningDelta,
    Retry,
    RetryReason,
    TextDelta,
    Todo,
    TodoItem,
    ToolCall,
    ToolKind,
    ToolResult,
    ToolStatus,
    UsageEvent,
)
from agent_compose_runtime.contract.models import or_absent
from agent_compose_runtime.providers.cli_events import CliEvent

_RETRY_REASONS: dict[RetryReason, str] = {
    "rate_limit": r"\b429\b|rate.?limit|too many requests",
    "overloaded": r"\b(503|529)\b|overloaded|high demand|capacity",
    "network": r"connect|network|timed? ?out|socket|fetch failed|no response",
}


def text_delta(text: str, **place: Any) -> Iterator[TextDelta]:
    if text:
        yield TextDelta(kind="text_delta", text=text, **place)


def reasoning_delta(text: str, **place: Any) -> Iterator[ReasoningDelta]:
    if text:
        yield ReasoningDelta(kind="reasoning_delta", text=text, **place)


def tool_call(
    call_id: str,
    name: str,
    arguments: object,
    kinds: Mapping[str, ToolKind],
    status: ToolStatus = "in_progress",
    **fields: Any,
) -> ToolCall:
    """`kinds` has the CLI's own tools, by name."""
    tool_kind = kinds.get(name, "other")
    if tool_kind == "execute" and isinstance(arguments, dict) and isinstance(arguments.get("command"), str):
        fields["command"] = arguments["command"]
    return ToolCall(
        kind="tool_call",
        id=call_id,
        name=name,
        tool_kind=tool_kind,
        status=status,
        input=or_absent(arguments),
        **fields,
    )


def tool_result(call_id: str, *, ok: bool, output: str = "", error: str = "", **place: Any) -> ToolResult:
    return ToolResult(kind="tool_result", id=call_id, ok=ok, output=output or MISSING, error=error or MISSING, **place)


def todo(tasks: list[CliEvent], text_field: str) -> Iterator[Todo]:
    items = [
        TodoItem(
            text=task.text(text_field), completed=bool(task.get("completed")) or task.text("status") == "completed"
        )
        for task in tasks
    ]
    if items:
        yield Todo(kind="todo", items=items)


def usage(
    scope: Literal["step", "turn"],
    *,
    uncached: float,
    cached: float,
    output: float,
    cache_write: float | None = None,
    reasoning: float | None = None,
    cost: float = 0,
    **fields: Any,
) -> UsageEvent:
    """`output` includes `reasoning`. The CLIs give a `cost` of 0 when they know no price, so that is none at all."""
    return UsageEvent(
        kind="usage",
        scope=scope,
        input_tokens=max(int(uncached), 0),
        output_tokens=int(output),
        reasoning_tokens=MISSING if reasoning is None else max(int(reasoning), 0),
        cached_tokens=int(cached),
        cache_write_tokens=MISSING if cache_write is None else max(int(cache_write), 0),
        cost_usd=cost or MISSING,
        **fields,
    )


def retry(message: str, attempt: float, max_attempts: float) -> Retry:
    reasons = (reason for reason, pattern in _RETRY_REASONS.items() if re.search(pattern, message, re.IGNORECASE))
    return Retry(
        kind="retry",
        reason=next(reasons, "other"),
        attempt=int(attempt),
        max_attempts=int(max_attempts) or MISSING,
        message=message or MISSING,
    )


def trouble(severity: Literal["warning", "error"], message: str) -> ErrorEvent:
    """Something that went wrong within a turn that goes on."""
    return ErrorEvent(kind="error", severity=severity, message=message)
