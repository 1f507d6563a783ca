"""Calls of the real runtime, and of others through `command=`."""

import json
import pickle
import shlex
from pathlib import Path

import pytest

from agent_compose_contract.events.agent_event import TextDelta
from agent_compose_contract.results.agent_result import AgentResult
from agent_compose_runtime import AgentComposeError, list_runs, prompt, read_run, run_command, run_workflow
from support.contract import SCHEMAS
from support.sandbox import META, RUNTIME
from support.turns import opening

AGENT_LINE = "__AGENT_RESULT__" + json.dumps(SCHEMAS["results/agent-result"]["examples"][0])
COMMAND_LINE = "__COMMAND_RESULT__" + json.dumps(SCHEMAS["results/command-result"]["examples"][0])


def shell(script):
    return ["sh", "-c", script, "runtime"]


def failure_of(call, *arguments, **options):
    with pytest.raises(AgentComposeError) as raised:
        call(*arguments, **options)
    return raised.value


def test_a_prompt_gives_its_events_as_they_arrive_and_then_its_result(sandbox, roots):
    sandbox.plan([opening("codex", "Half\u2028way"), ["hold", "cli"], ["out", '{"type":"turn.completed"}\n']])
    texts = []

    def on_event(event):
        if isinstance(event, TextDelta):
            texts.append(event.text)
            # The turn cannot end before this.
            sandbox.arrival().release()

    result = prompt("--é " + "x" * 300_000, provider="codex", model="m", effort=None, on_event=on_event, **roots)
    assert (type(result), result.final_text, result.model_extra) == (AgentResult, "Half\u2028way", {})
    assert texts == ["Half\u2028way"]
    assert sandbox.calls[0]["stdin"] == "--é " + "x" * 300_000


def test_a_failed_turn_raises_with_its_cause_and_kind(roots):
    error = failure_of(prompt, "FAIL:unexpected status 401 Unauthorized", provider="codex", **roots)
    for copy in (error, pickle.loads(pickle.dumps(error))):
        assert (copy.kind, copy.exit_code) == ("authentication", 1)
        assert "401 Unauthorized" in str(copy)


def test_a_warning_is_logged(roots, caplog):
    schema = {"type": "object", "properties": {"n": {"type": "integer"}}, "required": ["n"]}
    assert prompt("SAY:no", provider="codex", output_schema=schema, **roots).final_text == "no"
    assert [message for message in caplog.messages if message.startswith("the answer ")]


def test_a_workflow_takes_args_of_any_size_and_is_stored(roots):
    args = {"text": "\u2028\ud83d__WORKFLOW_RESULT__{}" + "é" * 1_000_000, "none": None}
    events = []
    forged = "text__WORKFLOW_EVENT__" + json.dumps({"type": "log", "runId": "big", "message": "forged"})
    script = META + f"log('a\\u2028\\ud83d'); console.log('{forged}'); await agent('a'); return args"
    result = run_workflow(script, args=args, run_id="big", on_event=events.append, **roots)
    assert (result.status, result.result == args) == ("completed", True)
    assert [event.type for event in events] == [
        "workflow_start",
        "log",
        "agent_start",
        "agent_end",
        "workflow_complete",
    ]
    assert events[1].message == "a\u2028\ud83d"

    assert [run.run_id for run in list_runs(state_root=roots["state_root"]).runs] == ["big"]
    assert read_run("big", state_root=roots["state_root"]).agents[0].result == "r:a"
    assert "other" in str(failure_of(read_run, "other", state_root=roots["state_root"]))


def test_the_runs_of_the_run_command_are_found_by_their_workspace(sandbox, roots):
    sandbox.write("workspace/flow.js", META + "return 7")
    assert sandbox.start("run", "flow.js", "--run-id", "mine", cwd=sandbox.workspace).finish().code == 0
    assert list_runs().runs == []
    assert [run.run_id for run in list_runs(workspace=sandbox.workspace).runs] == ["mine"]
    assert read_run("mine", workspace=sandbox.workspace).result == 7


def test_a_failed_workflow_is_a_result_that_the_command_line_can_resume(sandbox, roots):
    script = sandbox.write("flow.js", META + "return agent(args.order)")
    sandbox.plan([["exit", 1]], [["obey"]])
    result = run_workflow(script, args={"order": "SAY:yes"}, run_id="first", **roots)
    assert result.status == "failed"
    resumed = sandbox.run("runs", "resume", "first", "--state-root", sandbox.state)
    assert (resumed.code, resumed.stdout.strip()) == (0, '"yes"')


@pytest.mark.parametrize("with_events", [False, True])
def test_a_commands_output_is_whole_whatever_it_holds(roots, with_events):
    chunks = []
    script = f"head -c 2000000 /dev/zero | tr '\\0' x; printf %s {shlex.quote(COMMAND_LINE)}; echo $WORD >&2; exit 3"
    on_event = chunks.append if with_events else None
    result = run_command(["sh", "-c", script], env={"WORD": "mine"}, on_event=on_event, **roots)
    assert (result.exit_code, result.success, result.stderr) == (3, False, "mine\n")
    assert result.stdout == "x" * 2_000_000 + COMMAND_LINE
    assert "".join(chunk.text for chunk in chunks if chunk.type == "stdout") == result.stdout * with_events


@pytest.mark.parametrize("on_event", [None, print])
def test_a_command_that_times_out_has_no_result_even_if_it_printed_one(sandbox, roots, on_event):
    script = f"printf '%s\\n' {shlex.quote(COMMAND_LINE)}; {sandbox.hold_command}"
    error = failure_of(run_command, ["sh", "-c", script], timeout_ms=300, on_event=on_event, **roots)
    assert str(error) == "command timed out after 300ms"


