"""A parsed command line, held to the rules of its schema."""

from importlib import import_module
from typing import Any

from agent_compose_runtime.cli.parser import Invocation
from agent_compose_runtime.contract.schemas import load_schema, variable_name

#: Keywords that say nothing about a value, or that the parser has already seen to.
_MET_BY_PARSING = {"type", "description", "default", "x-metavar", "x-variable"}


def checked_arguments(invocation: Invocation) -> object:
    """As the command's generated model."""
    from agent_compose_runtime.contract.models import read_model

    schema, values = load_schema(invocation.schema_name), invocation.values
    module = invocation.schema_name.replace("/", ".").replace("-", "_")
    model = getattr(import_module(f"agent_compose_contract.{module}"), schema["title"])
    args = read_model(model, values, f"invalid option for '{schema['x-command']}'")
    for field, value in invocation.from_variables.items():
        values = values | {field: value}
        args = read_model(model, values, f"invalid {variable_name(field)}")
    return args


def plain_arguments(invocation: Invocation) -> dict[str, Any]:
    """By their names in the schema, with its defaults. The model is loaded only if it could refuse one of them."""
    fields, values = load_schema(invocation.schema_name)["properties"], invocation.values | invocation.from_variables
    if not all(_is_beyond_doubt(value, fields[name]) for name, value in values.items()):
        checked_arguments(invocation)
    return {name: field["default"] for name, field in fields.items() if "default" in field} | values


def _is_beyond_doubt(value: Any, field: dict[str, Any]) -> bool:
    if "items" in field and not all(_is_beyond_doubt(item, field["items"]) for item in value):
        return False
    return value in field.get("enum", [value]) and field.keys() <= {*_MET_BY_PARSING, "enum", "items"}
