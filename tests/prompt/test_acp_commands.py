"""The provider `acp` in each command, with a scripted agent."""

import json
import os
import shlex
import sys

import pytest

from support.frames import lines, say, start
from support.hosts import earlier_host, later_host
from support.pacing import patient
from support.sandbox import META, ROOT

VARIABLE = "AGENT_COMPOSE_RUNTIME_ACP_COMMAND"


def command(name="ann"):
    return shlex.join([sys.executable, "-I", "-S", str(ROOT / "tests/support/acp_agent.py"), name])


def prompt(sandbox, message, *flags, name="ann"):
    return sandbox.prompt("acp", message, "--acp-command", command(name), *flags)


def test_a_thread_belongs_to_its_command(sandbox):
    outcomes = [prompt(sandbox, "Hi", name=name) for name in ("ann", "bob", "ann")]
    first, other, second = (outcome.result for outcome in outcomes)
    assert first["threadId"] == second["threadId"] != other["threadId"]
    assert (second["provider"], second["finalText"], second["transcript"]) == ("acp", "ann read 2", "ann read 2")
    assert [outcome.warnings for outcome in outcomes] == [[], [], []]


@pytest.mark.parametrize("events", ["", "neutral"])
def test_each_host_logs_each_answer_once_and_none_of_the_history(sandbox, events):
    sandbox.env |= {VARIABLE: command(), "AGENT_COMPOSE_RUNTIME_EVENTS": events}
    frames = sandbox.start("stream").finish(lines(start(sandbox, "acp"), say("Hi"), say("Again"))).frames
    assert earlier_host(frames) == later_host(frames) == ["ann read 2", "ann read 5"]


def test_a_lost_thread_is_replaced(sandbox):
    prompt(sandbox, "Hi")
    (stored,) = sandbox.state.glob("agents/providers/acp/*.json")
    sandbox.write(stored, {"threadId": "gone"})
    outcome = prompt(sandbox, "Hi")
    assert outcome.warnings == [
        "the ACP agent could not load its thread: Not here",
        "stored acp thread gone no longer exists; started a new thread",
    ]
    assert sandbox.read(stored)["threadId"] == outcome.result["threadId"] != "gone"


def test_a_prompt_larger_than_a_pipe_arrives_whole(sandbox):
    assert prompt(sandbox, "é" * 2**19).result["finalText"] == f"ann read {2**19}"


def test_the_answer_is_the_tools_input_although_no_event_has_it(sandbox):
    schema = sandbox.write("schema.json", {"type": "object", "properties": {"n": {"type": "string"}}})
    outcome = prompt(sandbox, 'SUBMIT:{"n": "é"}', "--output-schema-file", schema)
    assert (outcome.result["finalText"], outcome.warnings) == ('{"n":"é"}', [])
    assert list(sandbox.tmp.iterdir()) == []


def test_a_cancellation_is_told_to_the_agent_and_ends_its_tool(sandbox):
    runtime = patient("process.supervisor", "_WIND_UP_SECONDS")
    running = sandbox.start_prompt("acp", f"RUN:{sandbox.hold_command}", "--acp-command", command(), command=runtime)
    tool = sandbox.arrival()
    result = running.signal().finish().result
    assert (result["stopReason"], result["finalText"]) == ("cancelled", "Starting.")
    assert sandbox.calls[-1] == {
        "jsonrpc": "2.0",
        "method": "session/cancel",
        "params": {"sessionId": result["threadId"]},
    }
    assert not tool.is_alive()


def test_an_agent_that_does_not_exit_is_ended_with_what_its_wrapper_started(sandbox):
    wrapper = shlex.join(["sh", "-c", f"trap '' TERM; {sandbox.hold_command} & read _ < go; {command()}; wait"])
    os.mkfifo(sandbox.workspace / "go")
    running = sandbox.start_prompt("acp", "Hi", "--acp-command", wrapper)
    lingering = sandbox.arrival()
    sandbox.write("workspace/go", "\n")
    assert running.finish().result["stopReason"] == "end_turn"
    assert not lingering.is_alive()


