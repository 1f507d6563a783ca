"""Agents in git worktrees."""

import json
import shutil
from pathlib import Path

import pytest

COMMIT = "RUN:echo two > new.txt && git add . && git commit -qm Work"


def isolated(sandbox, prompt, *flags):
    return sandbox.workflow(f"return agent({json.dumps(prompt)}, {{isolation: 'worktree'}})", *flags)


def record_of(outcome):
    (record,) = outcome.result["agents"]
    return record


def test_an_untouched_worktree_is_removed(repository):
    outcome = isolated(repository, "RUN:test -f sub/tracked.txt")
    record = record_of(outcome)
    assert (record["worktreePath"], record["worktreeHead"]) == ("", repository.git("rev-parse", "HEAD"))
    assert len(repository.git("worktree", "list").splitlines()) == 1
    assert outcome.warnings == []


def test_a_failed_agents_worktree_stays(repository):
    assert Path(record_of(isolated(repository, "FAIL:no"))["worktreePath"]).is_dir()


def test_new_files_keep_a_worktree_whatever_git_is_set_to_show(repository):
    repository.git("config", "status.showUntrackedFiles", "no")
    repository.git("config", "status.branch", "true")
    record = record_of(isolated(repository, "RUN:echo work > new.txt", "--run-id", "a"))
    assert (record["gitStatus"], record["worktreePath"]) == (
        "?? new.txt",
        f"{repository.state}/workflows/worktrees/a/a1",
    )


def test_a_commit_is_kept_and_resumes_until_the_worktree_changes(repository):
    record = record_of(isolated(repository, COMMIT, "--run-id", "a"))
    worktree = Path(record["worktreePath"])
    assert record["worktreeHead"] == repository.git("rev-parse", "HEAD", cwd=worktree) != record["worktreeBase"]
    again = record_of(isolated(repository, COMMIT, "--resume-run-id", "a", "--run-id", "b"))
    assert (again["status"], again["worktreePath"]) == ("cached", str(worktree))
    (worktree / "new.txt").write_text("changed")
    outcome = isolated(repository, COMMIT, "--resume-run-id", "b")
    assert record_of(outcome)["status"] == "done"
    assert "is gone or has changed" in outcome.warnings[0]


@pytest.mark.parametrize("then", ["", " && git checkout -q HEAD~1", "\nFAIL:late"], ids=["stays", "leaves", "fails"])
def test_a_commit_outlives_its_worktree(repository, then):
    assert record_of(isolated(repository, COMMIT + then))["worktreePath"]
    shutil.rmtree(repository.state)
    repository.git("worktree", "prune")
    repository.git("gc", "-q", "--prune=now")
    assert repository.git("log", "--all", "--format=%s").split() == ["Work", "First"]
    assert repository.git("log", "--branches", "--format=%s") == "First"


def test_an_abort_keeps_the_work_so_far(repository):
    prompt = json.dumps(f"{COMMIT} && echo more > more.txt\nHOLD")
    running = repository.start_workflow(f"return agent({prompt}, {{isolation: 'worktree'}})")
    repository.arrival()
    record = record_of(running.signal().finish())
    assert record["status"] == "skipped"
    assert (Path(record["worktreePath"]) / "more.txt").exists()
    assert "Work" in repository.git("log", "--all", "--format=%s")


def test_the_agent_starts_in_the_workspaces_subfolder_and_edits_draw_one_warning(repository):
    repository.write("workspace/sub/tracked.txt", "uncommitted\n")
    body = "return parallel([1, 2].map(() => () => agent('RUN:cp tracked.txt seen.txt', {isolation: 'worktree'})))"
    outcome = repository.workflow(body, "--workspace", repository.workspace / "sub")
    for record in outcome.result["agents"]:
        assert Path(record["worktreePath"], "sub/seen.txt").read_text() == "one\n"
    (warning,) = outcome.warnings
    assert "uncommitted changes" in warning


def test_a_state_root_inside_the_workspace_is_no_uncommitted_change(repository):
    assert isolated(repository, "a", "--state-root", repository.workspace / ".state").warnings == []


def test_a_status_of_over_a_mebibyte(repository):
    record = record_of(isolated(repository, f"RUN:seq -f '%g{'x' * 240}' 4500 | xargs touch"))
    assert (record["status"], record["gitStatus"].count("\n")) == ("done", 4499)


def test_sixteen_at_once(repository):
    prompts = json.dumps([f"{COMMIT}{n}" if n % 2 else "look" for n in range(32)])
    outcome = repository.workflow(f"return parallel({prompts}.map(p => () => agent(p, {{isolation: 'worktree'}})))")
    assert (outcome.result["logs"], outcome.warnings) == ([], [])
    assert [bool(record["worktreePath"]) for record in outcome.result["agents"]] == [False, True] * 16
    assert len(repository.git("for-each-ref", "refs/agent-compose").splitlines()) == 16


def test_a_worktree_that_cannot_be_removed_is_only_logged(repository):
    outcome = isolated(repository, "RUN:git worktree lock .")
    assert outcome.result["logs"][0].startswith(
        f"could not remove clean worktree {record_of(outcome)['worktreePath']}: "
    )


def test_outside_git_or_before_a_commit(sandbox):
    sandbox.env["GIT_CEILING_DIRECTORIES"] = str(sandbox.root)
    assert isolated(sandbox, "a").result["error"]["message"] == "workflow worktree isolation requires a git workspace"
    sandbox.git("init", "-q")
    assert isolated(sandbox, "a").result["error"]["message"].endswith("requires a git workspace with a commit")


def test_a_missing_git_is_named(sandbox):
    sandbox.env["PATH"] = str(sandbox.bin)
    assert isolated(sandbox, "a").result["error"]["message"] == "could not start git: No such file or directory"
