"""The host's MCP servers for Pi: through the image's adapter, or else through Pi's own MCP client."""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from agent_compose_runtime.context.mcp import Server, unless_empty
from agent_compose_runtime.providers.launch import LaunchSetup

_ADAPTER = Path("/usr/local/share/agent-compose/pi-mcp-adapter/index.ts")
_ADAPTER_VARIABLE = "AGENT_COMPOSE_PI_MCP_ADAPTER"
_ADAPTER_SETTINGS = {"sampling": False, "elicitation": False, "outputGuard": True}
_FIRST_WITH_OWN_CLIENT = (0, 99)


def adapter_to_use(setup: LaunchSetup) -> str | None:
    """An older Pi gets the adapter's path even if nothing is there, and then fails with an error that names it."""
    if chosen := setup.environment.get(_ADAPTER_VARIABLE):
        return chosen
    if _ADAPTER.name in setup.surroundings.entries(_ADAPTER.parent):
        return str(_ADAPTER)
    version = re.search(r"(\d+)\.(\d+)", setup.surroundings.ask_cli(["--version"], remember=True).output)
    return None if version and tuple(map(int, version.groups())) >= _FIRST_WITH_OWN_CLIENT else str(_ADAPTER)


def adapter_config(servers: Mapping[str, Server]) -> dict[str, object]:
    entries = {name: _entry(server) | {"lifecycle": "lazy"} for name, server in servers.items()}
    return {"settings": _ADAPTER_SETTINGS, "mcpServers": entries}


def own_config(servers: Mapping[str, Server]) -> dict[str, object]:
    """Pi refuses an entry for SSE, which it does not speak, and our extension passes that on as a warning."""
    entries: dict[str, object] = {}
    for name, server in servers.items():
        entry: dict[str, Any] = {**_entry(server), "exposure": "direct"}
        if server.type == "remote" and server.transport == "sse":
            entry["type"] = "sse"
        for field in entry.keys() & {"env", "headers"}:
            # It would run a value that starts with `!`, and expand `$NAME` as well as `${NAME}`.
            entry[field] = {key: re.sub(r"^!|\$(?!\{)", r"$\g<0>", text) for key, text in entry[field].items()}
        entries[name] = entry
    return entries


def _entry(server: Server) -> dict[str, Any]:
    if server.type == "remote":
        return {"url": server.url, **unless_empty(headers=server.headers)}
    return {"command": server.command, "args": server.args, **unless_empty(env=server.env, cwd=server.cwd)}