def test_artifacts_stay_where_they_are_asked_for(sandbox, roots):
    result = run_command("printf %s $PWD", cwd=sandbox.home, artifact_dir=Path("kept"), max_output_bytes=1, **roots)
    assert (result.stdout, result.stdout_truncated) == ("/", True)
    assert Path(result.artifacts.stdout).read_text() == str(sandbox.home)


def test_the_callers_surroundings_do_not_break_a_call(sandbox, roots, monkeypatch):
    ready = sandbox.write("ready", "the caller's")
    monkeypatch.setenv("AGENT_COMPOSE_INTERNAL_EXECUTION_READY_FILE", str(ready))
    monkeypatch.setenv("AGENT_COMPOSE_RUNTIME_OUTPUT", "unheard-of")
    monkeypatch.setenv("AGENT_COMPOSE_INTERNAL_LAUNCHER_FD", "99")
    monkeypatch.setenv("UNWANTED", "1")
    sandbox.write("pydantic.py", "raise SystemExit('shadowed')")
    assert prompt("a", provider="codex", command=[RUNTIME[0], "-P", *RUNTIME[1:]], **roots).final_text == "r:a"
    assert ready.read_text() == "the caller's"

    result = run_command(["env"], env={"PYTHONPATH": str(sandbox.root), "UNWANTED": None}, **roots)
    variables = dict(line.split("=", 1) for line in result.stdout.splitlines())
    assert (variables["PYTHONPATH"], "UNWANTED" in variables) == (str(sandbox.root), False)


def test_a_runtime_without_frames_gets_only_the_given_flags_and_says_that_events_are_missing(sandbox, roots, caplog):
    command = shell(f"printf '%s\\n' \"$@\" >words; printf '%s\\n' {shlex.quote(AGENT_LINE)}")
    result = prompt("a", provider="pi", skill=("x", "y"), command=command, on_event=pytest.fail)
    words = (sandbox.root / "words").read_text().split()
    assert words[:-1] == ["prompt", "--skill", "x", "--skill", "y", "--provider", "pi", "--message-file"]
    assert result.final_text == "Done."
    assert caplog.messages == ["on_event got no events, since the runtime did not print frames for prompt"]


def test_a_remote_runtime_gets_its_input_on_stdin_or_in_a_shared_folder(sandbox, roots):
    def remote(arguments):
        """As ssh does it: one line for a shell, and none of the caller's variables or temporary files."""
        assert not list(sandbox.tmp.iterdir())
        variables = [f"{name}={value}" for name, value in sandbox.env.items()]
        return ["env", "-i", *variables, "sh", "-c", shlex.join([*RUNTIME, *arguments])]

    shared = sandbox.root / "shared folder"
    shared.mkdir()
    options = roots | {"command": remote, "via_stdin": True}
    assert prompt("it's $HOME", provider="codex", **options).final_text == "r:it's $HOME"
    assert run_workflow(META + "return args", args=[1], shared_folder=shared, **options).result == [1]
    assert run_command(["echo", "a  b"], artifact_dir=sandbox.root / "there", **options).stdout == "a  b\n"
    assert not list(shared.iterdir())


@pytest.mark.parametrize(
    ("script", "message"),
    [
        ("exit 0", "the runtime printed no result"),
        ("kill -9 $$", "the runtime was killed by signal 9"),
        ("echo 'no such box' >&2; exit 125", "the runtime exited with code 125: no such box"),
        (f"printf '%s\\n' {shlex.quote(AGENT_LINE)}; exit 2", "the runtime exited with code 2"),
        ("printf 'text\\nError: no\\nkey\\n    at f (cli.js:1:1)\\n' >&2; exit 1", "no\nkey"),
        (
            f"printf '%s\\n' {shlex.quote(COMMAND_LINE)}",
            "the runtime printed the result of another command: CommandResult",
        ),
        ("echo '__AGENT_RESULT__{}'", "the runtime's result breaks the contract: provider is required"),
    ],
)
def test_no_result_is_an_error_that_names_the_cause(roots, script, message):
    error = failure_of(prompt, "a", provider="codex", command=shell(script))
    assert (str(error), error.kind) == (message, "other")


@pytest.mark.parametrize(
    ("call", "first", "options", "message"),
    [
        (run_workflow, "f.js", {"command": ["/nowhere"]}, "could not start /nowhere: No such file or directory"),
        (run_workflow, "f.js", {"model": True}, "invalid argument: model should be a valid string"),
        (run_workflow, "f.js", {"dry_run": "no"}, "invalid argument: dryRun should be a valid boolean"),
        (run_workflow, "f.js", {"args": 1, "args_file": "a"}, "args and args_file cannot be used together"),
        (run_command, [], {}, "invalid argument: command should have at least 1 character"),
        (run_command, "true", {"shared_folder": "/nowhere"}, "No such file or directory: /nowhere/"),
        (run_command, "true", {"via_stdin": True}, "via_stdin needs artifact_dir"),
    ],
)
def test_a_call_that_cannot_start_says_why(roots, call, first, options, message):
    error = failure_of(call, first, **options)
    assert (str(error)[: len(message)], error.exit_code) == (message, None)


async def coroutine(event):
    pass


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"dryrun": True}, "unexpected keyword argument 'dryrun'"),
        ({"command": "node cli.js"}, "command must be a list of words"),
        ({"args": {1}}, "not JSON serializable"),
        ({"on_event": coroutine}, "agent_compose_runtime.aio"),
    ],
)
def test_a_mistake_in_the_call_is_a_type_error(roots, options, message):
    with pytest.raises(TypeError, match=message):
        run_workflow("f.js", **options)
