# Generated from schemas/ by `tox -e generate`. Do not edit.

from __future__ import annotations

from typing import Any

from agent_compose_contract.base import ContractModel


class ManagedServers(ContractModel):
    """
    `.<name>.agent-compose`, beside the settings file of Gemini or OpenCode: which MCP servers in that file are the host's. Only this runtime writes it, so that it can remove them again and leave the user's.
    """

    added: list[str]
    """
    The names of the host's servers.
    """
    replaced: dict[str, Any]
    """
    The user's own entries of the same names, which come back when the host drops its servers.
    """
