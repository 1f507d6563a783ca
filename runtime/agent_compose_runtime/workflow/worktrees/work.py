"""The work that a stored run left in its worktrees, named and isolated alike."""

import os
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from agent_compose_contract.storage.agent_record import AgentRecord, PendingRecord, SucceededRecord
from agent_compose_contract.storage.named_worktree import NamedWorktreeRecord
from agent_compose_runtime.contract.models import given
from agent_compose_runtime.errors import UserError
from agent_compose_runtime.workflow.storage.layout import worktrees_folder
from agent_compose_runtime.workflow.storage.stored_run import StoredRun
from agent_compose_runtime.workflow.worktrees.claims import standing_of
from agent_compose_runtime.workflow.worktrees.git import Git
from agent_compose_runtime.workflow.worktrees.marks import marks_of
from agent_compose_runtime.workflow.worktrees.refs import list_refs, uncommitted_ref
from agent_compose_runtime.workflow.worktrees.repository import (
    NoCheckoutError,
    Repository,
    is_checked_out,
    is_usable,
    is_worktree,
)
from agent_compose_runtime.workflow.worktrees.snapshots import Snapshot, take_snapshot, unmerged_paths

COMMIT_ID = re.compile("[0-9a-f]{40,64}")


@dataclass(frozen=True)
class Place:
    """A worktree that a run names."""

    #: The worktree's name, or its agent's id.
    name: str
    path: Path
    record: AgentRecord | NamedWorktreeRecord
    #: Those of a named worktree.
    steps: Sequence[AgentRecord] = ()

    @property
    def states(self) -> list[str]:
        return self.record.states if isinstance(self.record, NamedWorktreeRecord) else []

    @property
    def was_taken_on(self) -> bool:
        """Whether another run has brought a named worktree's folder into another state."""
        return standing_of(self.path).state != (self.states[-1] if self.states else "")

    @property
    def finished_states(self) -> list[str]:
        """Without those at the end that only steps which did not succeed have left."""
        good = {given(step.worktree_state) for step in self.steps if isinstance(step, SucceededRecord)}
        return self.states[: max((at + 1 for at, state in enumerate(self.states) if state in good), default=0)]


@dataclass(frozen=True)
class Work:
    """The change from the commit `base` to `tree`, of which the commits up to `head` are a part."""

    place: Place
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


def places_of(stored: StoredRun, state: Path) -> list[Place]:
    """A dry run has none, although the records that it reuses name those of an earlier run."""
    if stored.run.dry_run is True:
        return []
    records = stored.records()
    places = [
        Place(named.name, Path(named.path), named, [record for record in records if record.worktree == named.name])
        for named in stored.named_worktrees()
    ]
    for record in (record for record in records if record.isolation):
        path = Path(record.worktree_path)
        if not record.worktree_path:
            # Older records name a worktree only once the agent has ended.
            path = worktrees_folder(state) / stored.run.run_id / record.agent_id
            if not (isinstance(record, PendingRecord) and is_worktree(path)):
                continue
        places.append(Place(record.agent_id, path, record))
    return places


def select_places(places: list[Place], names: Sequence[str], run_id: str) -> list[Place]:
    known = [place.name for place in places]
    for name in names:
        if name not in known:
            others = f"it has {', '.join(known)}" if known else "it has none"
            raise UserError(f"run {run_id} kept no worktree {name}; {others}")
    return [place for name in dict.fromkeys(names or known) for place in places if place.name == name]


def repository_of(stored: StoredRun, places: Sequence[Place], workspace: Path | None, git: Git) -> Repository:
    """That of `workspace`, or else of the run's own, or else of the current folder."""
    folder = workspace or stored.workspace or Path.cwd()
    advice = "--workspace names the checkout"
    try:
        repository = Repository.of(folder, git)
    except NoCheckoutError as error:
        raise UserError(f"{folder} is no git checkout{error.details}; {advice}") from None
    for place in places:
        if is_usable(place.path, git) and not repository.common_folder.samefile(
            git.path(place.path, "--git-common-dir")
        ):
            raise UserError(f"the worktree {place.path} does not belong to the repository of {folder}; {advice}")
    return repository


