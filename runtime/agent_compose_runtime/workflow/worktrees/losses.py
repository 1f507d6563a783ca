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
from agent_compose_runtime.workflow.worktrees.work import Place, Work, work_in


def losses(
    stored: StoredRun, places: list[Place], others: OtherRuns, repository: Repository, git: Git, redone: Sequence[str]
) -> Iterator[str]:
    """The worktrees whose work would be lost."""
    merger = Merger(repository.top, git, stored.run.started_at)
    for place in places:
        yield from _undone_edits(stored, place, merger)
        if others.user_of(place.path) and not isinstance(place.record, NamedWorktreeRecord):
            continue
        try:
            work = work_in(_without_replaced_steps(place), repository, git)
        except UserError as error:
            yield str(error)
            continue
        if work is None or (others.hold(work.state) and (others.user_of(place.path) or not work.has_leftovers)):
            continue
        is_draft = stored.run.status != "completed" and place.name in redone
        if is_draft and work.state and not (work.flaw or work.has_leftovers):
            continue
        if is_usable(place.path, git) and not work.flaw and submodules_have_commits(place.path, git):
            yield f"{place.name}  {place.path}  a submodule has commits of its own"
        elif not merger.is_safe(work):
            leftovers = "changes of a step that never ended" if work.has_leftovers else ""
            yield "  ".join(filter(None, (place.name, str(place.path), work.flaw or leftovers)))


def _undone_edits(stored: StoredRun, place: Place, merger: Merger) -> Iterator[str]:
    for commit in list_refs(merger.top, undone_edits_refs(stored.folder.path, place.name), merger.git).values():
        edited = Snapshot.load(merger.top, commit, merger.git)
        if not merger.is_safe(Work(place, edited.base, edited.head, edited.tree)):
            yield f"{place.name}  edits by hand that the run undid, which only the commit {commit} holds"


def _without_replaced_steps(place: Place) -> Place:
    """What failed steps left in a named worktree is no loss once a later run has gone on without it."""
    if isinstance(place.record, NamedWorktreeRecord) and place.was_taken_on and place.finished_states:
        return replace(place, record=place.record.model_copy(update={"states": place.finished_states}))
    return place
