"""What JSON Schema's keywords may hold, and the values that they speak of."""

import math
from collections.abc import Callable, Hashable, Iterator, Mapping
from typing import Any

Schema = Mapping[str, Any]

TYPES = ("string", "number", "integer", "boolean", "null", "array", "object")
#: Keywords by what they hold: one schema, a list of schemas, or schemas by name.
HOLDS_SCHEMA = (
    *("not", "if", "then", "else", "items", "additionalItems", "contains", "unevaluatedItems"),
    *("additionalProperties", "propertyNames", "unevaluatedProperties"),
)
HOLDS_LIST = ("allOf", "anyOf", "oneOf", "prefixItems")
HOLDS_MAP = ("properties", "patternProperties", "dependentSchemas", "dependencies", "$defs", "definitions")
#: Those whose schemas apply to the value itself, and not to a part of it.
IN_PLACE = ("allOf", "anyOf", "oneOf", "not", "if", "then", "else", "dependentSchemas")
REFERENCES = ("$ref", "$dynamicRef", "$recursiveRef")
#: They tell the model something, and forbid nothing.
ANNOTATIONS = ("title", "description", "format", "default", "examples")
BOUNDS = ("minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum")
#: The keywords that every value of another type passes.
OF_TYPE = {
    "string": ("minLength", "maxLength", "pattern"),
    "number": (*BOUNDS, "multipleOf"),
    "array": (
        *("prefixItems", "items", "additionalItems", "unevaluatedItems", "contains", "minContains", "maxContains"),
        *("minItems", "maxItems", "uniqueItems"),
    ),
    "object": (
        *("properties", "patternProperties", "additionalProperties", "unevaluatedProperties", "propertyNames"),
        *("required", "dependencies", "dependentRequired", "dependentSchemas", "minProperties", "maxProperties"),
    ),
}
TYPE_OF_KEYWORD = {keyword: kind for kind, keywords in OF_TYPE.items() for keyword in keywords}


def type_of(value: object) -> str:
    """The JSON type, of which an integer is a number."""
    names = {str: "string", bool: "boolean", int: "number", float: "number", list: "array", dict: "object"}
    return names.get(type(value), "null")


def identity(value: Any) -> Hashable:
    """Equal for equal JSON values: the order of keys does not count, 1 is 1.0, and 1 is not true."""
    if isinstance(value, dict):
        return frozenset((key, identity(item)) for key, item in value.items())
    if isinstance(value, list):
        return tuple(map(identity, value))
    return repr(value).encode() if isinstance(value, bool) else value


def listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]


def subschemas(schema: Schema, keywords: tuple[str, ...] | None = None) -> Iterator[tuple[str, Schema]]:
    """The schemas right below this one, each with its JSON pointer from here."""
    for keyword, held in schema.items():
        found: dict[str, object] = {}
        if keywords is not None and keyword not in keywords:
            continue
        if keyword in HOLDS_MAP and isinstance(held, dict):
            found = {f"/{keyword}/{name}": inner for name, inner in held.items()}
        elif keyword in (*HOLDS_LIST, "items") and isinstance(held, list):
            found = {f"/{keyword}/{index}": inner for index, inner in enumerate(held)}
        elif keyword in HOLDS_SCHEMA:
            found = {f"/{keyword}": held}
        yield from ((pointer, inner) for pointer, inner in found.items() if isinstance(inner, dict))


def is_schema(value: object) -> bool:
    return isinstance(value, dict | bool)


def _is_number(value: Any) -> bool:
    return type_of(value) == "number" and math.isfinite(value)


def _is_names(value: object) -> bool:
    return isinstance(value, list) and all(isinstance(name, str) for name in value)


def _is_a(kind: str) -> Callable[[object], bool]:
    return lambda value: type_of(value) == kind


_COUNTS = [bound + what for bound in ("min", "max") for what in ("Length", "Items", "Contains", "Properties")]
#: For each keyword that is a rule: what it must hold, in words and as a test.
SHAPES: dict[str, tuple[str, Callable[[Any], bool]]] = {
    **dict.fromkeys(HOLDS_SCHEMA, ("a schema", is_schema)),
    **dict.fromkeys(HOLDS_LIST, ("a list of schemas", lambda held: isinstance(held, list) and bool(held))),
    **dict.fromkeys(("properties", "patternProperties", "dependentSchemas"), ("an object", _is_a("object"))),
    **dict.fromkeys(_COUNTS, ("a count", lambda held: _is_number(held) and held >= 0 and held % 1 == 0)),
    **dict.fromkeys(BOUNDS, ("a number", _is_number)),
    **dict.fromkeys((*REFERENCES, "pattern"), ("a string", _is_a("string"))),
    **dict.fromkeys(("uniqueItems", "nullable"), ("true or false", _is_a("boolean"))),
    "type": ("a type or a list of types", lambda held: held != [] and all(name in TYPES for name in listed(held))),
    "const": ("a value", lambda _held: True),
    "enum": ("a list", _is_a("array")),
    "multipleOf": ("a number above 0", lambda held: _is_number(held) and held > 0),
    "required": ("a list of names", _is_names),
    "dependencies": ("an object", _is_a("object")),
    "dependentRequired": ("lists of names", lambda held: isinstance(held, dict) and all(map(_is_names, held.values()))),
}
