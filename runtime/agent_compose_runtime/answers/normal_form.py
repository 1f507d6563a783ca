"""A user's schema, in whichever draft and with whatever mistakes, as plain JSON Schema 2020-12.

The checker and the adapters read only this form. Its keywords are all well formed, `nullable` is spelled out, every
`$ref` leads to one table of definitions, and no `$ref` leads back to itself without stepping into the value.
"""

import re
from collections import deque
from collections.abc import Iterator
from difflib import get_close_matches
from functools import lru_cache
from typing import Any

from agent_compose_runtime.answers import keywords
from agent_compose_runtime.answers.keywords import ANNOTATIONS, IN_PLACE, SHAPES, Schema, listed, subschemas
from agent_compose_runtime.answers.references import References, Scope
from agent_compose_runtime.javascript import js_json

Node = dict[str, Any]

#: Our own keyword. It holds the keywords of a node that cannot be applied, as they were written.
SKIPPED = "$skipped"
DEFINITIONS = "#/$defs/"
NOTHING: Node = {"not": {}}
_AFTER_DRAFT_7 = (
    *("prefixItems", "unevaluatedItems", "unevaluatedProperties", "minContains", "maxContains"),
    *("dependentRequired", "dependentSchemas", "$dynamicRef", "$recursiveRef"),
)
#: A keyword for "the rest" means nothing once it is unknown what came before.
_REST = {"properties": "additionalProperties", "patternProperties": "additionalProperties", "prefixItems": "items"}


def normal_form(schema: Schema) -> "NormalForm":
    """Shared between callers, so it must not be changed."""
    return _cached(js_json.dumps(schema))


@lru_cache(maxsize=64)
def _cached(schema_json: str) -> "NormalForm":
    return NormalForm(js_json.loads(schema_json))


class NormalForm:
    def __init__(self, schema: Schema) -> None:
        #: By the `$ref` that leads to each.
        self.definitions: dict[str, Node] = {}
        #: One for each keyword that cannot be applied. Completes "not checked against ...".
        self.flaws: list[str] = []
        self._references = References(schema)
        self._names: dict[tuple[int, Scope], str] = {}
        self._pending: deque[tuple[str, object, Scope]] = deque()
        self.root = self._node(schema, (), "#")
        while self._pending:
            reference, target, scope = self._pending.popleft()
            self.definitions[reference] = self._node(target, scope, reference)
        self._cut_loops()

    def reachable(self, node: Schema, through: tuple[str, ...] | None = None) -> Iterator[Schema]:
        """The node, and all that stand below it or that its references lead to."""
        waiting, followed = [node], set()
        while waiting:
            yield (node := waiting.pop())
            waiting += [inner for _, inner in subschemas(node, through)]
            if "$ref" in node and node["$ref"] not in followed:
                followed.add(node["$ref"])
                waiting.append(self.definitions[node["$ref"]])

    def _node(self, schema: object, scope: Scope, pointer: str) -> Node:
        if isinstance(schema, bool):
            return {} if schema else NOTHING
        node: Node = {}
        if not isinstance(schema, dict):
            self.flaws.append(f"{pointer}: it must be a schema")
            return {SKIPPED: {"allOf": [schema]}}
        place, scope = self._references.place(schema), self._references.entered(schema, scope)
        for keyword, held in _in_todays_words(schema, old_draft=place.old_draft).items():
            where = f"{place.pointer}/{keyword}"
            if keyword in ANNOTATIONS:
                if keyword == "default" or isinstance(held, list if keyword == "examples" else str):
                    node[keyword] = held
            elif keyword not in SHAPES:
                if meant := _misspelling_of(keyword):
                    self.flaws.append(f"{where}: there is no such keyword; did you mean {meant}?")
            elif not SHAPES[keyword][1](held):
                self._skip(node, keyword, held, f"{where}: it must be {SHAPES[keyword][0]}")
            elif keyword in keywords.REFERENCES:
                self._refer(node, schema, keyword, scope)
            elif keyword in keywords.HOLDS_SCHEMA:
                node[keyword] = self._node(held, scope, where)
            elif keyword in keywords.HOLDS_LIST:
                inner = [self._node(each, scope, f"{where}/{index}") for index, each in enumerate(held)]
                node[keyword] = node.get(keyword, []) + inner
            elif keyword in keywords.HOLDS_MAP:
                node[keyword] = {name: self._node(each, scope, f"{where}/{name}") for name, each in held.items()}
            else:
                node[keyword] = _tidy(keyword, held)
        for keyword, rest in _REST.items():
            if keyword in node.get(SKIPPED, ()) and rest in node:
                self._skip(node, rest, schema.get(rest), f"{place.pointer}/{rest}: it depends on {keyword}")
                del node[rest]
        return _or_null(node) if node.pop("nullable", False) else node

    def _skip(self, node: Node, keyword: str, held: object, flaw: str) -> None:
        node.setdefault(SKIPPED, {})[keyword] = held
        self.flaws.append(flaw)

    def _refer(self, node: Node, schema: Schema, keyword: str, scope: Scope) -> None:
        try:
            target = self._references.follow(schema, keyword, scope)
        except (LookupError, ValueError):
            where = f"{self._references.place(schema).pointer}/{keyword}"
            self._skip(node, keyword, schema[keyword], f"{where}: {schema[keyword]} is not in the schema")
            return
        if (key := (id(target), scope)) not in self._names:
            name = re.sub(r"[^A-Za-z0-9_]+", "_", schema[keyword].rpartition("/")[2]).strip("_")[:60] or "root"
            reference = DEFINITIONS + name
            if reference in self.definitions:
                reference += f"-{len(self.definitions)}"
            self._names[key], self.definitions[reference] = reference, {}
            self._pending.append((reference, target, scope))
        if "$ref" in node:
            node.setdefault("allOf", []).append({"$ref": self._names[key]})
        else:
            node["$ref"] = self._names[key]

    def _cut_loops(self) -> None:
        """A depth-first search, without recursion because a chain of references can be long."""
        entered: set[int] = set()
        path: set[int] = set()
        steps: list[Any] = list(self.definitions.values())
        while steps:
            node = steps.pop()
            if isinstance(node, int):
                path.remove(node)
            elif id(node) not in entered:
                entered.add(id(node))
                path.add(id(node))
                steps.append(id(node))
                inner = [each for _, each in subschemas(node, IN_PLACE)]
                if "$ref" in node and id(self.definitions[node["$ref"]]) in path:
                    name = node.pop("$ref").removeprefix(DEFINITIONS)
                    self._skip(node, "$ref", name, f"the $ref to {name}: it leads back to itself without end")
                steps += [*inner, self.definitions[node["$ref"]]] if "$ref" in node else inner


