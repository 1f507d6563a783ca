"""Answers with a schema."""

import json

import pytest
from jsonschema import Draft202012Validator

from agent_compose_runtime.answers.extraction import judge
from agent_compose_runtime.answers.strict_form import loosened_answer, strict_form
from support.turns import answer, failure

SCHEMA = {"type": "object", "required": ["n"], "properties": {"n": {"type": "integer"}, "note": {"type": "string"}}}
REFUSAL = json.dumps({"error": {"code": "invalid_json_schema", "message": "Invalid schema for response_format"}})
WITHOUT_SCHEMAS = ["gemini", "opencode", "pi"]


def ask(sandbox, provider, *flags, schema=SCHEMA):
    return sandbox.prompt(provider, "Count", "--output-schema-file", sandbox.write("schema.json", schema), *flags)


@pytest.mark.parametrize("provider", WITHOUT_SCHEMAS)
def test_three_providers_refuse_a_schema(sandbox, provider):
    assert ask(sandbox, provider).error == f"structured JSON output is not supported by {provider} runner"
    assert not sandbox.calls


@pytest.mark.parametrize(("content", "start"), [("{", "must contain valid JSON"), ("[]", "must contain a JSON object")])
def test_a_bad_schema_file(sandbox, content, start):
    assert ask(sandbox, "codex", schema=content).error.startswith(f"--output-schema-file {start}")


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ('{"n": "x"}', "does not match the schema: $.n: 'x' is not of type 'integer'"),
        ("prose", "is not valid JSON: Expecting value at line 1, column 1"),
    ],
)
def test_an_answer_that_breaks_the_schema_is_given_with_a_warning(sandbox, text, problem):
    sandbox.plan(answer("claude", text))
    outcome = ask(sandbox, "claude")
    assert (outcome.result["finalText"], outcome.warnings) == (text, [f"the answer {problem}"])


@pytest.mark.parametrize("schema", [{"$ref": "http://127.0.0.1:9/x"}, {"type": "text"}, {"$ref": "#"}])
def test_a_schema_that_cannot_be_applied_costs_only_a_warning(sandbox, schema):
    sandbox.plan(answer("codex", "1"))
    outcome = ask(sandbox, "codex", schema=schema)
    assert outcome.result["finalText"] == "1"
    assert "not checked" in outcome.warnings[0]


def test_codex_is_retried_once_with_a_strict_schema(sandbox):
    sandbox.plan(failure("codex", REFUSAL), answer("codex", '{"n":1,"note":null}'))
    assert ask(sandbox, "codex").result["finalText"] == '{"n":1}'
    first, second = (json.loads(next(iter(call["files"].values()))["text"]) for call in sandbox.calls)
    assert (first, second["required"], second["additionalProperties"]) == (SCHEMA, ["n", "note"], False)
    assert "resume" not in sandbox.calls[1]["argv"]


def test_a_strict_schema_that_is_refused_too_fails(sandbox):
    sandbox.plan(failure("codex", REFUSAL))
    assert ask(sandbox, "codex").error == "Invalid schema for response_format"
    assert len(sandbox.calls) == 2


def objects_in(schema):
    if isinstance(schema, dict):
        yield from [schema] if schema.get("type") == "object" else ()
        schema = list(schema.values())
    for inner in schema if isinstance(schema, list) else ():
        yield from objects_in(inner)


