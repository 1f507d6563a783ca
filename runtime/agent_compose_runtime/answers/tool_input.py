"""A schema as the input of a tool, which is how Claude takes one.

Two readers must accept it. The CLI compiles it with ajv, as draft 7 and in strict mode, and checks the answer. The API
reads it as 2020-12, and wants a plain object at the root. A schema that suits both is passed on unchanged.
"""

import re
from typing import Any

from agent_compose_runtime.answers import keywords
from agent_compose_runtime.answers.adapted import WRAPPER, Adapted, closed_object, unwrapped
from agent_compose_runtime.answers.descriptions import ONLY_ONE, described, in_words
from agent_compose_runtime.answers.keywords import SHAPES, Schema, listed, subschemas
from agent_compose_runtime.answers.normal_form import DEFINITIONS, NOTHING, SKIPPED, Node, NormalForm, normal_form
from agent_compose_runtime.answers.references import is_old_draft
from agent_compose_runtime.javascript.js_regex import PatternError, Patterns

_DRAFT_7 = ("http://json-schema.org/draft-07/schema#", "http://json-schema.org/draft-07/schema")
#: The API asks this of the root's properties only.
_ARGUMENT_NAME = re.compile(r"[a-zA-Z0-9_.-]{1,64}")
_DEFINITIONS = ("$defs", "definitions")
#: The keywords that ajv knows and that are no rules, with what each must hold.
_NOTES: dict[str, type] = {
    **dict.fromkeys(("title", "description", "format", "$comment", "contentMediaType", "contentEncoding"), str),
    **dict.fromkeys(("deprecated", "readOnly", "writeOnly"), bool),
    **dict.fromkeys(_DEFINITIONS, dict),
    "examples": list,
    "default": object,
}
_ONLY_IN_2020 = ("prefixItems", "unevaluatedItems", "unevaluatedProperties", "minContains", "maxContains")
_SPELLED_OTHERWISE = ("dependentRequired", "dependentSchemas", "additionalItems", "$dynamicRef", "$recursiveRef")
#: ajv finds these on every object, so it would refuse an answer that leaves one out.
_INHERITED = ("constructor", "toString", "toLocaleString", "valueOf", "hasOwnProperty", "isPrototypeOf", "__proto__")
_CONDITION = ("if", "then", "else")


def tool_input_form(schema: Schema) -> Adapted:
    writer = _Writer(normal_form(schema))
    if writer.takes_as_written(schema):
        # ajv knows no other draft by name, although the rest means the same in its own.
        return Adapted({key: held for key, held in schema.items() if key != "$schema" or held in _DRAFT_7})
    root, definitions = writer.write_all()
    if _is_plain_object(root):
        return Adapted(root | definitions)
    return Adapted(closed_object({WRAPPER: root}) | definitions, unwrapped)


def _is_plain_object(root: Schema) -> bool:
    return (
        root.get("type") == "object"
        and root.keys().isdisjoint(("anyOf", "oneOf", "allOf"))
        and not root.get("nullable")
        and all(map(_ARGUMENT_NAME.fullmatch, root.get("properties", ())))
    )


