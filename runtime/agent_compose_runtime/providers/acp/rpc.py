"""JSON-RPC 2.0, one message to a line."""

from typing import NamedTuple

from agent_compose_runtime.javascript import js_json
from agent_compose_runtime.providers.cli_events import CliEvent
from agent_compose_runtime.providers.items import Send

METHOD_NOT_FOUND = -32601
AUTHENTICATION_REQUIRED = -32000


class Call(NamedTuple):
    """A request of ours, still without its id."""

    method: str
    params: dict[str, object]


class RpcError(Exception):
    """The agent's error in reply to a call."""

    def __init__(self, error: CliEvent) -> None:
        # Most agents say only "Internal error" in the message, and give the cause as data.
        message, data = error.text("message"), error.get("data")
        cause = error.text("data", "details") or error.text("data", "message") or error.text("data")
        if not cause and data and message == "Internal error":
            cause = js_json.dumps(data)
        if cause not in message:
            message = f"{message}: {cause}"
        # It names the code, and would read as a model's HTTP 500.
        super().__init__(message.removeprefix("Internal error: ").removeprefix(": ") or "an error with no message")
        self.code = error.get("code")


def send(**fields: object) -> Send:
    return Send(js_json.dumps({"jsonrpc": "2.0", **fields}) + "\n")
