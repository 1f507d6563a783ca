"""The MCP servers that the host configured."""

import os
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Literal, NamedTuple

from agent_compose_runtime.context.roots import HOST
from agent_compose_runtime.contract.host_values import filled_fields
from agent_compose_runtime.errors import UserError
from agent_compose_runtime.files.reading import UnreadableFileError, read_json
from agent_compose_runtime.notices import Notice, Notify

#: A shorter secret would blank out ordinary words.
_SHORTEST_HIDDEN_SECRET = 4


class Server(NamedTuple):
    """What the config leaves out is empty."""

    type: Literal["local", "remote"]
    command: str = ""
    args: Sequence[str] = ()
    env: Mapping[str, str] = {}
    cwd: str = ""
    url: str = ""
    transport: str = ""
    headers: Mapping[str, str] = {}
    #: The values of `env` and `headers` that no output may show.
    secrets: Sequence[str] = ()


def read_mcp_entries(state: Path, notify: Notify) -> dict[str, object]:
    """The config's servers, each still unchecked."""
    path = state / HOST.mcp_config_path
    try:
        config = read_json(path, "MCP config")
    except UnreadableFileError as error:
        if not error.missing:
            raise
        if os.path.islink(path):
            notify(Notice(str(error), path))
        return {}
    if not isinstance(config, dict):
        raise UserError(f"MCP config {path} must contain a JSON object")
    for field in filled_fields(config):
        if field not in ("mcp_servers", "$schema"):
            notify(Notice(f"MCP config {path}: {field} is ignored; servers belong in mcp_servers", path))
    entries = config.get("mcp_servers") or {}
    if not isinstance(entries, dict):
        raise UserError(f"MCP config {path}: mcp_servers should be an object")
    return entries


def mcp_servers(entries: Mapping[str, object], state: Path, notify: Notify) -> dict[str, Server]:
    if not entries:
        return {}
    from agent_compose_runtime.context.mcp_entries import checked_servers

    return checked_servers(entries, state / HOST.mcp_config_path, notify)


def unless_empty(**fields: object) -> dict[str, object]:
    """For the fields of a provider's entry that it must not get empty."""
    return {name: value for name, value in fields.items() if value}


def hide_secrets(text: str, servers: Iterable[Server]) -> str:
    # The longest first, since one may hold another.
    for secret in sorted((secret for server in servers for secret in server.secrets), key=len, reverse=True):
        if len(secret) >= _SHORTEST_HIDDEN_SECRET:
            text = text.replace(secret, "[secret]")
    return text
