"""`runs rm`: a run goes, with the worktrees and refs that no other run needs."""

import os
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from agent_compose_contract.storage.named_worktree import NamedWorktreeRecord
from agent_compose_runtime.contract.models import given
from agent_compose_runtime.errors import UserError
from agent_compose_runtime.files.unique import unique_token
from agent_compose_runtime.notices import Notice, Notify
from agent_compose_runtime.workflow.storage.attempts import dry_attempts, superseded_attempts
from agent_compose_runtime.workflow.storage.layout import RunFolder, worktrees_folder
from agent_compose_runtime.workflow.storage.stored_run import StoredRun, is_being_written
from agent_compose_runtime.workflow.worktrees.claims import claim_file
from agent_compose_runtime.workflow.worktrees.git import Git
from agent_compose_runtime.workflow.worktrees.losses import losses
from agent_compose_runtime.workflow.worktrees.merging import Merger
from agent_compose_runtime.workflow.worktrees.named import SET_ASIDE
from agent_compose_runtime.workflow.worktrees.other_runs import OtherRuns
from agent_compose_runtime.workflow.worktrees.refs import (
    commit_ref,
    delete_refs,
    list_refs,
    refs_of_run,
    refs_of_worktree,
)
from agent_compose_runtime.workflow.worktrees.repository import Repository, is_below, is_usable, remove_folder
from agent_compose_runtime.workflow.worktrees.stored import StoredWorktree, repository_of, worktrees_of
from agent_compose_runtime.workflow.worktrees.work import work_in

_FORCE = "--force removes it all the same"


class Removal(NamedTuple):
    earlier_attempts: list[str]
    dry_attempts: list[str]
    #: The worktrees that stay, each with a run that needs it.
    kept: dict[Path, str]


def remove_run(state: Path, run_id: str, workspace: Path | None, git: Git, notify: Notify, *, force: bool) -> Removal:
    """A completed run takes along the attempts that led to it, as far as nothing is lost by that."""
    attempts = superseded_attempts(state, run_id)
    last = _Attempt(state, run_id, workspace, git, notify, force=force)
    if not force:
        last.refuse_losses(also_going=attempts)
    redone = last.applied_worktrees() if attempts else []
    removed, kept = [], last.remove()
    for earlier in attempts:
        try:
            attempt = _Attempt(state, earlier, workspace, git, notify, force=False)
            attempt.refuse_losses(redone=redone)
            kept |= attempt.remove()
            removed.append(earlier)
        except UserError as error:
            notify(Notice(f"an earlier attempt stays: {error}"))
    dry_runs = [dry_run for gone in (run_id, *removed) for dry_run in dry_attempts(state, gone)]
    for dry_run in dry_runs:
        _Attempt(state, dry_run, workspace, git, notify, force=False).remove()
    return Removal(removed, dry_runs, {path: user for path, user in kept.items() if os.path.lexists(path)})


class _Attempt:
    """One stored run that is about to go."""

    def __init__(
        self, state: Path, run_id: str, workspace: Path | None, git: Git, notify: Notify, *, force: bool
    ) -> None:
        self._state, self._run_id, self._git = state, run_id, git
        self._folder = folder = RunFolder.of(state, run_id)
        if is_being_written(folder):
            raise UserError(f"run {run_id} is still going; wait for its end, or stop it")
        self._others = OtherRuns(state, run_id, notify)
        self._stored: StoredRun | None = None
        self._worktrees: list[StoredWorktree] = []
        self._repository: Repository | None = None
        try:
            self._stored = stored = StoredRun.open(state, run_id, notify)
            self._worktrees = worktrees = worktrees_of(stored, state)
            self._repository = repository_of(stored, worktrees, workspace, git) if worktrees else None
        except UserError as error:
            if not (force and folder.path.is_dir()):
                raise UserError(f"{error}; {_FORCE}" if folder.path.is_dir() else str(error)) from None

    def refuse_losses(self, also_going: Sequence[str] = (), redone: Sequence[str] = ()) -> None:
        """`redone` are the named worktrees whose final work, that of a later attempt, is applied."""
        stored, repository, run_id = self._stored, self._repository, self._run_id
        assert stored
        if stored.is_live() is None:
            raise UserError(f"run {run_id} has not ended, and may still be going; {_FORCE}")
        staying = self._others.without(also_going)
        risks = list(losses(stored, self._worktrees, staying, repository, self._git, redone)) if repository else []
        set_aside = (worktrees_folder(self._state) / run_id).glob(f"named/*{SET_ASIDE}*")
        risks += (f"{folder}  files that were set aside when a worktree was rebuilt" for folder in set_aside)
        if risks:
            advice = f"`runs apply {run_id} NAME` brings it onto the branch, and {_FORCE}."
            raise UserError("\n  ".join([f"run {run_id} has work that is not applied:", *risks]) + f"\n{advice}")

    def applied_worktrees(self) -> list[str]:
        names = []
        if self._stored and self._repository:
            merger = Merger(self._repository.top, self._git, self._stored.run.started_at)
            for worktree in (worktree for worktree in self._worktrees if worktree.states):
                with suppress(UserError):
                    work = work_in(worktree, self._repository, self._git)
                    if work and not merger.is_empty(work) and merger.is_safe(work):
                        names.append(worktree.name)
        return names

    def remove(self) -> dict[Path, str]:
        """Returns the worktrees that stay, each with a run that needs it."""
        kept = _remove_worktrees(self._state, self._run_id, self._worktrees, self._others, self._repository, self._git)
        # Last, so that after a kill the same command can finish the job.
        remove_folder(self._folder.path.rename(self._folder.path.with_name(f".old-{unique_token()}")))
        self._others.warn_of_unfinished()
        return kept