def _in_todays_words(schema: Schema, *, old_draft: bool) -> Node:
    """Older drafts' spellings are understood everywhere, since schemas that name no draft are full of them."""
    if old_draft and "$ref" in schema:
        return {keyword: held for keyword, held in schema.items() if keyword in ("$ref", "nullable", *ANNOTATIONS)}
    words = {keyword: held for keyword, held in schema.items() if not (old_draft and keyword in _AFTER_DRAFT_7)}
    rest = words.pop("additionalItems", True)
    if isinstance(words.get("items"), list):
        leading = words.pop("items")
        words |= ({"prefixItems": leading} if leading else {}) | ({} if rest is True else {"items": rest})
    for bound, exclusive in (("minimum", "exclusiveMinimum"), ("maximum", "exclusiveMaximum")):
        if isinstance(words.get(exclusive), bool) and words.pop(exclusive) and bound in words:
            words[exclusive] = words.pop(bound)
    if isinstance(words.get("dependencies"), dict):
        for name, held in words.pop("dependencies").items():
            keyword = "dependentRequired" if isinstance(held, list) else "dependentSchemas"
            if isinstance(others := words.get(keyword, {}), dict):
                words[keyword] = {name: held} | others
    return words


def _tidy(keyword: str, held: Any) -> Any:
    """Without repeats, which providers refuse."""
    if keyword == "dependentRequired":
        return {name: _tidy("required", names) for name, names in held.items()}
    if keyword in ("type", "required", "enum") and isinstance(held, list):
        return list({keywords.identity(each): each for each in held}.values())
    return held


def _or_null(node: Node) -> Node:
    """`nullable` is OpenAPI's, and models obey it whatever stands beside it."""
    if node.keys().isdisjoint(("enum", "const", "$ref", SKIPPED, *IN_PLACE)):
        return node | {"type": _tidy("type", [*listed(node["type"]), "null"])} if "type" in node else node
    notes = {keyword: node.pop(keyword) for keyword in ANNOTATIONS if keyword in node}
    return {"anyOf": [node, {"type": "null"}], **notes}


@lru_cache(maxsize=256)
def _misspelling_of(keyword: str) -> str | None:
    return next(iter(get_close_matches(keyword, SHAPES, n=1, cutoff=0.87)), None)
