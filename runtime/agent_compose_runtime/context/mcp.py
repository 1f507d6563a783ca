"""The MCP servers that the host configured."""

import os
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

from pydantic import MISSING

from agent_compose_contract.host.mcp_config import LocalServer, McpValue, RemoteServer
from agent_compose_runtime.context.roots import HOST
from agent_compose_runtime.contract.models import filled_fields, given, read_model, without_nulls
from agent_compose_runtime.errors import UserError
from agent_compose_runtime.files.reading import UnreadableFileError, read_json
from agent_compose_runtime.javascript import js_json
from agent_compose_runtime.javascript.js_text import trim
from agent_compose_runtime.notices import Notice, Notify

Server = LocalServer | RemoteServer

#: A shorter secret would blank out ordinary words.
_SHORTEST_HIDDEN_SECRET = 4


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
    servers: dict[str, Server] = {}
    path = state / HOST.mcp_config_path
    for name, entry in entries.items():
        source = f"MCP config {path}: mcp_servers.{name}"
        if isinstance(entry, dict) and entry.get("type") in ("local", "remote"):
            model: type[Server] = LocalServer if entry["type"] == "local" else RemoteServer
            servers[name] = read_model(model, _tidied(entry), source)
            for loss in _losses(servers[name]):
                notify(Notice(f"{source}: {loss}", path))
        else:
            notify(Notice(f"{source} is ignored, since its type is neither local nor remote", path))
    return servers


def _losses(server: Server) -> Iterator[str]:
    """What no provider gets. Only names are told, since a value may be a secret."""
    for field in filled_fields(server.model_extra or {}):
        # That is how every local server is reached.
        if (field, (server.model_extra or {})[field]) != ("transport", "stdio"):
            yield f"{field} is ignored, since a {server.type} server has no such field"
    field, values = ("env", server.env) if server.type == "local" else ("headers", server.headers)
    names = set()
    for written, item in (given(values) or {}).items():
        name = trim(written)
        if not name:
            yield f"a value in {field} is ignored, since its name is blank"
        elif name in names:
            yield f"{field} has {name} more than once, and only the last counts"
        names.add(name)
        for extra in filled_fields(item.model_extra or {}):
            yield f"{field}.{name}.{extra} is ignored, since only value and secret are read"


def _tidied(entry: dict[str, Any]) -> dict[str, Any]:
    """Hosts write null or "" for what they did not set, and people write a port as a number."""
    entry = {key: value for key, value in entry.items() if value not in (None, "")}
    if "http" in str(entry.get("transport")):
        # Such as `streamable-http`, the protocol's own name for it.
        entry["transport"] = "http"
    if isinstance(entry.get("args"), list):
        entry["args"] = [_as_text(argument) for argument in entry["args"]]
    for field in ("env", "headers"):
        if isinstance(entry.get(field), dict):
            entry[field] = {name: _tidied_value(item) for name, item in entry[field].items()}
    return entry


def _tidied_value(item: object) -> object:
    return without_nulls({**item, "value": _as_text(item.get("value"))}) if isinstance(item, dict) else item


def _as_text(value: object) -> object:
    return js_json.dumps(value) if isinstance(value, int | float) else value


def flattened(field: str, values: Mapping[str, McpValue] | MISSING) -> dict[str, dict[str, str]]:
    """`{field: {name: value}}` to merge into a provider's entry, or nothing if there is no value."""
    plain = {trim(name): item.value for name, item in (given(values) or {}).items() if trim(name)}
    return {field: plain} if plain else {}


def folder_of(server: LocalServer) -> dict[str, str]:
    """`{"cwd": folder}` to merge into a provider's entry, or nothing."""
    return {} if server.cwd is MISSING else {"cwd": server.cwd}


def hide_secrets(text: str, servers: Iterable[Server]) -> str:
    fields = (given(server.env if isinstance(server, LocalServer) else server.headers) or {} for server in servers)
    secrets = [item.value for values in fields for item in values.values() if item.secret is True]
    # The longest first, since one may hold another.
    for secret in sorted(secrets, key=len, reverse=True):
        if len(secret) >= _SHORTEST_HIDDEN_SECRET:
            text = text.replace(secret, "[secret]")
    return text
