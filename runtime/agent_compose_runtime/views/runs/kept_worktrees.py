"""The work that agents left in their worktrees."""

from contextlib import suppress
from pathlib import Path

from pydantic import MISSING

from agent_compose_contract.results.run_report import Commit, KeptWorktree
from agent_compose_contract.storage.named_worktree import NamedWorktreeRecord
from agent_compose_runtime.contract.models import given
from agent_compose_runtime.errors import UserError
from agent_compose_runtime.workflow.storage.stored_run import StoredRun
from agent_compose_runtime.workflow.worktrees.git import Git
from agent_compose_runtime.workflow.worktrees.inspection import head_and_status
from agent_compose_runtime.workflow.worktrees.repository import is_worktree
from agent_compose_runtime.workflow.worktrees.snapshots import Snapshot
from agent_compose_runtime.workflow.worktrees.stored import StoredWorktree, worktrees_of
from agent_compose_runtime.workflow.worktrees.work import COMMIT_ID, first_head


def kept_worktrees(stored: StoredRun, state: Path, git: Git) -> list[KeptWorktree]:
    found = (_describe(worktree, stored.workspace, git) for worktree in worktrees_of(stored, state))
    return [kept for kept in found if kept]


def _describe(worktree: StoredWorktree, workspace: Path | None, git: Git) -> KeptWorktree | None:
    named = isinstance(worktree.record, NamedWorktreeRecord)
    if named and not worktree.steps:
        return None
    record = worktree.steps[-1] if isinstance(worktree.record, NamedWorktreeRecord) else worktree.record
    kept = KeptWorktree(
        agent_id=record.agent_id,
        name=worktree.name if named else MISSING,
        path=str(worktree.path),
        exists=is_worktree(worktree.path),
        head=record.worktree_head,
        git_status=record.git_status,
    )
    base = given(record.worktree_base)
    # Without git, or without the repository, what the record says is still worth showing.
    with suppress(UserError):
        if workspace and worktree.states:
            last = Snapshot.load(workspace, worktree.states[-1], git)
            changes = git.run(workspace, "diff-tree", "-r", "--name-status", last.head, last.tree, "--")
            base, kept.head, kept.git_status = last.base, last.head, changes.replace("\t", "  ")
            if not (kept.exists or changes or last.head != base):
                return None
        if kept.exists and not worktree.was_taken_over:
            head, kept.git_status = head_and_status(worktree.path, git)
            kept.head, kept.commits = head, _commits(worktree.path, base or first_head(worktree.path, git), head, git)
        elif workspace and base:
            # Its commits outlive it in the workspace's repository.
            kept.commits = _commits(workspace, base, given(kept.head) or "", git)
    return kept


def _commits(folder: Path, base: str, head: str, git: Git) -> list[Commit]:
    if not (COMMIT_ID.fullmatch(base) and COMMIT_ID.fullmatch(head)):
        raise UserError("the worktree's first or last commit is not known")
    log = git.run(folder, "log", "--no-show-signature", "--format=%H %s", f"{base}..{head}", "--")
    entries = (line.partition(" ") for line in log.split("\n") if line)
    return [Commit(id=commit_id, subject=subject) for commit_id, _, subject in entries]
