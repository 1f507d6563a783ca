# Generated from schemas/ by `tox -e generate`. Do not edit.

from __future__ import annotations

from typing import Annotated, Any, Literal

from pydantic import MISSING, Field
from typing_extensions import TypeAliasType

from agent_compose_contract.base import ContractModel
from agent_compose_contract.unions import OneOf, Variant

from ..common.definitions import ErrorInfo, Id, Usage
from ..storage.agent_record import AgentRecord
from ..workflow.meta import WorkflowMeta


class CompletedWorkflow(ContractModel):
    """
    The script returned.
    """

    run_id: Annotated[Id, Field(alias="runId")]
    status: Literal["completed"]
    """
    The run's status.
    """
    meta: WorkflowMeta
    result: Any
    """
    What the script returned.
    """
    phases: list[str]
    """
    Phase titles, in order of first use.
    """
    logs: list[str]
    """
    The log lines.
    """
    agents: list[AgentRecord]
    """
    Every agent's record, in call order.
    """
    agent_count: Annotated[int, Field(alias="agentCount", ge=0)]
    """
    How many agents have a record. A refused call has none.
    """
    duration_ms: Annotated[int, Field(alias="durationMs", ge=0)]
    """
    Wall time in milliseconds.
    """
    usage: Usage | MISSING = MISSING
    """
    The sum over the agents that ran. Cached agents cost nothing.
    """
    dry_run: Annotated[Literal[True] | MISSING, Field(alias="dryRun")] = MISSING
    """
    Present in a dry run, whose answers are placeholders.
    """


class FailedWorkflow(ContractModel):
    """
    The run failed, or was stopped by a signal.
    """

    run_id: Annotated[Id, Field(alias="runId")]
    status: Literal["failed", "aborted"]
    """
    The run's status.
    """
    meta: WorkflowMeta | MISSING = MISSING
    error: ErrorInfo
    phases: list[str]
    """
    Phase titles, in order of first use.
    """
    logs: list[str]
    """
    The log lines.
    """
    agents: list[AgentRecord]
    """
    Every agent's record, in call order.
    """
    duration_ms: Annotated[int, Field(alias="durationMs", ge=0)]
    """
    Wall time in milliseconds.
    """
    usage: Usage | MISSING = MISSING
    """
    The sum over the agents that ran. Cached agents cost nothing.
    """
    dry_run: Annotated[Literal[True] | MISSING, Field(alias="dryRun")] = MISSING
    """
    Present in a dry run, whose answers are placeholders.
    """


WorkflowResult = TypeAliasType(
    "WorkflowResult",
    Annotated[
        CompletedWorkflow | FailedWorkflow,
        Field(title="WorkflowResult"),
        OneOf(
            "status",
            Variant(CompletedWorkflow, tags=("completed",), absent=("error",)),
            Variant(FailedWorkflow, tags=("failed", "aborted"), absent=("result",)),
        ),
    ],
)
"""
The result line of `workflow`, after the marker `__WORKFLOW_RESULT__`. The exit code is 0 for every status.
"""
