# Generated from schemas/ by `tox -e generate`. Do not edit.

from __future__ import annotations

from typing import Annotated, Literal

from pydantic import MISSING, Field
from typing_extensions import TypeAliasType

from agent_compose_contract.base import ContractModel

from ..common.definitions import ErrorInfo, Id, Timestamp, Usage
from ..workflow.meta import WorkflowMeta

RunState = TypeAliasType(
    "RunState",
    Literal["running", "interrupted", "unfinished", "completed", "failed", "aborted"],
)
"""
A run's status. One that is stored as `running` is `running` if its process is alive, `interrupted` if that is gone, and `unfinished` if there is no way to tell.
"""


class AgentCounts(ContractModel):
    """
    How many agents have each status.
    """

    total: Annotated[int, Field(ge=0)]
    """
    All of them.
    """
    done: Annotated[int, Field(ge=0)]
    """
    Answered.
    """
    cached: Annotated[int, Field(ge=0)]
    """
    Reused from an earlier run.
    """
    error: Annotated[int, Field(ge=0)]
    """
    Failed.
    """
    skipped: Annotated[int, Field(ge=0)]
    """
    Given up because the run ended.
    """
    running: Annotated[int, Field(ge=0)]
    """
    At work.
    """
    queued: Annotated[int, Field(ge=0)]
    """
    Waiting their turn. This runtime stores no record of those.
    """
    interrupted: Annotated[int, Field(ge=0)]
    """
    At work when the run was killed.
    """


class UnreadableRun(ContractModel):
    """
    A run that is corrupt, or of another storage version.
    """

    run_id: Annotated[str, Field(alias="runId")]
    """
    Its folder's name.
    """
    message: str
    """
    What is wrong with it.
    """


class RunSummary(ContractModel):
    """
    A run in brief.
    """

    run_id: Annotated[Id, Field(alias="runId")]
    status: RunState
    meta: WorkflowMeta | MISSING = MISSING
    dry_run: Annotated[Literal[True] | MISSING, Field(alias="dryRun")] = MISSING
    """
    Present in a dry run, whose answers are placeholders.
    """
    resumed_from: Annotated[str | MISSING, Field(alias="resumedFrom")] = MISSING
    """
    The run that it resumed.
    """
    started_at: Annotated[Timestamp, Field(alias="startedAt")]
    duration_ms: Annotated[int, Field(alias="durationMs", ge=0)]
    """
    Wall time in milliseconds: so far if it is running, and up to its last record if it is interrupted or unfinished.
    """
    counts: AgentCounts
    usage: Usage | MISSING = MISSING
    """
    The sum over the agents that have ended. Absent if none reported any.
    """
    error: ErrorInfo | MISSING = MISSING
    """
    Why it failed or was aborted.
    """


class RunList(ContractModel):
    """
    What `runs list --json` prints.
    """

    runs: list[RunSummary]
    """
    The runs, newest first.
    """
    unreadable: list[UnreadableRun]
    """
    The folders whose run could not be read.
    """
