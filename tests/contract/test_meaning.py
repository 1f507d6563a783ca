"""`validate` refuses messages whose fields contradict each other, and values that cannot be."""

import json

import pytest

from agent_compose_conformance.schemas import resolve_name, types
from agent_compose_conformance.validation.documents import Findings
from agent_compose_conformance.validation.meaning import HARDENED_RULES, RULES
from agent_compose_conformance.validation.output import check_stdout
from support.contract import SCHEMAS
from support.mutations import REMOVED, at, changed

ERROR = {"message": "No"}
USAGE = {"inputTokens": 2, "outputTokens": 1, "cachedInputTokens": 0}
LATER = "2027-01-01T00:00:00.000Z"


def example(name, changes):
    """`name` is a schema and the number of its example; a key of `changes` is a path with dots."""
    schema, index = name.split()
    message = SCHEMAS[resolve_name(schema)]["examples"][int(index)]
    for place, value in changes.items():
        path = [int(step) if step.isdigit() else step for step in place.split(".")]
        message = changed(message, path, value(at(message, path)) if callable(value) else value)
    return resolve_name(schema), message


def problems(name, changes, *, hardened=False):
    schema, message = example(name, changes)
    findings = Findings(hardened=hardened)
    findings.parse("message", 1, json.dumps(message), schema)
    return [f"{problem.path} {problem.message}" for problem in findings.problems]


def twice(items):
    return items * 2


def with_a_copy(**fields):
    return lambda items: [*items, items[0] | fields]


