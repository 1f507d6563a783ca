"""The strict form of a schema, which is all that OpenAI's API takes, and the way back for an answer.

There, the root is an object, every object is closed and every property is required. So a property is left out by
giving it null, which is dropped again from the answer. A value of free form travels as JSON text.
"""

import re
from collections.abc import Iterator
from functools import partial
from typing import Any

from agent_compose_runtime.answers.adapted import WRAPPER, Adapted, closed_object, unwrapped
from agent_compose_runtime.answers.checking import Checker
from agent_compose_runtime.answers.descriptions import ONLY_ONE, described, in_words, quoted
from agent_compose_runtime.answers.keywords import (
    ANNOTATIONS,
    BOUNDS,
    IN_PLACE,
    TYPE_OF_KEYWORD,
    TYPES,
    Schema,
    listed,
    type_of,
)
from agent_compose_runtime.answers.normal_form import DEFINITIONS, NOTHING, SKIPPED, Node, normal_form
from agent_compose_runtime.javascript import js_json
from agent_compose_runtime.javascript.js_regex import Patterns

_JSON_TEXT = "__json__"
#: OpenAI's limits. The characters are those of names, enum values and constants.
_MAX_LEVELS, _MAX_PROPERTIES, _MAX_CHARACTERS, _MAX_ENUM_VALUES = 10, 5000, 120_000, 1000
_LONG_ENUM, _MAX_LONG_ENUM_CHARACTERS = 250, 15_000
#: Unions that stand side by side multiply.
_MAX_STEPS = 20_000
_KEPT = (*BOUNDS, "multipleOf", "minItems", "maxItems")
_SCALARS = ["string", "number", "boolean", "null"]
_OTHER_PROPERTIES = ("additionalProperties", "unevaluatedProperties")
#: Said by the form itself, or no rule.
_EXPRESSED = (
    *("type", "title", "description", "default", "examples"),
    *("properties", "required", "additionalProperties", "items"),
)
#: Lookaround, named groups, back references, word boundaries and Unicode properties.
_REFUSED_IN_PATTERN = re.compile(r"\(\?(?!:)|\\[1-9kbBpP]")
_REFUSED_IN_LITERAL = re.compile(r'["\\\x00-\x1f\ud800-\udfff]')

#: The names of a closed object, by which the way back knows it.
Names = frozenset[str]


class _TooBigError(Exception):
    pass


def strict_form(schema: Schema) -> Adapted:
    writer = _Writer(schema)
    try:
        root = writer.write_all()
    except (_TooBigError, RecursionError):
        return Adapted(writer.as_text([writer.form.root]), partial(_decoded, left_out_by_null={}))
    decode = partial(_decoded, left_out_by_null=writer.left_out_by_null)
    definitions = {"$defs": writer.definitions} if writer.definitions else {}
    if root.get("type") == "object":
        return Adapted(root | definitions, decode)
    return Adapted(closed_object({WRAPPER: root}) | definitions, lambda value: decode(unwrapped(value)))


def _decoded(value: Any, left_out_by_null: dict[Names, set[str]]) -> Any:
    if isinstance(value, list):
        return [_decoded(item, left_out_by_null) for item in value]
    if not isinstance(value, dict):
        return value
    if list(value) == [_JSON_TEXT] and isinstance(value[_JSON_TEXT], str):
        return js_json.loads(value[_JSON_TEXT])
    optional = left_out_by_null.get(frozenset(value), ())
    return {
        name: _decoded(item, left_out_by_null)
        for name, item in value.items()
        if item != {_JSON_TEXT: ""} and not (item is None and name in optional)
    }


