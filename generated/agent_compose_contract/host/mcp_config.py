# Generated from schemas/ by `tox -e generate`. Do not edit.

from __future__ import annotations

from typing import Annotated, Literal

from pydantic import MISSING
from typing_extensions import TypeAliasType

from agent_compose_contract.base import ContractModel
from agent_compose_contract.unions import OneOf, Variant


class McpValue(ContractModel):
    """
    An environment variable or header. Blank names are dropped.
    """

    value: str = ""
    """
    The value.
    """
    secret: bool | MISSING = MISSING
    """
    It must not appear in argv or messages.
    """


class LocalServer(ContractModel):
    """
    A server that the provider starts.
    """

    type: Literal["local"]
    """
    The kind of server.
    """
    command: str
    """
    The program.
    """
    args: list[str] | MISSING = MISSING
    """
    Its arguments.
    """
    env: dict[str, McpValue] | MISSING = MISSING
    """
    Its environment.
    """
    cwd: str | MISSING = MISSING
    """
    Its working folder.
    """


class RemoteServer(ContractModel):
    """
    A server reached over HTTP.
    """

    type: Literal["remote"]
    """
    The kind of server.
    """
    transport: Literal["sse", "http"] | MISSING = MISSING
    """
    How to talk to it.
    """
    url: str
    """
    Its address.
    """
    headers: dict[str, McpValue] | MISSING = MISSING
    """
    Headers for every request.
    """


McpServer = TypeAliasType(
    "McpServer",
    Annotated[
        LocalServer | RemoteServer,
        OneOf(
            "type",
            Variant(LocalServer, tags=("local",)),
            Variant(RemoteServer, tags=("remote",)),
        ),
    ],
)
"""
A server that agents get.
"""


class McpConfig(ContractModel):
    """
    `agents/mcp/config.json` below the state root: the MCP servers that agents get. A runtime skips servers of an unknown type, and takes null as absent.
    """

    mcp_servers: dict[str, McpServer] | MISSING = MISSING
    """
    The servers, by name.
    """
