"""Keeping a shared worktree's state, and rebuilding it."""

import os
import shutil
import subprocess

import pytest

from agent_compose_runtime.context.roots import resolve_roots
from agent_compose_runtime.process.cancellation import Cancellation
from agent_compose_runtime.workflow.settings import RunSettings
from agent_compose_runtime.workflow.worktrees.checkouts import Worktrees
from agent_compose_runtime.workflow.worktrees.named import NamedWorktree

CONFLICT = (
    "echo a > sub/tracked.txt; git commit -qam a; other=$(git rev-parse HEAD); git checkout -q HEAD~1;"
    "echo b > sub/tracked.txt; git commit -qam b; ! git merge -q $other"
)
STEPS = {
    "nothing": "true",
    "layers": "echo 1 > a; git add a; git commit -qm a; echo 2 > a; git add a; echo 3 > a; echo 4 > 'new *é'",
    "kinds": r"printf '\0\377' > HEAD; chmod +x HEAD; ln -s HEAD link; rm -r sub; echo file > sub; mkdir -p em/pty",
    "intent": "echo 1 > new; git add -N new; git rm -q --cached sub/tracked.txt",
    "forced": "echo '*.log' > .gitignore; echo 1 > kept.log; git add -f kept.log",
    "branch": "git checkout -qb topic; git commit -q --allow-empty -m a",
    "conflict": CONFLICT,
}
LATER = (
    "git merge --abort; echo built > .gitignore; echo 1 > built; echo 9 > a; rm -rf sub; git add -A; git commit -qm z"
)


class Runs:
    def __init__(self, sandbox):
        self.sandbox, self.warnings = sandbox, []
        sandbox.make_repository()

    def worktree(self, run_id, name="fix"):
        box = self.sandbox
        roots = resolve_roots({}, str(box.state), str(box.workspace))
        # With no HOME, git has no identity.
        environment = {"PATH": box.env["PATH"], "GIT_CONFIG_NOSYSTEM": "1"}
        settings = RunSettings(
            script_file=box.root, roots=roots, environment=environment, run_id=run_id, command_line=[]
        )
        notify = lambda notice: self.warnings.append(notice.text)  # noqa: E731
        return NamedWorktree(name, Worktrees(settings, self.warnings.append, notify, Cancellation()))

    def shell(self, folder, command):
        options = {"cwd": folder, "env": self.sandbox.env, "check": True, "capture_output": True}
        return subprocess.run(command, shell=True, **options).stdout

    def step(self, worktree, command):
        self.shell(worktree.open(), command)
        return worktree.snapshot()

    def look(self, folder):
        git = self.shell(
            folder,
            "git status --porcelain=v2 --branch -uall; git ls-files -s -t; git log -1 --ignore-missing MERGE_HEAD --",
        )
        files = {
            str(path.relative_to(folder)): (path.lstat().st_mode, path.is_file() and path.read_bytes())
            for path in folder.rglob("*")
            if path.name != ".git"
        }
        return git, files


@pytest.fixture
def runs(sandbox):
    return Runs(sandbox)


@pytest.mark.parametrize("folder", ["gone", "changed"])
@pytest.mark.parametrize("step", STEPS)
def test_a_state_is_rebuilt_exactly(runs, step, folder):
    first = runs.worktree("a")
    runs.shell(first.open(), STEPS[step])
    before = runs.look(first.path)
    index = first.path / runs.sandbox.git("rev-parse", "--git-path", "index", cwd=first.path)
    stamp = index.stat().st_mtime_ns
    state = first.snapshot()
    assert (index.stat().st_mtime_ns, runs.look(first.path), first.snapshot()) == (stamp, before, state)
    runs.step(first, LATER)
    first.close(completed=False)
    if folder == "gone":
        shutil.rmtree(runs.sandbox.state)
        runs.shell(runs.sandbox.workspace, "git worktree prune; git gc -q --prune=now")

    second = runs.worktree("b")
    second.restore(state)
    assert runs.look(second.open()) == before
    assert (second.path, second.snapshot(), runs.warnings) == (first.path, state, [])


