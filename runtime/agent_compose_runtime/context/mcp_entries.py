"""Checking the entries of the host's MCP config."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from agent_compose_contract.host.mcp_config import LocalServer, McpValue, RemoteServer
from agent_compose_runtime.context.mcp import Server
from agent_compose_runtime.contract.host_values import filled_fields, without_nulls
from agent_compose_runtime.contract.models import given, read_model
from agent_compose_runtime.javascript import js_json
from agent_compose_runtime.javascript.js_text import trim
from agent_compose_runtime.notices import Notice, Notify


def checked_servers(entries: Mapping[str, object], path: Path, notify: Notify) -> dict[str, Server]:
    servers: dict[str, Server] = {}
    for name, entry in entries.items():
        source = f"MCP config {path}: mcp_servers.{name}"
        if isinstance(entry, dict) and entry.get("type") in ("local", "remote"):
            model: type[LocalServer | RemoteServer] = LocalServer if entry["type"] == "local" else RemoteServer
            checked = read_model(model, _tidied(entry), source)
            servers[name] = _server(checked)
            for loss in _losses(checked):
                notify(Notice(f"{source}: {loss}", path))
        else:
            notify(Notice(f"{source} is ignored, since its type is neither local nor remote", path))
    return servers


def _server(entry: LocalServer | RemoteServer) -> Server:
    items: dict[str, McpValue] = given(entry.env if entry.type == "local" else entry.headers) or {}
    values = {trim(name): item.value for name, item in items.items() if trim(name)}
    secrets = [item.value for item in items.values() if item.secret is True]
    if entry.type == "local":
        return Server("local", entry.command, given(entry.args) or [], values, given(entry.cwd) or "", secrets=secrets)
    return Server("remote", url=entry.url, transport=given(entry.transport) or "", headers=values, secrets=secrets)


def _losses(server: LocalServer | RemoteServer) -> Iterator[str]:
    """What no provider gets. Only names are told, since a value may be a secret."""
    for field in filled_fields(server.model_extra or {}):
        # It is true of every local server, so nothing is lost.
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
