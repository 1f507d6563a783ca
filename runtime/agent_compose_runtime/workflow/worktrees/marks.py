"""The marks that `runs apply` leaves: which work of a worktree became which commit."""

import json
from collections.abc import Iterator
from dataclasses import asdict, dataclass
from pathlib import Path

from agent_compose_runtime.workflow.worktrees.git import Git
from agent_compose_runtime.workflow.worktrees.refs import applied_refs, list_refs, set_ref
from agent_compose_runtime.workflow.worktrees.snapshots import own_commit

_SUBJECT = "The work of a worktree, as it was applied\n\n"


@dataclass(frozen=True)
class Mark:
    """Stored as a commit of the applied `tree`, with these fields as its message."""

    base: str
    head: str
    tree: str
    #: The commit that the branch then was at.
    result: str
    #: The states that a named worktree went through on the way.
    states: list[str]
    #: When the run started, and when its work was applied.
    started_at: str
    applied_at: str

    def store(self, path: Path, top: Path, git: Git) -> None:
        parents = [self.result, self.head, *self.states[-1:]]
        commit = own_commit(top, self.tree, parents, _SUBJECT + json.dumps(asdict(self)) + "\n", git)
        set_ref(top, f"{applied_refs(path)}/{commit}", commit, git)


def marks_of(path: Path, base: str, top: Path, git: Git) -> list[Mark]:
    """The newest first."""
    return sorted((mark for mark in _read(path, top, git) if mark.base == base), key=lambda m: m.applied_at)[::-1]


def _read(path: Path, top: Path, git: Git) -> Iterator[Mark]:
    for commit in list_refs(top, applied_refs(path), git).values():
        yield Mark(**json.loads(git.run(top, "cat-file", "commit", commit).partition(_SUBJECT)[2]))
