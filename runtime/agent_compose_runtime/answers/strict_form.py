"""The strict form of a schema, which is all that OpenAI's API takes, and the way back for an answer.

There, the root is an object, every object is closed and every property is required. So an optional property becomes
nullable, and its null is dropped again from the answer. A value of free form travels as JSON text.
"""

from collections.abc import Mapping
from itertools import groupby
from typing import Any

from jsonschema import ValidationError

from agent_compose_runtime.answers.checking import schema_errors
from agent_compose_runtime.javascript import js_json
from agent_compose_runtime.notices import Notify

Schema = Mapping[str, Any]
JsonPath = list[str | int]

#: The other keywords are left out, and still checked on the answer.
_KEPT = (
    *("type", "title", "description", "enum", "const", "pattern", "multipleOf", "minItems", "maxItems"),
    *("minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum"),
)
_ANY_SCALAR = {"type": ["string", "number", "boolean", "null"]}
_WRAPPER = "value"
_JSON_TEXT = "__json__"


def strict_form(schema: Schema) -> dict[str, Any]:
    root = _merged(schema)
    if _is_object(root):
        return _strict(root, "#")
    return _closed({_WRAPPER: _strict(root, f"#/properties/{_WRAPPER}", with_definitions=False)}) | _definitions(
        root, f"#/properties/{_WRAPPER}"
    )


def loosened_answer(answer: str, schema: Schema, notify: Notify) -> str:
    """An answer to the strict form, as an answer to `schema`."""
    try:
        value = _unpacked(js_json.loads(answer))
    except js_json.JsonError:
        return answer
    if not _is_object(_merged(schema)) and isinstance(value, dict) and list(value) == [_WRAPPER]:
        value = value[_WRAPPER]
    for error in schema_errors(value, schema, notify):
        for *parents, key in _unwanted_nulls(error) or ():
            holder = value
            for step in parents:
                holder = holder[step]
            holder.pop(key, None)
    return js_json.dumps(value)


def _unpacked(value: Any) -> Any:
    if isinstance(value, list):
        return [_unpacked(item) for item in value]
    if not isinstance(value, dict):
        return value
    if list(value) == [_JSON_TEXT] and isinstance(value[_JSON_TEXT], str):
        return js_json.loads(value[_JSON_TEXT])
    return {key: _unpacked(item) for key, item in value.items()}


def _unwanted_nulls(error: ValidationError) -> list[JsonPath] | None:
    """The null properties whose removal ends this error; None if that is not enough."""
    path = list(error.absolute_path)
    if error.instance is None and path and isinstance(path[-1], str):
        return [path]
    for _, branch in groupby(error.context or (), key=lambda inner: list(inner.relative_schema_path)[:1]):
        remedies = [_unwanted_nulls(inner) for inner in branch]
        if None not in remedies:
            return [path for remedy in remedies for path in remedy or ()]
    return None


def _strict(schema: object, root: str, *, with_definitions: bool = True) -> dict[str, Any]:
    """`root` is where the user's root schema stands in the strict form."""
    schema = _merged(schema) if isinstance(schema, Mapping) else {}
    definitions = _definitions(schema, root) if with_definitions else {}
    strict = {keyword: schema[keyword] for keyword in _KEPT if keyword in schema}
    kinds = _listed(schema, "type") or [str(schema.get("type"))]
    if _is_free_form(schema, kinds):
        strict = _as_text(schema)
    elif isinstance(reference := schema.get("$ref"), str):
        strict = {"$ref": root if reference == "#" else reference}
    elif branches := _branches(schema):
        shared = {key: value for key, value in schema.items() if key not in ("anyOf", "oneOf")}
        strict = {"anyOf": [_strict({**shared, "allOf": [each]}, root, with_definitions=False) for each in branches]}
    elif "object" in kinds or "properties" in schema:
        strict = _closed(_strict_properties(schema, root)) | strict
    elif "array" in kinds or "items" in schema:
        strict = {"type": "array", **strict, "items": _strict(schema.get("items"), root)}
    elif "enum" in schema or "const" in schema:
        choices = schema["enum"] if isinstance(schema.get("enum"), list) else [schema.get("const")]
        strict = ({"type": "string"} if all(isinstance(choice, str) for choice in choices) else _ANY_SCALAR) | strict
    elif "type" not in schema:
        strict = {"anyOf": [_ANY_SCALAR | strict, _as_text(schema)]}
    return strict | definitions


def _is_free_form(schema: Schema, kinds: list[str]) -> bool:
    """Whether closing it would forbid what the user asks for, as with a map."""
    others = schema.get("additionalProperties")
    if "$ref" in schema:
        return "properties" in schema
    if _mapped(schema, "additionalProperties") or "patternProperties" in schema:
        return True
    return "object" in kinds and others is not False and not schema.get("properties") and not _branches(schema)


def _as_text(schema: Schema) -> dict[str, Any]:
    description = f"The value as JSON text. It must be valid against this JSON Schema: {js_json.dumps(schema)}"
    return _closed({_JSON_TEXT: {"type": "string", "description": description}})


def _branches(schema: Schema) -> list[object]:
    branches = schema.get("anyOf") or schema.get("oneOf")
    return [branch for branch in branches if branch is not False] if isinstance(branches, list) else []


def _strict_properties(schema: Schema, root: str) -> dict[str, Any]:
    required = _listed(schema, "required")
    properties = dict.fromkeys(required) | _mapped(schema, "properties")
    order = [*_mapped(schema, "properties"), *required]
    return {
        name: _strict(properties[name], root)
        if name in required
        else {"anyOf": [_strict(properties[name], root), {"type": "null"}]}
        for name in order
    }


def _closed(properties: dict[str, Any]) -> dict[str, Any]:
    return {"type": "object", "properties": properties, "required": list(properties), "additionalProperties": False}


def _definitions(schema: Schema, root: str) -> dict[str, Any]:
    return {
        keyword: {name: _strict(inner, root) for name, inner in _mapped(schema, keyword).items()}
        for keyword in ("$defs", "definitions")
        if keyword in schema
    }


def _merged(schema: Schema) -> Schema:
    """`allOf` folded into its parent, since the strict form has none."""
    merged = {keyword: value for keyword, value in schema.items() if keyword != "allOf"}
    parts = schema.get("allOf")
    for part in [_merged(part) for part in parts if isinstance(part, Mapping)] if isinstance(parts, list) else ():
        properties = _mapped(part, "properties") | _mapped(merged, "properties")
        required = _listed(merged, "required") + _listed(part, "required")
        merged = {**part, **merged, "required": required, **({"properties": properties} if properties else {})}
    return merged


def _is_object(schema: Schema) -> bool:
    """Whether its strict form is an object, as the root must be."""
    kind = schema.get("type", "object" if "properties" in schema else None)
    return kind == "object" and "$ref" not in schema and not _branches(schema)


def _mapped(schema: Schema, keyword: str) -> dict[str, Any]:
    value = schema.get(keyword)
    return dict(value) if isinstance(value, Mapping) else {}


def _listed(schema: Schema, keyword: str) -> list[str]:
    value = schema.get(keyword)
    return [item for item in value if isinstance(item, str)] if isinstance(value, list) else []
