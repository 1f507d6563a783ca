# Generated from schemas/ by `tox -e generate`. Do not edit.

from __future__ import annotations

from typing import Annotated

from pydantic import MISSING, ConfigDict, Field

from agent_compose_contract.base import ContractModel

from ..common.definitions import Id


class RunsApplyArgs(ContractModel):
    """
    Commit the work of a run's worktrees on the current branch, all of it or none.
    """

    model_config = ConfigDict(
        extra="forbid",
    )
    run_id: Annotated[Id, Field(alias="runId")]
    """
    The run whose work to apply.
    """
    names: list[str] | MISSING = MISSING
    """
    A worktree's name, or an isolated agent's id. Default: all but those whose last step did not succeed.
    """
    state_root: Annotated[str | MISSING, Field(alias="stateRoot")] = MISSING
    """
    State root. Default: the sandbox's where that exists, else the one that `run` uses in this folder.
    """
    workspace: str | MISSING = MISSING
    """
    The git checkout. Default: the run's workspace or, if it stored none, the current folder.
    """
