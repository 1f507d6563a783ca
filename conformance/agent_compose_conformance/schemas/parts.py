"""A valid value taken apart along its schema."""

from collections.abc import Iterator
from typing import Any

from agent_compose_conformance.matching import JsonPath
from agent_compose_conformance.schemas import Schema, referred, types
from agent_compose_conformance.schemas.unions import Union, unions
from agent_compose_conformance.schemas.violations import fits


def parts(schema: Schema, value: Any, path: JsonPath = ()) -> Iterator[tuple[JsonPath, Any, Schema]]:
    """Each value within `value`, with each subschema that describes it. That of a type has the type's name as title."""
    yield path, value, schema
    if "$ref" in schema:
        yield from parts(types()[referred(schema)], value, path)
    if isinstance(value, list) and "items" in schema:
        for index, item in enumerate(value):
            yield from parts(schema["items"], item, (*path, index))
    if not isinstance(value, dict):
        return
    if union := unions().get(schema.get("title", "")):
        yield from parts(types()[_variant_of(union, value)], value, path)
    for base in schema.get("allOf", ()):
        yield from parts(base, value, path)
    for name, inner in value.items():
        rule = schema.get("properties", {}).get(name, schema.get("additionalProperties"))
        if isinstance(rule, dict):
            yield from parts(rule, inner, (*path, name))


def _variant_of(union: Union, value: Schema) -> str:
    names = [variant.name for variant in union.variants if not union.tag or value[union.tag] in variant.tags]
    return names[0] if len(names) == 1 else next(name for name in names if fits(name, value))
