"""Never paying twice."""

import json
import os
import random
import shutil

import pytest

from agent_compose_runtime.context.roots import resolve_roots
from agent_compose_runtime.workflow.agent import Agent
from agent_compose_runtime.workflow.journal import Journal
from agent_compose_runtime.workflow.script import AgentCall
from agent_compose_runtime.workflow.settings import RunSettings
from support.readers import Recorder
from support.sandbox import DATA, META
from support.turns import answer, failure

STORED = DATA / "stored-run"
THREE = 'return [await agent("a"), await agent("b"), await agent("c")]'


def resume_the_originals_run(sandbox, script, *flags):
    shutil.copytree(STORED / "state", sandbox.state)
    return sandbox.workflow(
        script, "--args-file", STORED / "args.json", "--resume-run-id", "old", "--run-id", "new", *flags
    )


def test_the_originals_run_resumes_with_the_same_hashes(sandbox):
    outcome = resume_the_originals_run(sandbox, STORED / "flow.js")
    old, new = sandbox.stored_run("old"), sandbox.stored_run("new")
    assert (outcome.value, outcome.statuses, sandbox.calls) == (old["result"], ["cached"] * 6, [])
    assert (new["argsHash"], new["scriptHash"], new["resumedFrom"]) == (old["argsHash"], old["scriptHash"], "old")
    hashes = [{r["invocationKey"]: r["inputHash"] for r in sandbox.stored_records(run)} for run in ("old", "new")]
    assert hashes[0] == hashes[1]
    nested = [sandbox.read(sandbox.run_folder(run) / "nested/n1.json") for run in ("old", "new")]
    for field in ("invocationKey", "argsHash", "scriptHash", "result"):
        assert nested[0][field] == nested[1][field]
    assert "usage" not in outcome.result


def test_the_originals_run_is_reused_after_an_edit_of_both_scripts(sandbox):
    edited = (STORED / "flow.js").read_text().replace("Nested", "Inner").replace("`Check ", "`Test ")
    outcome = resume_the_originals_run(sandbox, sandbox.write("edited.js", edited), "--reuse-after-edit")
    assert sorted(call["stdin"] for call in sandbox.calls) == ["Test api", "Test ui"]
    assert outcome.statuses.count("cached") == 4


def test_one_edited_prompt_of_twenty_runs_again(sandbox):
    body = "return parallel([...Array(20).keys()].map(n => () => agent(n === 7 ? 'PROMPT' : 'task ' + n)))"
    sandbox.workflow(body, "--run-id", "a")
    edited = body.replace("PROMPT", "edited")
    outcome = sandbox.workflow(edited, "--resume-run-id", "a", "--run-id", "b", "--reuse-after-edit")
    assert ([call["stdin"] for call in sandbox.calls[20:]], outcome.warnings) == (["edited"], [])
    assert outcome.result["usage"]["inputTokens"] == 100
    shutil.rmtree(sandbox.run_folder("a"))
    assert sandbox.workflow(edited, "--resume-run-id", "b").statuses == ["cached"] * 20


@pytest.mark.parametrize("edited", ["flow", "inner"])
def test_an_edit_without_the_flag_draws_one_warning(sandbox, edited):
    scripts = {"flow": "return workflow('./inner.js')", "inner": THREE}

    def run(*flags):
        sandbox.write("inner.js", META + scripts["inner"])
        return sandbox.workflow(scripts["flow"], *flags)

    run("--run-id", "a")
    scripts[edited] += " // edited"
    outcome = run("--resume-run-id", "a")
    (warning,) = outcome.warnings
    assert "the script has changed" in warning and "--reuse-after-edit" in warning
    assert outcome.statuses == ["done" if edited == "inner" else "cached"] * 3


def test_a_schema_in_another_key_order_hits_the_sorted_form(sandbox):
    body = 'return agent("SAY:1", {schema: args.inline ? {type: "integer", minimum: 0} : args.schema})'
    outside = sandbox.write("outside.json", {"schema": {"type": "integer", "minimum": 0}})
    sandbox.workflow(body, "--args-file", outside, "--run-id", "a")
    inline = sandbox.write("inline.json", {"inline": True})
    assert sandbox.workflow(body, "--args-file", inline, "--resume-run-id", "a").statuses == ["cached"]


def test_a_null_result_is_a_result(sandbox):
    body = 'return agent("SAY:null", {schema: {type: "null"}})'
    sandbox.workflow(body, "--run-id", "a")
    outcome = sandbox.workflow(body, "--resume-run-id", "a")
    assert (outcome.value, outcome.statuses) == (None, ["cached"])


@pytest.mark.parametrize("damage", [None, "", '{"schemaVersion": 1, "agen'], ids=["missing", "empty", "cut"])
def test_an_agent_without_a_whole_record_runs_again(sandbox, damage):
    sandbox.workflow(THREE, "--run-id", "a")
    record = sandbox.run_folder("a") / "agents/a2/record.json"
    record.unlink() if damage is None else record.write_text(damage)
    assert sandbox.workflow(THREE, "--resume-run-id", "a").statuses == ["cached", "done", "cached"]


