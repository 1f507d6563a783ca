# Generated from schemas/ by `tox -e generate`. Do not edit.

from __future__ import annotations

from typing import Annotated, Any, Literal

from pydantic import MISSING, Field
from typing_extensions import TypeAliasType

from agent_compose_contract.base import ContractModel
from agent_compose_contract.unions import OneOf, Variant

from ..common.definitions import AgentId, ErrorInfo, Hash, Id, Timestamp, Usage
from ..workflow.meta import WorkflowMeta


class RunBase(ContractModel):
    """
    What every stored run has.
    """

    schema_version: Annotated[Literal[1], Field(alias="schemaVersion")]
    """
    The storage format's version.
    """
    run_id: Annotated[Id, Field(alias="runId")]
    resumed_from: Annotated[str | MISSING, Field(alias="resumedFrom")] = MISSING
    """
    The run named by --resume-run-id.
    """
    generation: Annotated[int | MISSING, Field(ge=1)] = MISSING
    """
    In a resumed run, how many resumes lie between the first run and this one.
    """
    rerun: list[str] | MISSING = MISSING
    """
    The values of --rerun. They also hold for a resume of this run, which may have ended early.
    """
    failed_gates: Annotated[list[AgentId] | MISSING, Field(alias="failedGates")] = MISSING
    """
    The commands that exited with another code than 0, and after which the script ended with no further step. A resume runs them again.
    """
    meta: WorkflowMeta | MISSING = MISSING
    args_hash: Annotated[Hash, Field(alias="argsHash")]
    """
    The hash of the args' JSON, with object keys sorted.
    """
    script_hash: Annotated[str, Field(alias="scriptHash", pattern="^(sha256:[0-9a-f]{64})?$")]
    """
    The hash of the script's whole source. Empty if the script never parsed.
    """
    phases: list[str]
    """
    Phase titles, in order of first use.
    """
    logs: list[str]
    """
    The log lines.
    """
    agent_count: Annotated[int, Field(alias="agentCount", ge=0)]
    """
    How many agents have a record. A refused call has none.
    """
    started_at: Annotated[Timestamp, Field(alias="startedAt")]
    dry_run: Annotated[Literal[True] | MISSING, Field(alias="dryRun")] = MISSING
    """
    Present in a dry run, whose answers are placeholders.
    """
    usage: Usage | MISSING = MISSING
    """
    The sum over the agents that ran. Cached agents cost nothing.
    """
    command_line: Annotated[list[str] | MISSING, Field(alias="commandLine")] = MISSING
    """
    The arguments that repeat this run from any folder, without its run ids. A runtime that writes it holds an exclusive `flock` on `events.jsonl` for as long as it lives.
    """


class RunningRun(RunBase):
    """
    A run that is going on, or was killed.
    """

    status: Literal["running"]
    """
    The run's status.
    """


class CompletedRun(RunBase):
    """
    The script returned.
    """

    status: Literal["completed"]
    """
    The run's status.
    """
    result: Any
    """
    What the script returned.
    """
    completed_at: Annotated[Timestamp, Field(alias="completedAt")]
    duration_ms: Annotated[int, Field(alias="durationMs", ge=0)]
    """
    Wall time in milliseconds.
    """


class FailedRun(RunBase):
    """
    The run failed, or was stopped by a signal.
    """

    status: Literal["failed", "aborted"]
    """
    The run's status.
    """
    error: ErrorInfo
    completed_at: Annotated[Timestamp, Field(alias="completedAt")]
    duration_ms: Annotated[int, Field(alias="durationMs", ge=0)]
    """
    Wall time in milliseconds.
    """


Run = TypeAliasType(
    "Run",
    Annotated[
        RunningRun | CompletedRun | FailedRun,
        Field(title="Run"),
        OneOf(
            "status",
            Variant(
                RunningRun,
                tags=("running",),
                absent=("result", "error", "completedAt", "durationMs"),
            ),
            Variant(CompletedRun, tags=("completed",), absent=("error",)),
            Variant(FailedRun, tags=("failed", "aborted"), absent=("result",)),
        ),
    ],
)
"""
`workflows/runs/<runId>/run.json` below the state root.
"""
