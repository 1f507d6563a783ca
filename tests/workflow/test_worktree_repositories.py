"""Worktrees in repositories as they really are: with hooks, filters and submodules, and with our state inside."""

import json
from pathlib import Path

import pytest

from agent_compose_runtime.process.environment import without_repository
from support.pacing import patient
from support.sandbox import PROVIDERS
from support.turns import answer


def isolated(sandbox, *prompts, flags=(), **options):
    body = f"return parallel({json.dumps(prompts)}.map(prompt => () => agent(prompt, {{isolation: 'worktree'}})))"
    return sandbox.start_workflow(body, *flags, **options)


def hook(sandbox, script, name="workspace/.git/hooks/post-checkout"):
    sandbox.write(name, f"#!/bin/sh\n{script}\n").chmod(0o755)


def commit(sandbox, files):
    for name, text in files.items():
        sandbox.write(f"workspace/{name}", text)
    sandbox.git("add", ".")
    sandbox.git("commit", "-qm", "More")


def kept(outcome):
    return [bool(record["worktreePath"]) for record in outcome.result["agents"]]


def linked(sandbox):
    return sandbox.git("worktree", "list").splitlines()[1:]


def test_of_gits_own_variables_only_the_users_settings_pass(sandbox):
    variables = dict.fromkeys(sandbox.git("rev-parse", "--local-env-vars").split(), "x")
    assert without_repository(variables).keys() == {"GIT_CONFIG_PARAMETERS", "GIT_CONFIG_COUNT"}


def test_started_from_a_hook_it_leaves_the_users_commit_and_branch_alone(repository):
    git_dir = repository.workspace / ".git"
    repository.write("workspace/sub/tracked.txt", "staged\n")
    repository.git("add", ".")
    repository.env |= {"GIT_DIR": str(git_dir), "GIT_INDEX_FILE": str(git_dir / "index"), "GIT_WORK_TREE": "."}
    repository.env |= {"GIT_CONFIG_COUNT": "1", "GIT_CONFIG_KEY_0": "user.name", "GIT_CONFIG_VALUE_0": "From settings"}
    (record,) = isolated(repository, "RUN:touch new && git add . && git commit -qm Work").finish().result["agents"]
    assert (repository.git("log", "--format=%s"), repository.git("status", "--short")) == (
        "First",
        "M  sub/tracked.txt",
    )
    assert repository.git("show", "--format=%an", "--name-only", record["worktreeHead"]) == "From settings\n\nnew"
    repository.workflow("return agent('a')")
    assert repository.calls[-1]["env"]["GIT_DIR"] == str(git_dir)


def test_a_checkout_is_what_git_worktree_add_gives(repository):
    repository.git("config", "filter.big.smudge", "sed s/pointer/content/")
    repository.git("config", "filter.big.clean", "sed s/content/pointer/")
    commit(repository, {".gitattributes": "*.big filter=big\n", "sub/a.big": "content\n", "far/away": "1\n"})
    repository.git("sparse-checkout", "set", "sub")
    # As Husky has it: a relative folder that no commit holds.
    repository.git("config", "core.hooksPath", ".hooks")
    repository.write("workspace/.hooks/.gitignore", "*\n")
    report = (
        'echo "$* ${GIT_DIR-unset} $(command -v git-sh-setup || ls "$GIT_EXEC_PATH/git-sh-setup")" * $(cat sub/a.big)'
    )
    hook(repository, f"{report} >> {repository.root}/seen", "workspace/.hooks/post-checkout")
    outcome = isolated(repository, "a").finish()
    repository.git("worktree", "add", "-q", "--detach", "../by-git")
    ours, gits = (repository.root / "seen").read_text().splitlines()
    assert ours == gits and ours.endswith(" sub content")
    assert (kept(outcome), outcome.warnings) == ([False], [])


@pytest.mark.parametrize("slow", ["hook", "filter"])
def test_checkouts_overlap_and_an_answer_does_not_wait_for_them(repository, slow):
    commit(repository, {".gitattributes": "*.txt filter=slow\n"})
    if slow == "hook":
        hook(repository, repository.hold_command)
    else:
        repository.git("config", "filter.slow.smudge", f"{repository.hold_command}; cat")
    runtime = patient("workflow.worktrees.checkouts", "_LAST_LOOK_MS")
    running = isolated(repository, "a", "b", "c", flags=["--run-id", "r"], command=runtime)
    first, *others = (repository.arrival() for _ in range(3))
    first.release()
    next(line for line in running.process.stderr if b'"agent_end"' in line)
    assert len(linked(repository)) == 2
    assert kept(running.signal().finish()) == [False] * 3
    assert (linked(repository), [gate.is_alive() for gate in others]) == ([], [False, False])


