# Generated from schemas/ by `tox -e generate`. Do not edit.

from __future__ import annotations

from typing import Annotated

from pydantic import MISSING, ConfigDict, Field

from agent_compose_contract.base import ContractModel


class DoctorArgs(ContractModel):
    """
    Check that this machine is ready: the agent CLIs, git, the folders and the agents' settings.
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
    The folder in which agents work. Default: $WORKSPACE, else $AGENT_COMPOSE_WORKSPACE, else /srv/agent-compose/sandbox/workspace if it exists, else the current folder.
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
