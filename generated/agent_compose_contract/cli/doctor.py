# Generated from schemas/ by `tox -e generate`. Do not edit.

from __future__ import annotations

from typing import Annotated

from pydantic import MISSING, ConfigDict, Field

from agent_compose_contract.base import ContractModel


class DoctorArgs(ContractModel):
    """
    Check the provider CLIs, git, the state root and the host's files.
    """

    model_config = ConfigDict(
        extra="forbid",
    )
    state_root: Annotated[str | MISSING, Field(alias="stateRoot")] = MISSING
    """
    State root. Default: the sandbox's where that exists, else the one that `run` uses in this folder.
    """
    workspace: str | MISSING = MISSING
    """
    Where agents work. Default: $WORKSPACE, $AGENT_COMPOSE_WORKSPACE, the sandbox's, the current folder.
    """
    home: str | MISSING = MISSING
    """
    The agents' home folder. Default: $HOME.
    """
    acp_command: Annotated[str | MISSING, Field(alias="acpCommand")] = MISSING
    """
    Also look for the program of this ACP agent.
    """
    json_: Annotated[bool, Field(alias="json")] = False
    """
    Print JSON.
    """
