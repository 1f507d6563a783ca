"""A run from its start to its one result."""

import json
import os
import resource
import signal

import pytest

from support.contract import valid
from support.pacing import LATE_TIMERS
from support.sandbox import META, ROOT, events
from support.turns import closing, opening

UNAWAITED = "workflow result must be JSON-serializable; did you forget to await agent(), parallel(), or pipeline()?"


def assert_stored_as_told(sandbox, outcome):
    run_id = outcome.result["runId"]
    stored_events = (sandbox.run_folder(run_id) / "events.jsonl").read_text().splitlines()
    assert list(map(json.loads, stored_events)) == outcome.events
    assert outcome.events[-1]["type"] in ("workflow_complete", "workflow_error")
    assert sandbox.stored_records(run_id) == outcome.result["agents"]
    assert sandbox.stored_run(run_id)["status"] == outcome.result["status"]


def test_the_first_example(sandbox):
    outcome = sandbox.workflow(ROOT / "examples/inspect.js", "--run-id", "r", concurrency=1)
    assert outcome.value == {task: f"r:How do I {task} this project? Change nothing." for task in ("build", "test")}
    assert outcome.result["phases"] == ["Survey"]
    assert outcome.result["usage"] == {"inputTokens": 200, "outputTokens": 20, "cachedInputTokens": 80}
    assert_stored_as_told(sandbox, outcome)
    header = 'developer_instructions="Workflow agent label: Survey agent build\\nWorkflow phase: Survey"'
    assert header in sandbox.calls[0]["argv"]
    assert sandbox.read(sandbox.run_folder("r") / "agents/a2/state/agents/providers/codex.json")["threadId"] == "t1"
    assert not (sandbox.state / "agents").exists()
    assert sandbox.workflow("return 1", "--run-id", "r").error == "workflow run already exists: r"


def test_agents_wait_their_turn_in_order(sandbox):
    running = sandbox.start_workflow(
        "return parallel([0, 1, 2, 3].map(n => () => agent(`HOLD\\n${n}`)))", concurrency=2.9
    )
    held = sorted([sandbox.arrival(), sandbox.arrival()], key=lambda gate: gate.name)
    for n in (2, 3):
        assert len(sandbox.calls) == n
        held.pop().release()
        held.append(sandbox.arrival())
        assert held[-1].name == f"HOLD\n{n}"
    for gate in held:
        gate.release()
    assert running.finish().statuses == ["done"] * 4


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["--script-file", "nope.js"], "could not read workflow script"),
        (["--args-file", "flow.js"], "--args-file must contain valid JSON: flow.js: Expecting value at line 1"),
        (["--provider", "x"], 'unsupported provider "x"'),
        (["--resume-run-id", "nope"], "workflow run not found: nope"),
        (["--resume-run-id", "../x"], "resumeRunId must match"),
    ],
)
def test_a_run_that_cannot_start_is_a_failed_result(sandbox, flags, message):
    outcome = sandbox.workflow("return 1", *flags)
    assert outcome.result["error"]["message"].startswith(message)
    assert [event["type"] for event in outcome.events] == ["workflow_error"]
    assert_stored_as_told(sandbox, outcome)


@pytest.mark.parametrize(
    ("args", "message"),
    [
        ("[" * 129 + "]" * 129, "nested more than 128 levels deep"),
        (" " * (2**25 + 1), "larger than the limit of 32 MiB"),
    ],
    ids=["deep", "large"],
)
def test_args_beyond_a_limit_are_refused(sandbox, args, message):
    outcome = sandbox.workflow("return 1", "--args-file", sandbox.write("args.json", args))
    assert outcome.result["error"]["message"].endswith(message)


def test_args_at_the_depth_limit_come_back_and_resume(sandbox):
    flags = ["--args-file", sandbox.write("args.json", "[" * 128 + "]" * 128)]
    first = sandbox.workflow("return args", *flags, "--run-id", "a")
    assert (
        first.value
        == sandbox.workflow("return args", *flags, "--resume-run-id", "a").value
        == sandbox.read("args.json")
    )


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("await new Promise(() => {})", "nothing can settle"),
        ('return {a: agent("a")}', UNAWAITED),
        ("const f = () => f() + 1; await null; return f()", "stack"),
        ("const all = []; await null; for (;;) all.push(new ArrayBuffer(2 ** 24))", "memory"),
    ],
)
def test_a_hopeless_script_fails(sandbox, body, words):
    outcome = sandbox.workflow(body)
    assert outcome.result["status"] == "failed"
    assert words in outcome.result["error"]["message"]
    assert_stored_as_told(sandbox, outcome)


def test_errors_name_their_line(sandbox):
    assert f"{sandbox.root}/flow.js:7" in sandbox.workflow("\n" * 5 + "await null; null.x").result["error"]["stack"]
    assert "line 3, column 9" in sandbox.workflow("\nlet a = ;").result["error"]["message"]


