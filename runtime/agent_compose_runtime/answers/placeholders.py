"""The answers of a dry run: labelled text, or a value that fits the agent's schema."""

import math
import random
import re
from collections.abc import Mapping
from typing import Any

from agent_compose_runtime.javascript.js_regex import Patterns
from agent_compose_runtime.notices import Notice, Notify

Schema = Mapping[str, Any]

#: Each variant takes other branches and values; the first that fits is used.
_VARIANTS = 8
#: So that a schema that asks for a huge value gets a warning, and not all the memory.
_MAX_SIZE = 1000
_MAX_DEPTH = 40
_FORMATS = {
    "date-time": "2026-01-01T00:00:00Z",
    "date": "2026-01-01",
    "time": "00:00:00Z",
    "email": "dry-run@example.com",
    "uri": "https://example.com/dry-run",
    "uuid": "00000000-0000-4000-8000-000000000000",
    "ipv4": "192.0.2.1",
}
_TYPE_HINTS = {"properties": "object", "required": "object", "items": "array", "minimum": "number", "maximum": "number"}


def placeholder(label: str, schema: Schema | None, notify: Notify) -> object:
    if schema is None:
        return f"[dry run] {label}"
    from agent_compose_runtime.answers.checking import Checker

    checker = Checker(schema, notify)
    value: object = None
    problem: str | None = "it is not a valid schema"
    for variant in range(_VARIANTS):
        try:
            value = _Example(schema).of(schema, "answer", variant, ())
        except (TypeError, ValueError, LookupError, AttributeError, ArithmeticError, RecursionError, re.error):
            continue
        if (problem := checker.violation(value)) is None:
            return value
    notify(Notice(f"no placeholder was found that fits the schema of {label}: {problem}"))
    return value


class _Example:
    def __init__(self, root: Schema) -> None:
        self._root = root

    def of(self, schema: object, name: str, variant: int, references: tuple[str, ...]) -> object:
        """`references` are those that are being followed; a schema that recurs is cut short."""
        schema, references = self._flattened(schema, variant, references)
        if "const" in schema:
            return schema["const"]
        if choices := schema.get("enum") or schema.get("examples"):
            return _pick(choices, variant)
        least = len(references) > len(set(references))
        match _type_of(schema):
            case "object":
                properties = schema.get("properties", {})
                names = dict.fromkeys([*(() if least else properties), *map(str, schema.get("required", ()))])
                names |= dict.fromkeys(f"dry-run-{n}" for n in range(len(names), _size(schema, "minProperties")))
                inner = {key: properties.get(key, schema.get("additionalProperties")) for key in names}
                return {key: self.of(inner[key], key, variant, references) for key in names if inner[key] is not False}
            case "array":
                return [
                    self.of(item, name, variant + index, references)
                    for index, item in enumerate(_item_schemas(schema, least=least))
                ]
            case "integer" | "number" as kind:
                return _number(schema, variant, whole=kind == "integer")
            case "boolean":
                return variant % 2 == 0
            case "null":
                return None
        return _string(schema, name, variant)

    def _flattened(self, schema: object, variant: int, references: tuple[str, ...]) -> tuple[Schema, tuple[str, ...]]:
        """The schema with its reference, its `allOf` and one of its branches folded in."""
        if len(references) > _MAX_DEPTH:
            raise RecursionError
        merged = dict(schema) if isinstance(schema, Mapping) else {}
        parts = list(merged.pop("allOf", ()))
        if reference := merged.pop("$ref", None):
            parts.append(self._target(reference))
            references += (reference,)
        for keyword in ("anyOf", "oneOf"):
            if branches := merged.pop(keyword, None):
                # A recursive schema must end, and shows more while it has not.
                least = len(references) > len(set(references))
                ranked = sorted(branches, key=lambda branch: _is_end(branch) != least)
                parts.append(_pick(ranked, 0 if least else variant))
        for part in parts:
            flat, references = self._flattened(part, variant, references)
            properties = {**flat.get("properties", {}), **merged.get("properties", {})}
            required = [*flat.get("required", ()), *merged.get("required", ())]
            merged = {**flat, **merged} | (
                {"properties": properties, "required": required} if properties or required else {}
            )
        return merged, references

    def _target(self, reference: str) -> object:
        target: Any = self._root
        for step in reference.split("/")[1:]:
            target = target[int(step) if isinstance(target, list) else step.replace("~1", "/").replace("~0", "~")]
        return target


def _pick(choices: list[Any], variant: int) -> Any:
    return choices[variant % len(choices)]


def _size(schema: Schema, keyword: str, default: int = 0) -> int:
    return min(int(schema.get(keyword, default)), _MAX_SIZE)


def _is_end(branch: object) -> bool:
    return isinstance(branch, Mapping) and branch.get("type") == "null"


def _type_of(schema: Schema) -> str:
    kind = schema.get("type") or next((hint for key, hint in _TYPE_HINTS.items() if key in schema), "string")
    return str(min(kind, key=lambda name: name == "null") if isinstance(kind, list) else kind)


def _item_schemas(schema: Schema, *, least: bool) -> list[object]:
    """Not empty unless it must be, so that the stages after this agent show."""
    items = schema.get("items")
    leading = list(schema.get("prefixItems") or (items if isinstance(items, list) else ()))
    leading += [schema["contains"]] if "contains" in schema and not leading else []
    count = min(max(_size(schema, "minItems"), len(leading), 0 if least else 1), _size(schema, "maxItems", _MAX_SIZE))
    return [*leading, *[items] * count][:count]


def _number(schema: Schema, variant: int, *, whole: bool) -> float:
    low = max(schema.get("minimum", -math.inf), schema.get("exclusiveMinimum", -math.inf))
    high = min(schema.get("maximum", math.inf), schema.get("exclusiveMaximum", math.inf))
    step = schema.get("multipleOf", 1)
    nearest = round(min(max(1, low), high) / step)
    for offset in (variant, 0, 1, -1):
        candidate: float = (nearest + offset) * step
        if low <= candidate <= high and candidate not in (
            schema.get("exclusiveMinimum"),
            schema.get("exclusiveMaximum"),
        ):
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
