"""What release 0.1.0 (commit 41bdc50) stored must open in every later one. Never regenerate this data."""

import json
import shutil

import pytest

from support.contract import valid
from support.sandbox import DATA, events
from support.turns import opening

RELEASED = DATA / "released-run"


@pytest.fixture(autouse=True)
def stored(sandbox):
    shutil.copytree(RELEASED / "state", sandbox.state)


def test_its_run_opens_whole(sandbox):
    outcome = sandbox.run("runs", "show", "old", "--state-root", sandbox.state, "--json")
    report = valid("results/run-report", json.loads(outcome.stdout))
    assert (outcome.stderr, report["agents"]) == ("", sandbox.stored_records("old"))
    assert (len(report["agents"]), report["result"]) == (7, sandbox.stored_run("old")["result"])


def test_its_run_resumes_and_only_the_failed_agent_runs_again(sandbox):
    outcome = sandbox.workflow(RELEASED / "flow.js", "--resume-run-id", "old")
    assert outcome.value == sandbox.stored_run("old")["result"]
    assert [call["stdin"] for call in sandbox.calls] == ["FAIL:no pen"]


def test_its_thread_goes_on_with_its_running_totals(sandbox):
    totals = {"input_tokens": 250, "cached_input_tokens": 90, "cache_write_input_tokens": 20, "output_tokens": 15}
    sandbox.plan([opening("codex", "Again."), events({"type": "turn.completed", "usage": totals})])
    assert sandbox.prompt().result["usage"] == {"inputTokens": 150, "outputTokens": 5, "cachedInputTokens": 50}
    assert sandbox.calls[0]["argv"][-2:] == ["resume", "t1"]


def test_runs_resume_repeats_its_command(sandbox):
    run_file = sandbox.run_folder("old") / "run.json"
    stored = sandbox.stored_run("old")
    words = stored["commandLine"]
    # Only its folders are elsewhere here.
    for flag, path in {
        "--script-file": RELEASED / "flow.js",
        "--workspace": sandbox.workspace,
        "--home": sandbox.home,
    }.items():
        words[words.index(flag) + 1] = str(path)
    run_file.write_text(json.dumps(stored))
    outcome = sandbox.run("runs", "resume", "--state-root", sandbox.state, "--stale", "reuse")
    assert (outcome.code, json.loads(outcome.stdout)) == (0, stored["result"])
    assert [call["stdin"] for call in sandbox.calls] == ["FAIL:no pen"]
