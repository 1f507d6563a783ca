# Generated from schemas/ by `tox -e generate`. Do not edit.

from __future__ import annotations

from typing import Annotated, Literal

from pydantic import MISSING, ConfigDict, Field

from agent_compose_contract.base import ContractModel

from ..common.definitions import Id


class RunsResumeArgs(ContractModel):
    """
    Continue a run: start its script again, and reuse the stored answers that are still valid.
    """

    model_config = ConfigDict(
        extra="forbid",
    )
    run_id: Annotated[Id | MISSING, Field(alias="runId")] = MISSING
    """
    The run to resume. Default: the latest, not counting dry runs.
    """
    state_root: Annotated[str | MISSING, Field(alias="stateRoot")] = MISSING
    """
    The folder that keeps conversations and workflow runs. Default: the one that `run` uses in the current folder.
    """
    rerun: list[str] | MISSING = MISSING
    """
    On resume, run these steps again instead of reusing them. Give a step's id, such as `a3`, its label or its phase. May be repeated.
    """
    stale: Literal["rerun", "reuse"] | MISSING = MISSING
    """
    What to do with a stored answer that may be out of date: `rerun` asks again, `reuse` keeps it and warns. Default: the run's own if it had one, else `rerun`.
    """
    workspace: str | MISSING = MISSING
    """
    The folder in which the runs were started, which decides the default state root. Default: the current folder.
    """
    concurrency: float | MISSING = MISSING
    """
    How many agents may run at once. Default: as in the run.
    """
    token_budget: Annotated[float | MISSING, Field(alias="tokenBudget")] = MISSING
    """
    Start no more agents once this many tokens are spent. Default: as in the run.
    """
    dry_run: Annotated[bool, Field(alias="dryRun")] = False
    """
    Show what would be reused, with placeholders for the rest.
    """
