"""Where and how a value breaks a schema."""

from functools import cache
from typing import Any

from jsonschema import Draft202012Validator, ValidationError

from agent_compose_conformance.matching import JsonPath, show
from agent_compose_conformance.schemas import Schema, reference_to, rewritten, schemas, types
from agent_compose_conformance.schemas.unions import dispatch, unions

#: `false`, in a form for which jsonschema keeps the field's name in the error's path.
_NEVER: Schema = {"not": {}}
_VERY_END = r"(?!\n)"


def violations(name: str, value: Any) -> list[tuple[JsonPath, str]]:
    """One for each wrong or missing field."""
    found: dict[object, tuple[JsonPath, str]] = {}
    for error in _validator(schemas()[name]["title"]).iter_errors(value):
        path = tuple(error.absolute_path)
        found.setdefault((path, error.validator == "required" and error.message), (path, _message(error)))
    return list(found.values())


def fits(type_name: str, value: Any) -> bool:
    return _validator(type_name).is_valid(value)


@cache
def _validator(type_name: str) -> Draft202012Validator:
    return Draft202012Validator(reference_to(type_name) | {"$defs": _definitions()})


@cache
def _definitions() -> dict[str, Schema]:
    plain = {name: rewritten(schema, _for_jsonschema) for name, schema in types().items()}
    return plain | {name: dispatch(union) for name, union in unions().items()}


def _for_jsonschema(node: Schema) -> Schema:
    if node.get("pattern", "").endswith("$"):
        # Python's `$` also matches before a final newline.
        return node | {"pattern": node["pattern"] + _VERY_END}
    if "properties" not in node:
        return node
    return node | {"properties": {name: _NEVER if rule is False else rule for name, rule in node["properties"].items()}}


def _message(error: ValidationError) -> str:
    if error.schema == _NEVER:
        return "must be absent, given the other fields"
    if error.validator == "enum":
        return f"{show(error.instance)} is not one of {show(error.validator_value)}"
    if error.validator == "pattern" and isinstance(error.schema, dict):
        if error.schema.get("title") == "Timestamp":
            return f"{show(error.instance)} is not a time such as 2026-01-31T23:59:59.000Z"
        return f"{show(error.instance)} does not match {error.schema['pattern'].removesuffix(_VERY_END)}"
    return error.message.replace(repr(error.instance), show(error.instance), 1)
