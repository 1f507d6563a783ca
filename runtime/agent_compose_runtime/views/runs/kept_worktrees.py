"""The work that agents left in their worktrees."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from agent_compose_contract.results.run_report import Commit, KeptWorktree
from agent_compose_contract.storage.agent_record import AgentRecord
from agent_compose_contract.storage.named_worktree import NamedWorktreeRecord
from agent_compose_runtime.contract.models import given
from agent_compose_runtime.errors import UserError
from agent_compose_runtime.workflow.storage.stored_run import StoredRun
from agent_compose_runtime.workflow.worktrees.git import Git
from agent_compose_runtime.workflow.worktrees.inspection import head_and_status
from agent_compose_runtime.workflow.worktrees.repository import is_worktree
from agent_compose_runtime.workflow.worktrees.work import COMMIT_ID, first_head, places_of


def kept_worktrees(stored: StoredRun, state: Path, records: Sequence[AgentRecord], git: Git) -> list[KeptWorktree]:
    kept = []
    for place in places_of(stored, state):
        if not isinstance(place.record, NamedWorktreeRecord):
            kept.append(_inspect(place.record, place.path, stored.workspace, git))
    return kept


def _inspect(record: AgentRecord, path: Path, workspace: Path | None, git: Git) -> KeptWorktree:
    kept = KeptWorktree(
        agent_id=record.agent_id,
        path=str(path),
        exists=is_worktree(path),
        head=record.worktree_head,
        git_status=record.git_status,
    )
    base = given(record.worktree_base)
    # Without git, or without the repository, what the record says is still worth showing.
    with suppress(UserError):
        if kept.exists:
            kept.head, kept.git_status = head_and_status(path, git)
            kept.commits = _commits(path, base or first_head(path, git), kept.head, git)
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
