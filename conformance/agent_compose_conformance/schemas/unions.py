"""Which variant of a union a value is meant to be, so that only that variant's errors are reported."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Any

from agent_compose_conformance.schemas import (
    Schema,
    listed_values,
    reference_to,
    referred,
    resolved,
    types,
    with_bases,
)


@dataclass(frozen=True)
class Variant:
    name: str
    #: Its values of the union's tag.
    tags: tuple[str, ...]
    #: Its required fields that no earlier variant with the same tag has.
    signs: tuple[str, ...]
    #: The fields that it must not have.
    absent: tuple[str, ...]


@dataclass(frozen=True)
class Union:
    """Of the variants with a value's tag, the last that it shows a sign of is meant, or else the first."""

    #: The field that every variant requires and fixes, such as `status`.
    tag: str | None
    variants: tuple[Variant, ...]


def members(schema: Schema) -> list[Schema]:
    return list(schema.get("oneOf") or schema.get("anyOf") or ())


def object_forms(schema: Schema) -> list[Schema]:
    """The objects that a schema stands for: itself, or those of its variants."""
    schema = resolved(schema)
    return [form for member in members(schema) for form in object_forms(member)] or [with_bases(schema)]


@cache
def unions() -> dict[str, Union]:
    """Each type that is one of several kinds of object."""
    return {
        name: _union(members(schema))
        for name, schema in types().items()
        if members(schema) and all("properties" in form for form in object_forms(schema))
    }


def _union(references: list[Schema]) -> Union:
    objects = {referred(member): with_bases(resolved(member)) for member in references}
    fixed = {name: _fixed_fields(schema) for name, schema in objects.items()}
    first, *others = fixed.values()
    shared = (field for field in first if all(field in other for other in others))
    tag = next((field for field in shared if any(other[field] != first[field] for other in others)), None)
    variants = []
    known: dict[tuple[str, ...], set[str]] = {}
    for name, schema in objects.items():
        tags = fixed[name][tag] if tag else ()
        earlier = known.setdefault(tags, set())
        signs = tuple(field for field in schema.get("required", ()) if earlier and field not in earlier)
        absent = tuple(field for field, rule in schema.get("properties", {}).items() if rule is False)
        earlier.update(field for form in object_forms(schema) for field, rule in form["properties"].items() if rule)
        variants.append(Variant(name, tags, signs, absent))
    return Union(tag, tuple(variants))


def _fixed_fields(schema: Schema) -> dict[str, tuple[Any, ...]]:
    listed = {field: listed_values(resolved(schema["properties"][field])) for field in schema.get("required", ())}
    return {field: tuple(values) for field, values in listed.items() if values}


def dispatch(union: Union, schema_of: Callable[[str], Schema] = reference_to) -> Schema:
    """A schema that takes what the union takes, and fails with the errors of the variant that is meant."""
    groups: dict[tuple[str, ...], list[Variant]] = {}
    for variant in union.variants:
        groups.setdefault(variant.tags, []).append(variant)
    if union.tag is None:
        return {"type": "object", **_by_signs(groups[()], schema_of)}
    cases = [
        {"if": _having(union.tag, {"enum": list(tags)}), "then": _by_signs(group, schema_of)}
        for tags, group in groups.items()
    ]
    return _having(union.tag, {"enum": [tag for tags in groups for tag in tags]}) | {"allOf": cases}


def _by_signs(group: list[Variant], schema_of: Callable[[str], Schema]) -> Schema:
    choice = schema_of(group[0].name)
    if len(group) == 1:
        return choice
    for variant in group[1:]:
        shows_a_sign = {"anyOf": [_having(field, True) for field in variant.signs]}
        choice = {"if": shows_a_sign, "then": schema_of(variant.name), "else": choice}
    # Signs only choose the errors: a value that fits any variant is valid.
    return {"if": {"anyOf": [reference_to(variant.name) for variant in group]}, "else": choice}


def _having(field: str, rule: Schema | bool) -> Schema:
    return {"type": "object", "properties": {field: rule}, "required": [field]}
