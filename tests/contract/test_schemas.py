"""The shape of the schemas, and the freshness of what is generated from them."""

import subprocess
import sys

import pytest
from jsonschema import Draft202012Validator

from agent_compose_conformance.schemas import rewritten, types
from agent_compose_conformance.schemas.unions import members, unions
from agent_compose_conformance.validation.meaning import contradictions
from agent_compose_runtime.providers import PROVIDERS
from support.contract import EXAMPLES, MESSAGES, SCHEMAS, adapter, validator
from support.mutations import REMOVED, changed
from support.sandbox import ROOT


def subschemas(schema):
    yield schema
    for inner in (*schema.get("properties", {}).values(), *schema.get("$defs", {}).values()):
        yield from subschemas(inner) if inner is not False else ()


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
    assert contradictions(name, example, hardened=True) == []


@pytest.mark.parametrize("name", types())
def test_a_union_of_objects_can_name_its_wrong_field(name):
    def check(node):
        if any("$ref" in member or "properties" in member for member in members(node)):
            assert node.get("title") in unions(), f"in {name}, give the union of objects a name of its own in $defs"
        return node

    rewritten(types()[name], check)
    seen = set()
    for variant in unions()[name].variants if name in unions() else ():
        assert variant.signs or seen.isdisjoint(variant.tags or [None]), (
            f"{variant.name} needs a tag of its own, or a required field that no variant before it in {name} has"
        )
        seen.update(variant.tags or [None])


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
        [sys.executable, ROOT / "schemas/codegen/generate.py", "--check", "--python-only"],
        capture_output=True,
        text=True,
    )
    assert (check.returncode, check.stdout) == (0, ""), f"run `tox -e generate`\n{check.stderr}"
