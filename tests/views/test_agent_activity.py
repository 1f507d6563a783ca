"""What is stored of each agent's work, and how `runs show` gives it back."""

import json
import shutil

import pytest

from agent_compose_runtime.providers import agent_events
from agent_compose_runtime.workflow.storage.activity_log import ActivityLog
from agent_compose_runtime.workflow.storage.activity_reader import read_activity
from support.contract import valid
from support.sandbox import DATA
from support.turns import answer, failure, replay

LONG_PROMPT = "Read this. " * 100 + "The end."
COUNT = 'return agent("Count.", { schema: { type: "number" }, retries: 1 })'


def show(sandbox, run_id, *flags):
    outcome = sandbox.run("runs", "show", run_id, "--state-root", sandbox.state, *flags)
    assert (outcome.code, outcome.warnings) == (0, []), outcome.stderr
    return outcome.stdout


def agent_report(sandbox, run_id, agent_id="a1"):
    return valid("results/agent-report", json.loads(show(sandbox, run_id, "--agent", agent_id, "--json")))


def test_an_agents_prompt_and_tool_calls_are_stored_privately_and_shown(sandbox):
    sandbox.plan(replay("codex/shell"))
    sandbox.workflow(f"return {{ said: await agent({json.dumps(LONG_PROMPT)}) }}", "--run-id", "r")

    stored = sandbox.run_folder("r") / "agents/a1/activity.jsonl"
    entries = [valid("storage/agent-activity", json.loads(line)) for line in stored.read_text().splitlines()]
    assert stored.stat().st_mode & 0o777 == 0o600
    assert entries[0] == {"type": "prompt", "text": LONG_PROMPT}
    assert agent_report(sandbox, "r")["activity"] == entries

    text = show(sandbox, "r", "--agent", "a1")
    assert f"Prompt\n  {LONG_PROMPT}\n" in text
    assert "  Running it.\n  > command_execution: /bin/bash -c 'echo tool-ran; pwd'\n    tool-ran\n" in text
    assert text.endswith("Answer\n  Hello from mock.\n")
    assert 'Result\n  {\n    "said": "Hello from mock."\n  }\n' in show(sandbox, "r")

    show(sandbox, "r", "--html", "run.html")
    page = (sandbox.root / "run.html").read_text()
    assert page.count("command_execution: /bin/bash -c &#x27;echo tool-ran; pwd&#x27;") == 1
    assert "tool-ran\n&lt;workspace&gt;" in page and LONG_PROMPT in page


def test_a_rejected_answer_outlives_a_repair_that_fails(sandbox):
    sandbox.plan(answer("codex", "About seven."), failure("codex", "unexpected status 401 Unauthorized"))
    (record,) = sandbox.workflow(COUNT, "--run-id", "r").result["agents"]
    assert record["error"]["kind"] == "authentication"
    assert "is not valid JSON" in record["error"]["message"] and "401" in record["error"]["message"]
    activity = agent_report(sandbox, "r")["activity"]
    assert [entry["text"] for entry in activity if entry["type"] == "rejected_answer"] == ["About seven."]
    assert activity[-1]["event"]["severity"] == "fatal"
    assert "Rejected: the answer is not valid JSON" in show(sandbox, "r", "--agent", "a1")


def test_a_reused_agent_shows_the_work_of_the_run_that_did_it(sandbox):
    script = 'return [await agent("one"), await agent("two")]'
    sandbox.workflow(script, "--run-id", "a")
    sandbox.workflow(script, "--run-id", "b", "--resume-run-id", "a")
    sandbox.workflow(script, "--run-id", "c", "--resume-run-id", "b")
    report = agent_report(sandbox, "c", "a2")
    assert report["reusedFrom"] == {"runId": "a", "agentId": "a2"}
    assert report["activity"][0]["text"] == "two"
    shutil.rmtree(sandbox.run_folder("a"))
    assert "No work of this agent is stored." in show(sandbox, "c", "--agent", "a2")


def test_an_agent_is_found_by_its_id_before_a_label_or_key_that_only_it_has(sandbox):
    calls = 'agent("x", { label: "a2" }), agent("x", { label: "twin", key: "k" }), agent("x", { label: "twin" })'
    sandbox.workflow(f'return Promise.all([{calls}, agent("x", {{ label: "b.py" }})])', "--run-id", "r")
    assert [show(sandbox, "r", "--agent", name)[:2] for name in ("a2", "k", "b.py")] == ["a2", "a2", "a4"]
    outcome = sandbox.run("runs", "show", "r", "--state-root", sandbox.state, "--agent", "twin")
    assert outcome.error == "run r has several agents called twin; give one of a2, a3"


def test_the_originals_agents_have_no_activity_and_an_unknown_one_is_an_error(sandbox):
    shutil.copytree(DATA / "stored-run/state", sandbox.state)
    assert agent_report(sandbox, "old")["activity"] == []
    outcome = sandbox.run("runs", "show", "old", "--state-root", sandbox.state, "--agent", "../a1")
    assert outcome.error == "run old has no agent ../a1; it has a1 to a6"


def test_text_is_joined_and_long_output_is_cut_with_a_mark(tmp_path):
    log = ActivityLog(tmp_path / "log", "p", pytest.fail)
    for piece in "Hello":
        log.add_event(*agent_events.text_delta(piece))
    log.add_event(agent_events.tool_result("c", ok=True, output="<" + "x" * 99_998 + ">"))
    log.close()
    _, said, result = read_activity(tmp_path / "log", pytest.fail)
    assert said.event.text == "Hello"
    start, mark, end = result.event.output.split("\n")
    assert (start, mark, end) == ("<" + "x" * 15_999, "[... 68000 characters were cut here ...]", "x" * 15_999 + ">")


def test_events_stop_at_their_limit_but_the_prompt_and_rejected_answers_do_not(tmp_path):
    log = ActivityLog(tmp_path / "log", "p" * 5_000_000, pytest.fail)
    for _ in range(300):
        log.add_event(agent_events.tool_result("c", ok=True, output="x" * 30_000))
    log.add_rejected_answer("Seven.", "is no number")
    log.close()
    prompt, *events, cut, rejected = read_activity(tmp_path / "log", pytest.fail)
    assert (len(prompt.text), cut.type, rejected.text) == (5_000_000, "cut", "Seven.")
    assert {entry.type for entry in events} == {"event"}
    assert 0.99 * cut.limit_bytes < (tmp_path / "log").stat().st_size - 5_000_000 < 1.01 * cut.limit_bytes


def test_a_line_cut_by_a_kill_is_passed_over_and_a_damaged_one_is_told(tmp_path):
    (tmp_path / "log").write_bytes(b'{"type":"prompt","text":"p"}\n\xff\n{"type":"event","ev')
    notices = []
    assert [entry.type for entry in read_activity(tmp_path / "log", notices.append)] == ["prompt"]
    assert [notice.text.partition(" of ")[0] for notice in notices] == ["line 2"]


def test_activity_that_cannot_be_stored_is_one_warning(tmp_path):
    notices = []
    log = ActivityLog(tmp_path, "p", notices.append)
    log.add_rejected_answer("a", "b")
    log.close()
    assert [notice.text for notice in notices] == [f"could not write {tmp_path}: Is a directory; the agent goes on"]
