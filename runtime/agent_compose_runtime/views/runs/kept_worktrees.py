"""The work that agents left in their worktrees."""

import os
import re
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from agent_compose_contract.results.run_report import Commit, KeptWorktree
from agent_compose_contract.storage.agent_record import AgentRecord, PendingRecord
from agent_compose_runtime.contract.models import given
from agent_compose_runtime.errors import UserError
from agent_compose_runtime.workflow.storage.layout import worktrees_folder
from agent_compose_runtime.workflow.worktrees.git import Git

_COMMIT_ID = re.compile("[0-9a-f]{40,64}")


def kept_worktrees(
    state: Path, run_id: str, records: Iterable[AgentRecord], workspace: str | None, git: Git
) -> list[KeptWorktree]:
    kept = []
    for record in records:
        path = record.worktree_path
        if not path and record.isolation and isinstance(record, PendingRecord):
            # A record names its worktree only once the agent has ended.
            expected = worktrees_folder(state) / run_id / record.agent_id
            path = str(expected) if _is_worktree(expected) else ""
        if path:
            kept.append(_inspect(record, Path(path), workspace, git))
    return kept


def _is_worktree(path: Path) -> bool:
    # In any other folder git would answer for a repository further up.
    return os.path.isfile(path / ".git")


def _inspect(record: AgentRecord, path: Path, workspace: str | None, git: Git) -> KeptWorktree:
    kept = KeptWorktree(
        agent_id=record.agent_id,
        path=str(path),
        exists=_is_worktree(path),
        head=record.worktree_head,
        git_status=record.git_status,
    )
    base = given(record.worktree_base)
    # Without git, or without the repository, what the record says is still worth showing.
    with suppress(UserError):
        if kept.exists:
            kept.head = git.run(path, "rev-parse", "HEAD")
            kept.git_status = git.short_status(path)
            kept.commits = _commits(path, base or _first_head(path, git), kept.head, git)
        elif workspace and base:
            # Its commits outlive it in the workspace's repository.
            kept.commits = _commits(Path(workspace), base, given(kept.head) or "", git)
    return kept


def _first_head(worktree: Path, git: Git) -> str:
    """Where it started, for a record that does not say."""
    return git.run(worktree, "rev-list", "--walk-reflogs", "HEAD").rpartition("\n")[2]


def _commits(folder: Path, base: str, head: str, git: Git) -> list[Commit]:
    if not (_COMMIT_ID.fullmatch(base) and _COMMIT_ID.fullmatch(head)):
        raise UserError("the worktree's first or last commit is not known")
    log = git.run(folder, "log", "--no-show-signature", "--format=%H %s", f"{base}..{head}", "--")
    entries = (line.partition(" ") for line in log.split("\n") if line)
    return [Commit(id=commit_id, subject=subject) for commit_id, _, subject in entries]
