# Generated from schemas/ by `tox -e generate`. Do not edit.

from __future__ import annotations

from typing import Annotated

from pydantic import MISSING, ConfigDict, Field

from agent_compose_contract.base import ContractModel


class StreamArgs(ContractModel):
    """
    Hold a conversation, or run a command, in JSON frames on stdin and stdout.
    """

    model_config = ConfigDict(
        extra="forbid",
    )
    acp_command: Annotated[str | MISSING, Field(alias="acpCommand")] = MISSING
    """
    The command line that starts the agent of the provider `acp`, such as `qwen --acp`.
    """
