# Generated from schemas/ by `tox -e generate`. Do not edit.

from __future__ import annotations

from typing import Annotated, Literal

from pydantic import MISSING, ConfigDict, Field

from agent_compose_contract.base import ContractModel

from ..common.definitions import Id


class RunsResumeArgs(ContractModel):
    """
    Repeat a run's command from its latest attempt, and reuse the answers that still hold.
    """

    model_config = ConfigDict(
        extra="forbid",
    )
    run_id: Annotated[Id | MISSING, Field(alias="runId")] = MISSING
    """
    The run to resume. Default: the latest that was no dry run.
    """
    state_root: Annotated[str | MISSING, Field(alias="stateRoot")] = MISSING
    """
    State root. Default: the sandbox's where that exists, else the one that `run` uses in this folder.
    """
    rerun: list[str] | MISSING = MISSING
    """
    On resume, run these steps again: an id in the resumed run such as `a3`, a label or a phase. May be repeated.
    """
    stale: Literal["rerun", "reuse"] | MISSING = MISSING
    """
    Replaces the run's --stale. Default: the run's own if it had one, else `rerun`.
    """
    concurrency: float | MISSING = MISSING
    """
    Replaces the run's --concurrency.
    """
    token_budget: Annotated[float | MISSING, Field(alias="tokenBudget")] = MISSING
    """
    Replaces the run's --token-budget.
    """
    dry_run: Annotated[bool, Field(alias="dryRun")] = False
    """
    Show what would be reused, with placeholders for the rest.
    """
