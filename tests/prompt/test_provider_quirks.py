"""What the real CLIs showed about themselves, checked without them. tests/real_providers checks it with them."""

import json
import sys

import pytest

from agent_compose_runtime.context.mcp import mcp_servers, read_mcp_entries
from agent_compose_runtime.providers.outcomes import Answered
from agent_compose_runtime.turns.failures import turn_error
from agent_compose_runtime.turns.threads import Thread
from agent_compose_runtime.turns.usage import make_usage, usage_field
from support.readers import Reading, plan


def after(thread, reading):
    """The thread as the launch left it, and what that launch alone used."""
    thread, gained = thread.after(reading.attempt.thread_id, reading.attempt.running_totals)
    return thread, usage_field(gained) if gained else reading.usage


def claude_init(version="2.1.220"):
    return {"type": "system", "subtype": "init", "session_id": "s", "claude_code_version": version}


def claude_result(*, own=10, total=10, cost=0.5, **fields):
    return {
        "type": "result",
        "subtype": "success",
        "usage": {"input_tokens": own, "output_tokens": 1},
        "modelUsage": {"opus": {"inputTokens": total, "outputTokens": total // 10}},
        "total_cost_usd": cost,
        **fields,
    }


def test_claude_usage_covers_every_model_and_both_kinds_of_cache():
    counts = {"inputTokens": 5, "cacheCreationInputTokens": 20, "cacheReadInputTokens": 300, "outputTokens": 7}

    reader = Reading("claude", claude_init(), claude_result(modelUsage={"opus": counts, "haiku": counts}))

    assert reader.usage == make_usage(input=650, output=14, cached=600, cost=0.5)


@pytest.mark.parametrize(
    ("version", "tokens", "cost"), [("2.1.220", 30, 0.75), ("2.1.277", 20, 0.25), ("3.0.0", 20, 0.25)]
)
def test_claude_totals_span_the_thread_only_in_newer_versions(version, tokens, cost):
    thread, _ = after(Thread(), Reading("claude", claude_init(version), claude_result()))

    _, usage = after(thread, Reading("claude", claude_init(version), claude_result(own=20, total=30, cost=0.75)))

    assert (usage.input_tokens, usage.cost_usd) == (tokens, cost)


def test_a_refused_claude_turn_is_not_charged_the_threads_totals():
    thread, _ = after(Thread(), Reading("claude", claude_init("2.1.358"), claude_result()))

    assert after(thread, Reading("claude", claude_init("2.1.358"), claude_result(own=0, is_error=True))) == (
        thread,
        None,
    )


CODEX_STARTED = {"type": "thread.started", "thread_id": "t"}


def codex_turn(total):
    return Reading("codex", CODEX_STARTED, {"type": "turn.completed", "usage": {"input_tokens": total}})


def test_a_thread_with_no_stored_totals_has_usage_from_its_next_turn_on():
    thread, unknown = after(Thread("t"), codex_turn(5000))
    _, known = after(thread, codex_turn(5100))

    assert (unknown, known.input_tokens) == (None, 100)


def test_a_thread_whose_first_turn_failed_has_usage():
    thread, _ = after(Thread(), Reading("codex", CODEX_STARTED, {"type": "turn.failed"}))

    assert after(thread, codex_turn(100))[1].input_tokens == 100


def test_pi_counts_the_call_that_compacts_its_session():
    answer = {"type": "message_end", "message": {"role": "assistant", "usage": {"input": 10, "output": 1}}}
    compaction = {"type": "compaction_end", "result": {"usage": {"input": 300, "output": 20}}}

    assert Reading("pi", answer, compaction).usage == make_usage(input=310, output=21, cached=0)


@pytest.mark.parametrize(("cost", "reported"), [(0, None), (0.25, 0.25)])
def test_a_cost_of_zero_means_that_no_price_is_known(cost, reported):
    message = {"role": "assistant", "usage": {"input": 10, "cost": {"total": cost}}}
    step = {"tokens": {"input": 10}, "cost": cost}
    expected = make_usage(input=10, output=0, cached=0, cost=reported)

    assert Reading("pi", {"type": "message_end", "message": message}).usage == expected
    assert Reading("opencode", {"type": "step_finish", "part": step}).usage == expected


def test_claudes_answer_is_that_of_its_last_round():
    interim, final, stray = (claude_result(result=text) for text in ("Started it.", "It is done.", "Stray."))

    assert Reading("claude", claude_init(), claude_init(), interim, final, stray).outcome.text == "It is done."
    assert Reading("claude", claude_init(), interim, claude_init(), final, stray).outcome.text == "It is done."


def test_claude_is_not_hurried_in_a_later_round():
    reader = Reading("claude", claude_init(), claude_result(result="Started it."), claude_init())

    assert not reader.is_over
    assert reader.outcome == Answered("Started it.")


def test_a_later_round_of_prose_leaves_structured_output_alone():
    first, second = claude_result(structured_output={"a": 1}), claude_result(result="Noted.")

    assert Reading("claude", claude_init(), claude_init(), first, second).outcome.text == '{"a":1}'


def schemas_given_to_claude(schema):
    launch = plan("claude", schema=schema)
    following = dict(zip(launch.arguments, launch.arguments[1:], strict=False))
    handshake = json.loads(launch.stdin.partition("\n")[0])
    return json.loads(following.get("--json-schema", "null")), handshake["request"]["jsonSchema"]


def test_claude_gets_a_schema_in_argv_too_if_it_fits():
    small, large = {"type": "object"}, {"description": "é" * 70_000}

    assert schemas_given_to_claude(small) == (small, small)
    assert schemas_given_to_claude(large) == (None, large)


def test_codex_warns_while_it_reconnects():
    waiting = {"type": "error", "message": "Reconnecting... waiting for network"}
    repeated_by_turn_failed = {"type": "error", "message": "unexpected status 401"}

    assert Reading("codex", waiting, repeated_by_turn_failed).heard.warnings == [
        "codex is retrying a failed request: Reconnecting... waiting for network"
    ]


@pytest.mark.parametrize(
    ("tools", "reason", "finished"), [(0, "stop", True), (0, "length", True), (1, "stop", False), (0, "unknown", False)]
)
def test_opencode_is_not_hurried_when_another_step_will_follow(tools, reason, finished):
    step = [
        {"type": "step_start"},
        *[{"type": "tool_use"}] * tools,
        {"type": "step_finish", "part": {"reason": reason}},
    ]

    reader = Reading("opencode", *step)

    assert reader.is_over == finished


def test_the_mcp_adapter_of_pi_can_be_anywhere(tmp_path):
    config = tmp_path / "agents/mcp/config.json"
    config.parent.mkdir(parents=True)
    config.write_text('{"mcp_servers": {"near": {"type": "local", "command": "near"}}}')
    environment = {"AGENT_COMPOSE_PI_MCP_ADAPTER": "/opt/adapter/index.ts"}

    arguments = plan(
        "pi", environment, mcp_servers=mcp_servers(read_mcp_entries(tmp_path, pytest.fail), tmp_path, pytest.fail)
    ).arguments

    assert arguments[arguments.index("--extension") + 1] == "/opt/adapter/index.ts"


def test_geminis_pipe_holds_the_echo_of_a_large_prompt(sandbox):
    cli = sandbox.write(
        "bin/gemini",
        f"""#!{sys.executable}
import fcntl, json, sys
sys.stdin.read()
print(json.dumps(dict(type="message", role="assistant", content=str(fcntl.fcntl(1, fcntl.F_GETPIPE_SZ)))))
print(json.dumps(dict(type="result", status="success")))
""",
    )
    cli.chmod(0o755)

    assert sandbox.prompt("gemini").result["finalText"] == str(2**20)


UNKNOWN_ERROR = "[API Error: An unknown error occurred.]"
OUT_OF_QUOTA = "You exceeded your current quota, please check your plan and billing details."


@pytest.mark.parametrize(
    ("said", "reported", "kind"),
    [
        (UNKNOWN_ERROR, f"RetryableQuotaError: {OUT_OF_QUOTA}\n* limit: 2", "transient"),
        (UNKNOWN_ERROR, f"TerminalQuotaError: {OUT_OF_QUOTA}", "quota"),
        (UNKNOWN_ERROR, "Error: exception TypeError: fetch failed sending request", "transient"),
        (
            f"[API Error: {OUT_OF_QUOTA}]\nor switch to another /auth method",
            f"RetryableQuotaError: {OUT_OF_QUOTA}",
            "transient",
        ),
    ],
)
def test_the_cause_of_a_gemini_failure_is_taken_from_stderr(said, reported, kind):
    stderr = (
        f"Error when talking to Gemini API Full report available at: /tmp/error.json {reported}\n    at retry (a.js)\n"
    )

    reader = Reading("gemini", {"type": "result", "status": "error", "error": {"message": said}}, stderr=stderr)

    assert reader.outcome.message == reported
    assert turn_error(reader.outcome).kind == kind


def test_gemini_leaving_before_any_reply_hints_at_the_context_window():
    init, reply = {"type": "init", "session_id": "s"}, {"type": "message", "role": "assistant", "content": "Hi"}

    assert "context window" in Reading("gemini", init).outcome.message
    assert "context window" not in Reading("gemini", init, reply).outcome.message
