# Generated from schemas/ by `tox -e generate`. Do not edit.

from __future__ import annotations

from typing import Annotated, Any, Literal

from pydantic import MISSING, Field
from typing_extensions import TypeAliasType

from agent_compose_contract.base import ContractModel
from agent_compose_contract.unions import OneOf, Variant

from ..common.definitions import (
    AgentId,
    ErrorInfo,
    Hash,
    InvocationKey,
    Provider,
    Timestamp,
    Usage,
)


class RecordBase(ContractModel):
    """
    What every agent record has. Unset strings are empty.
    """

    schema_version: Annotated[Literal[1], Field(alias="schemaVersion")]
    """
    The storage format's version.
    """
    agent_id: Annotated[AgentId, Field(alias="agentId")]
    invocation_key: Annotated[InvocationKey, Field(alias="invocationKey")]
    index: Annotated[int, Field(ge=1)]
    """
    The number of the call.
    """
    input_hash: Annotated[Hash, Field(alias="inputHash")]
    """
    Covers the prompt, the options, the key and the script. A resume reuses the result only if it is equal.
    """
    label: str
    """
    The agent's label.
    """
    phase: str
    """
    Its phase.
    """
    provider: Provider | Literal["shell"] | str
    acp_command: Annotated[str | MISSING, Field(alias="acpCommand")] = MISSING
    """
    The command of an ACP agent, and absent for any other.
    """
    model: str
    """
    The model asked for.
    """
    effort: Literal["", "low", "medium", "high", "xhigh", "max"]
    """
    The effort asked for.
    """
    read_only: Annotated[bool | MISSING, Field(alias="readOnly")] = MISSING
    """
    True for a read-only agent, and absent for any other.
    """
    agent_type: Annotated[str, Field(alias="agentType")]
    """
    The agent's type.
    """
    isolation: Literal["", "worktree"]
    """
    `worktree` if it ran in a git worktree of its own.
    """
    prompt_preview: Annotated[str, Field(alias="promptPreview")]
    """
    The first 200 UTF-16 units of the prompt, or of a shell() call's command. It may end in half a surrogate pair.
    """
    provider_session_id: Annotated[str, Field(alias="providerSessionId")]
    """
    The provider's conversation id.
    """
    worktree_path: Annotated[str, Field(alias="worktreePath")]
    """
    The agent's worktree, if it was kept.
    """
    git_status: Annotated[str, Field(alias="gitStatus")]
    """
    `git status --short` there, at the agent's end.
    """
    worktree_head: Annotated[str | MISSING, Field(alias="worktreeHead")] = MISSING
    """
    The worktree's HEAD, at the agent's end.
    """
    worktree_base: Annotated[str | MISSING, Field(alias="worktreeBase")] = MISSING
    """
    The commit that the worktree started from.
    """
    worktree: str | MISSING = MISSING
    """
    The name of the worktree that it shares with other steps.
    """
    worktree_place: Annotated[int | MISSING, Field(alias="worktreePlace", ge=0)] = MISSING
    """
    Its position among the steps that may write in that worktree: how many had started, itself included.
    """
    worktree_state: Annotated[str | MISSING, Field(alias="worktreeState")] = MISSING
    """
    The commit that holds that worktree's state at its end.
    """
    thread: str | MISSING = MISSING
    """
    The name of the conversation that it is a turn of.
    """
    thread_place: Annotated[int | MISSING, Field(alias="threadPlace", ge=1)] = MISSING
    """
    The number of that turn.
    """
    thread_folder: Annotated[str | MISSING, Field(alias="threadFolder")] = MISSING
    """
    The folder in which that turn ran.
    """
    generation: Annotated[int | MISSING, Field(ge=0)] = MISSING
    """
    For a cached step, the `generation` of the run in which it really ran.
    """
    stale: bool | MISSING = MISSING
    """
    True if it was reused although a step that may write has run since, and absent otherwise.
    """
    started_at: Annotated[Timestamp | MISSING, Field(alias="startedAt")] = MISSING
    """
    When it left the queue and started. A cached agent has none.
    """
    attempts: Annotated[int | MISSING, Field(ge=2)] = MISSING
    """
    How many times the provider was asked, when more than once.
    """
    usage: Usage | MISSING = MISSING
    """
    The sum over all attempts. A cached agent has none.
    """


class PendingRecord(RecordBase):
    """
    An agent that has not ended, or never did.
    """

    status: Literal["queued", "running", "interrupted"]
    """
    The agent's status.
    """


class SucceededRecord(RecordBase):
    """
    An agent with a result, which a resume can reuse.
    """

    status: Literal["done", "cached"]
    """
    The agent's status.
    """
    result: Any
    """
    The final text, with a schema its parsed JSON, or what shell() gave. Null is a value.
    """
    completed_at: Annotated[Timestamp, Field(alias="completedAt")]
    duration_ms: Annotated[int, Field(alias="durationMs", ge=0)]
    """
    Wall time in milliseconds.
    """


class FailedRecord(RecordBase):
    """
    An agent that failed, or was skipped because the run ended.
    """

    status: Literal["error", "skipped"]
    """
    The agent's status.
    """
    error: ErrorInfo
    completed_at: Annotated[Timestamp, Field(alias="completedAt")]
    duration_ms: Annotated[int, Field(alias="durationMs", ge=0)]
    """
    Wall time in milliseconds.
    """


AgentRecord = TypeAliasType(
    "AgentRecord",
    Annotated[
        PendingRecord | SucceededRecord | FailedRecord,
        Field(title="AgentRecord"),
        OneOf(
            "status",
            Variant(
                PendingRecord,
                tags=("queued", "running", "interrupted"),
                absent=("error", "completedAt", "durationMs"),
            ),
            Variant(SucceededRecord, tags=("done", "cached"), absent=("error",)),
            Variant(FailedRecord, tags=("error", "skipped")),
        ),
    ],
)
"""
`workflows/runs/<runId>/agents/<agentId>/record.json` below the state root; also an entry of a workflow result's `agents`.
"""
