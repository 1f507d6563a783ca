"""The contract's JSON Schemas: finding them, and finding one's way in them."""

import json
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any
from urllib.parse import urldefrag, urljoin

from agent_compose_conformance.errors import UsageError
from agent_compose_contract import SCHEMA_DIR

Schema = dict[str, Any]

_ONE_SCHEMA = ("items", "additionalProperties", "not", "if", "then", "else")
_SCHEMA_LISTS = ("allOf", "anyOf", "oneOf")
_SCHEMA_MAPS = ("properties", "$defs")


@cache
def schemas() -> dict[str, Schema]:
    """Each schema by its name, `<folder>/<name>`."""
    return {f"{path.parent.name}/{path.stem}": _load(path) for path in sorted(SCHEMA_DIR.glob("*/*.json"))}


@cache
def _load(path: Path) -> Schema:
    """A field that is borrowed from a schema of the same folder, such as another command's flag, is written out."""

    def written_out(node: Schema) -> Schema:
        file, is_borrowed, field = node.get("$ref", "").partition("#/properties/")
        if not is_borrowed:
            return node
        own = {keyword: value for keyword, value in node.items() if keyword != "$ref"}
        return {**_load(path.with_name(file))["properties"][field], **own}

    schema: Schema = rewritten(json.loads(path.read_bytes()), written_out)
    return schema


def marker(name: str) -> str:
    return str(schemas()["results/markers"]["properties"][name]["const"])


def resolve_name(name: str) -> str:
    """A schema's full name. The folder may be left out where that is not ambiguous."""
    found = [full for full in schemas() if name.removesuffix(".json") in (full, full.partition("/")[2])]
    if len(found) != 1:
        raise UsageError(f"no schema is named {name!r}; the names are: {', '.join(schemas())}")
    return found[0]


def rewritten(schema: Any, change: Callable[[Schema], Schema]) -> Any:
    """A copy in which `change` has had each subschema, innermost first. `true` and `false` stay as they are."""
    if isinstance(schema, bool):
        return schema
    copy = dict(schema)
    for keyword, value in schema.items():
        if keyword in _ONE_SCHEMA:
            copy[keyword] = rewritten(value, change)
        elif keyword in _SCHEMA_LISTS:
            copy[keyword] = [rewritten(inner, change) for inner in value]
        elif keyword in _SCHEMA_MAPS:
            copy[keyword] = {key: rewritten(inner, change) for key, inner in value.items()}
    return change(copy)


def type_name(reference: str, home: str) -> str:
    """The type that a `$ref` in the schema `home` means."""
    document, pointer = urldefrag(urljoin(f"/{home}.json", reference))
    return pointer.rpartition("/")[2] or str(schemas()[document[1:].removesuffix(".json")]["title"])


@cache
def type_homes() -> dict[str, str]:
    """The schema that defines each type. A type is a schema's root, named by its title, or one of its `$defs`."""
    homes: dict[str, str] = {}
    for home, schema in schemas().items():
        for name in (schema["title"], *schema.get("$defs", ())):
            if homes.setdefault(name, home) != home:
                raise ValueError(f"{homes[name]} and {home} both define {name}; rename the newer one")
    return homes


@cache
def types() -> dict[str, Schema]:
    """Each type of the contract by its name, with every `$ref` as `#/$defs/<name>`."""
    definitions = {name: _definition(name, home) for name, home in type_homes().items()}

    def with_one_list(node: Schema) -> Schema:
        """A choice between lists of names becomes one list, which fails with one error."""
        lists = [listed_values(definitions[referred(one)] if "$ref" in one else one) for one in node.get("anyOf", ())]
        if not lists or not all(lists):
            return node
        del node["anyOf"]
        return node | {"type": "string", "enum": [name for names in lists for name in names]}

    return {name: rewritten(schema, with_one_list) for name, schema in definitions.items()}


def _definition(name: str, home: str) -> Schema:
    def by_name(node: Schema) -> Schema:
        return node | reference_to(type_name(node["$ref"], home)) if "$ref" in node else node

    schema = schemas()[home]
    source = schema if name == schema["title"] else schema["$defs"][name]
    body = {keyword: value for keyword, value in source.items() if keyword not in ("$schema", "$id", "$defs")}
    return {"title": name, **rewritten(body, by_name)}


def reference_to(name: str) -> Schema:
    return {"$ref": f"#/$defs/{name}"}


def referred(node: Schema) -> str:
    return str(node["$ref"]).rpartition("/")[2]


def resolved(node: Schema) -> Schema:
    return types()[referred(node)] if "$ref" in node else node


def with_bases(schema: Schema) -> Schema:
    """An object's schema with the fields that it inherits through `allOf`."""
    if "allOf" not in schema:
        return schema
    parts = [*(with_bases(resolved(base)) for base in schema["allOf"]), schema]
    return {keyword: value for keyword, value in schema.items() if keyword != "allOf"} | {
        "properties": {name: field for part in parts for name, field in part.get("properties", {}).items()},
        "required": list(dict.fromkeys(name for part in parts for name in part.get("required", ()))),
    }


def listed_values(schema: Schema) -> list[Any]:
    """What `const` or `enum` allows, or nothing if the schema has neither."""
    return [schema["const"]] if "const" in schema else list(schema.get("enum", ()))


def is_any_value(schema: Schema) -> bool:
    return not schema.keys() & {"type", "$ref", "const", "enum", "properties", *_SCHEMA_LISTS}
