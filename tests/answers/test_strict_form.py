"""The strict form holds only what OpenAI's documentation allows, and a valid answer survives it."""

import itertools
import json
import re

import pytest
from jsonschema import Draft202012Validator
from schema_examples import examples

from agent_compose_runtime.answers.checking import Checker
from agent_compose_runtime.answers.keywords import identity
from agent_compose_runtime.answers.strict_form import strict_form
from agent_compose_runtime.javascript.js_json import JsonError

COUNT = {"type": "object", "required": ["n"], "properties": {"n": {"type": "integer"}, "note": {"type": "string"}}}
ALLOWED = {
    *("type", "title", "description", "enum", "anyOf", "$ref", "properties", "required", "additionalProperties"),
    *("items", "minItems", "maxItems", "pattern", "multipleOf"),
    *("minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum"),
}


def nodes(node, level=0):
    level += node.get("type") in ("object", "array")
    yield node, level
    for inner in [*node.get("anyOf", ()), *node.get("properties", {}).values(), *filter(None, [node.get("items")])]:
        yield from nodes(inner, level)


def assert_strict(form):
    Draft202012Validator.check_schema(form)
    root = dict(form)
    definitions = root.pop("$defs", {})
    assert root["type"] == "object"
    assert "anyOf" not in root
    names, choices = [], []
    for node, level in itertools.chain(*map(nodes, [root, *definitions.values()])):
        assert node.keys() <= ALLOWED
        assert len(node.keys() & {"type", "anyOf", "$ref"}) == 1
        assert level <= 10
        assert not re.search(r"\(\?<?[=!]|\\b", node.get("pattern", ""))
        if "$ref" in node:
            assert list(node) == ["$ref"]
            assert node["$ref"].removeprefix("#/$defs/") in definitions
        if node.get("type") == "object":
            assert (node["required"], node["additionalProperties"]) == (list(node["properties"]), False)
        assert ("items" in node) == (node.get("type") == "array")
        names += node.get("properties", ())
        choices += node.get("enum", ())
    assert len(names) <= 5000
    assert len(choices) <= 1000
    assert not any(isinstance(each, dict | list) or re.search('["\n]', str(each)) for each in names + choices)


def ways_to_say(value, node, form):
    """Answers to `node` that a model might give in order to say `value`."""
    if "$ref" in node:
        yield from ways_to_say(value, form["$defs"][node["$ref"].rpartition("/")[2]], form)
    elif "anyOf" in node:
        for branch in node["anyOf"]:
            yield from ways_to_say(value, branch, form)
    elif list(node.get("properties", ())) == ["__json__"]:
        if "pattern" not in node["properties"]["__json__"]:
            yield {"__json__": json.dumps(value)}
    elif node["type"] == "array" and isinstance(value, list):
        yield from map(list, first_ways([(item, node["items"]) for item in value], form))
    elif node["type"] == "object" and isinstance(value, dict):
        properties = node["properties"]
        left_out = {name: way_to_leave_out(inner) for name, inner in properties.items() if name not in value}
        if value.keys() <= properties.keys() and "required" not in left_out.values():
            for items in first_ways([(item, properties[name]) for name, item in value.items()], form):
                yield dict(zip(value, items, strict=True)) | left_out
    elif node["type"] not in ("array", "object") and Checker(node, pytest.fail).violation(value) is None:
        yield value


def way_to_leave_out(node):
    last = node.get("anyOf", [{}])[-1]
    if "pattern" in last.get("properties", {}).get("__json__", ()):
        return {"__json__": ""}
    return None if last == {"type": "null"} else "required"


def first_ways(pairs, form):
    return itertools.product(*(list(itertools.islice(ways_to_say(*pair, form), 4)) for pair in pairs))


def survives(value, schema):
    adapted = strict_form(schema)
    assert_strict(form := adapted.schema)
    answers = itertools.chain(ways_to_say(value, form, form), ways_to_say({"value": value}, form, form))
    return any(
        Checker(form, pytest.fail).violation(answer) is None
        and identity(json.loads(adapted.restore(json.dumps(answer)))) == identity(value)
        for answer in answers
    )


@pytest.mark.sampled
@pytest.mark.parametrize("seed", range(3))
def test_a_valid_answer_survives_the_way_there_and_back(seed):
    valid = [
        (schema, value) for schema, value in examples(seed, 60) if Checker(schema, pytest.fail).violation(value) is None
    ]
    assert len(valid) > 30
    assert [(schema, value) for schema, value in valid if not survives(value, schema)] == []


