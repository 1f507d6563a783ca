# Generated from schemas/ by `tox -e generate`. Do not edit.

from __future__ import annotations

from typing import Annotated, Any

from pydantic import MISSING, Field

from agent_compose_contract.base import ContractModel

from ..common.definitions import AgentId, Usage
from ..storage.agent_record import AgentRecord
from .run_list import AgentCounts, RunSummary


class PhaseSummary(ContractModel):
    """
    The agents of one phase.
    """

    title: str
    """
    Its title. Empty for the agents outside any phase.
    """
    counts: AgentCounts
    duration_ms: Annotated[int | MISSING, Field(alias="durationMs", ge=0)] = MISSING
    """
    From its first agent's start to its last agent's end. Absent if none started.
    """
    usage: Usage | MISSING = MISSING
    """
    The sum over its agents.
    """


class Commit(ContractModel):
    """
    A commit in a worktree.
    """

    id: str
    """
    Its full hash.
    """
    subject: str
    """
    The first line of its message.
    """


class KeptWorktree(ContractModel):
    """
    An agent's worktree as it is now or, if it is gone, as it was recorded.
    """

    agent_id: Annotated[AgentId, Field(alias="agentId")]
    name: str | MISSING = MISSING
    """
    The name of a worktree that steps share. `agentId` is then its last step's.
    """
    path: str
    """
    Where it is, or was.
    """
    exists: bool
    """
    Whether it is still there.
    """
    head: str | MISSING = MISSING
    """
    Its HEAD, if known.
    """
    git_status: Annotated[str, Field(alias="gitStatus")]
    """
    Its uncommitted changes, as `git status --short` lists them.
    """
    commits: list[Commit] | MISSING = MISSING
    """
    The commits since its start, newest first. Absent if git cannot tell.
    """


class RunReport(RunSummary):
    """
    What `runs show --json` prints.
    """

    phases: list[PhaseSummary]
    """
    In order of first use.
    """
    agents: list[AgentRecord]
    """
    The stored records, in call order. In a run whose process is gone, `running` becomes `interrupted`.
    """
    worktrees: list[KeptWorktree]
    """
    The worktrees that were kept.
    """
    logs: list[str]
    """
    The log lines.
    """
    result: Any | MISSING = MISSING
    """
    What the script returned, if it completed.
    """
    resume_command: Annotated[str | MISSING, Field(alias="resumeCommand")] = MISSING
    """
    The shell command that resumes it. `<script>` and `<args>` stand for files that the run did not name. Absent for a running or dry run.
    """
