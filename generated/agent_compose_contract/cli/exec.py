# Generated from schemas/ by `tox -e generate`. Do not edit.

from __future__ import annotations

from typing import Annotated

from pydantic import MISSING, ConfigDict, Field

from agent_compose_contract.base import ContractModel


class ExecArgs(ContractModel):
    """
    Run one command, mirror and store its output, and print its result line.
    """

    model_config = ConfigDict(
        extra="forbid",
    )
    request_file: Annotated[str, Field(alias="requestFile")]
    """
    JSON file that holds the request.
    """
    state_root: Annotated[str | MISSING, Field(alias="stateRoot")] = MISSING
    """
    State root, if the request names none. Default: $STATE_ROOT, $AGENT_COMPOSE_STATE_ROOT, /data/state.
    """
    workspace: str | MISSING = MISSING
    """
    Working folder, if the request names none. Default: $WORKSPACE, $AGENT_COMPOSE_WORKSPACE, /workspace.
    """
    home: str | MISSING = MISSING
    """
    Home folder to record, if the request names none. Default: $HOME, /root.
    """