def test_repeated_fan_outs_all_run_and_resume(sandbox):
    body = 'const all = []; for (const n of [1, 2, 3]) all.push(await parallel([() => agent("p" + n)])); return all'
    first = sandbox.workflow(body, "--run-id", "a")
    assert first.value == [["r:p1"], ["r:p2"], ["r:p3"]]
    assert sandbox.workflow(body, "--resume-run-id", "a").statuses == ["cached"] * 3


def test_failures_are_caught_where_they_are_awaited_or_not_at_all(sandbox):
    body = 'agent("FAIL:never"); const late = agent("FAIL:late"); await agent("b"); return late.catch(e => e.message)'
    assert sandbox.workflow(body, concurrency=1).value == "late"


def test_a_script_that_returns_waits_for_its_agents(sandbox):
    running = sandbox.start_workflow('agent("HOLD"); return 1')
    sandbox.arrival().release()
    outcome = running.finish()
    assert (outcome.value, outcome.statuses) == (1, ["done"])


def test_a_script_that_fails_cancels_its_agents(sandbox):
    body = (
        'agent("HOLD"); const bad = agent("HOLD\\nFAIL:boom"); for (const n of "abc") agent("HOLD\\n" + n); await bad'
    )
    running = sandbox.start_workflow(body, concurrency=2)
    slow, bad = sorted([sandbox.arrival(), sandbox.arrival()], key=lambda gate: gate.name)
    bad.release()
    outcome = running.finish()
    assert (outcome.result["error"]["message"], outcome.statuses) == ("boom", ["skipped", "error", *["skipped"] * 3])
    assert not slow.is_alive()
    assert_stored_as_told(sandbox, outcome)


@pytest.mark.parametrize(
    "body",
    [
        'return parallel([() => agent("HOLD"), () => agent("queued")])',
        'try { await agent("HOLD") } catch { return "caught" }',
        'agent("HOLD"); await null; for (;;);',
        'agent("HOLD"); for (;;) await null',
        f"return workflow({{script: {json.dumps(META + 'return agent(`HOLD`)')}}})",
    ],
    ids=["parallel", "catches", "spins", "spins-with-awaits", "nested"],
)
def test_a_signal_aborts_whatever_the_script_does(sandbox, body):
    running = sandbox.start_workflow(body, "--run-id", "r", concurrency=1)
    agent = sandbox.arrival()
    outcome = running.signal(signal.SIGTERM).finish()
    error = outcome.result["error"]
    assert (outcome.result["status"], error["message"], error["name"]) == (
        "aborted",
        "workflow aborted",
        "WorkflowAbortError",
    )
    assert set(outcome.statuses) == {"skipped"}
    assert not agent.is_alive()
    assert_stored_as_told(sandbox, outcome)
    for path in sandbox.run_folder("r").glob("nested/*"):
        assert valid("storage/nested-run", sandbox.read(path))["status"] == "aborted"


def test_agents_that_die_of_ctrl_c_first_are_skipped_and_not_failed(sandbox):
    running = sandbox.start_workflow("return parallel([...Array(8)].map(() => () => agent('HOLD')))")
    for _ in range(8):
        sandbox.arrival()
    os.killpg(running.process.pid, signal.SIGINT)
    assert running.finish().statuses == ["skipped"] * 8


def test_an_answer_that_was_whole_before_the_abort_is_kept(sandbox):
    sandbox.plan([opening("codex", "Paid for"), closing("codex", ""), ["out", "exiting\n"], ["hold", "cli"]])
    running = sandbox.start_workflow('agent("a"); for (;;) await null')
    assert any(b"exiting" in line for line in running.process.stderr)
    (record,) = running.signal().finish().result["agents"]
    assert (record["status"], record["result"]) == ("done", "Paid for")


def test_a_timeout_ends_one_agent_and_its_tools(sandbox):
    slow = json.dumps(f"RUN:setsid {sandbox.hold_command}")
    body = f'return parallel([() => agent({slow}, {{timeoutMs: 30.5}}), () => agent("b", {{timeoutMs: 3e15}})])'
    running = sandbox.start_workflow(body, command=LATE_TIMERS)
    gates = sandbox.arrivals(2)
    gates["timer"].release()
    outcome = running.finish()
    assert outcome.value == [None, "r:b"]
    assert outcome.result["logs"] == ["parallel branch 0 failed: workflow agent timed out after 30.5ms"]
    assert not gates["helper"].is_alive()