@pytest.mark.parametrize(
    ("name", "changes", "expected"),
    [
        ("workflow-result 0", {"error": ERROR}, "$.error must be absent"),
        ("workflow-result 1", {"result": None}, "$.result must be absent"),
        ("workflow-result 0", {"agentCount": 2}, "$.agentCount is not the number"),
        ("workflow-result 0", {"agents": twice}, "$.agents[1].agentId is an earlier"),
        (
            "workflow-result 0",
            {"agents": with_a_copy(agentId="a2", index=2)},
            "$.agents[1].invocationKey is an earlier",
        ),
        ("workflow-result 0", {"agents": twice, "agents.0": lambda a: a | {"index": 2}}, "$.agents[1] is not in call"),
        ("workflow-result 0", {"phases": twice}, "$.phases[1] is an earlier phase"),
        ("workflow-result 0", {"usage": REMOVED}, "$.usage must be present"),
        ("workflow-result 1", {"usage": USAGE}, "$.usage must be absent"),
        ("workflow-result 0", {"usage.outputTokens": 81}, "$.usage.outputTokens is not the sum"),
        ("workflow-result 0", {"dryRun": True}, "$.usage must be absent, since a dry run"),
        ("workflow-result 1", {"phases": ["Survey"]}, "$.meta must be present"),
        ("workflow-result 0", {"runId": "first\n"}, '$.runId "first\\n" does not match'),
        ("workflow-result 0", {"agents.0.durationMs": 1.0}, "$.agents[0].durationMs must be written as an integer"),
        ("workflow-result 0", {"durationMs": 10**19}, "$.durationMs is too large"),
        ("storage/run 0", {"startedAt": "2026-13-45T99:99:99.000Z"}, '$.startedAt "2026-13-45T99:99:99.000Z" is not a'),
        ("storage/run 0", {"startedAt": "2026-02-29T00:00:00.000Z"}, "$.startedAt is not a date"),
        ("storage/run 1", {"startedAt": LATER}, "$.completedAt is before"),
        ("storage/run 0", {"completedAt": LATER}, "$.completedAt must be absent"),
        ("storage/run 0", {"result": 1}, "$.result must be absent"),
        ("storage/run 1", {"error": ERROR}, "$.error must be absent"),
        ("storage/run 2", {"result": 1}, "$.result must be absent"),
        ("storage/run 1", {"meta": REMOVED}, "$.meta must be present"),
        ("storage/run 1", {"scriptHash": ""}, "$.scriptHash must not be empty"),
        ("storage/run 1", {"resumedFrom": "first"}, "$.resumedFrom is the run itself"),
        ("storage/run 1", {"generation": 1}, "$.generation must be absent"),
        ("nested-run 0", {"error": ERROR}, "$.error must be absent"),
        ("nested-run 1", {"error": ERROR}, "$.error must be absent"),
        ("nested-run 2", {"result": 1}, "$.result must be absent"),
        ("nested-run 2", {"startedAt": LATER}, "$.completedAt is before"),
        ("agent-record 0", {"durationMs": 1}, "$.durationMs must be absent"),
        ("agent-record 0", {"result": "x"}, "$.result must be absent"),
        ("agent-record 2", {"result": "x"}, "$.result must be absent"),
        ("agent-record 1", {"error": ERROR}, "$.error must be absent"),
        ("agent-record 1", {"index": 2}, "$.index is not the number"),
        ("agent-record 1", {"startedAt": LATER}, "$.completedAt is before"),
        ("agent-record 1", {"startedAt": REMOVED}, "$.startedAt must be present"),
        ("agent-record 0", {"status": "queued"}, "$.startedAt must be absent"),
        ("agent-record 1", {"status": "cached"}, "$.usage must be absent"),
        ("agent-record 1", {"status": "cached"}, "$.durationMs must be 0"),
        ("agent-record 1", {"promptPreview": "\U0001f600" * 101}, "$.promptPreview is longer"),
        ("agent-record 1", {"worktreePath": "/tree"}, "$.worktreePath must be empty"),
        ("agent-record 1", {"worktreePlace": 1}, "$.worktreePlace must be absent"),
        ("agent-record 1", {"threadPlace": 1}, "$.threadPlace must be absent"),
        ("agent-record 1", {"stale": True}, "$.stale must be absent"),
        ("agent-record 1", {"acpCommand": "qwen"}, "$.acpCommand must be absent"),
        ("agent-record 1", {"provider": "shell"}, "$.usage must be absent"),
        ("agent-record 1", {"provider": "shell"}, "$.result is not what shell() gives"),
        ("agent-result 1", {"usage.cachedInputTokens": 1201}, "$.usage.cachedInputTokens is more than"),
        ("agent-result 0", {"finalTextSource": "none"}, "$.finalText must be empty"),
        ("agent-result 0", {"finalText": ""}, "$.finalText must not be empty"),
        ("agent-result 0", {"finalTextSource": "transcript_fallback"}, "$.finalText must be the transcript"),
        ("command-result 0", {"cancelled": True}, "$.success must mean"),
        ("command-result 0", {"stdoutTruncated": True}, "$.outputTruncated must be true"),
        ("command-result 0", {"output": ""}, "$.output must be empty exactly when"),
        ("output-frame 2", {"finalTextSource": "none"}, "$.finalText must be empty"),
        ("output-frame 3", {"finalTextSource": "none"}, "$.finalText must be empty"),
        ("output-frame 3", {"provider": REMOVED}, "$ 'provider' is a required"),
        ("output-frame 7", {"exitCode": 1}, "$.success must mean"),
        ("output-frame 9", {"code": "unsupported_provider"}, "$.provider must be present"),
        ("output-frame 9", {"code": "prompt_failed"}, "$.inputSeq must be absent"),
        ("output-frame 1", {"event": {}}, "$.event 'kind' is a required"),
        ("output-frame 1", {"event.text": REMOVED}, "$.event 'text' is a required"),
        (
            "output-frame 1",
            {"event": {"kind": "tool_result", "id": "1", "ok": True, "error": ""}},
            "$.event.error must",
        ),
        ("agent-event 2", {"exitCode": 0}, "$.exitCode must be absent"),
        ("agent-event 8", {"reasoningTokens": 81}, "$.reasoningTokens is more than"),
        ("agent-event 9", {"attempt": 11}, "$.attempt is more than"),
        ("run-list 1", {"runs.0.counts.total": 2}, "$.runs[0].counts.total is not the sum"),
        ("run-list 1", {"runs.0.error": ERROR}, "$.runs[0].error must be absent"),
        ("run-list 1", {"runs.0.status": "failed"}, "$.runs[0].error must be present"),
        ("run-list 1", {"runs.0.status": "interrupted", "runs.0.counts.running": 1}, "$.runs[0].counts.running must"),
        ("run-list 1", {"runs": twice}, "$.runs[1].runId is an earlier"),
        ("run-list 1", {"runs": with_a_copy(runId="second", startedAt=LATER)}, "$.runs[1] is newer"),
        ("run-list 1", {"unreadable.0.runId": "first"}, "$.unreadable[0].runId is among"),
        ("run-report 0", {"result": REMOVED}, "$.result must be present"),
        ("run-report 0", {"status": "running"}, "$.result must be absent"),
        ("run-report 0", {"status": "running"}, "$.resumeCommand must be absent"),
        ("run-report 0", {"counts.done": 0, "counts.error": 1}, "$.counts.done is not the number"),
        ("run-report 0", {"phases": []}, "$.phases do not add up"),
        ("run-report 0", {"phases": twice}, "$.phases[1].title is an earlier"),
        ("run-report 0", {"worktrees.0.agentId": "a2"}, "$.worktrees[0].agentId is none"),
        ("agent-report 0", {"reusedFrom": {"runId": "old", "agentId": "a1"}}, "$.reusedFrom must be absent"),
        ("doctor-report 0", {"ok": False}, "$.ok must mean"),
        ("doctor-report 0", {"checks.0.verdict": "error"}, "$.ok must mean"),
        ("doctor-report 0", {"providers": lambda found: found[1:]}, "$.ok must mean"),
        ("doctor-report 0", {"providers": twice}, "$.providers[2].provider is an earlier"),
        ("doctor-report 0", {"providers.1.version": "1"}, "$.providers[1].version must be absent"),
        ("doctor-report 0", {"providers.0.installCommand": "npm"}, "$.providers[0].installCommand must be absent"),
        ("provider-state 1", {"systemContextHash": REMOVED}, "$.systemContextHashVersion must be absent"),
        ("provider-state 1", {"threadUsage": USAGE, "threadReasoningTokens": 2}, "$.threadReasoningTokens is more"),
        ("managed-servers 0", {"added": twice}, "$.added[1] is an earlier"),
        ("managed-servers 0", {"added": []}, "$.replaced.docs is replaced by none"),
    ],
)
def test_a_wrong_message_is_refused_at_its_field(name, changes, expected):
    found = problems(name, changes)

    assert any(problem.startswith(expected) for problem in found), found


