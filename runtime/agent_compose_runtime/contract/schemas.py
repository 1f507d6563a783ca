"""The schemas themselves, for the facts that a model does not carry."""

import json
import re
from functools import cache
from types import SimpleNamespace
from typing import Any

from agent_compose_contract import SCHEMA_DIR
from agent_compose_runtime.errors import UserError

PROGRAM = "agent-compose-runtime"


@cache
def load_schema(name: str) -> dict[str, Any]:
    """The schema `<folder>/<name>`."""
    schema: dict[str, Any] = json.loads((SCHEMA_DIR / f"{name}.json").read_bytes())
    return _with_shared_flags(schema) if "x-command" in schema else schema


def _with_shared_flags(schema: dict[str, Any]) -> dict[str, Any]:
    """Each flag that refers to another command's is written out. Its own keywords win."""
    for name, field in schema["properties"].items():
        if shared := re.fullmatch(r"([\w-]+)\.json#/properties/(\w+)", field.get("$ref", "")):
            own = {keyword: value for keyword, value in field.items() if keyword != "$ref"}
            schema["properties"][name] = load_schema(f"cli/{shared[1]}")["properties"][shared[2]] | own
    return schema


def definition(name: str) -> dict[str, Any]:
    """One of the definitions that the schemas share."""
    shared: dict[str, Any] = load_schema("common/definitions")["$defs"][name]
    return shared


def schema_names(folder: str) -> list[str]:
    return sorted(f"{folder}/{path.stem}" for path in (SCHEMA_DIR / folder).glob("*.json"))


def constant(name: str, field: str) -> str:
    """A text constant, for code that must run before pydantic is loaded."""
    text: str = load_schema(name)["properties"][field]["const"]
    return text


def constants(name: str) -> SimpleNamespace:
    """All the constants of a schema, by the names that its model gives them."""
    fields = load_schema(name)["properties"]
    return SimpleNamespace(**{_words(field, "_"): rule["const"] for field, rule in fields.items()})


def _words(field: str, separator: str) -> str:
    return re.sub("[A-Z]", lambda capital: separator + capital[0].lower(), field)


def flag_name(field: str) -> str:
    """The flag for a field of a CLI schema."""
    return "--" + _words(field, "-")


def negated_flag_name(field: str) -> str:
    return "--no" + flag_name(field)[1:]


def variable_name(field: str) -> str:
    """The environment variable for a field of a CLI schema that has `x-variable`."""
    return "AGENT_COMPOSE_RUNTIME" + flag_name(field)[1:].replace("-", "_").upper()


def check_id(value: str, name: str) -> None:
    """Refuse an id that is not safe as a file name, in the words that clients match on."""
    pattern = definition("Id")["pattern"]
    if not re.fullmatch(pattern, value):
        raise UserError(f"{name} must match {pattern}")