def test_run_takes_the_command_for_a_choice_of_provider(sandbox):
    script = sandbox.write("flow.js", f"{META}return [await agent('a')]")
    assert json.loads(sandbox.run("run", script, *sandbox.roots, "--acp-command", command()).stdout) == ["ann read 1"]


@pytest.mark.parametrize(
    ("given", "error"),
    [
        (" ", 'the provider acp needs a command, such as --acp-command "qwen --acp"'),
        ("qwen 'x", "invalid ACP command: no closing quotation"),
        ("no-such-agent --acp", "the ACP command's program was not found: no-such-agent"),
        ("sh -c 'echo unknown flag >&2; exit 2'", "the ACP agent exited with code 2: unknown flag"),
        ("true", "the ACP agent exited before the turn was complete"),
    ],
)
def test_a_bad_command_is_named(sandbox, given, error):
    assert sandbox.prompt("acp", "Hi", "--acp-command", given).error == error


@pytest.mark.parametrize(("field", "name"), [({}, "ann"), ({"acpCommand": command("bob")}, "bob")])
def test_a_stream_takes_the_variable_or_its_own_field(sandbox, field, name):
    sandbox.env[VARIABLE] = command()
    frames = sandbox.start("stream").finish(lines(start(sandbox, "acp") | field, say("a"), say("bc"))).frames
    assert frames[-1]["transcript"] == f"{name} read 1\n{name} read 2"
    assert [call["method"] for call in sandbox.calls].count("session/load") == 1


def test_an_agent_is_reused_only_with_the_same_command(sandbox):
    script = f"""return [await agent("a", {{ provider: "acp" }}),
      await agent("a", {{ provider: "acp", acpCommand: {json.dumps(command("bob"))} }}), await agent("a")]"""
    first = sandbox.workflow(script, "--acp-command", command(), "--run-id=one")
    assert first.value == ["ann read 1", "bob read 1", "r:a"]
    second = sandbox.workflow(script, "--acp-command", command("cy"), "--run-id=two", "--resume-run-id=one")
    assert second.value == ["cy read 1", "bob read 1", "r:a"]
    assert [(record["status"], record.get("acpCommand")) for record in sandbox.stored_records("two")] == [
        ("done", command("cy")),
        ("cached", command("bob")),
        ("cached", None),
    ]


def test_a_script_is_told_of_a_missing_or_misplaced_command(sandbox):
    options = '[{ provider: "acp" }, { provider: "acp", acpCommand: ["a"] }, { acpCommand: "a" }]'
    missing, list_, misplaced = sandbox.workflow(
        f"return Promise.all({options}.map(options => agent('a', options).catch(error => error.message)))"
    ).value
    assert missing == list_
    assert missing.startswith("workflow agent acpCommand must be a command line")
    assert misplaced == "workflow agent acpCommand needs the provider acp, not codex"


def test_one_agents_refused_key_does_not_stop_another_agent(sandbox):
    script = f"""for (const key of "abc") await agent("DENY", {{ key }}).catch(() => null)
      return [await agent("a").catch(error => error.message),
        await agent("a", {{ acpCommand: {json.dumps(command("bob"))} }})]"""
    stopped, other = sandbox.workflow(script, "--provider=acp", "--acp-command", command()).value
    assert (stopped.startswith("not started"), other) == (True, "bob read 1")


@pytest.mark.parametrize(("given", "verdicts"), [("", []), (command(), ["ok"]), ("no-such-agent", ["error"])])
def test_doctor_looks_for_the_program_only_if_one_is_named(sandbox, given, verdicts):
    for cli in sandbox.bin.iterdir():
        cli.write_text("#!/bin/sh\necho 1.0.0\n")
    sandbox.env[VARIABLE] = given
    report = json.loads(sandbox.run("doctor", "--json", *sandbox.roots).stdout)
    assert [check["verdict"] for check in report["checks"] if check["subject"] == "ACP agent"] == verdicts
    assert report["ok"] == (verdicts != ["error"])
    assert "acp" not in [check["provider"] for check in report["providers"]]
