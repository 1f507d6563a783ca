"""Telling the model in words the rules that a provider's form of the schema cannot hold."""

from collections.abc import Iterable
from typing import Any

from agent_compose_runtime.answers.keywords import HOLDS_LIST, HOLDS_MAP, HOLDS_SCHEMA, Schema
from agent_compose_runtime.answers.normal_form import DEFINITIONS, NOTHING, SKIPPED, Node, NormalForm
from agent_compose_runtime.javascript import js_json

_SENTENCES = {
    "minLength": "It must have at least {} characters.",
    "maxLength": "It must have at most {} characters.",
    "pattern": "It must match the regular expression {}",
    "format": "Its format is {}.",
    "enum": "It must be one of {}.",
    "const": "It must be {}.",
    "multipleOf": "It must be a multiple of {}.",
    "uniqueItems": "Its items must be unique.",
    "minProperties": "It must have at least {} properties.",
    "maxProperties": "It must have at most {} properties.",
}
ONLY_ONE = "It must fit exactly one of the alternatives."


def described(node: Node, sentences: Iterable[str]) -> Node:
    text = "\n".join(dict.fromkeys(filter(None, [node.get("description"), *sentences])))
    return {**node, "description": text} if text else node


def in_words(rules: Schema, form: NormalForm) -> list[str]:
    """`rules` are some keywords of a node of `form`. One that has no sentence of its own is quoted as a schema."""
    rules = {keyword: held for keyword, held in rules.items() if (keyword, held) != ("uniqueItems", False)}
    sentences = [
        _SENTENCES[keyword].format(held if keyword in ("pattern", "format") else js_json.dumps(held))
        for keyword, held in rules.items()
        if keyword in _SENTENCES
    ]
    if others := {keyword: held for keyword, held in rules.items() if keyword not in _SENTENCES}:
        sentences.append(f"It must also be valid against this JSON Schema: {quoted(others, form)}")
    return sentences


def quoted(node: Node, form: NormalForm) -> str:
    """As JSON, with the definitions that it needs."""
    references = sorted({inner["$ref"] for inner in form.reachable(node) if "$ref" in inner})
    definitions = {each.removeprefix(DEFINITIONS): _plain(form.definitions[each]) for each in references}
    return js_json.dumps(_plain(node | {"$defs": definitions} if definitions else node))


def _plain(node: Any) -> Any:
    """A keyword that we cannot apply stands as it was written, since a model may still understand it."""
    if node is NOTHING or isinstance(node, bool):
        return node is True
    plain = dict(node.get(SKIPPED, {}))
    for keyword, held in node.items():
        if keyword in HOLDS_SCHEMA:
            plain[keyword] = _plain(held)
        elif keyword in HOLDS_LIST:
            plain[keyword] = list(map(_plain, held))
        elif keyword in HOLDS_MAP and keyword != "$defs":
            plain[keyword] = {name: _plain(inner) for name, inner in held.items()}
        elif keyword != SKIPPED:
            plain[keyword] = held
    return plain
