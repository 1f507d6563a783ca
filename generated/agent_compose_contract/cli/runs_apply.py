# Generated from schemas/ by `tox -e generate`. Do not edit.

from __future__ import annotations

from typing import Annotated

from pydantic import MISSING, ConfigDict, Field

from agent_compose_contract.base import ContractModel

from ..common.definitions import Id


class RunsApplyArgs(ContractModel):
    """
    Commit the changes in a run's worktrees to the current branch. Either all are applied or none.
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
    The worktrees to include, each by its name or by its agent's id, such as `a3`. Default: all, unless the last step in one did not succeed.
    """
    state_root: Annotated[str | MISSING, Field(alias="stateRoot")] = MISSING
    """
    The folder that keeps conversations and workflow runs. Default: the one that `run` uses in the current folder.
    """
    workspace: str | MISSING = MISSING
    """
    The git checkout. Default: the run's workspace or, if it stored none, the current folder.
    """
