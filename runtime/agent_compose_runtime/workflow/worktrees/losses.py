"""The work that would be lost with a run."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from agent_compose_contract.storage.named_worktree import NamedWorktreeRecord
from agent_compose_runtime.errors import UserError
from agent_compose_runtime.workflow.storage.stored_run import StoredRun
from agent_compose_runtime.workflow.worktrees.git import Git
from agent_compose_runtime.workflow.worktrees.inspection import submodules_have_commits
from agent_compose_runtime.workflow.worktrees.merging import Merger
from agent_compose_runtime.workflow.worktrees.other_runs import OtherRuns
from agent_compose_runtime.workflow.worktrees.refs import list_refs, undone_edits_refs
from agent_compose_runtime.workflow.worktrees.repository import Repository, is_usable
from agent_compose_runtime.workflow.worktrees.snapshots import Snapshot
from agent_compose_runtime.workflow.worktrees.stored import StoredWorktree
from agent_compose_runtime.workflow.worktrees.work import Work, work_in


def losses(
    stored: StoredRun,
    worktrees: list[StoredWorktree],
    others: OtherRuns,
    repository: Repository,
    git: Git,
    redone: Sequence[str],
) -> Iterator[str]:
    """The worktrees whose work would be lost."""
    merger = Merger(repository.top, git, stored.run.started_at)
    for worktree in worktrees:
        yield from _undone_edits(stored, worktree, merger)
        if others.user_of(worktree.path) and not isinstance(worktree.record, NamedWorktreeRecord):
            continue
        try:
            work = work_in(_without_replaced_steps(worktree), repository, git)
        except UserError as error:
            yield str(error)
            continue
        if work is None or (others.hold(work.state) and (others.user_of(worktree.path) or not work.has_leftovers)):
            continue
        is_draft = stored.run.status != "completed" and worktree.name in redone
        if is_draft and work.state and not (work.flaw or work.has_leftovers):
            continue
        if is_usable(worktree.path, git) and not work.flaw and submodules_have_commits(worktree.path, git):
            yield f"{worktree.name}  {worktree.path}  a submodule has commits of its own"
        elif not merger.is_safe(work):
            leftovers = "changes of a step that never ended" if work.has_leftovers else ""
            yield "  ".join(filter(None, (worktree.name, str(worktree.path), work.flaw or leftovers)))


def _undone_edits(stored: StoredRun, worktree: StoredWorktree, merger: Merger) -> Iterator[str]:
    for commit in list_refs(merger.top, undone_edits_refs(stored.folder.path, worktree.name), merger.git).values():
        edited = Snapshot.load(merger.top, commit, merger.git)
        if not merger.is_safe(Work(worktree, edited.base, edited.head, edited.tree)):
            yield f"{worktree.name}  edits by hand that the run undid, which only the commit {commit} holds"


def _without_replaced_steps(worktree: StoredWorktree) -> StoredWorktree:
    """What failed steps left in a named worktree is no loss once a later run has gone on without it."""
    if isinstance(worktree.record, NamedWorktreeRecord) and worktree.was_taken_over and worktree.finished_states:
        return replace(worktree, record=worktree.record.model_copy(update={"states": worktree.finished_states}))
    return worktree