def test_the_original_may_keep_the_answer_of_an_agent_whose_worktree_is_broken():
    changes = {"isolation": "worktree", "result": "Done."}

    assert problems("agent-record 2", changes) == []
    assert problems("agent-record 2", changes, hardened=True) == [
        "$.result must be absent, since the agent has not succeeded"
    ]


def test_every_rule_is_for_a_type_of_the_contract():
    assert (RULES.keys() | HARDENED_RULES.keys()) <= types().keys()


@pytest.mark.parametrize(
    ("examples", "expected"),
    [
        ([0, 1, 2], None),
        ([4, 9, 4, 5, 6, 7], None),
        ([1], "belongs to a conversation, but none has started"),
        ([4, 2], "belongs to a conversation, but none has started"),
        ([0, 5], "belongs to a command, but none has started"),
        ([7], "belongs to a command, but none has started"),
        ([0, 0], "follows the start of a conversation on line 1"),
        ([0, 3], 'is "codex", but the started frame has "claude"'),
    ],
)
def test_frames_fit_their_start(examples, expected):
    frames = (example(f"output-frame {index}", {"seq": seq})[1] for seq, index in enumerate(examples))
    findings = Findings()

    check_stdout(findings, "stdout", "".join(json.dumps(frame) + "\n" for frame in frames).encode())
    assert [problem.message for problem in findings.problems] == ([expected] if expected else [])