class _Writer:
    """It writes for `parts`, a list of nodes that all apply to one value, a schema that admits all they do."""

    def __init__(self, schema: Schema) -> None:
        self.form = normal_form(schema)
        self.definitions: dict[str, Node] = {}
        self.left_out_by_null: dict[Names, set[str]] = {}
        # The check of the answer tells what cannot be applied.
        self._checker, self._patterns = Checker(schema, lambda _notice: None), Patterns()
        self._optional: list[tuple[Names, str, Node]] = []
        self._null_is_a_value: set[tuple[Names, str]] = set()
        self._steps = self._properties = self._characters = self._enum_values = 0

    def write_all(self) -> Node:
        root = self._write_flat(self._flattened([self.form.root]), 1, frozenset()) or {"type": "null"}
        for names, name, properties in self._optional:
            absent: Node = {"type": "null"}
            if (names, name) in self._null_is_a_value:
                absent = self._text("An empty string, to leave this property out.")
                absent["properties"][_JSON_TEXT]["pattern"] = "^$"
            else:
                self.left_out_by_null.setdefault(names, set()).add(name)
            properties[name] = _any_of([properties[name], absent])
        if self._properties >= _MAX_PROPERTIES or self._characters + len(WRAPPER) > _MAX_CHARACTERS:
            raise _TooBigError
        return root

    def as_text(self, parts: list[Node]) -> Node:
        schema = quoted(parts[0] if len(parts) == 1 else {"allOf": parts}, self.form)
        return self._text(f"The value as JSON text. It must be valid against this JSON Schema: {schema}")

    def _text(self, description: str) -> Node:
        return self._closed({_JSON_TEXT: {"type": "string", "description": description}})

    def _closed(self, properties: Node) -> Node:
        self._properties += len(properties)
        self._characters += sum(map(len, properties))
        return closed_object(properties)

    def _write(self, parts: list[Node], level: int, inlined: frozenset[str]) -> Node | None:
        """None if no value fits. `inlined` are the references that the values around this one were merged from."""
        rules = [part for part in parts if part.keys() - ANNOTATIONS]
        if len(rules) == 1 and rules[0].keys() - ANNOTATIONS == {"$ref"}:
            # Nothing may stand beside a `$ref`.
            reference = self._defined(rules[0]["$ref"], level)
            return {"anyOf": [reference], **notes} if (notes := _notes(parts)) else reference
        flat = self._flattened(parts)
        references = {part["$ref"] for part in flat if "$ref" in part}
        if any(reference in inlined and self._recurs(reference) for reference in references):
            return self.as_text(parts)
        return self._write_flat(flat, level, inlined | references)

    def _recurs(self, reference: str) -> bool:
        return any(node.get("$ref") == reference for node in self.form.reachable(self.form.definitions[reference]))

    def _defined(self, reference: str, level: int) -> Node:
        if (name := reference.removeprefix(DEFINITIONS)) not in self.definitions:
            self.definitions[name] = {}
            self._characters += len(name)
            flat = self._flattened([self.form.definitions[reference]])
            self.definitions[name] = self._write_flat(flat, level, frozenset()) or {"type": "null"}
        return {"$ref": reference}

    def _flattened(self, parts: list[Node]) -> list[Node]:
        """With all that their `allOf` and `$ref` stand for, since the strict form can only merge those."""
        flat, waiting = {}, parts[::-1]
        while waiting:
            if id(part := waiting.pop()) not in flat:
                flat[id(part)] = part
                waiting += part.get("allOf", [])[::-1]
                waiting += [self.form.definitions[part["$ref"]]] if "$ref" in part else []
        return list(flat.values())

    def _write_flat(self, flat: list[Node], level: int, inlined: frozenset[str]) -> Node | None:
        self._steps += 1
        if self._steps > _MAX_STEPS:
            raise _TooBigError
        if not _types(flat):
            return None
        notes = _notes(flat)
        parts = [rules for part in flat if (rules := _without(part, "allOf", "$ref", "title", "description"))]
        union = next(((part, key) for part in parts for key in ("anyOf", "oneOf") if key in part), None)
        variants: list[Node | None]
        words = []
        if not parts:
            variants = [{"type": _SCALARS}, self._text("An object or a list, as JSON text.")]
        elif union is None:
            variants = [self._write_type(kind, parts, level, inlined) for kind in _types(parts)]
        else:
            holder, keyword = union
            shared = [_without(part, keyword) if part is holder else part for part in parts]
            variants = [self._write([*shared, branch], level, inlined) for branch in holder[keyword]]
            if self._may_mix(shared, holder[keyword]):
                variants.append(self.as_text(parts))
            words = [ONLY_ONE] if keyword == "oneOf" else []
        if not (possible := [variant for variant in variants if variant is not None]):
            return None
        written = possible[0] if len(possible) == 1 and "$ref" not in possible[0] else _any_of(possible)
        return described(_without(written, "description") | notes, [written.get("description", ""), *words])

    def _may_mix(self, shared: list[Node], branches: list[Node]) -> bool:
        """Whether an object can fit one branch and have properties of another, which closing each would forbid."""
        objects = [flat for branch in branches if "object" in _types(flat := self._flattened([*shared, branch]))]
        names = [set(self._names(flat)) for flat in objects]
        everything = set().union(*names)
        return any(
            own != everything and not _is_closed(flat) and not _is_tagged(flat)
            for flat, own in zip(objects, names, strict=True)
        )

    def _write_type(self, kind: str, parts: list[Node], level: int, inlined: frozenset[str]) -> Node | None:
        family = "number" if kind == "integer" else kind
        parts = [
            {keyword: held for keyword, held in part.items() if TYPE_OF_KEYWORD.get(keyword, family) == family}
            for part in parts
        ]
        choices = _choices(parts)
        written: Node | None = {"type": kind}
        if kind in ("object", "array"):
            # The wrapper and the JSON text take a level each.
            if level > _MAX_LEVELS - 2 or choices is not None or (kind == "object" and self._is_free_form(parts)):
                return self.as_text([part | {"type": kind} for part in parts if part] or [{"type": kind}])
            written = (self._write_object if kind == "object" else self._write_array)(parts, level + 1, inlined)
        if written is None or kind == "null":
            return written
        if choices is not None and self._admits_enum(own := [each for each in choices if type_of(each) == family]):
            written["enum"] = own
        words = []
        for part in parts:
            lost = {}
            for keyword, held in part.items():
                if keyword not in written and (keyword in _KEPT or (keyword == "pattern" and self._admits(held))):
                    written[keyword] = held
                elif not _is_expressed(keyword, part, written):
                    lost[keyword] = held
            words += in_words(lost, self.form)
        return described(written, words)

    def _admits(self, pattern: str) -> bool:
        return not _REFUSED_IN_PATTERN.search(pattern) and self._patterns.suits_unicode_mode(pattern)

    def _admits_enum(self, choices: list[Any]) -> bool:
        texts = [str(choice) for choice in choices]
        size = sum(map(len, texts))
        if (
            self._enum_values + len(choices) > _MAX_ENUM_VALUES
            or self._characters + size > _MAX_CHARACTERS // 2
            or (len(choices) > _LONG_ENUM and size > _MAX_LONG_ENUM_CHARACTERS)
            or any(map(_REFUSED_IN_LITERAL.search, texts))
        ):
            return False
        self._enum_values += len(choices)
        self._characters += size
        return True

    def _names(self, parts: list[Node]) -> Iterator[str]:
        """The properties that the parts name, in their conditions too."""
        for part in parts:
            for node in self.form.reachable(part, IN_PLACE):
                yield from node.get("properties", ())
                yield from node.get("required", ())
                yield from node.get("dependentSchemas", ())
                for name, others in node.get("dependentRequired", {}).items():
                    yield from (name, *others)

    def _is_free_form(self, parts: list[Node]) -> bool:
        """Whether closing the object would forbid what the user asks for, as with a map."""
        names = list(self._names(parts))
        if _JSON_TEXT in names or any(map(_REFUSED_IN_LITERAL.search, names)):
            return True
        nodes = [node for part in parts for node in self.form.reachable(part, IN_PLACE)]
        if any("patternProperties" in node or SKIPPED in node for node in nodes):
            return True
        return not _is_closed(parts) and (
            not any(node.get("properties") for node in nodes)
            or any("propertyNames" in node or "minProperties" in node for node in nodes)
            or any(node.get(rest, NOTHING) is not NOTHING for node in nodes for rest in _OTHER_PROPERTIES)
        )

    def _write_object(self, parts: list[Node], level: int, inlined: frozenset[str]) -> Node | None:
        required = {name for part in parts for name in part.get("required", ())}
        properties, nullable = {}, []
        for name in dict.fromkeys(self._names(parts)):
            inner = [part.get("properties", {}).get(name, part.get("additionalProperties", {})) for part in parts]
            if (written := self._write(inner, level, inlined)) is not None:
                properties[name] = written
                if "null" in _types(self._flattened(inner)) and not self._checker.violation(None, {"allOf": inner}):
                    nullable.append(name)
            elif name in required:
                return None
        names = frozenset(properties)
        self._null_is_a_value.update((names, name) for name in nullable)
        self._optional += [(names, name, properties) for name in properties if name not in required]
        return self._closed(properties)

    def _write_array(self, parts: list[Node], level: int, inlined: frozenset[str]) -> Node:
        """Every item gets one schema, so a tuple's is the union of its places."""
        places = max((len(part.get("prefixItems", ())) for part in parts), default=0)
        most = min([places + 1, *(part["maxItems"] for part in parts if "maxItems" in part)])
        found = [self._write([_item(part, index) for part in parts], level, inlined) for index in range(most)]
        if not (possible := [each for each in found if each is not None]):
            return {"type": "array", "items": {"type": "null"}, "maxItems": 0}
        return {"type": "array", "items": possible[0] if len(possible) == 1 else _any_of(possible)}


