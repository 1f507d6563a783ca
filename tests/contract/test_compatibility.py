"""The guard against breaking a host that was written for the released contract, and proof that it catches breaks."""

import copy
import json
from pathlib import Path

import pytest
from compatibility import breaks, snapshot

from agent_compose_contract import CONTRACT_VERSION
from support.mutations import REMOVED, changed

RELEASES = [json.loads(path.read_bytes()) for path in sorted(Path(__file__).parent.glob("contract-1.*.json"))]
PRESENT = snapshot()
#: Changes that no host can notice, or that refuse only what was wrong. Each needs its reason.
CORRECTIONS = {
    # It no longer takes the thirteenth month or the ninety-ninth minute.
    "Timestamp now refuses some input: another pattern",
    "Timestamp may now give more: another pattern",
}


def new_breaks(contract):
    return sorted({problem for release in RELEASES for problem in breaks(release, contract)} - CORRECTIONS)


def test_nothing_breaks_the_released_contract():
    assert CONTRACT_VERSION.startswith("1."), "a new major version needs a snapshot of its own; see docs/contract.md"
    assert new_breaks(PRESENT) == [], "undo this, or make it an addition that docs/contract.md allows"


def test_each_listed_correction_is_one():
    assert set(breaks(RELEASES[0], PRESENT)) >= CORRECTIONS


def with_change(place, replacement):
    """`place` is a type and keywords, with `.field` for a field's schema."""
    path = ["types"]
    for word in place.split():
        path += ["properties", word[1:]] if word.startswith(".") else [word]
    holder = PRESENT
    for step in path if callable(replacement) else ():
        holder = holder[step]
    return changed(PRESENT, path, replacement(holder) if callable(replacement) else replacement)


def plus(item):
    return lambda items: [*items, item]


def minus(item):
    return lambda items: [other for other in items if other != item]


@pytest.mark.parametrize(
    ("place", "replacement", "expected"),
    [
        ("WorkflowArgs .tokenBudget", REMOVED, "WorkflowArgs.tokenBudget is gone"),
        ("DoctorArgs", REMOVED, "DoctorArgs is gone from cli/doctor"),
        ("RunsListArgs x-command", "runs ls", "RunsListArgs has another x-command"),
        ("RunsShowArgs .runId x-positional", REMOVED, "RunsShowArgs.runId has another x-positional"),
        ("WorkflowArgs .provider default", "claude", "WorkflowArgs.provider has another default"),
        ("PromptArgs required", plus("model"), "PromptArgs.model is newly required"),
        ("StartFrame required", plus("effort"), "StartFrame.effort is newly required"),
        ("RunBase required", plus("commandLine"), "RunningRun.commandLine is newly required"),
        ("AgentResult required", plus("usage"), "AgentResult.usage is newly required"),
        ("AgentResult .transcript", REMOVED, "AgentResult.transcript is gone"),
        ("CompletedWorkflow .usage", False, "CompletedWorkflow.usage is gone"),
        ("Usage .costUsd", REMOVED, "Usage.costUsd is gone"),
        ("AgentResult required", minus("threadId"), "AgentResult.threadId may now be absent"),
        ("RecordBase required", minus("label"), "SucceededRecord.label may now be absent"),
        ("CommandResult .exitCode type", ["integer", "null"], "CommandResult.exitCode may now give more: null"),
        ("FailedWorkflow .durationMs type", "number", "FailedWorkflow.durationMs may now give more: number"),
        ("FailedWorkflow .logs items", {"type": "object"}, "FailedWorkflow.logs[] may now give more: object"),
        ("CommandResult .exitCode minimum", REMOVED, "CommandResult.exitCode may now give more: beyond minimum 0"),
        ("FailedWorkflow .status enum", plus("paused"), 'FailedWorkflow.status may now give more: "paused"'),
        ("FailedWorkflow .status x-open", True, "FailedWorkflow.status may now give more: any value"),
        ("WorkflowEvent oneOf", plus({"$ref": "#/$defs/Retry"}), "WorkflowEvent has the new variant Retry"),
        ("WorkflowMeta .author", {"type": "string"}, "WorkflowMeta.author is new, but readers refuse it"),
        ("InputFrame anyOf", minus({"$ref": "#/$defs/TextFrame"}), "InputFrame lost its variant TextFrame"),
        ("Effort enum", minus("max"), 'Effort now refuses some input: "max"'),
        ("Provider enum", minus("pi"), 'Provider now refuses some input: "pi"'),
        ("Provider x-aliases claude-code", REMOVED, "Provider lost an alias"),
        ("RequestBase .timeoutMs type", "number", "ShellRequest.timeoutMs now refuses some input: string"),
        ("WorkflowArgs .retries maximum", 5, "WorkflowArgs.retries now refuses some input: beyond maximum 5"),
        ("Id pattern", "^[a-z]+$", "Id now refuses some input: another pattern"),
        ("StartFrame additionalProperties", False, "StartFrame now refuses unknown fields"),
        ("Markers .agentResult const", "RESULT", 'Markers.agentResult now refuses some input: "__AGENT_RESULT__"'),
    ],
)
def test_a_break_in_the_schemas_is_caught(place, replacement, expected):
    found = new_breaks(with_change(place, replacement))

    assert any(problem.startswith(expected) for problem in found), found


@pytest.mark.parametrize(
    ("module", "name"),
    [("", "SCHEMA_DIR"), (".stream.output_frame", "OutputFrame"), (".storage.agent_record", "Provider")],
)
def test_a_name_that_cannot_be_imported_is_caught(monkeypatch, module, name):
    monkeypatch.delattr(f"agent_compose_contract{module}.{name}")

    assert new_breaks(snapshot()) == [f"agent_compose_contract{module}.{name} is gone"]


def test_a_field_that_was_forbidden_cannot_come_back():
    assert breaks(PRESENT, with_change("CompletedWorkflow .error", {"type": "string"})) == [
        "CompletedWorkflow.error is new, but readers refuse it"
    ]


def test_a_renamed_attribute_is_caught():
    contract = copy.deepcopy(PRESENT)
    module = "agent_compose_contract.results.agent_result"
    contract["python"][module] = contract["python"][module].replace("final_text ", "finalText ")

    assert new_breaks(contract) == [f"{module}.AgentResult.final_text is gone"]


@pytest.mark.parametrize(
    ("place", "replacement"),
    [
        ("PromptArgs .colour", {"type": "string"}),
        ("PromptArgs required", minus("provider")),
        ("AgentResult .novelty", {"type": "string"}),
        ("Provider enum", plus("newcomer")),
        ("WorkflowArgs .budgetBasis enum", plus("cost")),
        ("InputFrame anyOf", plus({"$ref": "#/$defs/PromptEntry"})),
    ],
)
def test_an_allowed_addition_passes(place, replacement):
    assert new_breaks(with_change(place, replacement)) == []