def test_what_no_step_made_is_saved_before_it_is_undone(runs):
    first = runs.worktree("a")
    state = runs.step(first, "echo 1 > a")
    first.close(completed=True)
    runs.shell(first.path, "echo by hand > a; touch $(git rev-parse --git-path index.lock)")
    second = runs.worktree("b")
    second.restore(state)
    assert (second.open() / "a").read_text() == "1\n"
    (warning,) = runs.warnings
    runs.sandbox.git("gc", "-q", "--prune=now")
    assert runs.sandbox.git("show", f"{warning.split()[-1]}:a") == "by hand"


def test_ignored_files_stay_with_the_folder_and_their_loss_is_told(runs):
    first = runs.worktree("a")
    state = runs.step(first, "echo packages > .gitignore; mkdir packages; touch packages/one; git init -q inner")
    runs.step(first, "echo 1 > a")
    first.close(completed=False)
    second = runs.worktree("b")
    second.restore(state)
    assert (second.open() / "packages/one").exists() and runs.warnings == []
    second.close(completed=False)
    shutil.rmtree(first.path)
    third = runs.worktree("c")
    third.restore(state)
    third.open()
    (warning,) = runs.warnings
    assert warning.endswith("holds: inner/, packages/")


def test_a_live_runs_folder_is_left_to_it(runs):
    first, second = runs.worktree("a", "../a b"), runs.worktree("b", "../a b")
    second.restore(runs.step(first, "echo 1 > a"))
    runs.step(first, "echo 2 > a")
    assert [(worktree.open() / "a").read_text() for worktree in (second, first)] == ["1\n", "2\n"]
    assert second.path.parent == runs.sandbox.state / "workflows/worktrees/b/named"


def test_a_branch_that_the_user_has_moved_stays(runs):
    first = runs.worktree("a")
    state = runs.step(first, STEPS["branch"])
    first.close(completed=True)
    runs.shell(first.path, "git commit -q --allow-empty -m mine; git checkout -q --detach")
    shutil.rmtree(first.path)
    second = runs.worktree("b")
    second.restore(state)
    assert runs.sandbox.git("log", "-1", "--format=%s", cwd=second.open()) == "a"
    assert runs.sandbox.git("log", "-1", "--format=%s", "topic") == "mine"
    assert "detached HEAD" in runs.warnings[0]


def test_a_sparse_checkout_stays_sparse_and_keeps_a_file_outside_it(runs):
    runs.shell(runs.sandbox.workspace, "mkdir far; touch far/old; git add .; git commit -qm far")
    runs.sandbox.git("sparse-checkout", "set", "sub")
    first = runs.worktree("a")
    state = runs.step(first, "mkdir far; echo 1 > far/new")
    first.close(completed=True)
    shutil.rmtree(first.path)
    second = runs.worktree("b")
    second.restore(state)
    assert os.listdir(second.open() / "far") == ["new"]
    assert (runs.sandbox.git("status", "--short", cwd=second.path), runs.warnings) == ("?? far/new", [])


def test_a_folder_that_git_has_forgotten_is_set_aside(runs):
    first = runs.worktree("a")
    state = runs.step(first, "echo 1 > a")
    first.close(completed=True)
    runs.shell(first.path, "echo by hand > a; rm .git")
    second = runs.worktree("b")
    second.restore(state)
    assert (second.open() / "a").read_text() == "1\n"
    assert (first.path.with_name("fix.broken-1") / "a").read_text() == "by hand\n"


def test_an_untouched_folder_goes_at_the_end_and_a_lost_state_is_known(runs):
    worktree = runs.worktree("a")
    state = runs.step(worktree, "true")
    worktree.close(completed=True)
    assert len(runs.sandbox.git("worktree", "list").splitlines()) == 1
    assert [worktree.can_restore(commit) for commit in (state, "1" * 40, "HEAD")] == [True, False, False]
