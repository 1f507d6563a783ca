# Generated from schemas/ by `tox -e generate`. Do not edit.

from __future__ import annotations

from typing import Annotated, Any, Literal

from pydantic import Field
from typing_extensions import TypeAliasType

from agent_compose_contract.base import ContractModel
from agent_compose_contract.unions import OneOf, Variant

from ..common.definitions import ErrorInfo, Hash, InvocationKey, Timestamp
from ..workflow.meta import WorkflowMeta


class NestedRunBase(ContractModel):
    """
    What every nested run has.
    """

    schema_version: Annotated[Literal[1], Field(alias="schemaVersion")]
    """
    The storage format's version.
    """
    nested_id: Annotated[str, Field(alias="nestedId", pattern="^n[1-9][0-9]*$")]
    """
    `n` and the number of the call.
    """
    invocation_key: Annotated[InvocationKey, Field(alias="invocationKey")]
    meta: WorkflowMeta
    args_hash: Annotated[Hash, Field(alias="argsHash")]
    script_hash: Annotated[Hash, Field(alias="scriptHash")]
    started_at: Annotated[Timestamp, Field(alias="startedAt")]


class RunningNestedRun(NestedRunBase):
    """
    It has not ended, or never did.
    """

    status: Literal["running"]
    """
    Its status.
    """


class CompletedNestedRun(NestedRunBase):
    """
    The nested script returned.
    """

    status: Literal["completed"]
    """
    Its status.
    """
    result: Any
    """
    What it returned.
    """
    completed_at: Annotated[Timestamp, Field(alias="completedAt")]
    duration_ms: Annotated[int, Field(alias="durationMs", ge=0)]
    """
    Wall time in milliseconds.
    """


class FailedNestedRun(NestedRunBase):
    """
    It failed, or the run ended first.
    """

    status: Literal["failed", "aborted"]
    """
    Its status.
    """
    error: ErrorInfo
    completed_at: Annotated[Timestamp, Field(alias="completedAt")]
    duration_ms: Annotated[int, Field(alias="durationMs", ge=0)]
    """
    Wall time in milliseconds.
    """


NestedRun = TypeAliasType(
    "NestedRun",
    Annotated[
        RunningNestedRun | CompletedNestedRun | FailedNestedRun,
        Field(title="NestedRun"),
        OneOf(
            "status",
            Variant(
                RunningNestedRun,
                tags=("running",),
                absent=("result", "error", "completedAt", "durationMs"),
            ),
            Variant(CompletedNestedRun, tags=("completed",), absent=("error",)),
            Variant(FailedNestedRun, tags=("failed", "aborted"), absent=("result",)),
        ),
    ],
)
"""
`workflows/runs/<runId>/nested/<nestedId>.json` below the state root: one workflow() call.
"""
