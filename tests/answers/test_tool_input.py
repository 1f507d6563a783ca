"""A schema as the input of a tool. The tests of the real providers show that Claude takes these forms."""

import json

import pytest
from jsonschema import Draft7Validator, Draft202012Validator
from schema_examples import examples

from agent_compose_runtime.answers.checking import Checker
from agent_compose_runtime.answers.keywords import subschemas
from agent_compose_runtime.answers.tool_input import tool_input_form

DRAFT_7 = {"$schema": "http://json-schema.org/draft-07/schema#"}
KNOWN = {*Draft7Validator.META_SCHEMA["properties"], "$defs"} - {"additionalItems"}


def field(schema, **others):
    return {"type": "object", "properties": {"x": schema}, **others}


def keywords_in(schema):
    return set(schema).union(*(keywords_in(inner) for _, inner in subschemas(schema)))


def survives(value, schema):
    adapted = tool_input_form(schema)
    form = adapted.schema
    Draft7Validator.check_schema(form)
    Draft202012Validator.check_schema(form)
    assert form["type"] == "object"
    assert form.keys().isdisjoint(("anyOf", "oneOf", "allOf"))
    assert keywords_in(form) <= KNOWN
    answer = {"value": value} if adapted.decode else value
    # Like ajv, this validator applies what stands beside a `$ref`, and divides in binary.
    return Draft202012Validator(form).is_valid(answer) and adapted.restore(compact(answer)) == compact(value)


def compact(value):
    return json.dumps(value, separators=(",", ":"))


@pytest.mark.sampled
@pytest.mark.parametrize("seed", range(3))
def test_a_valid_answer_survives_the_way_there_and_back(seed):
    valid = [
        (schema, value) for schema, value in examples(seed, 60) if Checker(schema, pytest.fail).violation(value) is None
    ]
    assert len(valid) > 30
    assert [(schema, value) for schema, value in valid if not survives(value, schema)] == []


@pytest.mark.parametrize(
    "schema",
    [
        {"type": "object"},
        field({"type": "string", "format": "email", "pattern": r"^(?!\.)\p{L}"}, **DRAFT_7, title="Mail"),
        field({"type": "string", "nullable": True, "default": None, "examples": ["a"]}, required=["x"]),
        field({"oneOf": [{"$ref": "#/definitions/a"}, {"$ref": "#"}]}, definitions={"a": {"multipleOf": 0.5}}),
        {"type": "object", "properties": {"discriminator": {"const": {"x-a": 1}}, "x-b": True}},
    ],
)
def test_a_schema_that_is_fine_is_not_changed(schema):
    adapted = tool_input_form(schema)
    assert (json.dumps(adapted.schema), adapted.restore('{"value": 1}')) == (json.dumps(schema), '{"value": 1}')


def test_a_draft_that_ajv_does_not_know_is_not_named():
    assert tool_input_form({"$schema": "https://json-schema.org/draft/2020-12/schema", **field({})}).schema == field({})


@pytest.mark.parametrize(
    ("schema", "good", "bad"),
    [
        ({"type": "array", "items": {"anyOf": [{"type": "string"}, {"$ref": "#"}]}}, ["a", ["b"]], [{"value": []}]),
        ({"items": {"$ref": "#/definitions/a"}, "definitions": {"a": {"type": "string"}}}, ["a"], [1]),
        ({"type": "object", "oneOf": [{"required": ["a"]}, {"required": ["b"]}]}, {"a": 1}, {"a": 1, "b": 1}),
        ({"type": "object", "properties": {"two words": {"type": "string"}}}, {"two words": ""}, {"two words": 1}),
        ({"type": "object", "nullable": True}, None, 1),
        (field({"enum": ["a", "a"], "nullable": True}), {"x": None}, {"x": "b"}),
        (field({"$ref": "#/components/a"}, components={"a": {"type": "string", "x-a": 1}}), {"x": ""}, {"x": 1}),
        (field({"items": [{"type": "string"}], "additionalItems": False}), {"x": ["a"]}, {"x": ["a", "b"]}),
        (field({"minimum": 1, "exclusiveMinimum": True}), {"x": 2}, {"x": 1}),
        (field({"not": {"prefixItems": [{"const": 1}]}, "type": "array"}), {"x": [2]}, {"x": 1}),
    ],
)
def test_the_form_still_tells_good_from_bad(schema, good, bad):
    assert survives(good, schema)
    assert not survives(bad, schema)


@pytest.mark.parametrize(
    ("rule", "words"),
    [
        ({"multipleOf": 0.01}, "It must be a multiple of 0.01."),
        ({"pattern": "(?i)^a$"}, "It must match the regular expression (?i)^a$"),
        ({"prefixItems": [True]}, 'It must also be valid against this JSON Schema: {"prefixItems":[{}]}'),
        ({"minLength": "3"}, 'It must also be valid against this JSON Schema: {"minLength":"3"}'),
    ],
)
def test_a_dropped_rule_is_told_in_words(rule, words):
    assert tool_input_form(field({**rule, "description": "Mine."})).schema == field({"description": f"Mine.\n{words}"})


def test_an_answer_that_is_not_wrapped_is_kept():
    restore = tool_input_form({"type": "array"}).restore
    assert (restore('["a"]'), restore("Sorry.")) == ('["a"]', "Sorry.")
