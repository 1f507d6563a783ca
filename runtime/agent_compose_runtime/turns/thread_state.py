"""A thread as its file holds it."""

from collections.abc import Mapping
from typing import Literal

from agent_compose_contract.common.definitions import Provider
from agent_compose_contract.events.agent_event import UsageEvent
from agent_compose_contract.storage.provider_state import ThreadState
from agent_compose_runtime.contract.models import given, or_absent, read_model, timestamp, to_json
from agent_compose_runtime.turns.usage import usage_event, usage_field

#: An older file may lack the other fields, and they do not matter.
_USED_FIELDS = {"threadId", "threadStatus", "threadUsage", "threadCacheWriteTokens", "threadReasoningTokens"}


def state_text(
    provider: Provider,
    thread_id: str,
    status: Literal["unanswered", "refused"] | None,
    totals: UsageEvent | None,
    fingerprint: tuple[str, int] | None,
) -> str:
    state = ThreadState(provider=provider, thread_id=thread_id, updated_at=timestamp(), thread_status=or_absent(status))
    if fingerprint:
        state.system_context_hash, state.system_context_hash_version = fingerprint
    if totals:
        state.thread_usage = usage_field(totals)
        state.thread_cache_write_tokens = totals.cache_write_tokens
        state.thread_reasoning_tokens = totals.reasoning_tokens
    return to_json(state, indent=True) + "\n"


def stored_totals(provider: Provider, stored: Mapping[str, object], source: str) -> UsageEvent | None:
    """Raises `UserError` if any field that is used is wrong."""
    used = {name: value for name, value in stored.items() if name in _USED_FIELDS}
    state = read_model(ThreadState, {"provider": provider, "updatedAt": timestamp(), **used}, source)
    usage = given(state.thread_usage)
    parts = given(state.thread_cache_write_tokens), given(state.thread_reasoning_tokens)
    return usage_event(usage, *parts) if usage else None
