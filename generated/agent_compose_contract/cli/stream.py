# Generated from schemas/ by `tox -e generate`. Do not edit.

from __future__ import annotations

from pydantic import ConfigDict

from agent_compose_contract.base import ContractModel


class StreamArgs(ContractModel):
    """
    Hold a conversation, or run a command, in JSON frames on stdin and stdout.
    """

    model_config = ConfigDict(
        extra="forbid",
    )
