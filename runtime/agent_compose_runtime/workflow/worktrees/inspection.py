"""Finding out what a worktree holds."""

import os
from pathlib import Path

from agent_compose_runtime.errors import UserError
from agent_compose_runtime.workflow.worktrees.git import Git
from agent_compose_runtime.workflow.worktrees.refs import commit_ref, refs_of_worktree, set_ref
from agent_compose_runtime.workflow.worktrees.repository import is_worktree

_SUBMODULE_MODE = "160000"


def require_worktree(path: Path) -> None:
    if not is_worktree(path):
        raise UserError(f"{path} is no longer a git worktree")


def head_and_status(path: Path, git: Git) -> tuple[str, str]:
    require_worktree(path)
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
        if tip != head:
            # No record names it, so this is how it is found when the worktree is to go for good.
            set_ref(path, f"{refs_of_worktree(path)}/left/{tip}", tip, git)
        set_ref(path, commit_ref(tip), tip, git)
    return bool(loose)


def submodules(path: Path, git: Git) -> list[str]:
    """Those that have a folder: a sparse checkout may leave some out."""
    entries = (entry.partition("\t") for entry in git.names(path, "ls-files", "--stage", "-z"))
    return [name for facts, _, name in entries if facts.startswith(_SUBMODULE_MODE) and (path / name).is_dir()]


def filled_without_git(path: Path, git: Git) -> list[str]:
    """The submodules that were never fetched, but have files. `git status` does not look there."""
    names = submodules(path, git) if (path / ".gitmodules").exists() else []
    return [name for name in names if (inside := os.listdir(path / name)) and ".git" not in inside]


def foreign_work(path: Path, base: str, git: Git) -> list[str]:
    """The repositories within it whose work a commit of this one cannot hold. The untracked ones end in `/`."""
    found = [name for name in git.names(path, "ls-files", "--others", "--exclude-standard", "-z") if name.endswith("/")]
    for name in submodules(path, git):
        inner = path / name
        if not (inner / ".git").exists():
            found += [name] if os.listdir(inner) else []
            continue
        started_at = git.find(path, "rev-parse", "--quiet", "--verify", f"{base}:{name}")
        own_commit = (
            "rev-list",
            "--max-count=1",
            "--ignore-missing",
            "HEAD",
            "--not",
            "--remotes",
            *started_at.split(),
        )
        if git.short_status(inner) or git.run(inner, *own_commit, "--"):
            found.append(name)
    return found


def submodules_have_commits(path: Path, git: Git) -> bool:
    """A submodule's repository goes with the worktree, and so would a branch or a stash that was made in it."""
    if not (path / ".gitmodules").exists():
        return False
    own_commit = "git rev-list --max-count=1 --all --reflog --not --remotes --tags $sha1 --"
    return bool(git.run(path, "submodule", "--quiet", "foreach", "--recursive", own_commit))
