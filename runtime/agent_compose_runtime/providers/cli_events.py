"""A CLI's own events. They are another program's output, so a field of the wrong type counts as absent."""

from typing import Any

from agent_compose_runtime.javascript import js_json

#: Tool results travel inside events, so these may nest deeper than a user's values.
_MAX_DEPTH = 200


class CliEvent:
    """A JSON object, read by paths such as `event.text("error", "message")`."""

    def __init__(self, fields: dict[str, Any]) -> None:
        self.fields = fields

    def get(self, *path: str) -> Any:
        value: Any = self.fields
        for key in path:
            value = value.get(key) if isinstance(value, dict) else None
        return value

    def text(self, *path: str) -> str:
        value = self.get(*path)
        return value if isinstance(value, str) else ""

    def texts(self, *path: str) -> list[str]:
        value = self.get(*path)
        return [item for item in value if isinstance(item, str)] if isinstance(value, list) else []

    def number(self, *path: str) -> float:
        """A count or a price; 0 if there is none."""
        value = self.get(*path)
        return value if type(value) in (int, float) and 0 < value < 2**53 else 0

    def child(self, *path: str) -> "CliEvent":
        value = self.get(*path)
        return CliEvent(value if isinstance(value, dict) else {})

    def children(self, *path: str) -> list["CliEvent"]:
        value = self.get(*path)
        return [CliEvent(item) for item in value if isinstance(item, dict)] if isinstance(value, list) else []


def parse_event(line: str) -> CliEvent | None:
    try:
        value = js_json.loads(line, _MAX_DEPTH)
    except js_json.JsonError:
        return None
    return CliEvent(value) if isinstance(value, dict) else None


def text_of(value: object) -> str:
    """The text in a value, wherever a provider put it."""
    if isinstance(value, str):
        return value
    if isinstance(value, list):
        return "".join(map(text_of, value))
    if isinstance(value, dict):
        return next(filter(None, (text_of(value.get(key)) for key in ("text", "content", "response", "result"))), "")
    return ""


def message_text(message: CliEvent) -> str:
    """The text blocks of a chat message."""
    blocks = message.children("content")
    return message.text("content") or "".join(block.text("text") for block in blocks if block.text("type") == "text")


def pretty(value: object) -> str:
    return js_json.dumps(value, indent=True)
