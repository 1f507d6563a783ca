"""Codex's read-only sandbox, with the ways around it closed."""

from agent_compose_runtime.errors import UserError
from agent_compose_runtime.javascript import js_json
from agent_compose_runtime.providers.cli_events import parse_event
from agent_compose_runtime.providers.launch import Surroundings, option, withheld_servers

#: Both bring tools that run outside the sandbox.
_NO_APPS_OR_PLUGINS = ["--config", "features.apps=false", "--config", "features.plugins=false"]


def read_only_options(surroundings: Surroundings) -> tuple[list[str], list[str]]:
    """The options, and the warnings that go with them."""
    # Without this trial, every command would fail, and the model would answer without having read a thing.
    if failure := surroundings.ask_cli(["sandbox", "--config", 'sandbox_mode="read-only"', "--", "true"]).failure:
        raise UserError(f"codex cannot run a read-only agent here, since its sandbox does not start: {failure}")
    servers = _enabled_servers(surroundings)
    # A table, because a dotted key cannot hold every name.
    turned_off = ",".join(f"{js_json.dumps(name)}={{enabled=false}}" for name in servers)
    # A command that one of the user's rules allows runs outside the sandbox.
    options = ["--sandbox", "read-only", "--ignore-rules", *_NO_APPS_OR_PLUGINS]
    return options + option("--config", turned_off and f"mcp_servers={{{turned_off}}}"), withheld_servers(servers)


def _enabled_servers(surroundings: Surroundings) -> list[str]:
    reply = surroundings.ask_cli(["mcp", "list", "--json", *_NO_APPS_OR_PLUGINS])
    listing = parse_event(f'{{"servers":{reply.output}}}')
    if listing is None:
        cause = reply.failure or "the list is no JSON"
        raise UserError(f"codex cannot run a read-only agent, since it does not list its MCP servers: {cause}")
    return [server.text("name") for server in listing.children("servers") if server.get("enabled") is not False]
