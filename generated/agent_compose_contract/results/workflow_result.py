# Generated from schemas/ by `tox -e generate`. Do not edit.

from __future__ import annotations

from typing import Annotated, Any, Literal

from pydantic import Field
from pydantic.experimental.missing_sentinel import MISSING
from typing_extensions import TypeAliasType

from agent_compose_contract.base import ContractModel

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
    How many agent() calls took a number, refused ones included.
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
        Field(
            examples=[
                {
                    "runId": "first",
                    "status": "completed",
                    "meta": {"name": "inspect", "description": "Inspect the modules"},
                    "result": {"findings": ["Two modules."]},
                    "phases": ["Backend"],
                    "logs": [],
                    "agents": [
                        {
                            "schemaVersion": 1,
                            "agentId": "a1",
                            "invocationKey": "root/parallel:0/key:backend",
                            "index": 1,
                            "inputHash": "sha256:74234e98afe7498fb5daf1f36ac2d78acc339464f950703b8c019892f982b90b",
                            "label": "Backend agent backend",
                            "phase": "Backend",
                            "provider": "codex",
                            "model": "",
                            "effort": "",
                            "agentType": "",
                            "isolation": "",
                            "status": "done",
                            "promptPreview": "Inspect backend",
                            "providerSessionId": "t1",
                            "worktreePath": "",
                            "gitStatus": "",
                            "startedAt": "2026-01-01T00:00:00.000Z",
                            "result": "Two modules.",
                            "completedAt": "2026-01-01T00:00:04.200Z",
                            "durationMs": 4200,
                            "usage": {
                                "inputTokens": 1200,
                                "outputTokens": 80,
                                "cachedInputTokens": 1000,
                            },
                        }
                    ],
                    "agentCount": 1,
                    "durationMs": 4210,
                    "usage": {
                        "inputTokens": 1200,
                        "outputTokens": 80,
                        "cachedInputTokens": 1000,
                    },
                },
                {
                    "runId": "first",
                    "status": "aborted",
                    "error": {
                        "message": "workflow aborted",
                        "name": "WorkflowAbortError",
                    },
                    "phases": [],
                    "logs": [],
                    "agents": [],
                    "durationMs": 12,
                },
            ],
            title="WorkflowResult",
        ),
    ],
)
"""
The result line of `workflow`, after the marker `__WORKFLOW_RESULT__`. The exit code is 0 for every status.
"""
