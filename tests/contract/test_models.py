"""The generated models agree with the schemas, and both name the one field that is wrong."""

import json

import pytest
from jsonschema import Draft202012Validator
from pydantic import ValidationError

from agent_compose_conformance.schemas import types
from agent_compose_conformance.schemas.bundles import bundle
from agent_compose_conformance.schemas.violations import violations
from agent_compose_conformance.validation.meaning import contradictions
from agent_compose_contract.events.agent_event import TextDelta
from agent_compose_contract.stream.output_frame import AgentEventFrame, CodexEvent, TranscriptEvent
from support.contract import EXAMPLES, MESSAGES, SCHEMAS, adapter
from support.mutations import REMOVED, changed, mutations, paths
from support.real_messages import RealMessages

BUNDLES = {name: Draft202012Validator(bundle(name)) for name in MESSAGES}


def model_errors(name, value):
    try:
        model = adapter(name).validate_python(value, by_name=False)
        if isinstance(model, AgentEventFrame):
            assert model.typed_event
    except ValidationError as error:
        return error.errors()
    assert adapter(name).dump_python(model, exclude_unset=True) == value
    return []


def is_a_listed_difference(path, replacement, schema_accepts):
    """The rows of "Where the models differ from the schemas" in docs/contract.md."""
    if schema_accepts:
        return (isinstance(replacement, float) and replacement.is_integer()) or replacement == "\ud83d"
    if path[-1] in ("schemaVersion", "v"):
        return replacement is True
    return replacement == 1 and path[-1] in TRUE_CONSTANTS


TRUE_CONSTANTS = {
    field
    for schema in types().values()
    for field, rule in schema.get("properties", {}).items()
    if rule and rule.get("const") is True
}


def assert_all_agree(name, path, replacement, value):
    story = f"{name} with {path} as {replacement!r}: {json.dumps(value)}"
    errors, problems = model_errors(name, value), violations(name, value)
    if not problems:
        contradictions(name, value)  # The rules must cope with every valid value.
    # Python's `$` lets a final newline pass, so jsonschema alone is no judge of that value.
    tolerated = BUNDLES[name].is_valid(value) and not (replacement == "a1\n" and errors and problems)
    if problems and tolerated:
        assert isinstance(replacement, str) and ["is not one of" in text for _, text in problems] == [True], story
    assert problems or tolerated, story
    if tolerated == bool(errors):
        assert is_a_listed_difference(path, replacement, tolerated), story
    # A value of another shape can lack several fields, and a changed tag makes the message one of another kind.
    if not isinstance(replacement, dict) and path[-1] not in ("type", "kind", "status", "mode", "sessionId"):
        assert len(errors) <= 1, story
        assert len(problems) <= 1, story


def test_real_messages_and_their_mutations(sandbox):
    real = RealMessages(sandbox).messages
    for name, message in real:
        assert (violations(name, message), model_errors(name, message)) == ([], [])
        assert contradictions(name, message, hardened=True) == []
    for mutation in mutations(real + EXAMPLES, 1500):
        assert_all_agree(*mutation)


@pytest.mark.parametrize(("name", "example"), EXAMPLES, ids=[name for name, _ in EXAMPLES])
def test_an_example_without_each_field(name, example):
    for path in paths(example):
        assert_all_agree(name, path, REMOVED, changed(example, path, REMOVED))


@pytest.mark.parametrize(
    ("name", "index", "path", "replacement"),
    [
        ("results/workflow-result", 0, ("status",), "finished"),
        ("results/workflow-result", 0, ("error",), {"message": "No"}),
        ("results/workflow-result", 0, ("agents", 0, "status"), "finished"),
        ("results/workflow-result", 0, ("agents", 0, "provider"), 5),
        ("results/workflow-result", 0, ("agents", 0, "usage", "inputTokens"), "5"),
        ("events/workflow-event", 3, ("agent", "status"), "done"),
        ("stream/output-frame", 3, ("finalText",), None),
        ("stream/output-frame", 7, ("exitCode",), 256),
        ("stream/input-frame", 5, ("request", "timeoutMs"), []),
        ("storage/provider-state", 0, ("updatedAt",), "2026-13-45T99:99:99.000Z"),
        ("host/mcp-config", 0, ("mcp_servers", "docs", "url"), 5),
    ],
)
def test_one_wrong_field_gives_one_error_that_names_it(name, index, path, replacement):
    wrong = changed(SCHEMAS[name]["examples"][index], path, replacement)

    assert [error["loc"] for error in model_errors(name, wrong)] == [path]
    assert [where for where, _ in violations(name, wrong)] == [path]


def test_a_result_frame_that_lacks_a_field_is_not_the_empty_result():
    wrong = changed(SCHEMAS["stream/output-frame"]["examples"][3], ["transcript"], REMOVED)

    assert [(error["loc"], error["type"]) for error in model_errors("stream/output-frame", wrong)] == [
        (("transcript",), "missing")
    ]


def test_a_reader_takes_a_new_provider_and_a_new_field():
    name = "results/workflow-result"
    later = changed(SCHEMAS[name]["examples"][0], ["agents", 0, "provider"], "newcomer") | {"novelty": 1}

    assert (model_errors(name, later), BUNDLES[name].is_valid(later)) == ([], True)
    assert [where for where, _ in violations(name, later)] == [("agents", 0, "provider")]


@pytest.mark.parametrize(
    ("event", "model"),
    [
        ({"kind": "text_delta", "text": "Hi"}, TextDelta),
        ({"type": "output", "provider": "pi", "text": "Hi", "kind": "text_delta"}, TranscriptEvent),
        ({"type": "item.completed", "item": {}, "text": "Hi", "kind": "text_delta"}, CodexEvent),
    ],
)
def test_a_frames_event_is_a_dict_and_has_a_model(event, model):
    frame = AgentEventFrame(v=1, seq=0, type="agent_event", event=event)

    assert (frame.event, type(frame.typed_event), frame.model_dump()["event"]) == (event, model, event)


def test_a_frame_holds_any_event_until_its_model_is_asked_for():
    frame = AgentEventFrame(v=1, seq=0, type="agent_event", event={"kind": "text_delta"})

    with pytest.raises(ValidationError, match=r"1 validation error.*\ntext\n"):
        assert frame.typed_event
