"""Named worktrees and named threads."""

import shutil

import pytest

from support.turns import answer, failure, option

TURNS = """
  const turn = prompt => agent(prompt, { thread: "t", label: prompt }).catch(() => "failed")
  return [await turn("one"), await turn("two"), await turn("three")]
"""


def test_steps_of_a_lane_take_turns_and_hold_no_slot_while_they_wait(sandbox):
    sandbox.make_repository()
    running = sandbox.start_workflow(
        """return parallel([
          () => agent("HOLD\\nRUN:echo first >> log", { worktree: "w" }),
          () => shell("echo second >> log", { worktree: "w" }),
          () => agent("SAY:looked", { worktree: "w", readOnly: true }),
          () => shell("cat log", { worktree: "w" }).then(result => result.stdout),
          () => agent("HOLD"),
        ])""",
        concurrency=2,
    )
    gates = [sandbox.arrival(), sandbox.arrival()]
    assert len(sandbox.calls) == 2
    for gate in gates:
        gate.release()
    assert running.finish().value[2:4] == ["looked", "first\nsecond\n"]
    assert sandbox.git("status", "--short") == ""


def test_a_resume_rebuilds_a_lost_worktree_without_the_killed_steps_work(sandbox):
    sandbox.make_repository()
    body = """
      await shell("echo kept >> log", { worktree: "w" })
      await agent(`RUN:echo again >> log\\n${args}`, { worktree: "w" })
      return (await shell("cat log", { worktree: "w" })).stdout
    """
    running = sandbox.start_workflow(body, "--args", '"HOLD"', "--run-id", "a")
    sandbox.arrival()
    sandbox.kill(running)
    shutil.rmtree(sandbox.state / "workflows/worktrees")
    outcome = sandbox.workflow(body, "--resume-run-id", "a")
    assert (outcome.value, outcome.statuses) == ("kept\nagain\n", ["cached", "done", "done"])


@pytest.mark.parametrize(
    ("now", "expected"),
    [("abc", "ccc"), ("ab", "cc"), ("ac", "cd"), ("axbc", "cddd"), ("bac", "ddd")],
    ids=["same", "last removed", "removed", "inserted", "swapped"],
)
def test_a_worktree_holds_only_the_steps_that_the_script_now_makes(sandbox, now, expected):
    sandbox.make_repository()
    body = """
      for (const key of args) await shell(`printf ${key} >> log`, { key, worktree: "w" })
      return (await shell("cat log", { key: "read-" + args, worktree: "w" })).stdout
    """
    sandbox.workflow(body, "--args", '"abc"', "--run-id", "a")
    outcome = sandbox.workflow(body, "--args", f'"{now}"', "--resume-run-id", "a")
    assert (outcome.value, "".join(status[0] for status in outcome.statuses[:-1])) == (now, expected)


def test_branches_that_reach_a_worktree_in_another_order_are_all_reused(sandbox):
    sandbox.make_repository()
    body = """
      const write = name => agent(`${name}\\nRUN:echo ${name} >> log`, { worktree: "w" })
      return parallel([() => write("first"), () => write("second")].map((step, index) => async () => {
        if (index === args) await agent("wait", { key: "wait", readOnly: true })
        return step()
      }))
    """
    sandbox.workflow(body, "--args", "0", "--run-id", "a")
    outcome = sandbox.workflow(body, "--args", "1", "--resume-run-id", "a", "--stale", "rerun")
    assert [record["status"] for record in outcome.result["agents"] if "worktree" in record] == ["cached"] * 2


def test_a_thread_keeps_one_context_on_a_provider_that_binds_it(sandbox):
    outcome = sandbox.workflow(TURNS)
    assert [call["stdin"] for call in sandbox.calls] == ["one", "two", "three"]
    assert ["resume" in call["argv"] for call in sandbox.calls] == [False, True, True]
    assert (len({option(call, "--config") for call in sandbox.calls}), outcome.warnings) == (1, [])


def test_a_failed_turn_is_left_out_of_the_thread(sandbox):
    sandbox.plan(answer("codex", "first answer"), failure("codex", "broken"), answer("codex", "third answer", "t2"))
    outcome = sandbox.workflow(TURNS)
    last = sandbox.calls[-1]
    assert "resume" not in last["argv"] and "two" not in last["stdin"] and last["stdin"].endswith("three")
    assert "<user>\none\n</user>\n\n<assistant>\nfirst answer\n</assistant>" in last["stdin"]
    assert "without the tool calls" in outcome.warnings[0]


def test_a_resume_forks_the_last_reused_turn_and_only_reads_the_old_run(sandbox):
    sandbox.plan(*(answer("claude", "ok", f"t{number}") for number in range(1, 6)))
    sandbox.workflow(TURNS, "--provider", "claude", "--run-id", "a")
    before = {path: path.read_bytes() for path in sandbox.run_folder("a").rglob("*") if path.is_file()}
    outcome = sandbox.workflow(TURNS, "--provider", "claude", "--resume-run-id", "a", "--rerun", "two")
    assert (outcome.statuses, outcome.warnings) == (["cached", "done", "done"], [])
    assert [option(call, "--resume") for call in sandbox.calls[1:]] == ["t1", "t2", "t1", "t4"]
    assert all("--fork-session" in call["argv"] for call in sandbox.calls[1:])
    assert {path: path.read_bytes() for path in sandbox.run_folder("a").rglob("*") if path.is_file()} == before


def test_a_thread_cannot_move(sandbox):
    body = """
      await agent("one", { thread: "t" })
      const moves = [{ provider: "claude" }, { worktree: "w" }, { isolation: "worktree" }]
      return Promise.all(moves.map(move => agent("two", { thread: "t", ...move }).catch(error => error.message)))
    """
    provider, folder, isolation = sandbox.workflow(body).value
    began = "the thread t began with codex in the workspace, and cannot go on with"
    assert (provider, folder) == (f"{began} claude in the workspace", f"{began} codex in the worktree w")
    assert 'use only worktree: "name"' in isolation
