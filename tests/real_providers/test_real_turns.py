"""Turns, threads and cancellation."""

import json
import signal

import pytest

from cli_settings import SHELL_TOOLS, shell_call
from guest import EndlessTool, finish
from model_apis import Answer
from model_server import GREETING

STOP_REASONS = {"claude": "end_turn", "opencode": "stop"}


def test_a_plain_turn(guest, model, provider):
    message = '- @alice said "hi" to $HOME, naïvely 🙂'

    finished = guest.prompt(message)

    result = finished.result()
    assert result["provider"] == provider
    assert result["threadId"]
    assert result["stopReason"] == STOP_REASONS.get(provider, "completed")
    assert (result["finalText"], result["finalTextSource"]) == (GREETING, "provider_message")
    assert GREETING in result["transcript"]
    assert "alice" not in result["transcript"]
    assert GREETING in finished.stderr
    assert "warning:" not in finished.stderr
    [request] = model.requests
    assert message in request.said_by("user")


def test_a_tool_call(guest, model, provider):
    command = "echo answer_42 | tr _ - | tee made.txt"
    model.will(shell_call(provider, command, text="Let me check."), Answer("Done."))

    result = guest.prompt("Work it out.").result()

    assert (guest.workspace / "made.txt").read_text() == "answer-42\n"
    assert "answer-42" in model.requests[1].text_of("tool")
    assert result["finalText"] == "Done."
    heading = f"\n[tool:{SHELL_TOOLS[provider]}]\n"
    shown = {
        "codex": ["\n$ ", "answer-42"],
        "claude": [heading, command],
        "gemini": [heading, "answer-42"],
        "opencode": [heading, "answer-42"],
        "pi": [],
    }
    for text in ["Let me check.", *shown[provider], "Done."]:
        assert text in result["transcript"]


@pytest.mark.providers("codex")
def test_a_file_change_is_shown(guest, model):
    patch = "apply_patch <<'END'\n*** Begin Patch\n*** Add File: new.txt\n+hello\n*** End Patch\nEND"
    model.will(shell_call("codex", patch), Answer("Done."))

    result = guest.prompt("Add a file.").result()

    assert f"\n[file_change]\nadd: {guest.workspace}/new.txt\n" in result["transcript"]


def test_a_200_kb_prompt(guest, model):
    message = "\n".join(f'line {number:06}: é "quoted" \\ 🙂' for number in range(7000))
    assert len(message.encode()) > 200_000

    assert guest.prompt(message).result()["finalText"] == GREETING
    assert message in model.requests[0].said_by("user")


@pytest.mark.parametrize(
    ("provider", "flag", "name"),
    [
        ("codex", "second", "second"),
        ("claude", "claude-haiku-4-5", "claude-haiku-4-5"),
        ("gemini", "gemini-2.5-flash-lite", "gemini-2.5-flash-lite"),
        ("opencode", "loopback/second", "second"),
        ("pi", "other/second", "second"),
    ],
)
def test_the_model_flag(guest, model, flag, name):
    guest.prompt("Hello.", f"--model={flag}").result()

    assert model.requests[0].model == name


def test_a_second_turn_continues_the_thread(guest, model):
    model.will(Answer("Noted."), Answer("It is teal."))

    first = guest.prompt("My colour is teal.").result()
    second = guest.prompt("What is my colour?", "--thread=continue").result()

    assert second["finalText"] == "It is teal."
    assert "Noted." not in second["transcript"]
    assert second["threadId"] == first["threadId"]
    assert json.loads(guest.resume_file.read_text())["threadId"] == first["threadId"]
    assert "My colour is teal." in model.requests[1].text_of("user")
    assert model.requests[1].said_by("assistant") == ["Noted."]


@pytest.mark.providers("gemini")
def test_a_second_turn_starts_afresh(guest, model):
    first = guest.prompt("My colour is teal.").result()
    second = guest.prompt("What is my colour?").result()

    assert second["threadId"] != first["threadId"]
    assert "teal" not in model.requests[1].text_of("user")
    assert json.loads(guest.resume_file.read_text())["threadId"] == second["threadId"]


def test_a_stale_thread_is_replaced(guest, model, provider):
    thread = guest.prompt("My colour is teal.").result()["threadId"]
    stale = thread[:-6] + "abcdef"
    guest.resume_file.write_text(guest.resume_file.read_text().replace(thread, stale))

    finished = guest.prompt("Hello again.", "--thread=continue")

    result = finished.result()
    assert result["finalText"] == GREETING
    assert "warning" in finished.stderr.lower()
    assert "teal" not in model.requests[1].text_of("user")
    assert json.loads(guest.resume_file.read_text())["threadId"] == result["threadId"]
    # Pi itself starts an empty session under the id that it was given.
    assert (result["threadId"] == stale) == (provider == "pi")


def test_cancelling_during_a_tool_leaves_no_process(guest, model, provider):
    tool = EndlessTool(guest)
    model.will(tool.call, Answer("Carrying on."))
    runtime = guest.start_prompt("Take your time.")
    assert tool.started() in guest.processes()

    runtime.send_signal(signal.SIGTERM)
    result = finish(runtime).result()

    assert result["stopReason"] == "cancelled"
    assert guest.processes() == []
    assert len(model.requests) == 1


def test_a_cancelled_thread_can_be_continued(guest, model):
    thread = guest.prompt("My colour is teal.").result()["threadId"]
    tool = EndlessTool(guest)
    model.will(tool.call, Answer("Back again."))
    runtime = guest.start_prompt("Take your time.", "--thread=continue")
    tool.started()
    runtime.send_signal(signal.SIGTERM)
    assert finish(runtime).result()["threadId"] == thread

    result = guest.prompt("Are you there?", "--thread=continue").result()

    assert (result["threadId"], result["finalText"]) == (thread, "Back again.")
    assert "teal" in model.requests[-1].text_of("user")
