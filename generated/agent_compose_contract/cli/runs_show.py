# Generated from schemas/ by `tox -e generate`. Do not edit.

from __future__ import annotations

from typing import Annotated

from pydantic import MISSING, ConfigDict, Field

from agent_compose_contract.base import ContractModel

from ..common.definitions import Id


class RunsShowArgs(ContractModel):
    """
    Show one workflow run: its phases, agents, cost and errors, and how to resume it.
    """

    model_config = ConfigDict(
        extra="forbid",
    )
    run_id: Annotated[Id, Field(alias="runId")]
    """
    The run to show.
    """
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
    html: str | MISSING = MISSING
    """
    Write a self-contained page with the run's timeline to this file.
    """
    agent: str | MISSING = MISSING
    """
    Show one agent instead, by its label, its key or its id, such as a3: its whole prompt, what it did, and its answers.
    """
