"""What a resume does with answers that follow a step which has run again."""

import shutil

import pytest

FIX_AND_CHECK = """
  await parallel([
    async () => { await agent("fix", { label: "fix", phase: "Mend" }); await agent("check", { label: "check" }) },
    () => agent("other", { label: "other" }),
  ])
  return 1
"""


def ran(outcome):
    return sorted(record["label"] for record in outcome.result["agents"] if record["status"] != "cached")


@pytest.mark.parametrize("name", ["a1", "fix", "Mend"])
def test_a_forced_step_makes_its_followers_stale_but_not_its_siblings(sandbox, name):
    sandbox.workflow(FIX_AND_CHECK, "--run-id", "a")
    outcome = sandbox.workflow(FIX_AND_CHECK, "--resume-run-id", "a", "--rerun", name, "--stale", "rerun")
    assert (ran(outcome), outcome.warnings) == (["check", "fix"], [])
    assert "--rerun" not in sandbox.stored_run(outcome.result["runId"])["commandLine"]


def test_by_default_a_stale_answer_is_reused_and_named_until_a_safe_resume(sandbox):
    sandbox.workflow(FIX_AND_CHECK, "--run-id", "a")
    outcome = sandbox.workflow(FIX_AND_CHECK, "--resume-run-id", "a", "--run-id", "b", "--rerun", "fix")
    (warning,) = outcome.warnings
    assert ran(outcome) == ["fix"] and "may be stale: a3 (check);" in warning
    assert [record["label"] for record in outcome.result["agents"] if record.get("stale")] == ["check"]
    shutil.rmtree(sandbox.run_folder("a"))
    assert ran(sandbox.workflow(FIX_AND_CHECK, "--resume-run-id", "b", "--stale", "rerun")) == ["check"]


def test_an_answer_stays_stale_when_the_run_that_made_it_so_ends_before_it(sandbox):
    body = """
      await agent("fix", { label: "fix" })
      if (args) throw new Error("stop")
      return [await agent("check", { label: "check" })]
    """
    sandbox.workflow(body, "--run-id", "a")
    sandbox.workflow(body, "--resume-run-id", "a", "--run-id", "b", "--rerun", "fix", "--args", "true")
    assert ran(sandbox.workflow(body, "--resume-run-id", "b", "--stale", "rerun")) == ["check"]


def test_a_name_that_matches_no_step_fails_before_anything_runs(sandbox):
    sandbox.workflow(FIX_AND_CHECK, "--run-id", "a")
    result = sandbox.workflow(FIX_AND_CHECK, "--resume-run-id", "a", "--rerun", "fxi").result
    assert result["error"]["message"] == '--rerun "fxi" is not the id, label or phase of any step of run a'
    assert result["agents"] == []
    assert sandbox.workflow(FIX_AND_CHECK, "--rerun", "fix").error == "--rerun needs a run to resume"


def test_a_second_resume_of_one_run_names_the_first(sandbox):
    sandbox.workflow(FIX_AND_CHECK, "--run-id", "a")
    sandbox.workflow(FIX_AND_CHECK, "--resume-run-id", "a", "--dry-run")
    assert sandbox.workflow(FIX_AND_CHECK, "--resume-run-id", "a", "--run-id", "b").warnings == []
    (warning,) = sandbox.workflow(FIX_AND_CHECK, "--resume-run-id", "a").warnings
    assert warning.startswith("run a was already resumed by b;")


def test_an_answer_from_before_an_undone_edit_is_stale(sandbox):
    safely = ("--reuse-after-edit", "--stale", "rerun")
    sandbox.workflow(FIX_AND_CHECK, "--run-id", "a")
    sandbox.workflow(
        FIX_AND_CHECK.replace('agent("fix"', 'agent("ruin"'), "--resume-run-id", "a", "--run-id", "b", *safely
    )
    assert ran(sandbox.workflow(FIX_AND_CHECK, "--resume-run-id", "b", *safely)) == ["check", "fix"]


def test_a_step_in_a_worktree_makes_stale_only_what_uses_the_worktree_or_its_answer(sandbox):
    sandbox.make_repository()
    body = """
      const branch = await agent("SAY:fix-7", { label: "fix", worktree: "w" })
      await agent("look", { label: "same", worktree: "w", readOnly: true })
      await agent("look", { label: "elsewhere", worktree: "v" })
      await agent("look at fix-77", { label: "workspace" })
      return agent(`merge ${branch}`, { label: "quoting" })
    """
    sandbox.workflow(body, "--run-id", "a")
    outcome = sandbox.workflow(body, "--resume-run-id", "a", "--rerun", "fix", "--stale", "rerun")
    assert ran(outcome) == ["fix", "quoting", "same"]


def test_a_call_in_another_branch_is_reused_although_it_is_made_after_the_writer_ended(sandbox):
    body = """
      return parallel([
        () => agent("fix", { label: "fix" }),
        () => agent("look", { label: "look", readOnly: true }).then(() => agent("later", { label: "later" })),
      ])
    """
    sandbox.workflow(body, "--run-id", "a")
    flags = ("--resume-run-id", "a", "--stale", "rerun", "--rerun", "fix", "--rerun", "look")
    # One at a time, so the writer has ended before the other branch goes on.
    assert ran(sandbox.workflow(body, *flags, concurrency=1)) == ["fix", "look"]


SAFELY = ("--reuse-after-edit", "--stale", "rerun")
GATE, RUIN = 'const gate = await shell("test ! -e ruined")\n', 'await agent("RUN:touch ruined")\n'


@pytest.mark.parametrize("between", [(), ("--stale", "reuse")], ids=["at once", "after a reuse"])
def test_a_gate_that_an_edit_moves_behind_a_writer_is_stale(sandbox, between):
    sandbox.workflow(GATE + RUIN + "return 0", "--run-id", "a")
    sandbox.workflow(GATE + RUIN + "return 0", "--resume-run-id", "a", "--run-id", "b")
    edited, last = RUIN + GATE + "return gate.exitCode", "b"
    if between:
        reused = sandbox.workflow(edited, "--resume-run-id", "b", "--run-id", last := "c", *SAFELY[:1], *between)
        assert "may be stale: a2" in reused.warnings[0]
    outcome = sandbox.workflow(edited, "--resume-run-id", last, *SAFELY)
    assert (outcome.value, ran(outcome)) == (1, ["test ! -e ruined"])


def test_a_gate_is_stale_after_a_writer_that_an_edit_added_and_the_next_removed(sandbox):
    sandbox.workflow(GATE + "return 0", "--run-id", "a")
    sandbox.workflow(RUIN + "oops()\n" + GATE, "--resume-run-id", "a", "--run-id", "b", *SAFELY)
    assert sandbox.workflow(GATE + "return gate.exitCode", "--resume-run-id", "b", *SAFELY).value == 1