@pytest.mark.parametrize(
    ("schema", "strict_answer", "loose_answer"),
    [
        ({"type": "array", "items": SCHEMA}, {"value": [{"n": 1, "note": None}]}, [{"n": 1}]),
        (
            {"properties": {"a": {"type": ["string", "null"]}, "b": {"enum": ["x"]}}},
            {"a": None, "b": None},
            {"a": None},
        ),
        (
            {
                "type": "object",
                "properties": {"kid": {"$ref": "#"}, "s": {"$ref": "#/$defs/s"}},
                "$defs": {"s": SCHEMA},
            },
            {"kid": {"kid": None, "s": {"n": 1, "note": None}}, "s": None},
            {"kid": {"s": {"n": 1}}},
        ),
        ({"type": "object"}, {"__json__": '{"a": null}'}, {"a": None}),
        (
            {"properties": {"map": {"additionalProperties": {"type": "number"}}, "any": {"type": "array"}}},
            {"map": {"__json__": '{"k": 1}'}, "any": [1, {"__json__": "[{}]"}]},
            {"map": {"k": 1}, "any": [1, [{}]]},
        ),
        (
            {**SCHEMA, "oneOf": [False, {"properties": {"a": {"const": "x"}}, "required": ["a"]}]},
            {"value": {"n": 1, "note": None, "a": "x"}},
            {"n": 1, "a": "x"},
        ),
        ({"oneOf": [{"type": "string"}, SCHEMA]}, {"value": {"n": 1, "note": None}}, {"n": 1}),
        (
            {"allOf": [SCHEMA, {"properties": {"z": {"type": "boolean"}}}]},
            {"n": 1, "note": "a", "z": None},
            {"n": 1, "note": "a"},
        ),
    ],
)
def test_the_strict_form_and_the_way_back(schema, strict_answer, loose_answer):
    strict = strict_form(schema)
    assert strict["type"] == "object"
    for inner in objects_in(strict):
        assert (inner["required"], inner["additionalProperties"]) == (list(inner["properties"]), False)
    Draft202012Validator(strict).validate(strict_answer)
    assert json.loads(loosened_answer(json.dumps(strict_answer), schema, print)) == loose_answer


@pytest.mark.parametrize("provider", WITHOUT_SCHEMAS)
def test_the_fallback_instructs_extracts_and_repairs(sandbox, provider):
    sandbox.plan(answer(provider, '{"n": "one"}'), answer(provider, 'Sure:\n```json\n{"n": 1}\n```'))
    assert ask(sandbox, provider, "--schema-fallback").result["finalText"] == '{"n":1}'
    first, second = sandbox.calls
    instructions = first["stdin"] + "".join(file["text"] for file in first["files"].values())
    assert json.dumps(SCHEMA, separators=(",", ":")) in instructions
    assert "$.n: 'one' is not of type 'integer'" in second["stdin"]
    assert "Count" in second["stdin"] if provider == "gemini" else "t1" in second["argv"]


def test_the_fallback_gives_up_after_two_repairs(sandbox):
    sandbox.plan(answer("pi", "prose"))
    outcome = ask(sandbox, "pi", "--schema-fallback")
    assert (outcome.result["finalText"], len(sandbox.calls), len(outcome.warnings)) == ("prose", 3, 3)


@pytest.mark.parametrize(
    "reply", ['See [1] and {oops}. {"n": 2}', '{"n": 1} no, {"n": 2} [3]', '```\n{"n":\n2}\n```\nDone {}']
)
def test_the_last_fitting_value_in_prose_is_the_answer(reply):
    verdict = judge(reply, SCHEMA, print, in_prose=True)
    assert (verdict.value, verdict.problem) == ({"n": 2}, None)


@pytest.mark.parametrize(
    ("schema", "reply", "good"),
    [
        ({"multipleOf": 0.01}, "0.07", True),
        ({"multipleOf": 0.01}, "0.075", False),
        ({"type": "string", "nullable": True}, "null", True),
        ({"type": "string", "nullable": True}, "1", False),
        ({"pattern": r"^\S\p{L}$"}, '"\\u0085é"', True),
        ({"pattern": r"^\d$"}, '"٣"', False),
        ({"pattern": r"^[\w-.]\_$"}, '"a_"', True),
        ({"items": [{"type": "string"}], "$schema": "http://json-schema.org/draft-07/schema#"}, "[1]", False),
    ],
)
def test_schemas_are_read_as_in_javascript(schema, reply, good, capfd):
    assert (judge(reply, schema, print, in_prose=False).problem is None) == good
    assert capfd.readouterr().err == ""


@pytest.mark.parametrize(
    "schema", [{"pattern": r"^(\w+\s?)+$"}, {"$ref": "#/$defs/a", "$defs": {"a": {"not": {"$ref": "#/$defs/a"}}}}]
)
def test_a_check_that_would_never_end_is_given_up(sandbox, schema):
    text = "Fix the broken retry logic in the payment service module again, please."
    outcome = sandbox.workflow(
        f"return agent({json.dumps(f'SAY:{json.dumps(text)}')}, {{schema: {json.dumps(schema)}}})"
    )
    assert outcome.value == text
    assert "not checked" in outcome.warnings[0]


def test_a_malformed_schema_still_has_a_strict_form():
    assert strict_form({"properties": {"a": {"enum": 5}}, "required": [[]]})["required"] == ["a"]
