# Generated from schemas/ by `tox -e generate`. Do not edit.

from __future__ import annotations

from typing import Annotated

from pydantic import MISSING, ConfigDict, Field

from agent_compose_contract.base import ContractModel


class RunsListArgs(ContractModel):
    """
    List the stored workflow runs.
    """

    model_config = ConfigDict(
        extra="forbid",
    )
    state_root: Annotated[str | MISSING, Field(alias="stateRoot")] = MISSING
    """
    The folder that keeps conversations and workflow runs. Default: the one that `run` uses in the current folder.
    """
    workspace: str | MISSING = MISSING
    """
    The folder in which the runs were started, which decides the default state root. Default: the current folder.
    """
    json_: Annotated[bool, Field(alias="json")] = False
    """
    Print JSON.
    """
