"""A schema in a form that a provider takes, and the way back for its answer."""

from collections.abc import Callable
from typing import Any, NamedTuple

from agent_compose_runtime.answers.keywords import Schema
from agent_compose_runtime.javascript import js_json

#: Providers take only an object, so any other root travels as the one property of an object.
WRAPPER = "value"


class Adapted(NamedTuple):
    #: A rule that the form cannot hold stands in words in the `description` of the value that it is about.
    schema: Schema
    #: Turns an answer to `schema` into one to the user's schema. None if they are the same.
    decode: Callable[[Any], Any] | None = None

    def restore(self, answer: str) -> str:
        """An answer that is no JSON stays as it is. Raises `JsonError` if JSON text inside the answer is broken."""
        if self.decode is None:
            return answer
        try:
            value = js_json.loads(answer)
        except js_json.JsonError:
            return answer
        return js_json.dumps(self.decode(value))


def closed_object(properties: dict[str, Any]) -> dict[str, Any]:
    return {"type": "object", "properties": properties, "required": list(properties), "additionalProperties": False}


def unwrapped(value: Any) -> Any:
    return value[WRAPPER] if isinstance(value, dict) and list(value) == [WRAPPER] else value