@pytest.mark.parametrize(
    ("schema", "strict_answer", "answer"),
    [
        ({"type": "array", "items": COUNT}, {"value": [{"n": 1, "note": None}]}, [{"n": 1}]),
        (
            {"properties": {"a": {"type": ["string", "null"]}, "b": {"enum": ["x"]}}},
            {"a": None, "b": None},
            {"a": None},
        ),
        ({"properties": {"a": {"enum": ["x"], "nullable": True}}}, {"a": {"__json__": ""}}, {}),
        (
            {"properties": {"kid": {"$ref": "#"}, "s": {"$ref": "#/$defs/s"}}, "$defs": {"s": COUNT}},
            {"kid": {"kid": None, "s": {"n": 1, "note": None}}, "s": None},
            {"kid": {"s": {"n": 1}}},
        ),
        (
            {"properties": {"a": COUNT, "b": {"$ref": "#/properties/a", "description": "The same."}}},
            {"a": None, "b": {"n": 1, "note": None}},
            {"b": {"n": 1}},
        ),
        ({"type": "object"}, {"__json__": '{"a": null}'}, {"a": None}),
        (
            {"properties": {"map": {"additionalProperties": {"type": "number"}}, "any": {"type": "array"}}},
            {"map": {"__json__": '{"k": 1}'}, "any": [1, {"__json__": "[{}]"}]},
            {"map": {"k": 1}, "any": [1, [{}]]},
        ),
        (
            {**COUNT, "oneOf": [False, {"properties": {"a": {"const": "x"}}, "required": ["a"]}]},
            {"n": 1, "note": None, "a": "x"},
            {"n": 1, "a": "x"},
        ),
        ({"oneOf": [{"type": "string"}, COUNT]}, {"value": {"n": 1, "note": None}}, {"n": 1}),
        (
            {"allOf": [{"$ref": "#/$defs/c"}, {"properties": {"z": {"type": "boolean"}}}], "$defs": {"c": COUNT}},
            {"n": 1, "note": "a", "z": None},
            {"n": 1, "note": "a"},
        ),
        ({"items": [{"type": "string"}, COUNT]}, {"value": ["a", {"n": 1, "note": None}]}, ["a", {"n": 1}]),
        ({"properties": {"a": {"enum": 5}}, "type": "object", "required": ["a"]}, {"a": 1}, {"a": 1}),
    ],
)
def test_the_way_back(schema, strict_answer, answer):
    adapted = strict_form(schema)
    assert_strict(adapted.schema)
    Draft202012Validator(adapted.schema).validate(strict_answer)
    assert json.loads(adapted.restore(json.dumps(strict_answer))) == answer


def nested(levels, innermost, wrap):
    return innermost if levels == 0 else wrap(nested(levels - 1, innermost, wrap))


@pytest.mark.parametrize(
    ("schema", "value"),
    [
        ({"items": {"anyOf": [{"enum": [f"{kind}{n}" for n in range(600)]} for kind in "ab"]}}, ["a1", "b599"]),
        ({"properties": {f"p{n}": {"type": "integer"} for n in range(5001)}}, {"p1": 1}),
        (nested(14, {}, lambda inner: {"properties": {"a": inner}}), nested(14, 1, lambda inner: {"a": inner})),
        ({"anyOf": [{"properties": {name: {"type": "integer"}}} for name in "ab"]}, {"a": 1, "b": 2}),
        ({**COUNT, "additionalProperties": True}, {"n": 1, "more": 2}),
        ({**COUNT, "if": {"required": ["note"]}, "then": {"required": ["why"]}}, {"n": 1, "note": "", "why": 2}),
        ({"properties": {"kid": {"$ref": "#", "required": ["n"]}, "n": {}}}, {"kid": {"n": 1, "kid": {"n": 2}}}),
    ],
    ids=["enums", "wide", "deep", "mixed", "open", "conditional", "recursive"],
)
def test_a_schema_at_the_limits_forbids_no_valid_answer(schema, value):
    assert survives(value, schema)


@pytest.mark.parametrize(
    ("rule", "words"),
    [
        ({"type": "string", "minLength": 3}, "It must have at least 3 characters."),
        ({"type": "string", "pattern": r"^(?!\.)\S+$"}, r"It must match the regular expression ^(?!\.)\S+$"),
        ({"type": "string", "format": "uri"}, "Its format is uri."),
        ({"enum": ['12"', "1 m"]}, r'It must be one of ["12\"","1 m"].'),
        ({"type": "array", "uniqueItems": True}, "Its items must be unique."),
        (
            {"type": "string", "not": {"$ref": "#/$defs/no"}},
            "It must also be valid against this JSON Schema: "
            '{"not":{"$ref":"#/$defs/no"},"$defs":{"no":{"const":"n"}}}',
        ),
    ],
)
def test_a_dropped_rule_is_told_in_words(rule, words):
    schema = {"properties": {"x": {**rule, "description": "Mine."}}, "required": ["x"], "$defs": {"no": {"const": "n"}}}
    assert strict_form(schema).schema["properties"]["x"]["description"] == f"Mine.\n{words}"


def test_a_rule_that_openai_takes_is_kept():
    rules = {"a": {"type": "string", "pattern": "^a"}, "b": {"type": "integer", "enum": [1, 2], "minimum": 1}}
    schema = {"type": "object", "properties": rules, "required": ["a", "b"], "additionalProperties": False}
    assert strict_form(schema).schema == schema


def test_broken_json_text_is_not_taken_for_an_object():
    with pytest.raises(JsonError):
        strict_form({"type": "object"}).restore('{"__json__": "{a"}')