class _Writer:
    def __init__(self, form: NormalForm) -> None:
        self._form, self._patterns = form, Patterns()
        self._wanted: dict[str, None] = {}

    def takes_as_written(self, schema: Schema) -> bool:
        root = {key: held for key, held in schema.items() if key not in ("$schema", "$id")}
        # A `$id` matters only to references that are more than a fragment, and those are rewritten.
        has_plain_id = isinstance(name := schema.get("$id", ""), str) and "#" not in name.rstrip("#")
        old_draft = is_old_draft(schema.get("$schema"))
        return not self._form.flaws and has_plain_id and self._is_fine(root, old_draft) and _is_plain_object(root)

    def _is_fine(self, schema: Schema, old_draft: bool) -> bool:
        rules = {keyword: held for keyword, held in schema.items() if keyword not in _NOTES}
        return (
            all(isinstance(held, _NOTES.get(keyword, object)) for keyword, held in schema.items())
            and all(_is_fine_rule(keyword, held) for keyword, held in rules.items())
            and all(keywords.is_schema(each) for key in _DEFINITIONS for each in schema.get(key, {}).values())
            and ("if" in rules) == ("then" in rules or "else" in rules)
            and ("nullable" not in rules or _ajv_obeys_nullable(rules))
            # ajv would apply what draft 7 ignores.
            and not (old_draft and "$ref" in rules and len(rules) > 1)
            and not self._lost(rules)
            and not _inherited(rules)
            and all(self._is_fine(inner, old_draft) for _, inner in subschemas(schema))
        )

    def write_all(self) -> tuple[Node, Node]:
        """The root, and the keyword that holds its definitions."""
        root = self._write(self._form.root)
        written: dict[str, Node] = {}
        while missing := [reference for reference in self._wanted if reference not in written]:
            written |= {reference: self._write(self._form.definitions[reference]) for reference in missing}
        definitions = {reference.removeprefix(DEFINITIONS): node for reference, node in written.items()}
        return root, {"$defs": definitions} if definitions else {}

    def _write(self, node: Node) -> Node:
        """A schema that every value of `node` passes."""
        lost = self._lost(node)
        # Under these, a schema that lets more values pass would make the whole refuse more.
        for group in (("not",), _CONDITION):
            if group[0] in node and not self._is_exact(node[group[0]]):
                lost |= node.keys() & group
        kept = {keyword: held for keyword, held in node.items() if keyword not in lost}
        if "if" not in kept or kept.keys().isdisjoint(("then", "else")):
            kept = {keyword: held for keyword, held in kept.items() if keyword not in _CONDITION}
        told = {keyword: held for keyword, held in node.items() if keyword in lost}
        if "additionalProperties" in told and "properties" in node:
            told["properties"] = {name: {} for name in node["properties"]}
        if "unevaluatedProperties" in told or "unevaluatedItems" in told:
            # They mean nothing apart from all that stands beside them.
            told = {keyword: held for keyword, held in node.items() if keyword != "description"}
        words = in_words(told, self._form)
        if "oneOf" in kept and not all(map(self._is_exact, kept["oneOf"])):
            kept["allOf"] = [*kept.get("allOf", ()), {"anyOf": kept.pop("oneOf")}]
            words.append(ONLY_ONE)
        if "prefixItems" in node and "items" in node:
            rest = [] if node["items"] is NOTHING else [node["items"]]
            kept["items"] = {"anyOf": node["prefixItems"] + rest}
            if not rest:
                kept.setdefault("maxItems", len(node["prefixItems"]))
        if names := _inherited(kept):
            moved = {f"^{name}$": kept["properties"][name] for name in names}
            kept["properties"] = {name: inner for name, inner in kept["properties"].items() if name not in names}
            kept["patternProperties"] = kept.get("patternProperties", {}) | moved
        written: Node = {}
        for keyword, held in kept.items():
            if keyword in ("dependentRequired", "dependentSchemas"):
                for name, needs in held.items():
                    inner = {"required": needs} if isinstance(needs, list) else self._write(needs)
                    dependencies = written.setdefault("dependencies", {})
                    dependencies[name] = {"allOf": [dependencies[name], inner]} if name in dependencies else inner
            else:
                written[keyword] = self._write_held(keyword, held)
        return described(written, words)

    def _write_held(self, keyword: str, held: Any) -> Any:
        if keyword in keywords.HOLDS_SCHEMA:
            return False if held is NOTHING else self._write(held)
        if keyword in keywords.HOLDS_LIST:
            return list(map(self._write, held))
        if keyword in keywords.HOLDS_MAP:
            return {name: self._write(inner) for name, inner in held.items()}
        if keyword == "$ref":
            self._wanted[held] = None
        return held

    def _is_exact(self, node: Node) -> bool:
        return not any(map(self._lost, self._form.reachable(node)))

    def _lost(self, node: Schema) -> set[str]:
        """The node's own keywords that ajv would refuse or misread, and those that mean nothing without them."""
        lost = {SKIPPED, *_ONLY_IN_2020}
        if "prefixItems" in node:
            lost.add("items")
        if "minContains" in node or "maxContains" in node:
            lost.add("contains")
        if "pattern" in node and not self._patterns.suits_unicode_mode(node["pattern"]):
            lost.add("pattern")
        if not all(self._suits_keys(each, node.get("properties", {})) for each in node.get("patternProperties", ())):
            lost |= {"patternProperties", "additionalProperties"}
        # ajv divides in binary, where 0.07 is no multiple of 0.01.
        if node.get("multipleOf", 1) * 1024 % 1:
            lost.add("multipleOf")
        if node.get("enum") == []:
            lost.add("enum")
        return lost & node.keys()

    def _suits_keys(self, pattern: str, properties: Schema) -> bool:
        """Strict mode refuses a pattern that matches the name of a property."""
        try:
            return self._patterns.suits_unicode_mode(pattern) and not any(
                self._patterns.search(pattern, name) for name in properties
            )
        except PatternError:
            return False


def _inherited(node: Schema) -> list[str]:
    return [name for name in _INHERITED if name in node.get("properties", ()) and name not in node.get("required", ())]


def _is_fine_rule(keyword: str, held: Any) -> bool:
    if keyword not in SHAPES or keyword in _SPELLED_OTHERWISE or not SHAPES[keyword][1](held):
        return False
    if keyword in ("type", "required", "enum"):
        return len(set(map(keywords.identity, listed(held)))) == len(listed(held))
    if keyword == "dependencies":
        return all(keywords.is_schema(each) or _is_fine_rule("required", each) for each in held.values())
    return keyword != "$ref" or held == "#" or held.startswith("#/")


def _ajv_obeys_nullable(rules: Schema) -> bool:
    """It only adds null to `type`, and refuses a `nullable` that has no `type` or contradicts it."""
    if rules["nullable"] is False:
        return "type" in rules and "null" not in listed(rules["type"])
    return "type" in rules and rules.keys().isdisjoint(("enum", "const", "$ref", *keywords.IN_PLACE))