def work_in(place: Place, repository: Repository, git: Git) -> Work | None:
    """As the folder holds it now or, failing that, as it was kept. None if it never got as far as to hold any."""
    try:
        if isinstance(place.record, NamedWorktreeRecord):
            return _named_work(place, place.record, repository.top, git)
        return _isolated_work(place, place.record, repository.top, git)
    except UserError as error:
        raise UserError(f"could not read the work of {place.name}: {error}") from None


def first_head(worktree: Path, git: Git) -> str:
    """Where it started, for a record that does not say."""
    return git.run(worktree, "rev-list", "--walk-reflogs", "HEAD", "--").rpartition("\n")[2]


def tree_of(commit: str, folder: Path, git: Git) -> str:
    return git.run(folder, "rev-parse", "--verify", "--end-of-options", f"{commit}^{{tree}}")


def _named_work(place: Place, record: NamedWorktreeRecord, top: Path, git: Git) -> Work | None:
    is_current = not place.was_taken_on and is_usable(place.path, git)
    if not record.states:
        if is_current and is_checked_out(place.path, git):
            return _work_of(place, take_snapshot(place.path, first_head(place.path, git), git), finished=False)
        return None
    kept = Snapshot.load(top, record.states[-1], git)
    present = take_snapshot(place.path, kept.base, git) if is_current else kept
    finished = place.finished_states == record.states
    if present != kept and not standing_of(place.path).at_work:
        return _work_of(place, present, finished=finished)
    return replace(_work_of(place, kept, finished=finished), has_leftovers=present != kept, state=record.states[-1])


def _isolated_work(place: Place, record: AgentRecord, top: Path, git: Git) -> Work | None:
    base, head = given(record.worktree_base), given(record.worktree_head)
    finished = isinstance(record, SucceededRecord)
    if record.worktree_path and not (base or head or finished):
        # It was being checked out.
        return None
    if is_usable(place.path, git):
        base = base or first_head(place.path, git) or head or ""
        return _work_of(place, take_snapshot(place.path, base, git), finished=finished)
    for mark in marks_of(place.path, base or head or "", top, git):
        # It also has what was edited there after the agent.
        return Work(place, mark.base, mark.head, mark.tree)
    kept = list_refs(top, uncommitted_ref(place.path), git).values()
    for snapshot in (Snapshot.load(top, commit, git) for commit in kept):
        if record.git_status and (snapshot.base, snapshot.head) == (base, head):
            return _work_of(place, snapshot, finished=finished)
    lost = "is no longer a git worktree" if os.path.lexists(place.path) else "is gone"
    if not (base and head and COMMIT_ID.fullmatch(base) and COMMIT_ID.fullmatch(head)):
        if not finished and not os.path.lexists(place.path):
            return None
        raise UserError(f"{place.path} {lost}, and what it held was not kept")
    flaw = f"{place.path} {lost}, and its uncommitted changes were not kept" if record.git_status else ""
    return Work(place, base, head, tree_of(head, top, git), flaw, finished)


def _work_of(place: Place, snapshot: Snapshot, *, finished: bool) -> Work:
    flaw = "; ".join(_flaws(snapshot))
    return Work(place, snapshot.base, snapshot.head, snapshot.tree, flaw, finished)


def _flaws(snapshot: Snapshot) -> Iterator[str]:
    if snapshot.foreign:
        yield f"a commit cannot hold the work in these repositories within it: {', '.join(snapshot.foreign)}"
    if snapshot.unmerged:
        yield f"it has unresolved conflicts in {', '.join(unmerged_paths(snapshot.unmerged))}"
    elif any(name.startswith(("rebase-", "sequencer")) for name in snapshot.operation):
        yield "a rebase or a series of cherry-picks is under way in it"
