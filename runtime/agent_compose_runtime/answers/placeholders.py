"""The answers of a dry run: labelled text, or a value that fits the agent's schema."""

import math
import random
import re
from typing import Any

from agent_compose_runtime.answers.keywords import TYPE_OF_KEYWORD, Schema, listed
from agent_compose_runtime.answers.normal_form import NOTHING, Node, NormalForm, normal_form
from agent_compose_runtime.javascript.js_regex import Patterns
from agent_compose_runtime.notices import Notice, Notify

#: Each variant takes other branches and values; the first that fits is used.
_VARIANTS = 8
#: So that a schema that asks for a huge value gets a warning, and not all the memory.
_MAX_SIZE, _MAX_DEPTH, _MAX_VALUES = 1000, 40, 20_000
#: Past this many values, only what the schema requires is filled in.
_AMPLE_VALUES = 1000
_FORMATS = {
    "date-time": "2026-01-01T00:00:00Z",
    "date": "2026-01-01",
    "time": "00:00:00Z",
    "email": "dry-run@example.com",
    "uri": "https://example.com/dry-run",
    "uuid": "00000000-0000-4000-8000-000000000000",
    "ipv4": "192.0.2.1",
}


def placeholder(label: str, schema: Schema | None, notify: Notify) -> object:
    if schema is None:
        return f"[dry run] {label}"
    from agent_compose_runtime.answers.checking import Checker

    form, checker = normal_form(schema), Checker(schema, notify)
    value: object = None
    problem: str | None = "it asks for a value that is too large, or has too hard a pattern"
    for variant in range(_VARIANTS):
        try:
            value = _Example(form).of(form.root, "answer", variant, ())
        except (OverflowError, RecursionError, ValueError, LookupError, re.error):
            continue
        if (problem := checker.violation(value)) is None:
            return value
    notify(Notice(f"no placeholder was found that fits the schema of {label}: {problem}"))
    return value


class _Example:
    def __init__(self, form: NormalForm) -> None:
        self._form, self._values = form, 0

    def of(self, node: Node, name: str, variant: int, references: tuple[str, ...]) -> object:
        """`references` are those that are being followed."""
        self._values += 1
        if self._values > _MAX_VALUES or len(references) > _MAX_DEPTH:
            raise OverflowError
        schema, references = self._flattened(node, variant, references)
        if "const" in schema:
            return schema["const"]
        if choices := schema.get("enum") or schema.get("examples"):
            return _pick(choices, variant)
        least = self._must_end(references)
        match _type_for(schema):
            case "object":
                properties = schema.get("properties", {})
                names = dict.fromkeys([*(() if least else properties), *schema.get("required", ())])
                names |= dict.fromkeys(f"dry-run-{n}" for n in range(len(names), _size(schema, "minProperties")))
                inner = {key: properties.get(key, schema.get("additionalProperties", {})) for key in names}
                allowed = (key for key in names if inner[key] is not NOTHING)
                return {key: self.of(inner[key], key, variant, references) for key in allowed}
            case "array":
                return [
                    self.of(item, name, variant + index, references)
                    for index, item in enumerate(_item_schemas(schema, least=least))
                    if item is not NOTHING
                ]
            case "integer" | "number" as kind:
                return _number(schema, variant, whole=kind == "integer")
            case "boolean":
                return variant % 2 == 0
            case "null":
                return None
        return _string(schema, name, variant)

    def _must_end(self, references: tuple[str, ...]) -> bool:
        return len(references) > len(set(references)) or self._values > _AMPLE_VALUES

    def _flattened(self, node: Node, variant: int, references: tuple[str, ...]) -> tuple[Node, tuple[str, ...]]:
        """The node with its reference, its `allOf` and one of its branches folded in."""
        merged = dict(node)
        parts = list(merged.pop("allOf", ()))
        if reference := merged.pop("$ref", None):
            parts.append(self._form.definitions[reference])
            references += (reference,)
        for keyword in ("anyOf", "oneOf"):
            if branches := merged.pop(keyword, None):
                # Null ends a recursive schema, and any other branch shows more.
                least = self._must_end(references)
                ranked = sorted(branches, key=lambda branch: (branch.get("type") == "null") != least)
                parts.append(_pick(ranked, 0 if least else variant))
        for part in parts:
            flat, references = self._flattened(part, variant, references)
            properties = {**flat.get("properties", {}), **merged.get("properties", {})}
            required = [*flat.get("required", ()), *merged.get("required", ())]
            merged = {**flat, **merged} | (
                {"properties": properties, "required": required} if properties or required else {}
            )
        return merged, references


def _pick(choices: list[Any], variant: int) -> Any:
    return choices[variant % len(choices)]


def _size(schema: Schema, keyword: str, default: int = 0) -> int:
    return min(int(schema.get(keyword, default)), _MAX_SIZE)


def _type_for(schema: Schema) -> str:
    kind = schema.get("type") or next((TYPE_OF_KEYWORD[key] for key in schema if key in TYPE_OF_KEYWORD), "string")
    return str(min(listed(kind), key=lambda name: name == "null"))


def _item_schemas(schema: Schema, *, least: bool) -> list[Node]:
    """Not empty unless it must be, so that the stages after this agent show."""
    leading = schema.get("prefixItems") or ([schema["contains"]] if "contains" in schema else [])
    count = min(max(_size(schema, "minItems"), len(leading), 0 if least else 1), _size(schema, "maxItems", _MAX_SIZE))
    return [*leading, *[schema.get("items", {})] * count][:count]


def _number(schema: Schema, variant: int, *, whole: bool) -> float:
    low = max(schema.get("minimum", -math.inf), schema.get("exclusiveMinimum", -math.inf))
    high = min(schema.get("maximum", math.inf), schema.get("exclusiveMaximum", math.inf))
    step = schema.get("multipleOf", 1)
    nearest = round(min(max(1, low), high) / step)
    excluded = schema.get("exclusiveMinimum"), schema.get("exclusiveMaximum")
    for offset in (variant, 0, 1, -1):
        candidate: float = (nearest + offset) * step
        if low <= candidate <= high and candidate not in excluded:
            return candidate
    middle: float = (low + high) / 2
    return round(middle) if whole else middle


def _string(schema: Schema, name: str, variant: int) -> str:
    # Fit for an agent's `key`, which scripts often take from an answer.
    text = _FORMATS.get(schema.get("format", "")) or f"dry-run-{re.sub('[^A-Za-z0-9]+', '-', name)[:40]}-{variant + 1}"
    text = text.ljust(_size(schema, "minLength"), "x")[: _size(schema, "maxLength", _MAX_SIZE)]
    if "pattern" in schema and not Patterns().search(schema["pattern"], text):
        from rstr.xeger import Xeger

        return Xeger(random.Random(variant)).xeger(schema["pattern"])
    return text