def test_a_failing_hook_is_one_warning(repository):
    hook(repository, "echo 'tool not installed' >&2; exit 2")
    outcome = isolated(repository, "a", "b").finish()
    assert (outcome.value, linked(repository)) == (["r:a", "r:b"], [])
    (warning,) = outcome.warnings
    assert "post-checkout failed" in warning and warning.endswith("tool not installed")


def test_a_failing_filter_fails_the_agent_and_leaves_nothing(repository):
    commit(repository, {".gitattributes": "*.txt filter=big\n"})
    for key, value in {"smudge": "echo no server >&2; false", "clean": "cat", "required": "true"}.items():
        repository.git("config", f"filter.big.{key}", value)
    (record,) = isolated(repository, "a", flags=["--run-id", "r"]).finish().result["agents"]
    assert "no server" in record["error"]["message"]
    assert (record["worktreePath"], linked(repository), repository.calls) == ("", [], [])
    assert list((repository.state / "workflows/worktrees/r").iterdir()) == []


def test_files_named_like_revisions(repository):
    commit(repository, {"HEAD": "1\n", "--all": "1\n"})
    work = "RUN:git commit -q --allow-empty -m Work; git rev-parse HEAD HEAD~1 | xargs touch"
    outcome = isolated(repository, "a", work, flags=["--run-id", "r"]).finish()
    assert (kept(outcome), outcome.warnings) == ([False, True], [])
    shown = repository.run("runs", "show", "r", "--json", "--state-root", repository.state)
    assert [commit["subject"] for commit in json.loads(shown.stdout)["worktrees"][0]["commits"]] == ["Work"]


def test_submodules_are_told_of_and_only_work_in_them_keeps_a_worktree(repository):
    repository.git("config", "--global", "protocol.file.allow", "always")
    repository.git("config", "--global", "diff.ignoreSubmodules", "all")
    repository.git("config", "--global", "status.showUntrackedFiles", "no")
    repository.git("clone", "-q", ".", "../lib")
    repository.git("submodule", "-q", "add", str(repository.root / "lib"), "lib")
    repository.git("commit", "-qm", "Library", "--allow-empty")
    fetch = "RUN:git submodule -q update --init"
    branch = f"{fetch}; cd lib; git checkout -qb fix; git commit -q --allow-empty -m Fix; git checkout -q HEAD~1"
    prompts = ("a", fetch, f"{fetch}; touch lib/new", branch, "RUN:touch lib/new")
    outcome = isolated(repository, *prompts, flags=["--run-id", "r"]).finish()
    assert (kept(outcome), len(linked(repository))) == ([False, False, True, True, True], 3)
    (warning,) = outcome.warnings
    assert "submodules are empty" in warning and warning.endswith(": lib")
    refusal = repository.run("runs", "rm", "r", "--state-root", repository.state).stderr
    assert [name for name in ("a3", "a4", "a5") if f"  {name}  " in refusal] == ["a3", "a4", "a5"]


USERS_FILES = ["agents/mine.py", "mine.txt", "workflows/library/mine.js", "workflows/runs/mine.txt"]


@pytest.mark.parametrize(
    ("folder", "more"),
    [(".state/", []), ("", ["agents/providers/codex.py"]), ("odd [*] /", ["agents/providers/.gitignore"])],
    ids=["own folder", "the workspace", "with a .gitignore"],
)
def test_git_sees_none_of_our_files_and_all_of_the_users(repository, folder, more):
    repository.state = state = repository.workspace / folder
    for name in more:
        repository.write(state / name, "# Mine\n")
    (record,) = isolated(repository, "RUN:touch new").finish().result["agents"]
    assert Path(record["worktreePath"], "new").exists()
    for provider in PROVIDERS:
        repository.plan(answer(provider))
        assert repository.prompt(provider).result["finalText"]
    repository.write(state / "agents/providers/pi/sessions/one.jsonl", "{}\n")
    repository.exec({"mode": "exec", "command": "true", "artifactDir": str(state / "cells/one")}).result  # noqa: B018
    names = [*USERS_FILES, "agents/providers/later.json", "cells/one/mine.txt"]
    for name in names:
        repository.write(state / name, "mine\n")
    repository.git("add", "-A")
    added = repository.git("diff", "--cached", "--name-only").split("\n")
    assert added == sorted(folder + name for name in names + more)
    assert [(state / name).read_text() for name in more] == ["# Mine\n"] * len(more)
