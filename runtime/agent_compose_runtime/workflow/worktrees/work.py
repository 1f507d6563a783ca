"""The work that a stored run left in its worktrees, named and isolated alike."""

import os
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from agent_compose_contract.storage.agent_record import AgentRecord, SucceededRecord
from agent_compose_contract.storage.named_worktree import NamedWorktreeRecord
from agent_compose_runtime.contract.models import given
from agent_compose_runtime.errors import UserError
from agent_compose_runtime.workflow.worktrees.claims import read_status
from agent_compose_runtime.workflow.worktrees.git import Git
from agent_compose_runtime.workflow.worktrees.marks import marks_of
from agent_compose_runtime.workflow.worktrees.refs import list_refs, uncommitted_ref
from agent_compose_runtime.workflow.worktrees.repository import (
    Repository,
    is_checked_out,
    is_usable,
)
from agent_compose_runtime.workflow.worktrees.snapshots import Snapshot, take_snapshot, unmerged_paths
from agent_compose_runtime.workflow.worktrees.stored import StoredWorktree

COMMIT_ID = re.compile("[0-9a-f]{40,64}")


@dataclass(frozen=True)
class Work:
    """The change from the commit `base` to `tree`, of which the commits up to `head` are a part."""

    worktree: StoredWorktree
    base: str
    head: str
    tree: str
    #: Why this is not all that the worktree holds, or cannot be committed as it is.
    flaw: str = ""
    #: False if the step that made it failed, or never ended.
    finished: bool = True
    #: The folder also holds changes of a step that never ended, which are no part of this.
    has_leftovers: bool = False
    #: The kept state of a named worktree that this is, unless the folder was edited since.
    state: str = ""


def work_in(worktree: StoredWorktree, repository: Repository, git: Git) -> Work | None:
    """As the folder holds it now or, failing that, as it was kept. None if it never got as far as to hold any."""
    try:
        if isinstance(worktree.record, NamedWorktreeRecord):
            return _named_work(worktree, worktree.record, repository.top, git)
        return _isolated_work(worktree, worktree.record, repository.top, git)
    except UserError as error:
        raise UserError(f"could not read the work of {worktree.name}: {error}") from None


def first_head(worktree: Path, git: Git) -> str:
    """Where it started, for a record that does not say."""
    return git.run(worktree, "rev-list", "--walk-reflogs", "HEAD", "--").rpartition("\n")[2]


def tree_of(commit: str, folder: Path, git: Git) -> str:
    return git.run(folder, "rev-parse", "--verify", "--end-of-options", f"{commit}^{{tree}}")


def _named_work(worktree: StoredWorktree, record: NamedWorktreeRecord, top: Path, git: Git) -> Work | None:
    is_current = not worktree.was_taken_over and is_usable(worktree.path, git)
    if not record.states:
        if is_current and is_checked_out(worktree.path, git):
            return _work_of(worktree, take_snapshot(worktree.path, first_head(worktree.path, git), git), finished=False)
        return None
    kept = Snapshot.load(top, record.states[-1], git)
    present = take_snapshot(worktree.path, kept.base, git) if is_current else kept
    finished = worktree.finished_states == record.states
    if present != kept and not read_status(worktree.path).at_work:
        return _work_of(worktree, present, finished=finished)
    return replace(_work_of(worktree, kept, finished=finished), has_leftovers=present != kept, state=record.states[-1])


def _isolated_work(worktree: StoredWorktree, record: AgentRecord, top: Path, git: Git) -> Work | None:
    base, head = given(record.worktree_base), given(record.worktree_head)
    finished = isinstance(record, SucceededRecord)
    if record.worktree_path and not (base or head or finished):
        # It was being checked out.
        return None
    if is_usable(worktree.path, git):
        base = base or first_head(worktree.path, git) or head or ""
        return _work_of(worktree, take_snapshot(worktree.path, base, git), finished=finished)
    for mark in marks_of(worktree.path, base or head or "", top, git):
        # It also has what was edited there after the agent.
        return Work(worktree, mark.base, mark.head, mark.tree)
    kept = list_refs(top, uncommitted_ref(worktree.path), git).values()
    for snapshot in (Snapshot.load(top, commit, git) for commit in kept):
        if record.git_status and (snapshot.base, snapshot.head) == (base, head):
            return _work_of(worktree, snapshot, finished=finished)
    lost = "is no longer a git worktree" if os.path.lexists(worktree.path) else "is gone"
    if not (base and head and COMMIT_ID.fullmatch(base) and COMMIT_ID.fullmatch(head)):
        if not finished and not os.path.lexists(worktree.path):
            return None
        raise UserError(f"{worktree.path} {lost}, and what it held was not kept")
    flaw = f"{worktree.path} {lost}, and its uncommitted changes were not kept" if record.git_status else ""
    return Work(worktree, base, head, tree_of(head, top, git), flaw, finished)


def _work_of(worktree: StoredWorktree, snapshot: Snapshot, *, finished: bool) -> Work:
    flaw = "; ".join(_flaws(snapshot))
    return Work(worktree, snapshot.base, snapshot.head, snapshot.tree, flaw, finished)


def _flaws(snapshot: Snapshot) -> Iterator[str]:
    if snapshot.foreign:
        yield f"a commit cannot hold the work in these repositories within it: {', '.join(snapshot.foreign)}"
    if snapshot.unmerged:
        yield f"it has unresolved conflicts in {', '.join(unmerged_paths(snapshot.unmerged))}"
    elif any(name.startswith(("rebase-", "sequencer")) for name in snapshot.operation):
        yield "a rebase or a series of cherry-picks is under way in it"
