"""Recorded runs of the real CLIs, replayed through the command."""

import json
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from agent_compose_conformance.harness.replays import capture_names, read_capture
from agent_compose_runtime.process.supervisor import Exit
from support.readers import start_reading
from support.sandbox import DATA
from support.turns import answer, replay

ALL = capture_names()
#: What the original printed for a capture.
ORIGINAL_RESULTS = json.loads((DATA / "original-results.json").read_bytes())


def replayed(sandbox, name):
    sandbox.plan(replay(name))
    return sandbox.prompt(name.split("/")[0])


@pytest.mark.parametrize("name", ORIGINAL_RESULTS)
def test_result_equals_the_originals(sandbox, name):
    result = replayed(sandbox, name).result
    assert result.pop("usage")["inputTokens"] > 0
    assert list(result.items()) == list(ORIGINAL_RESULTS[name].items())


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("claude/http-401", "Failed to authenticate. API Error: 401 mock 401"),
        ("claude/http-400", "API Error: 400 mock 400"),
        ("claude/invalid-schema", "Claude Code process exited with code 1: Error: --json-schema is not a valid"),
        ("codex/http-400", "mock 400"),
        ("codex/http-401", "unexpected status 401 Unauthorized"),
        ("codex/empty-message", "No prompt provided via stdin."),
        ("codex/interrupted", "codex exited before the turn was complete"),
        ("gemini/empty-reply", "The model returned an empty response"),
        ("gemini/http-401", "401 mock says 401"),
        ("opencode/http-401", "401 mock says 401"),
        ("pi/http-401", "pi model request failed: 401: mock says 401"),
    ],
)
def test_a_failure_is_one_line_in_the_providers_words(sandbox, name, words):
    error = replayed(sandbox, name).error
    assert words in error
    assert "{" not in error


def test_a_turn_that_fails_after_a_tool_keeps_its_thread(sandbox):
    assert replayed(sandbox, "codex/error-after-tool").error
    assert (
        sandbox.read("state/agents/providers/codex.json")["threadId"]
        == read_capture("codex/error-after-tool").events[0]["thread_id"]
    )


def test_gemini_answers_with_what_follows_its_last_tool_call(sandbox):
    result = replayed(sandbox, "gemini/tool").result
    assert (result["finalText"], result["finalTextSource"]) == ("Hello from mock.", "provider_message")
    assert "Run a command." not in result["transcript"]


@pytest.mark.parametrize(("provider", "tool"), [("gemini", "run_shell_command"), ("opencode", "bash")])
def test_a_tool_call_shows_its_name_and_output(sandbox, provider, tool):
    transcript = replayed(sandbox, f"{provider}/tool").result["transcript"]
    assert f"Let me check.\n[tool:{tool}]\ntool-output-42\nHello from mock." in transcript


def test_pi_succeeds_when_its_own_retry_does(sandbox):
    assert replayed(sandbox, "pi/http-503-then-ok").result["finalText"] == "Hello from mock."


def test_pi_reports_a_reply_cut_at_the_token_limit(sandbox):
    assert replayed(sandbox, "pi/length").result["stopReason"] == "length"


def test_an_mcp_server_that_did_not_connect_draws_a_warning(sandbox):
    assert replayed(sandbox, "claude/mcp").warnings == ["MCP server far did not connect: failed"]


@pytest.mark.parametrize("provider", ["codex", "claude", "opencode"])
def test_a_lost_thread_is_replaced_once(sandbox, provider):
    sandbox.plan(answer(provider, thread="old"), replay(f"{provider}/stale-thread"), answer(provider, thread="new"))
    sandbox.prompt(provider)
    second = sandbox.prompt(provider)
    assert second.result["threadId"] == sandbox.read(f"state/agents/providers/{provider}.json")["threadId"] == "new"
    assert second.warnings == [f"stored {provider} thread old no longer exists; started a new thread"]
    assert ["old" in call["argv"] for call in sandbox.calls] == [False, True, False]


def test_a_fresh_start_that_fails_alike_is_not_repeated(sandbox):
    sandbox.plan(answer("codex"), replay("codex/stale-thread"))
    sandbox.prompt()
    assert "no rollout found" in sandbox.prompt().error
    assert len(sandbox.calls) == 3


def read_in_pieces(name, cuts):
    recorded = read_capture(name)
    stdout = recorded.stdout.removesuffix("\n").replace("mock", "mö😀\u2028ck").encode()
    stderr = "é😀\n".encode()
    reader, heard = start_reading(name.split("/")[0])
    for data, feed in ((stderr, reader.on_stderr), (stdout, reader.on_stdout)):
        places = [0, *sorted(cut % (len(data) + 1) for cut in cuts(len(data))), len(data)]
        for start, end in pairwise(places):
            feed(data[start:end])
    attempt = reader.finish(Exit(recorded.exit_code or 0, cancelled=False, overstayed=False))
    return "".join(heard.transcript), heard.events, attempt._replace(transcript="".join(attempt.transcript))


@pytest.mark.parametrize("name", ALL)
def test_output_reads_the_same_byte_by_byte(name):
    assert read_in_pieces(name, range) == read_in_pieces(name, lambda _: ())


@given(st.sampled_from(ALL), st.lists(st.integers(0, 30_000), max_size=20))
def test_output_reads_the_same_wherever_it_is_cut(name, cuts):
    assert read_in_pieces(name, lambda _: cuts) == read_in_pieces(name, lambda _: ())
