"""Each CLI's own events as the contract's agent events."""

import pytest

from agent_compose_conformance.harness.replays import read_capture
from agent_compose_runtime.turns.threads import Thread
from support.readers import Reading

WITH_A_TOOL = ["codex/shell", "claude/shell", "gemini/tool", "opencode/tool", "pi/tool"]


def heard(name):
    return Reading(name.split("/")[0], *read_capture(name).events).heard


@pytest.mark.parametrize("name", WITH_A_TOOL)
def test_a_recorded_tool_call_is_paired_and_the_answer_follows_as_text(name):
    events = heard(name).of_kind("tool_call", "tool_result", "text_delta")
    (result,) = (event for event in events if event["kind"] == "tool_result")
    calls = [event for event in events if event["kind"] == "tool_call"]
    assert {(call["id"], call["toolKind"]) for call in calls} == {(result["id"], "execute")}
    assert "echo tool-" in calls[0]["command"] and result["ok"] and result["output"].startswith("tool-")
    assert "".join(event["text"] for event in events[events.index(result) + 1 :]) == "Hello from mock."


@pytest.mark.parametrize("name", ["claude/shell", "opencode/tool", "pi/tool"])
def test_steps_are_numbered_and_end_with_a_neutral_reason(name):
    steps = [
        (each["kind"], each["step"], each.get("stopReason")) for each in heard(name).of_kind("step_start", "step_end")
    ]
    assert steps == [
        ("step_start", 1, None),
        ("step_end", 1, "tool_use"),
        ("step_start", 2, None),
        ("step_end", 2, "stop"),
    ]


@pytest.mark.parametrize("name", ["codex/shell", "gemini/tool"])
def test_a_cli_that_marks_no_steps_gives_none(name):
    assert heard(name).of_kind("step_start", "step_end") == []


@pytest.mark.parametrize(
    ("provider", "event", "reason"),
    [
        (
            "codex",
            {"type": "error", "message": "Reconnecting... 2/5 (error sending request: connection reset)"},
            "network",
        ),
        (
            "claude",
            {"type": "system", "subtype": "api_retry", "attempt": 2, "max_retries": 5, "error_status": 429},
            "rate_limit",
        ),
        ("pi", {"type": "auto_retry_start", "attempt": 2, "maxAttempts": 5, "errorMessage": "503: busy"}, "overloaded"),
    ],
)
def test_a_clis_own_retry(provider, event, reason):
    (retry,) = Reading(provider, event).heard.of_kind("retry")
    assert (retry["reason"], retry["attempt"], retry["maxAttempts"]) == (reason, 2, 5)


TASKS = [{"content": "Read", "status": "completed"}, {"content": "Fix", "status": "pending"}]
CLAUDE_PLAN = {"type": "tool_use", "id": "c", "name": "TodoWrite", "input": {"todos": TASKS}}
CODEX_PLAN = {"type": "todo_list", "items": [{"text": "Read", "completed": True}, {"text": "Fix", "completed": False}]}
GEMINI_TASKS = [{"description": task["content"], "status": task["status"]} for task in TASKS]


@pytest.mark.parametrize(
    ("provider", "event"),
    [
        ("codex", {"type": "item.started", "item": CODEX_PLAN}),
        ("claude", {"type": "assistant", "message": {"content": [CLAUDE_PLAN]}}),
        ("gemini", {"type": "tool_use", "tool_name": "write_todos", "parameters": {"todos": GEMINI_TASKS}}),
        ("opencode", {"type": "tool_use", "part": {"tool": "todowrite", "state": {"input": {"todos": TASKS}}}}),
    ],
)
def test_a_plan(provider, event):
    assert Reading(provider, event).heard.of_kind("todo") == [{"kind": "todo", "items": CODEX_PLAN["items"]}]


def test_a_claude_subagents_tool_call_names_its_parent_and_stays_out_of_the_transcript():
    call = {"type": "tool_use", "id": "inner", "name": "Read", "input": {"file_path": "a.py"}}
    failed = {"type": "tool_result", "tool_use_id": "inner", "content": "No such file", "is_error": True}
    reading = Reading(
        "claude",
        {"type": "assistant", "parent_tool_use_id": "outer", "message": {"content": [call]}},
        {"type": "user", "parent_tool_use_id": "outer", "message": {"content": [failed]}},
    )
    call, result = reading.heard.of_kind("tool_call", "tool_result")
    assert (call["toolKind"], call["parentToolUseId"]) == ("read", "outer")
    assert result == {
        "kind": "tool_result",
        "id": "inner",
        "ok": False,
        "error": "No such file",
        "parentToolUseId": "outer",
    }
    assert reading.heard.transcript == []


def test_codexs_running_totals_become_the_turns_own_usage_without_cached_tokens():
    def turn(thread, times):
        counts = {"input_tokens": 1000, "cached_input_tokens": 300, "cache_write_input_tokens": 200}
        counts |= {"output_tokens": 70, "reasoning_output_tokens": 20}
        totals = {name: times * count for name, count in counts.items()}
        return thread.after("t", Reading("codex", {"type": "turn.completed", "usage": totals}).attempt.running_totals)

    thread, first = turn(Thread(), 1)
    _, second = turn(thread, 2)
    counts = {
        "inputTokens": 500,
        "cachedTokens": 300,
        "cacheWriteTokens": 200,
        "outputTokens": 70,
        "reasoningTokens": 20,
    }
    assert first.model_dump() == second.model_dump() == {"kind": "usage", "scope": "turn", **counts}
