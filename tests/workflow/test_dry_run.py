"""Dry runs, and the examples."""

import json

import pytest
from jsonschema import Draft202012Validator

from agent_compose_runtime.answers.placeholders import placeholder
from support.sandbox import ROOT
from support.turns import answer

EXAMPLES = ROOT / "examples"


@pytest.mark.parametrize("script", sorted(EXAMPLES.glob("*.js")), ids=lambda path: path.name)
def test_every_example_runs_dry(sandbox, script):
    outcome = sandbox.workflow(script, "--dry-run", "--run-id", "dry")
    assert "dry" in json.dumps(outcome.value)
    assert {record["status"] for record in outcome.result["agents"]} == {"done"}
    assert outcome.result["dryRun"] is outcome.events[0]["dryRun"] is sandbox.stored_run("dry")["dryRun"] is True
    assert (sandbox.calls, outcome.warnings) == ([], [])
    assert not (sandbox.state / "workflows/worktrees").exists()


def test_a_dry_run_is_never_a_cache(sandbox):
    dry = sandbox.workflow("return agent('a')", "--dry-run", "--run-id", "dry")
    real = sandbox.workflow("return agent('a')", "--resume-run-id", "dry", "--reuse-after-edit")
    assert (dry.value, real.value) == ("[dry run] agent 1", "r:a")
    assert "was a dry run" in real.warnings[0]
    # So that the original, which ignores the mark, misses too.
    assert dry.result["agents"][0]["inputHash"] != real.result["agents"][0]["inputHash"]


def test_a_dry_run_shows_what_a_resume_would_reuse(sandbox):
    body = "return parallel([() => agent('a'), () => agent('FAIL:no')])"
    sandbox.workflow(body, "--run-id", "real")
    assert sandbox.workflow(body, "--resume-run-id", "real", "--dry-run").value == ["r:a", "[dry run] agent 1"]


def test_the_audit_example_reviews_verifies_and_fixes(sandbox):
    sandbox.make_repository()
    findings = [{"line": 1, "severity": "high", "problem": "real"}, {"line": 2, "severity": "low", "problem": "not"}]
    answers = [{"files": ["a.py"]}, {"findings": findings}, {"real": True, "reason": ""}, {"real": False, "reason": ""}]
    sandbox.plan(*(answer("codex", json.dumps(value)) for value in answers), answer("codex", "Fixed."))
    outcome = sandbox.workflow(EXAMPLES / "audit.js", concurrency=1)
    assert outcome.value == {
        "incomplete": [],
        "fixes": [{"task": "Fix this defect at a.py:1: real", "report": "Fixed."}],
    }
    assert outcome.result["agents"][-1]["isolation"] == "worktree"


def test_the_hunt_example_stops_at_its_budget(sandbox):
    sandbox.plan(*(answer("codex", json.dumps({"bugs": [f"bug {n}"]})) for n in range(5)))
    assert sandbox.workflow(EXAMPLES / "hunt.js", "--token-budget", 8).value == {
        "rounds": 2,
        "bugs": ["bug 0", "bug 1"],
    }


NODE = {
    "type": "object",
    "required": ["kids"],
    "properties": {"kids": {"type": "array", "items": {"$ref": "#/$defs/n"}}},
}


@pytest.mark.parametrize(
    "schema",
    [
        {},
        {"type": "integer", "exclusiveMinimum": 10, "multipleOf": 7},
        {"type": "number", "exclusiveMinimum": 0, "exclusiveMaximum": 1},
        {"type": "integer", "maximum": -3},
        {"type": ["null", "string"], "minLength": 40},
        {"type": "string", "maxLength": 2},
        {"type": "string", "pattern": r"^CVE-\d{4}-[a-z]{2}$"},
        {"type": "array", "minItems": 3, "uniqueItems": True, "items": {"enum": ["a", "b", "c"]}},
        {"type": "array", "prefixItems": [{"const": None}, {"type": "boolean"}], "items": False},
        {"type": "array", "maxItems": 0},
        {"type": "object", "minProperties": 2, "additionalProperties": {"type": "integer"}},
        {"allOf": [{"required": ["a"]}, {"properties": {"a": {"type": "integer"}, "never": False}}]},
        {"oneOf": [{"type": "number"}, {"type": "integer"}, {"type": "string"}]},
        {"$ref": "#/$defs/n", "$defs": {"n": NODE}},
        {"type": "object", "required": ["next"], "properties": {"next": {"anyOf": [{"$ref": "#"}, {"type": "null"}]}}},
        {"$ref": "#/$defs/a%20b", "$defs": {"a b": {"type": "integer"}}},
        {"$ref": "#count", "$defs": {"n": {"$anchor": "count", "type": "integer"}}},
        {"type": "array", "items": False},
        {"enum": ["a", "b"], "not": {"const": "a"}},
    ],
    ids=json.dumps,
)
def test_a_placeholder_fits_its_schema(schema):
    Draft202012Validator(schema).validate(placeholder("agent", schema, pytest.fail))


def test_definitions_that_all_refer_to_each_other_get_a_small_placeholder():
    links = {name: {"$ref": f"#/$defs/{name}"} for name in "abcdefg"}
    schema = {"properties": links, "$defs": {name: {"properties": links} for name in links}}
    assert len(json.dumps(placeholder("agent", schema, pytest.fail))) < 20_000


def test_a_schema_that_nothing_fits_draws_a_warning():
    notices = []
    placeholder("agent 1", {"type": "integer", "minimum": 2, "maximum": 1}, notices.append)
    assert "no placeholder was found that fits the schema of agent 1" in notices[0].text


def test_a_malformed_schema_still_gives_a_value_that_can_be_stored(sandbox):
    assert sandbox.workflow("return agent('a', {schema: {type: 'object', required: [1]}})", "--dry-run").value == {}