def _remove_worktrees(
    state: Path,
    run_id: str,
    worktrees: list[StoredWorktree],
    others: OtherRuns,
    repository: Repository | None,
    git: Git,
) -> dict[Path, str]:
    all_runs = worktrees_folder(state)
    paths = {*(worktree.path for worktree in worktrees), *_worktrees_in(all_runs / run_id)}
    users = {path: others.user_of(path) for path in sorted(paths) if is_below(path, all_runs)}
    unnamed = [path for path in users if not others.naming(path)]
    refs = (
        _needless_refs(RunFolder.of(state, run_id), worktrees, unnamed, others, repository.top, git)
        if repository
        else []
    )
    for path in (path for path, user in users.items() if user is None):
        _remove_worktree(path, repository, git)
    if repository:
        delete_refs(repository.top, refs, git)
    for path in unnamed:
        claim_file(path).unlink(missing_ok=True)
    for home in {run_id, *(parent.name for path in unnamed for parent in path.parents if parent.parent == all_runs)}:
        if home == run_id or not RunFolder.of(state, home).path.exists():
            _remove_if_unused(all_runs / home)
    return {path: user for path, user in users.items() if user}


def _needless_refs(
    folder: RunFolder, worktrees: list[StoredWorktree], needless: list[Path], others: OtherRuns, top: Path, git: Git
) -> list[str]:
    refs = list_refs(top, refs_of_run(folder.path), git)
    commits = {_head_of(worktree) for worktree in worktrees if worktree.path in needless}
    for path in needless:
        own = list_refs(top, refs_of_worktree(path), git)
        refs |= own
        commits |= set(own.values())
        if is_usable(path, git):
            with suppress(UserError):
                commits |= set(git.run(path, "rev-list", "--walk-reflogs", "HEAD", "--").split())
    commits -= {_head_of(worktree) for _, worktree in others.worktrees}
    return [*refs, *(list_refs(top, commit_ref(""), git).keys() & set(map(commit_ref, commits)))]


def _head_of(worktree: StoredWorktree) -> str:
    return "" if isinstance(worktree.record, NamedWorktreeRecord) else given(worktree.record.worktree_head) or ""


def _remove_worktree(path: Path, repository: Repository | None, git: Git) -> None:
    if not repository and is_usable(path, git):
        repository = Repository.of(path, git)
    if repository:
        repository.remove_worktree(path, git.cancellation)
    else:
        remove_folder(path)


def _worktrees_in(run_worktrees: Path) -> list[Path]:
    """With those that no record names, as a kill of an older runtime can leave."""
    return [*run_worktrees.glob("a[0-9]*"), *run_worktrees.glob("named/[!.]*")]


def _remove_if_unused(run_worktrees: Path) -> None:
    """The folder of a run that is gone, once it holds nothing for any other."""
    with suppress(OSError):
        (run_worktrees / "named").rmdir()
    with suppress(OSError):
        if set(os.listdir(run_worktrees)) <= {".gitignore"}:
            remove_folder(run_worktrees)
