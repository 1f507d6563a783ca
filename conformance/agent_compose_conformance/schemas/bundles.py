"""The schemas as hosts get them: each stands alone, uses only standard keywords, and tolerates what a reader must."""

import json
from functools import cache
from pathlib import Path

from agent_compose_conformance.schemas import (
    Schema,
    is_any_value,
    reference_to,
    referred,
    rewritten,
    schemas,
    type_homes,
    types,
    with_bases,
)
from agent_compose_conformance.schemas.unions import dispatch, unions

_ANNOTATIONS = ("title", "description", "examples", "default", "$comment")

#: Generators take a schema that allows everything for an object, so the types are spelled out.
JSON_VALUE: Schema = {
    "title": "JsonValue",
    "description": "Any JSON value.",
    "anyOf": [
        *({"type": kind} for kind in ("string", "number", "boolean", "null")),
        {"type": "array", "items": reference_to("JsonValue")},
        {"type": "object", "additionalProperties": reference_to("JsonValue")},
    ],
}


def standard_form(node: Schema) -> Schema:
    """One subschema in the words that strict validators and type generators agree on."""
    plain = {keyword: value for keyword, value in node.items() if not keyword.startswith("x-")}
    if annotations := {keyword: value for keyword, value in node.items() if keyword not in plain}:
        plain["$comment"] = json.dumps(annotations)
    if node.get("x-open"):
        plain |= {"type": "string", "anyOf": [{"type": "string", "enum": plain.pop("enum")}, {"type": "string"}]}
    elif isinstance(node.get("type"), list):
        plain["anyOf"] = [{"type": kind} for kind in plain.pop("type")]
    elif is_any_value(node) and node.get("title") != "Definitions":
        plain |= reference_to("JsonValue")
    return plain


@cache
def _written_out(name: str) -> Schema:
    """A type's bare rules. Had they a `$ref`, ajv would add an error for each `if` that led to a wrong field."""
    if name in unions():
        return dispatch(unions()[name], _written_out)

    def bare(node: Schema) -> Schema:
        if "$ref" in node:
            return _written_out(referred(node))
        if node.get("x-open"):
            return {"type": "string"}
        rules = {} if is_any_value(node) else standard_form(node)
        return {keyword: value for keyword, value in rules.items() if keyword not in _ANNOTATIONS}

    schema: Schema = rewritten(with_bases(types()[name]), bare)
    return schema


def _bundled_type(name: str) -> Schema:
    if name == "JsonValue":
        return JSON_VALUE
    schema: Schema = rewritten(types()[name], standard_form)
    if name in unions():
        keyword = "oneOf" if "oneOf" in schema else "anyOf"
        # A validator stops at the first part, with one variant's errors. A generator reads the second.
        schema["allOf"] = [_written_out(name), {keyword: schema.pop(keyword)}]
    return schema


def bundle(home: str) -> Schema:
    """The schema, with all that it refers to in other files copied into its own `$defs`."""
    source = schemas()[home]
    pending = {*source.get("$defs", ()), "ContractVersion"}
    definitions: dict[str, Schema] = {}

    def localize(node: Schema) -> Schema:
        if "$ref" not in node:
            return node
        pending.add(referred(node))
        return node | reference_to(_key(referred(node), home))

    root: Schema = rewritten(_bundled_type(source["title"]), localize)
    while missing := sorted(name for name in pending if _key(name, home) not in definitions):
        definitions |= {_key(name, home): rewritten(_bundled_type(name), localize) for name in missing}
    return {"$schema": source["$schema"], "$id": source["$id"], **root, "$defs": definitions}


def _key(name: str, home: str) -> str:
    """Where a type stands in the `$defs` of the bundle of `home`."""
    if name in ("JsonValue", "ContractVersion") or name in schemas()[home].get("$defs", ()):
        return name
    origin = type_homes()[name]
    return origin.replace("/", ".") + ("" if schemas()[origin]["title"] == name else f".{name}")


def write_bundles(folder: Path) -> list[Path]:
    paths = [folder / f"{name}.json" for name in schemas()]
    for name, path in zip(schemas(), paths, strict=True):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps(bundle(name), indent=2, ensure_ascii=False) + "\n", "utf-8")
    return paths
