"""Finding out what a worktree holds."""

import os
from pathlib import Path

from agent_compose_runtime.errors import UserError
from agent_compose_runtime.workflow.worktrees.git import Git
from agent_compose_runtime.workflow.worktrees.repository import REF_FOLDER, is_worktree

SUBMODULE_MODE = "160000"


def head_and_status(path: Path, git: Git) -> tuple[str, str]:
    if not is_worktree(path):
        raise UserError("it is no longer a git worktree")
    head = git.run(path, "rev-parse", "--verify", "HEAD")
    unseen = (f"?? {name}/" for name in filled_without_git(path, git))
    return head, "\n".join(filter(None, (git.short_status(path), *unseen)))


def anchor_commits(path: Path, base: str, head: str, git: Git) -> bool:
    """Give a ref to the commits that only this worktree holds. True if there were any."""

    def ask(*arguments: str) -> list[str]:
        return git.run(path, *arguments).split()

    # The reflog also has commits that the agent made and then left by a checkout or a reset.
    visited = {head, *ask("rev-list", "--walk-reflogs", "HEAD", "--")} - {base}
    unheld = ("--not", base, "--glob=refs/*", "--")
    loose = visited and visited.intersection(ask("rev-list", *visited, *unheld))
    for tip in ask("merge-base", "--independent", *loose) if loose else ():
        ask("update-ref", f"{REF_FOLDER}/{tip}", tip)
    return bool(loose)


def submodules(path: Path, git: Git) -> list[str]:
    """Those that have a folder: a sparse checkout may leave some out."""
    entries = (entry.partition("\t") for entry in git.names(path, "ls-files", "--stage", "-z"))
    return [name for facts, _, name in entries if facts.startswith(SUBMODULE_MODE) and (path / name).is_dir()]


def filled_without_git(path: Path, git: Git) -> list[str]:
    """The submodules that were never fetched, but have files. `git status` does not look there."""
    names = submodules(path, git) if (path / ".gitmodules").exists() else []
    return [name for name in names if (inside := os.listdir(path / name)) and ".git" not in inside]


def submodules_have_commits(path: Path, git: Git) -> bool:
    """A submodule's repository goes with the worktree, and so would a branch or a stash that was made in it."""
    if not (path / ".gitmodules").exists():
        return False
    own_commit = "git rev-list --max-count=1 --all --reflog --not --remotes --tags $sha1 --"
    return bool(git.run(path, "submodule", "--quiet", "foreach", "--recursive", own_commit))
