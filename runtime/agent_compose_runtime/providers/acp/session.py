"""Our calls in one turn, in their order: meet the agent, open a session, set it up, and send the prompt.

Each step is a generator. It yields a `Call` and is sent that call's result, or is thrown its `RpcError`.
"""

from collections.abc import Generator, Mapping
from contextlib import suppress
from typing import TypeVar

from agent_compose_runtime import __version__
from agent_compose_runtime.context.mcp import Server
from agent_compose_runtime.context.system_context import join_sections
from agent_compose_runtime.notices import Notice
from agent_compose_runtime.providers.acp.failures import LOST_THREAD
from agent_compose_runtime.providers.acp.rpc import AUTHENTICATION_REQUIRED, Call, RpcError
from agent_compose_runtime.providers.answer_tool import SERVER
from agent_compose_runtime.providers.cli_events import CliEvent
from agent_compose_runtime.providers.items import ThreadId
from agent_compose_runtime.providers.launch import TurnRequest

Result = TypeVar("Result")
Steps = Generator[Call | Notice | ThreadId, CliEvent, Result]

#: No agent has this method, so each must reply with an error.
PING = "_agent-compose-runtime/ping"
_PROTOCOL_VERSION = 1
#: In the agents that have it, this is the mode that asks before each change.
_ASKING_MODE = "default"


class UnfitAgentError(Exception):
    """The agent cannot do what the turn needs."""


class Session:
    def __init__(self, request: TurnRequest) -> None:
        self._request = request
        self.id = ""
        #: The agent's latest word on its modes, models and options.
        self._settings = CliEvent({})

    def turn(self) -> Steps[CliEvent]:
        """Ends in the result of the prompt."""
        request = self._request
        abilities = yield from _meet()
        yield from self._open(abilities)
        if request.model:
            yield from self._choose_model(request.model)
        if request.effort:
            yield from self._choose_effort(request.effort)
        if request.read_only:
            yield from self._make_it_ask()
        text = join_sections(request.system_context, request.prompt)
        return (yield self._call("session/prompt", prompt=[{"type": "text", "text": text}]))

    def _call(self, method: str, **params: object) -> Call:
        return Call(method, {"sessionId": self.id, **params})

    def _open(self, abilities: CliEvent) -> Steps[None]:
        servers = []
        for name, server in self._request.mcp_servers.items():
            if self._request.read_only and name != SERVER:
                continue
            entry = _server_entry(name, server)
            if "type" not in entry or abilities.get("mcpCapabilities", str(entry["type"])):
                servers.append(entry)
            else:
                yield Notice(f"the MCP server {name} is left out: the ACP agent takes none over {entry['type']}")
        place: dict[str, object] = {"cwd": str(self._request.roots.workspace), "mcpServers": servers}
        resumes = abilities.get("sessionCapabilities", "resume") is not None
        method = "session/resume" if resumes else "session/load" if abilities.get("loadSession") else ""
        if self._request.thread_id:
            yield from self._reopen(method, place)
        else:
            self._settings = yield Call("session/new", place)
            self.id = self._settings.text("sessionId")
        if not self.id:
            raise UnfitAgentError("the ACP agent gave its session no id")
        yield ThreadId(self.id) if method else Notice("the ACP agent cannot load a thread, so each turn starts afresh")

    def _reopen(self, method: str, place: dict[str, object]) -> Steps[None]:
        if not method:
            raise UnfitAgentError(LOST_THREAD)
        self.id = self._request.thread_id
        try:
            self._settings = yield self._call(method, **place)
        except RpcError as error:
            if error.code == AUTHENTICATION_REQUIRED and "auth" in str(error).lower():
                raise
            # Agents share no code or words for a session that is gone.
            yield Notice(f"{LOST_THREAD}: {error}")
            raise UnfitAgentError(LOST_THREAD) from None
        if method == "session/load":
            # Gemini goes on replaying the history after its reply. Its reply to one more call marks the end of that.
            with suppress(RpcError):
                yield Call(PING, {})

    def _choose_model(self, model: str) -> Steps[None]:
        if choices := self._choices("model"):
            if model not in choices:
                raise UnfitAgentError(f"the ACP agent has no model {model}; it has: {', '.join(choices)}")
            yield from self._set_option("model", choices[model])
        elif self._settings.get("models"):
            # The protocol's earlier way, which is Gemini's.
            yield self._call("session/set_model", modelId=model)
        else:
            raise UnfitAgentError(f"the ACP agent offers no choice of model; name {model} in its command instead")

    def _choose_effort(self, effort: str) -> Steps[None]:
        if value := self._choices("thought_level").get(effort):
            yield from self._set_option("thought_level", value)
        else:
            yield Notice(f"the ACP agent does not offer the effort {effort}, so it uses its own")

    def _make_it_ask(self) -> Steps[None]:
        if _ASKING_MODE in self._choices("mode").values():
            yield from self._set_option("mode", _ASKING_MODE)
        elif any(mode.text("id") == _ASKING_MODE for mode in self._settings.children("modes", "availableModes")):
            yield self._call("session/set_mode", modeId=_ASKING_MODE)

    def _option(self, category: str) -> CliEvent:
        options = self._settings.children("configOptions")
        return next((option for option in options if option.text("category") == category), CliEvent({}))

    def _choices(self, category: str) -> dict[str, str]:
        """An option's values, by their names and by themselves."""
        entries = self._option(category).children("options")
        choices = [choice for entry in entries for choice in entry.children("options") or [entry]]
        return {choice.text(key): choice.text("value") for key in ("name", "value") for choice in choices}

    def _set_option(self, category: str, value: str) -> Steps[None]:
        result = yield self._call("session/set_config_option", configId=self._option(category).text("id"), value=value)
        # Another model may have other efforts.
        self._settings = CliEvent(self._settings.fields | result.fields)


def _meet() -> Steps[CliEvent]:
    """We offer no files and no terminal: the agent is on the same machine, and uses its own."""
    client = {"name": "agent-compose-runtime", "version": __version__}
    result = yield Call(
        "initialize", {"protocolVersion": _PROTOCOL_VERSION, "clientCapabilities": {}, "clientInfo": client}
    )
    if (version := result.get("protocolVersion")) != _PROTOCOL_VERSION:
        raise UnfitAgentError(f"the ACP agent speaks version {version} of the protocol, not {_PROTOCOL_VERSION}")
    return result.child("agentCapabilities")


def _server_entry(name: str, server: Server) -> dict[str, object]:
    def pairs(values: Mapping[str, str]) -> list[dict[str, str]]:
        return [{"name": name, "value": value} for name, value in values.items()]

    if server.type == "local":
        return {"name": name, "command": server.command, "args": server.args, "env": pairs(server.env)}
    transport = server.transport or "http"
    return {"type": transport, "name": name, "url": server.url, "headers": pairs(server.headers)}
