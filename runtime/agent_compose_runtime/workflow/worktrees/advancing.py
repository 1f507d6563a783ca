"""Moving the user's checkout on to a later commit, whole or not at all."""

import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path, PurePath
from typing import NamedTuple

from agent_compose_runtime.errors import UserError
from agent_compose_runtime.process.cancellation import Cancellation
from agent_compose_runtime.workflow.worktrees.git import Git, GitError, nul_separated

_ABSENT = "000000"
_OPERATIONS = {
    "MERGE_HEAD": "merge",
    "rebase-merge": "rebase",
    "rebase-apply": "rebase",
    "CHERRY_PICK_HEAD": "cherry-pick",
    "REVERT_HEAD": "revert",
    "BISECT_LOG": "bisection",
}


class Change(NamedTuple):
    old_mode: str
    old_id: str
    path: str


def refuse_if_busy(top: Path, git: Git) -> None:
    own_folder = git.path(top, "--git-dir")
    for name, operation in _OPERATIONS.items():
        if (own_folder / name).exists():
            raise UserError(f"a {operation} is under way in {top}; finish it or abort it first")


def changes_between(top: Path, old: str, new: str, git: Git) -> list[Change]:
    entries = git.names(top, "diff-tree", "-r", "--no-renames", "--ignore-submodules=none", "-z", old, new, "--")
    facts = (entry.removeprefix(":").split() for entry in entries[::2])
    return [Change(fact[0], fact[2], path) for fact, path in zip(facts, entries[1::2], strict=True)]


def files_in_the_way(top: Path, changes: list[Change], git: Git) -> list[str]:
    """The user's uncommitted, untracked and ignored files that these changes would overwrite."""
    status = ("status", "--porcelain", "-z", "--no-renames", "--untracked-files=no", "--ignore-submodules=all")
    edited = {entry[3:] for entry in git.names(top, *status)}
    replaced = {change.path for change in changes if change.old_mode != _ABSENT}
    found = edited & {change.path for change in changes}
    for change in changes:
        if change.old_mode == _ABSENT:
            found |= set(_occupants(top, change.path)) - replaced
    return sorted(found)


def advance(top: Path, old: str, new: str, reason: str, git: Git) -> None:
    """A fast-forward that leaves the user's other changes, staged or not, as they are."""
    git.cancellation.check()
    # A signal must not stop it halfway.
    git = git._replace(cancellation=Cancellation())
    switch = ("read-tree", "-m", "-u", "--no-recurse-submodules")
    git.run(top, "update-index", "-q", "--ignore-submodules", "--refresh")
    git.run(top, *switch, "--dry-run", old, new)
    try:
        git.run(top, *switch, old, new)
        git.run(top, "update-ref", "-m", reason, "HEAD", new, old)
    except GitError:
        _undo(top, changes_between(top, old, new, git), git)
        raise


def _occupants(top: Path, name: str) -> Iterator[str]:
    for parent in PurePath(name).parents[-2::-1]:
        if (top / parent).is_symlink() or (top / parent).is_file():
            yield str(parent)
            return
    if (top / name).is_dir() and not (top / name).is_symlink():
        yield from (
            str(file.relative_to(top)) for file in (top / name).rglob("*") if file.is_symlink() or file.is_file()
        )
    elif os.path.lexists(top / name):
        yield name


def _undo(top: Path, changes: list[Change], git: Git) -> None:
    """The dry run has shown that none of these paths held anything of the user's."""
    added = [change for change in changes if change.old_mode == _ABSENT]
    others = [change for change in changes if change.old_mode != _ABSENT]
    for change in added:
        with suppress(OSError):
            (top / change.path).unlink()
            os.removedirs((top / change.path).parent)
    entries = (f"{change.old_mode} {change.old_id}\t{change.path}" for change in added + others)
    git.run(top, "update-index", "-z", "--index-info", stdin=nul_separated(entries))
    paths = nul_separated(change.path for change in others)
    git.run(top, "checkout-index", "--force", "--index", "-z", "--stdin", stdin=paths)