def test_odd_options_and_console(sandbox):
    outcome = sandbox.workflow(
        'console.log(1, "a"); log(undefined); await agent("a", {label: 5, shema: {}, timeoutMs: 3e9})\n'
        'phase("😀".slice(0, 1)); await agent("x".repeat(199) + "😀")\n'
        'return agent("b", {effort: "bogus"}).catch(error => error.message)'
    )
    assert "bogus" in outcome.value
    assert "\n1 a\n" in outcome.stderr
    assert "shema" in outcome.warnings[0]
    first, second = outcome.result["agents"]
    assert outcome.result["agentCount"] == 2
    assert (outcome.result["logs"], first["label"], second["promptPreview"][-1]) == (["undefined"], "5", "\ud83d")


def test_transcripts_neither_mix_nor_pass_for_events(sandbox):
    forged = '__WORKFLOW_EVENT__{"type":"forged"}'

    def piece(item, text):
        return events({"type": "item.completed", "item": {"id": item, "type": "reasoning", "text": text}})

    sandbox.plan([piece("a", "left"), ["hold", "half"], piece("b", f"-right\n{forged}"), closing("codex", "")])
    running = sandbox.start_workflow(f"console.log('{forged}'); return parallel([() => agent('a'), () => agent('b')])")
    for gate in [sandbox.arrival(), sandbox.arrival()]:
        gate.release()
    outcome = running.finish()
    plain = [line for line in outcome.stderr.splitlines() if not line.startswith("__WORKFLOW_EVENT__")]
    assert sorted(plain) == [f" {forged}"] * 3 + ["left-right"] * 2
    assert len(outcome.events) == 6
    assert outcome.value == [f"left-right\n{forged}"] * 2


def test_nested_scripts_are_found_in_order(sandbox):
    for place in ("here.js", "workspace/here.js", "workspace/there.js", "workspace/.agent-compose/workflows/own.js"):
        sandbox.write(place, META + f"return '{place}'")
    for name in ("own", "shared"):
        sandbox.write(f"state/workflows/library/{name}.js", META + "return 'library'")
    body = "return parallel(['here.js', './there.js', 'own', 'shared', 'nope'].map(ref => () => workflow(ref)))"
    outcome = sandbox.workflow(body)
    assert outcome.value == [
        "here.js",
        "workspace/there.js",
        "workspace/.agent-compose/workflows/own.js",
        "library",
        None,
    ]
    assert outcome.result["logs"] == ["parallel branch 4 failed: nested workflow not found: nope"]


def test_a_default_concurrency_of_one_is_pointed_out_once(sandbox):
    def on_one_cpu():
        os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})

    body = "return parallel([1, 2, 3].map(n => () => agent('a' + n)))"
    (warning,) = sandbox.workflow(body, concurrency=None, preexec_fn=on_one_cpu).warnings
    assert "--concurrency" in warning
    assert sandbox.workflow(body, concurrency=1).warnings == []


@pytest.mark.parametrize(
    ("limit", "body"),
    [
        (0, "return 1"),
        (4000, 'await agent("x".repeat(5000)); log("went on"); return 1'),
        (4000, 'return "x".repeat(5000)'),
        (4000, 'for (let n = 0; n < 200; n++) phase("p"); return 1'),
    ],
    ids=["at-the-start", "record", "result", "events"],
)
def test_a_disk_that_takes_no_more_fails_the_run(sandbox, limit, body):
    def small_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (limit, resource.RLIM_INFINITY))

    sandbox.write("bin/codex", (sandbox.bin / "codex").read_text().replace("exec", "ulimit -Sf unlimited; exec"))
    sandbox.env["PYTHONDONTWRITEBYTECODE"] = "1"
    outcome = sandbox.workflow(body, "--run-id", "r", preexec_fn=small_disk)
    assert outcome.result["status"] == "failed"
    assert outcome.result["error"]["message"].startswith(f"could not write {sandbox.run_folder('r')}")
    assert outcome.result["error"]["message"].endswith("File too large")
    assert (outcome.result["logs"], outcome.events[-1]["type"]) == ([], "workflow_error")
    assert not list(sandbox.state.rglob("*.tmp"))
    if limit:
        assert sandbox.stored_run("r")["status"] == "failed"


def test_closed_standard_streams_harm_nothing(sandbox):
    sandbox.workflow("return agent('a')", "--run-id", "r", preexec_fn=lambda: os.closerange(0, 3))
    assert sandbox.stored_run("r")["result"] == "r:a"
    assert len((sandbox.run_folder("r") / "events.jsonl").read_text().splitlines()) == 4


def test_hundreds_of_instant_agents_all_succeed(sandbox):
    # A shell script, because the races between a CLI's exit and its pipes need one that is quick.
    sandbox.write("bin/codex", '#!/bin/sh\necho \'{"type":"turn.completed"}\'\n')
    outcome = sandbox.workflow("return parallel([...Array(300)].map(() => () => agent('a')))")
    assert (outcome.value, outcome.result["logs"]) == ([""] * 300, [])
