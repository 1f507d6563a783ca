# Generated from schemas/ by `tox -e generate`. Do not edit.

from __future__ import annotations

from typing import Annotated

from pydantic import MISSING, ConfigDict, Field

from agent_compose_contract.base import ContractModel

from ..common.definitions import Id


class RunsRmArgs(ContractModel):
    """
    Remove a run, with the worktrees and refs that no other run needs. Removing a completed run also removes the runs that it resumed.
    """

    model_config = ConfigDict(
        extra="forbid",
    )
    run_id: Annotated[Id, Field(alias="runId")]
    """
    The run to remove.
    """
    state_root: Annotated[str | MISSING, Field(alias="stateRoot")] = MISSING
    """
    The folder that keeps conversations and workflow runs. Default: the one that `run` uses in the current folder.
    """
    workspace: str | MISSING = MISSING
    """
    The git checkout. Default: the run's workspace or, if it stored none, the current folder.
    """
    force: bool = False
    """
    Remove the run even if it has changes that were not applied, or its files cannot be read.
    """
