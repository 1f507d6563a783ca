# Generated from schemas/ by `tox -e generate`. Do not edit.

from __future__ import annotations

from typing import Annotated, Literal

from pydantic import MISSING, Field
from typing_extensions import TypeAliasType

from agent_compose_contract.base import ContractModel
from agent_compose_contract.unions import OneOf, Variant

from ..common.definitions import Provider, Timestamp, Usage


class ThreadState(ContractModel):
    """
    What a runtime writes.
    """

    provider: Provider | str
    thread_id: Annotated[str, Field(alias="threadId", min_length=1)]
    """
    The provider's conversation id.
    """
    updated_at: Annotated[Timestamp, Field(alias="updatedAt")]
    system_context_hash: Annotated[str | MISSING, Field(alias="systemContextHash", pattern="^[0-9a-f]{64}$")] = MISSING
    """
    Codex only: the bare SHA-256 of the system context. Another context starts a new thread.
    """
    system_context_hash_version: Annotated[int | MISSING, Field(alias="systemContextHashVersion", ge=1)] = MISSING
    """
    Codex only: 1.
    """
    thread_status: Annotated[Literal["unanswered", "refused"] | MISSING, Field(alias="threadStatus")] = MISSING
    """
    Only for a thread that has never completed a turn. The next turn resumes an `unanswered` one, and gives up a `refused` one.
    """
    thread_usage: Annotated[Usage | MISSING, Field(alias="threadUsage")] = MISSING
    """
    The thread's running totals, where the provider reports those in place of a turn's own.
    """
    thread_cache_write_tokens: Annotated[int | MISSING, Field(alias="threadCacheWriteTokens", ge=0)] = MISSING
    """
    The part of `threadUsage`'s input that was written to a cache.
    """
    thread_reasoning_tokens: Annotated[int | MISSING, Field(alias="threadReasoningTokens", ge=0)] = MISSING
    """
    The part of `threadUsage`'s output that was reasoning.
    """


class LegacyThreadState(ContractModel):
    """
    What older runtimes wrote. It is only read.
    """

    session_id: Annotated[str, Field(alias="sessionId", min_length=1)]
    """
    The provider's conversation id.
    """


ProviderState = TypeAliasType(
    "ProviderState",
    Annotated[
        ThreadState | LegacyThreadState,
        Field(title="ProviderState"),
        OneOf(None, Variant(ThreadState), Variant(LegacyThreadState, signs=("sessionId",))),
    ],
)
"""
`agents/providers/<provider>.json` below the session root: the conversation that the next turn resumes. Gemini's is `agents/providers/on-request/gemini.json`, because `prompt` resumes it only with `--thread continue`. Each ACP command has its own, `agents/providers/acp/<hash>.json`.
"""