def _item(part: Node, index: int) -> Node:
    leading: list[Node] = part.get("prefixItems", [])
    return leading[index] if index < len(leading) else part.get("items", {})


def _is_expressed(keyword: str, part: Node, written: Node) -> bool:
    if keyword == "items":
        return "prefixItems" not in part
    if keyword in ("enum", "const"):
        return "enum" in written
    if keyword == "unevaluatedProperties":
        return part[keyword] is NOTHING
    return keyword in _EXPRESSED or written.get(keyword) == part[keyword]


def _is_closed(parts: list[Node]) -> bool:
    return any(part.get("additionalProperties") is NOTHING for part in parts)


def _is_tagged(parts: list[Node]) -> bool:
    properties = [inner for part in parts for inner in part.get("properties", {}).values()]
    return any(len(_choices([inner]) or ()) == 1 for inner in properties)


def _choices(parts: list[Node]) -> list[Any] | None:
    lists = [[part["const"]] if "const" in part else part["enum"] for part in parts if {"const", "enum"} & part.keys()]
    return min(lists, key=len, default=None)


def _types(parts: list[Node]) -> list[str]:
    """The types that a value may have. Where none is named, `properties` means an object and `items` a list."""
    kinds = [] if any(part is NOTHING for part in parts) else list(TYPES)
    named = [listed(part["type"]) for part in parts if "type" in part]
    if (choices := _choices(parts)) is not None:
        named.append(list(map(type_of, choices)))
    elif not named:
        hints = {"properties": "object", "items": "array", "prefixItems": "array"}
        kinds = [kind for kind in kinds if any(hints.get(key) == kind for part in parts for key in part)] or kinds
    for names in named:
        kinds = [kind for kind in kinds if kind in names or (kind == "integer" and "number" in names)]
    return [kind for kind in kinds if kind != "integer" or "number" not in kinds]


def _any_of(variants: list[Node]) -> Node:
    return {"anyOf": [each for node in variants for each in (node["anyOf"] if list(node) == ["anyOf"] else [node])]}


def _notes(parts: list[Node]) -> Node:
    titles = [part["title"] for part in parts if "title" in part]
    return described({"title": titles[0]} if titles else {}, [part.get("description", "") for part in parts])


def _without(node: Node, *unwanted: str) -> Node:
    return {keyword: held for keyword, held in node.items() if keyword not in unwanted}
