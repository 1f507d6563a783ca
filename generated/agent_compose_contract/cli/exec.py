# Generated from schemas/ by `tox -e generate`. Do not edit.

from __future__ import annotations

from typing import Annotated

from pydantic import MISSING, ConfigDict, Field

from agent_compose_contract.base import ContractModel


class ExecArgs(ContractModel):
    """
    For hosts: run one command, show and store its output, and print the result as a JSON line.
    """

    model_config = ConfigDict(
        extra="forbid",
    )
    request_file: Annotated[str, Field(alias="requestFile")]
    """
    A JSON file that says what to run, such as `{"mode": "shell", "script": "ls"}`.
    """
    state_root: Annotated[str | MISSING, Field(alias="stateRoot")] = MISSING
    """
    The command's $STATE_ROOT, unless the request has `stateRoot`. Default: $STATE_ROOT, else $AGENT_COMPOSE_STATE_ROOT, else /data/state.
    """
    workspace: str | MISSING = MISSING
    """
    The folder in which the command runs, unless the request has `cwd`. Default: $WORKSPACE, else $AGENT_COMPOSE_WORKSPACE, else /workspace.
    """
    home: str | MISSING = MISSING
    """
    The `home` to write into the stored request, unless it has one. The command's $HOME is not changed. Default: $HOME, else /root.
    """