@pytest.mark.parametrize(
    ("file", "change", "message"),
    [
        ("run.json", {"schemaVersion": 2}, "workflow run state is incompatible or corrupt: a"),
        ("run.json", {"runId": "b"}, "workflow run state is incompatible or corrupt: a"),
        (
            "agents/a2/record.json",
            {"invocationKey": "root/agent:0"},
            "workflow resume state contains invalid or duplicate invocationKey: root/agent:0",
        ),
        ("agents/a2/record.json", {"result": ...}, "workflow resume state has reusable agent without result: a2"),
    ],
)
def test_a_corrupt_run_is_refused(sandbox, file, change, message):
    sandbox.workflow(THREE, "--run-id", "a")
    path = sandbox.run_folder("a") / file
    sandbox.write(path, {key: value for key, value in (sandbox.read(path) | change).items() if value is not ...})
    assert sandbox.workflow(THREE, "--resume-run-id", "a").result["error"]["message"] == message


def test_resume_follows_runs_that_ended_early(sandbox):
    sandbox.workflow(THREE, "--run-id", "a")
    sandbox.workflow("syntax error", "--resume-run-id", "a", "--run-id", "b")
    sandbox.workflow(THREE, "--resume-run-id", "b", "--run-id", "c", "--provider", "typo")
    assert sandbox.workflow(THREE, "--resume-run-id", "c", "--dry-run").statuses == ["cached"] * 3
    shutil.rmtree(sandbox.run_folder("a"))
    outcome = sandbox.workflow(THREE, "--resume-run-id", "c")
    assert (outcome.statuses, len(outcome.warnings)) == (["done"] * 3, 1)


def test_runs_that_name_each_other_do_not_loop(sandbox):
    sandbox.workflow(THREE, "--run-id", "a", "--resume-run-id", "b")
    sandbox.workflow("return 1", "--run-id", "b", "--resume-run-id", "a")
    assert sandbox.workflow(THREE, "--resume-run-id", "b").statuses == ["done"] * 3


@pytest.mark.parametrize("seed", range(int(os.environ.get("KILLED_RUNS", 3))))
def test_a_killed_run_resumes_without_repeating_finished_agents(sandbox, seed):
    count = 32
    body = f"return pipeline([...Array({count // 2}).keys()], n => agent('one ' + n), answer => agent('two ' + answer))"
    running = sandbox.start_workflow(body, "--run-id", "killed")
    told = [running.process.stderr.readline() for _ in range(random.Random(seed).randint(1, 3 * count))]
    sandbox.kill(running)
    lines = (b"".join(told) + running.process.stderr.read()).split(b"\n")[:-1]
    ends = [json.loads(line[18:])["agent"] for line in lines if b'"agent_end"' in line]

    outcome = sandbox.workflow(body, "--resume-run-id", "killed")
    assert outcome.value == [f"r:two r:one {n}" for n in range(count // 2)]
    cached = {record["invocationKey"] for record in outcome.result["agents"] if record["status"] == "cached"}
    assert cached >= {agent["invocationKey"] for agent in ends}


def test_a_finished_record_is_synced_before_anyone_hears_of_it(tmp_path, monkeypatch):
    roots = resolve_roots({}, str(tmp_path))
    settings = RunSettings(script_file=tmp_path, roots=roots, environment={}, run_id="r", command_line=[])
    journal = Journal(settings, Recorder())
    folder, synced = tmp_path / "workflows/runs/r", {}
    monkeypatch.setattr(
        os, "fsync", lambda fd: synced.update({os.fstat(fd).st_ino: (folder / "events.jsonl").read_text()})
    )
    call = AgentCall(1, 1, "root/agent:0", "p", "l", "", "codex", "", "", "", "", None, None, None, None, "")
    agent = Agent(call, "sha256:" + "0" * 64)
    journal.agent(agent.started())
    journal.agent(agent.done("paid for"))
    for path in ("agents/a1/record.json", "agents/a1", "agents"):
        assert "agent_end" not in synced[(folder / path).stat().st_ino]
    assert "agent_end" in (folder / "events.jsonl").read_text()


def test_repeats_that_come_in_another_order_all_hit(sandbox):
    body = "for (const track of args) await parallel([() => agent(track)]); return 1"
    sandbox.workflow(body, "--args-file", sandbox.write("args.json", ["A", "B", "B"]), "--run-id", "a")
    again = sandbox.workflow(
        body, "--args-file", sandbox.write("args.json", ["B", "A", "B", "B"]), "--resume-run-id", "a"
    )
    assert [record["result"] for record in again.result["agents"]] == ["r:B", "r:A", "r:B", "r:B"]
    assert again.statuses == ["cached", "cached", "cached", "done"]


def test_a_failed_round_of_a_loop_does_not_take_a_later_rounds_answer(sandbox):
    body = "const all = []; for (const _ of [1, 2]) all.push(...await parallel([() => agent('same')])); return all"
    sandbox.plan(failure("codex", "no"), answer("codex", "second"), answer("codex", "first"))
    sandbox.workflow(body, "--run-id", "a")
    assert sandbox.workflow(body, "--resume-run-id", "a").value == ["first", "second"]


def test_a_run_in_which_the_original_logged_undefined_resumes(sandbox):
    sandbox.workflow(THREE, "--run-id", "a")
    sandbox.write(sandbox.run_folder("a") / "run.json", sandbox.stored_run("a") | {"logs": [None]})
    assert sandbox.workflow(THREE, "--resume-run-id", "a").statuses == ["cached"] * 3


def test_resuming_a_live_run_draws_a_warning(sandbox):
    sandbox.start_workflow("return agent('HOLD')", "--run-id", "a")
    sandbox.arrival()
    assert (
        "run a is still going"
        in sandbox.workflow("return agent('HOLD')", "--resume-run-id", "a", "--dry-run").warnings[0]
    )
