"""Usage errors, help and flags."""

import pytest

from agent_compose_contract import CONTRACT_VERSION
from agent_compose_runtime import __version__
from agent_compose_runtime.cli.parser import parse

PROMPT = ["prompt", "--provider", "codex", "--message-file", "m"]
WORKFLOW = ["workflow", "--script-file", "s"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--x"], "unknown option '--x'"),
        (["promt"], "unknown command 'promt'\n(Did you mean prompt?)"),
        (["prompt", "--provider", "codex"], "required option '--message-file <path>' not specified"),
        (["prompt", "--message-file"], "option '--message-file <path>' argument missing"),
        ([*PROMPT, "--mod", "x"], "unknown option '--mod'\n(Did you mean --model?)"),
        ([*PROMPT, "--", "-a"], "too many arguments for 'prompt'. Expected 0 arguments but got 1: -a."),
        ([*WORKFLOW, "--concurrency", "abc"], "expected a finite number, received: abc"),
        ([*WORKFLOW, "--token-budget=Infinity"], "expected a finite number, received: Infinity"),
        ([*WORKFLOW, "--dry-run=yes"], "unknown option '--dry-run=yes'\n(Did you mean --dry-run?)"),
        ([*WORKFLOW, "--retries", "1.5"], "invalid option for 'workflow': retries should be a valid integer"),
        ([*WORKFLOW, "--run-id", "a\n"], "runId must match ^[A-Za-z0-9][A-Za-z0-9._-]{0,127}$"),
        ([*WORKFLOW, "--run-id", "a", "--resume-run-id", "a"], "workflow runId must differ from resumeRunId"),
        (["runs", "show"], "required argument '<id>' not specified"),
        (
            [*PROMPT, "--provider", " "],
            "provider is required; expected one of: codex, claude, gemini, opencode, pi, acp",
        ),
        (
            [*PROMPT, "--provider", "x"],
            'unsupported provider "x"; expected one of: codex, claude, gemini, opencode, pi, acp',
        ),
    ],
)
def test_a_usage_error_exits_1(sandbox, arguments, message):
    outcome = sandbox.run(*arguments)
    assert (outcome.code, outcome.stdout, outcome.stderr) == (1, "", f"error: {message}\n")


@pytest.mark.parametrize(
    ("arguments", "text"),
    [
        (["--help"], "workflow"),
        (["help"], "workflow"),
        (["help", "runs", "show"], "--html <path>"),
        (["prompt", "-x", "-h"], "--message-file <path>"),
        (["--version"], f"agent-compose-runtime {__version__} (contract {CONTRACT_VERSION})\n"),
    ],
)
def test_help_goes_to_stdout(sandbox, arguments, text):
    outcome = sandbox.run(*arguments)
    assert (outcome.code, outcome.stderr) == (0, "")
    assert text in outcome.stdout


def test_help_gives_a_default_of_zero(sandbox):
    assert "breaks its schema. Default: 0." in " ".join(sandbox.run("workflow", "--help").stdout.split())


@pytest.mark.parametrize("arguments", [[], ["help", "x"], ["runs"]])
def test_no_command_gives_help_as_an_error(sandbox, arguments):
    outcome = sandbox.run(*arguments)
    assert (outcome.code, outcome.stdout) == (1, "")
    assert outcome.stderr.startswith("usage: agent-compose-runtime")


@pytest.mark.parametrize("value", ["-x", "--", "--help", "", "a=b", " a "])
def test_a_value_may_look_like_anything_and_the_last_wins(value):
    assert parse([*PROMPT, "--model=first", "--model", value]).values["model"] == value
    assert parse([*PROMPT, f"--skill={value}", "--skill", value]).values["skill"] == [value, value]


@pytest.mark.parametrize(("text", "number"), [("0x10", 16), (" 1e1 ", 10), ("", 0), ("-.5", -0.5), ("0b11", 3)])
def test_numbers_are_javascripts(text, number):
    assert parse([*WORKFLOW, "--concurrency", text]).values["concurrency"] == number
