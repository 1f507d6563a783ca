"""The schemas, and their agreement with the generated models."""

import copy
import subprocess
import sys
from functools import cache
from importlib import import_module

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from jsonschema import Draft202012Validator
from pydantic import TypeAdapter, ValidationError

from agent_compose_runtime.providers import PROVIDERS
from support.contract import SCHEMAS, validator
from support.sandbox import ROOT

MESSAGES = sorted(SCHEMAS.keys() - {"common/definitions"})
EXAMPLES = [(name, example) for name in MESSAGES for example in SCHEMAS[name].get("examples", ())]
ODD_VALUES = [None, True, -1, 2, 1.5, "", " ", "x", "../x", "done", "failed", "running", [], [1], {}, {"x": 1}]
REMOVED = object()


@cache
def adapter(name):
    module = import_module("agent_compose_contract." + name.replace("/", ".").replace("-", "_"))
    return TypeAdapter(getattr(module, SCHEMAS[name]["title"]))


def subschemas(schema):
    yield schema
    for inner in (*schema.get("properties", {}).values(), *schema.get("$defs", {}).values()):
        yield from subschemas(inner)


def paths(value):
    for step, inner in (
        value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ()
    ):
        yield (step,)
        yield from ((step, *rest) for rest in paths(inner))


def changed(value, path, replacement):
    holder = value = copy.deepcopy(value)
    for step in path[:-1]:
        holder = holder[step]
    if replacement is REMOVED:
        del holder[path[-1]]
    else:
        holder[path[-1]] = replacement
    return value


def assert_both_agree(name, value):
    try:
        model = adapter(name).validate_python(value, by_name=False)
    except ValidationError:
        assert not validator(name).is_valid(value)
        return
    # The generator has no `not`, so this one model also takes a result frame that lacks a field.
    if type(model).__name__ != "EmptyResultFrame" or "provider" not in value:
        assert validator(name).is_valid(value)
        assert validator(name).is_valid(adapter(name).dump_python(model))


@pytest.mark.parametrize("name", SCHEMAS)
def test_a_schema_is_valid_identified_and_described(name):
    schema = SCHEMAS[name]
    Draft202012Validator.check_schema(schema)
    assert schema["$id"] == f"https://agent-compose-runtime.invalid/schemas/v1/{name}.json"
    assert [inner for inner in subschemas(schema) if not inner.keys() & {"description", "$ref"}] == []
    assert name not in MESSAGES or schema["examples"]


@pytest.mark.parametrize(("name", "example"), EXAMPLES, ids=[name for name, _ in EXAMPLES])
def test_an_example_is_valid_and_round_trips(name, example):
    validator(name).validate(example)
    assert adapter(name).dump_python(adapter(name).validate_python(example), exclude_unset=True) == example
    for path in paths(example):
        assert_both_agree(name, changed(example, path, REMOVED))


@settings(max_examples=1500)
@given(st.sampled_from([entry for entry in EXAMPLES if entry[1]]), st.sampled_from(ODD_VALUES), st.data())
def test_schema_and_model_agree_on_any_change(entry, replacement, data):
    name, example = entry
    path = data.draw(st.sampled_from(list(paths(example))))
    # In Python True equals 1, so pydantic reads it as the version number.
    assume(replacement is not True or path[-1] not in ("schemaVersion", "v"))
    assert_both_agree(name, changed(example, path, replacement))


@pytest.mark.parametrize(
    ("name", "index", "path", "replacement"),
    [
        ("results/agent-result", 0, ["finalTextSource"], "guess"),
        ("results/agent-result", 0, ["provider"], "claude-code"),
        ("results/command-result", 0, ["exitCode"], 0.5),
        ("results/workflow-result", 0, ["result"], REMOVED),
        ("results/workflow-result", 0, ["status"], "failed"),
        ("results/workflow-result", 1, ["error", "message"], REMOVED),
        ("events/workflow-event", 0, ["type"], "agent_retry"),
        ("events/workflow-event", 3, ["agent", "status"], "done"),
        ("storage/agent-record", 1, ["result"], REMOVED),
        ("storage/agent-record", 1, ["inputHash"], "0" * 64),
        ("storage/run", 0, ["status"], "completed"),
        ("storage/run", 0, ["startedAt"], "2026-01-01T00:00:00Z"),
        ("stream/output-frame", 3, ["transcript"], REMOVED),
        ("workflow/meta", 0, ["author"], "x"),
    ],
)
def test_a_wrong_message_is_rejected(name, index, path, replacement):
    assert not validator(name).is_valid(changed(SCHEMAS[name]["examples"][index], path, replacement))


def test_every_provider_in_the_contract_has_a_module():
    assert list(PROVIDERS) == SCHEMAS["common/definitions"]["$defs"]["Provider"]["enum"]


def test_generated_files_are_fresh():
    check = subprocess.run(
        [sys.executable, ROOT / "schemas/codegen/generate.py", "--check"], capture_output=True, text=True
    )
    assert (check.returncode, check.stdout) == (0, ""), f"run `tox -e generate`\n{check.stderr}"
