"""Asking for an answer with a schema, through the command."""

import json

import pytest

from support.turns import answer, failure

SCHEMA = {"type": "object", "required": ["n"], "properties": {"n": {"type": "integer"}, "note": {"type": "string"}}}
REFUSAL = json.dumps({"error": {"code": "invalid_json_schema", "message": "Invalid schema for response_format"}})
WITHOUT_SCHEMAS = ["gemini", "opencode", "pi"]


def ask(sandbox, provider, *flags, schema=SCHEMA):
    return sandbox.prompt(provider, "Count", "--output-schema-file", sandbox.write("schema.json", schema), *flags)


@pytest.mark.parametrize("provider", ["codex", "claude", *WITHOUT_SCHEMAS])
def test_a_first_answer_that_breaks_the_schema_is_repaired_with_no_flag(sandbox, provider):
    sandbox.plan(answer(provider, '{"n": "one"}'), answer(provider, '{"n":1}'))
    assert ask(sandbox, provider).result["finalText"] == '{"n":1}'
    assert "$.n: 'one' is not of type 'integer'" in sandbox.calls[1]["stdin"]


@pytest.mark.parametrize("provider", ["codex", "claude", "pi"])
def test_an_answer_in_prose_is_taken(sandbox, provider):
    sandbox.plan(answer(provider, 'Sure:\n```json\n{"n": 1}\n```'))
    assert (ask(sandbox, provider).result["finalText"], len(sandbox.calls)) == ('{"n":1}', 1)


def test_an_answer_in_text_is_not_taken_for_the_tools_input(sandbox):
    sandbox.plan(answer("pi", '{"value": 1}'))
    assert ask(sandbox, "pi", schema={}).result["finalText"] == '{"value":1}'


def test_what_a_tool_printed_is_no_answer(sandbox):
    events = [
        {"type": "init", "session_id": "t1"},
        {"type": "tool_use", "tool_name": "run_shell_command", "tool_id": "c1"},
        {"type": "tool_result", "tool_id": "c1", "status": "success", "output": '{"n": 7}'},
        {"type": "result", "status": "success"},
    ]
    sandbox.plan([["out", json.dumps(event) + "\n"] for event in events], answer("gemini", '{"n":1}'))
    assert ask(sandbox, "gemini").result["finalText"] == '{"n":1}'


def test_a_wrong_value_is_kept_when_its_repair_is_an_excuse(sandbox):
    sandbox.plan(answer("codex", '{"n": "one"}'), answer("codex", "Sorry."))
    outcome = ask(sandbox, "codex")
    assert (outcome.result["finalText"], len(sandbox.calls)) == ('{"n": "one"}', 2)
    assert outcome.warnings == ["the answer does not match the schema: $.n: 'one' is not of type 'integer'"]


@pytest.mark.parametrize("repair", ["Sorry.", ""])
def test_nor_do_two_such_repairs_replace_it(sandbox, repair):
    sandbox.plan(answer("pi", '{"n": "one"}'), answer("pi", repair))
    outcome = ask(sandbox, "pi")
    assert (outcome.result["finalText"], len(sandbox.calls)) == ('{"n": "one"}', 3)
    assert outcome.warnings[-1] == "the answer does not match the schema: $.n: 'one' is not of type 'integer'"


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


@pytest.mark.parametrize("provider", WITHOUT_SCHEMAS)
def test_the_fallback_instructs_extracts_and_repairs(sandbox, provider):
    sandbox.plan(answer(provider, '{"n": "one"}'), answer(provider, 'Sure:\n```json\n{"n": 1}\n```'))
    assert ask(sandbox, provider, "--schema-fallback").result["finalText"] == '{"n":1}'
    first, second = sandbox.calls
    instructions = first["stdin"] + "".join(file["text"] for file in first["files"].values())
    assert json.dumps(SCHEMA, separators=(",", ":")) in instructions
    assert "$.n: 'one' is not of type 'integer'" in second["stdin"]
    assert "t1" in second["argv"]


def test_the_fallback_gives_up_after_two_repairs(sandbox):
    sandbox.plan(answer("pi", "prose"))
    outcome = ask(sandbox, "pi", "--schema-fallback")
    assert (outcome.result["finalText"], len(sandbox.calls), len(outcome.warnings)) == ("prose", 3, 3)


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
    assert outcome.warnings[0] in outcome.result["logs"][0]


def test_broken_json_text_in_a_strict_answer_is_no_good_answer(sandbox):
    sandbox.plan(failure("codex", REFUSAL), answer("codex", '{"__json__":"{a"}'))
    outcome = ask(sandbox, "codex", schema={"type": "object"})
    assert outcome.result["finalText"] == '{"__json__":"{a"}'
    assert outcome.warnings[-1].startswith("the answer holds JSON text that is not valid")


def test_a_timeout_ends_a_long_check(sandbox):
    schema = {"items": {"allOf": [{"pattern": rf"^(\w+\s?)+$|^{n}"} for n in range(2000)]}}
    sandbox.plan(answer("codex", '["Fix the broken retry logic in the payment service module again, please."]'))
    outcome = sandbox.workflow(f"return agent('q', {{schema: {json.dumps(schema)}, timeoutMs: 1500}}).catch(String)")
    assert "timed out after 1500ms" in outcome.value
