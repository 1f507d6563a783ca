"""CLIs that misbehave, and signals."""

import os
import signal

import pytest

from support.sandbox import PROVIDERS, READY, events
from support.turns import answer, closing, failure, opening

RESUMING = [provider for provider in PROVIDERS if provider != "gemini"]


@pytest.mark.parametrize("provider", RESUMING)
def test_a_failed_turn_stores_its_thread(sandbox, provider):
    sandbox.plan(failure(provider, "no luck\n    at f (file.js:1:1)"))
    assert sandbox.prompt(provider).error.endswith("no luck")
    assert sandbox.read(f"state/agents/providers/{provider}.json")["threadId"] == "t1"


@pytest.mark.parametrize("provider", PROVIDERS)
def test_a_clean_exit_in_mid_turn_is_a_failure(sandbox, provider):
    sandbox.plan([events({"type": "step_start"}) if provider == "opencode" else opening(provider, "Half")])
    assert sandbox.prompt(provider).error == f"{provider} exited before the turn was complete"


@pytest.mark.parametrize("provider", PROVIDERS)
def test_a_cli_that_exits_without_reading_is_heard(sandbox, provider):
    sandbox.plan([["skip_stdin"], ["err", "bad config\n"], ["exit", 2]])
    assert sandbox.prompt(provider, "x" * 2**20).error.endswith("exited with code 2: bad config")


@pytest.mark.parametrize("provider", PROVIDERS)
def test_stray_lines_are_shown_and_do_not_end_the_turn(sandbox, provider):
    stray = ["out", '\nnull\n[1]\nnot json\n{"type":5,"item":[],"part":7}\n' + "[" * 5000 + "\n"]
    sandbox.plan([stray, *answer(provider)])
    outcome = sandbox.prompt(provider)
    assert outcome.result["finalText"] == "Done."
    assert "not json" in outcome.stderr


@pytest.mark.parametrize("provider", ["codex", "pi"])
def test_huge_lines_and_a_flood_on_stderr_arrive_whole(sandbox, provider):
    text = "é\u2028\u0085😀" * 2**21 + "."
    sandbox.plan([["err", "€" * 2**19], ["read"], *answer(provider, text)])
    outcome = sandbox.prompt(provider, "x" * 2**20)
    assert outcome.result["finalText"] == text
    assert outcome.result["stderr"] == ("€" * (2**16 // 3) if provider == "pi" else "")
    assert "\ufffd" not in outcome.stderr


@pytest.mark.parametrize("provider", ["codex", "claude"])
def test_a_cli_that_never_exits_is_ended_and_its_server_lives_on(sandbox, provider):
    server = ["sh", f"{sandbox.hold_command} &"]
    sandbox.plan([["ignore_signals"], server, ["hold", "ready"], *answer(provider), ["hold", "cli"]])
    running = sandbox.start_prompt(provider)
    gates = sandbox.arrivals(2)
    gates["ready"].release()
    cli = sandbox.arrival()
    assert running.finish().result["finalText"] == "Done."
    assert not cli.is_alive()
    assert gates["helper"].is_alive()


def test_a_server_can_still_write_to_the_pipe_that_it_inherited(sandbox):
    sandbox.plan([["sh", f"({sandbox.hold_command}; echo log; {sandbox.hold_command}) &"], *answer("codex")])
    assert sandbox.prompt().result["stopReason"] == "completed"
    sandbox.arrival().release()
    assert sandbox.arrival().is_alive()


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGINT, signal.SIGHUP])
def test_a_stop_signal_gives_a_cancelled_result(sandbox, number):
    ready = sandbox.root / "run/ready"
    sandbox.env[READY] = str(ready)
    sandbox.plan([opening("codex", "Half"), ["hold", "cli"]])
    running = sandbox.start_prompt()
    cli = sandbox.arrival()
    assert (ready.read_text(), ready.stat().st_mode & 0o777) == (str(running.process.pid), 0o600)
    result = running.signal(number).signal().signal().finish().result
    assert (result["stopReason"], result["finalText"]) == ("cancelled", "Half")
    assert sandbox.read("state/agents/providers/codex.json")["threadId"] == "t1"
    assert not cli.is_alive()
    assert not ready.exists()


@pytest.mark.parametrize("provider", PROVIDERS)
def test_cancelling_ends_every_descendant(sandbox, provider):
    hold = sandbox.hold_command
    # An orphan in a session of its own, and a child that dropped its environment. Both ignore the signals.
    sandbox.plan([["ignore_signals"], opening(provider, "Half"), ["sh", f"(setsid {hold} &); env -i {hold}"]])
    running = sandbox.start_prompt(provider)
    tools = [sandbox.arrival(), sandbox.arrival()]
    result = running.signal().finish().result
    assert (result["stopReason"], result["transcript"]) == ("cancelled", "Half")
    assert not any(tool.is_alive() for tool in tools)


def test_a_ready_file_that_another_process_took_is_left(sandbox):
    sandbox.env[READY] = str(sandbox.root / "ready")
    sandbox.plan([opening("codex", "Hi"), ["sh", f"printf 1 > {sandbox.root}/ready"], closing("codex", "Hi")])
    assert sandbox.prompt().result
    assert (sandbox.root / "ready").read_text() == "1"


def test_markers_in_the_answer_cannot_mislead_the_host(sandbox):
    text = "__AGENT_RESULT__AGENT_RESULT__ and \\___COMMAND_RESULT__AGENT_RESULT__"
    outcome = sandbox.prompt("codex", f"SAY:{text}")
    assert outcome.result["finalText"] == text
    assert outcome.stdout.count("__AGENT_RESULT__") == 1


def test_the_answer_survives_a_state_root_that_cannot_be_written(sandbox):
    sandbox.write("state/agents/providers", "a file")
    outcome = sandbox.prompt()
    assert outcome.result["finalText"] == "r:Hello"
    assert "the next turn cannot resume this one" in outcome.warnings[0]


def test_a_codex_error_event_counts_only_if_the_turn_does_not_complete(sandbox):
    error = events({"type": "error", "message": "stream lost"})
    sandbox.plan([error, *answer("codex")], [error, ["exit", 1]])
    assert sandbox.prompt().result["finalText"] == "Done."
    assert sandbox.prompt().error == "stream lost"


def test_half_a_character_in_a_thread_id_loses_no_answer(sandbox):
    sandbox.plan([*answer("codex"), ["out", '{"type":"thread.started","thread_id":"\\ud83d"}\n']])
    assert sandbox.prompt().result["threadId"] == "\ufffd"


def test_a_signal_ends_the_wait_for_a_message_on_a_pipe(sandbox):
    os.mkfifo(sandbox.root / "pipe")
    running = sandbox.start("prompt", "--provider", "codex", "--message-file", "pipe")
    with (sandbox.root / "pipe").open("w"):
        assert running.signal(signal.SIGINT).finish().error == "stopped by a signal"
