"""Runs with worktree agents that are killed, and then resumed."""

import json
import os
import random
import select
import shutil
import signal
import time
from collections import Counter
from pathlib import Path

import pytest

from support.sandbox import PATIENCE

COMMIT = "RUN:echo work > new && git add . && git commit -qm Work"


def script(*prompts):
    return f"return parallel({json.dumps(prompts)}.map(prompt => () => agent(prompt, {{isolation: 'worktree'}})))"


def before_each_git(sandbox, command):
    sandbox.write("bin/git", f'#!/bin/sh\n{command}\nexec {shutil.which("git")} "$@"\n').chmod(0o755)


def stop_at(sandbox, body, git_command, number=signal.SIGKILL):
    before_each_git(sandbox, f'case "$*" in *worktrees/killed/*{git_command}*) {sandbox.hold_command};; esac')
    running = sandbox.start_workflow(body, "--run-id", "killed")
    sandbox.arrival()
    sandbox.kill(running, os.kill) if number == signal.SIGKILL else running.signal(number).finish()
    (sandbox.bin / "git").unlink()


def assert_no_stray_worktree(sandbox, *run_ids):
    named = {record["worktreePath"] for run_id in run_ids for record in sandbox.stored_records(run_id)} - {""}
    lines = sandbox.git("worktree", "list", "--porcelain").split("\n")
    listed = [line.removeprefix("worktree ") for line in lines if line.startswith("worktree ")][1:]
    assert set(listed) == named == {str(path) for path in sandbox.state.glob("workflows/worktrees/*/*")}
    return named


@pytest.mark.parametrize("number", [signal.SIGKILL, signal.SIGTERM], ids=["kill", "abort"])
@pytest.mark.parametrize("prompt", ["look", COMMIT], ids=["untouched", "commit"])
def test_an_answer_is_stored_before_its_worktree_is_inspected(repository, prompt, number):
    stop_at(repository, script(prompt), "rev-parse", number)
    for run_id in ("first", "second"):
        (record,) = repository.workflow(script(prompt), "--resume-run-id", "killed", "--run-id", run_id).result[
            "agents"
        ]
        assert (record["status"], bool(record["worktreePath"])) == ("cached", prompt == COMMIT)
    assert len(repository.calls) == 1
    assert_no_stray_worktree(repository, "killed")
    refs = repository.git("for-each-ref", "--format=%(objectname)", "refs/agent-compose")
    assert refs == (record["worktreeHead"] if prompt == COMMIT else "")


def test_an_answer_whose_worktree_went_before_anyone_looked_is_asked_again(repository):
    stop_at(repository, script(COMMIT), "rev-parse")
    shutil.rmtree(repository.state / "workflows/worktrees/killed/a1")
    (record,) = repository.workflow(script(COMMIT), "--resume-run-id", "killed").result["agents"]
    assert record["status"] == "done" and Path(record["worktreePath"], "new").exists()


def test_a_half_removed_worktree_is_finished_off(repository):
    (record,) = repository.workflow(script("RUN:git worktree lock ."), "--run-id", "killed").result["agents"]
    Path(record["worktreePath"], ".git").unlink()
    shutil.rmtree(Path(record["worktreePath"], "sub"))
    outcome = repository.workflow(script("RUN:git worktree lock ."), "--resume-run-id", "killed")
    assert (len(repository.calls), outcome.warnings, assert_no_stray_worktree(repository, "killed")) == (1, [], set())


def test_a_half_made_worktree_is_named_and_then_removed(repository):
    stop_at(repository, script("look"), "reset")
    assert len(assert_no_stray_worktree(repository, "killed")) == 1
    # As when git itself is killed while it registers the worktree, after which it can add no other.
    repository.write("workspace/.git/worktrees/a1/locked", "initializing")
    repository.write("workspace/.git/worktrees/a1/commondir", "")
    assert repository.workflow(script("look"), "--resume-run-id", "killed").value == ["r:look"]
    assert assert_no_stray_worktree(repository, "killed") == set()


def test_an_interrupted_agents_work_stays(repository):
    running = repository.start_workflow(script(f"{COMMIT}\nHOLD", "HOLD"), "--run-id", "killed")
    repository.arrival(), repository.arrival()
    repository.kill(running, os.kill)
    repository.workflow("return 1", "--resume-run-id", "killed")
    (path,) = assert_no_stray_worktree(repository, "killed")
    assert Path(path, "new").exists()


@pytest.mark.parametrize("seed", range(int(os.environ.get("KILLED_RUNS", 3))))
def test_a_killed_run_with_worktrees_pays_for_no_stored_answer_twice_and_leaves_no_stray(repository, seed):
    chance = random.Random(seed)
    prompts = [f"{work}\nSAY:{n}" for n, work in enumerate(["look", COMMIT, "RUN:echo work > new"] * 2)]
    os.mkfifo(repository.root / "ticks")
    before_each_git(repository, f"echo >> {repository.root}/ticks")
    with open(repository.root / "ticks", "r+b", buffering=0) as ticks:
        running = repository.start_workflow(script(*prompts), "--run-id", "killed", concurrency=3)
        # The whole run asks git about 90 times. The pause only moves the kill between two of those.
        for _ in range(chance.randint(1, 80)):
            if ticks not in select.select([ticks, running.process.stdout], [], [], PATIENCE)[0]:
                break
            ticks.read(1)
        time.sleep(chance.uniform(0, 0.02))
        repository.kill(running, chance.choice([os.kill, os.killpg]))
        (repository.bin / "git").unlink()
    stored = [record["promptPreview"] for record in repository.stored_records("killed") if record["status"] == "done"]

    outcome = repository.workflow(script(*prompts), "--resume-run-id", "killed", "--run-id", "resumed")
    assert outcome.value == [str(n) for n in range(len(prompts))]
    paid = Counter(call["stdin"] for call in repository.calls)
    assert [paid[prompt] for prompt in stored] == [1] * len(stored)
    paths = [record["worktreePath"] for record in outcome.result["agents"]]
    assert [path and Path(path, "new").read_text() for path in paths] == ["", "work\n", "work\n"] * 2
    for path in assert_no_stray_worktree(repository, "killed", "resumed"):
        assert Path(path, "new").exists()
    repository.wait_until_no_process_is_left()


@pytest.mark.parametrize("number", [signal.SIGKILL, signal.SIGTERM], ids=["kill", "abort"])
def test_an_answer_is_stored_before_its_named_worktree_is_kept(repository, number):
    body = f"""await agent({json.dumps(COMMIT)}, {{ worktree: "w" }})
        return (await shell("cat new", {{ worktree: "w" }})).stdout"""
    stop_at(repository, body, "write-tree", number)
    assert repository.workflow(body, "--resume-run-id", "killed", "--run-id", "b").value == "work\n"
    assert len(repository.calls) == 1
    assert "+work" in repository.run("runs", "diff", "b", "--state-root", repository.state).stdout
