"""A run's worktrees, and the life of an isolated agent's own. One that holds any work is kept.

The agent's record is stored before each step, so that after a kill it says how far things had come:

| the record names the worktree, and has | the worktree |
| no `worktreeBase` | is being checked out |
| no `worktreeHead` | has not been inspected: the agent is at work, or has just answered |
| a `worktreeHead` that is its base, and no status | may be half removed |
"""

import os
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from agent_compose_contract.storage.agent_record import SucceededRecord
from agent_compose_runtime.contract.models import given, or_absent
from agent_compose_runtime.errors import CancelledError, UserError, describe
from agent_compose_runtime.files.ignoring import EVERYTHING, hide_from_git, may_be_seen_by_git
from agent_compose_runtime.notices import Notice, Notify
from agent_compose_runtime.process.cancellation import Cancellation
from agent_compose_runtime.workflow.settings import RunSettings
from agent_compose_runtime.workflow.storage.layout import RunFolder, runs_folder, worktrees_folder
from agent_compose_runtime.workflow.worktrees.git import Git
from agent_compose_runtime.workflow.worktrees.inspection import (
    anchor_commits,
    head_and_status,
    submodules,
    submodules_have_commits,
)
from agent_compose_runtime.workflow.worktrees.marks import marks_of
from agent_compose_runtime.workflow.worktrees.refs import set_ref, uncommitted_ref
from agent_compose_runtime.workflow.worktrees.repository import NoCheckoutError, Repository, is_below, is_worktree
from agent_compose_runtime.workflow.worktrees.snapshots import take_snapshot

#: After an abort the result is due within a second, of which stopping the agent takes about half.
_LAST_LOOK_MS = 250


@dataclass
class Worktree:
    path: Path
    base: str = ""
    head: str = ""
    status: str = ""
    removed: bool = False

    def record_fields(self) -> dict[str, Any]:
        return {
            "worktree_path": "" if self.removed else str(self.path),
            "git_status": self.status,
            "worktree_head": or_absent(self.head or None),
            "worktree_base": or_absent(self.base or None),
        }


class Worktrees:
    def __init__(
        self, settings: RunSettings, log: Callable[[str], None], notify: Notify, cancellation: Cancellation
    ) -> None:
        self._roots, self._log, self.notify = settings.roots, log, notify
        self.run_folder = RunFolder.of(settings.roots.state, settings.run_id)
        self.git = Git(settings.environment, cancellation)
        self.all_runs = worktrees_folder(settings.roots.state)
        self.folder = self.all_runs / settings.run_id
        self._lock = threading.Lock()
        self._found: Repository | None = None
        self._checked_workspace = self._checked_submodules = False
        self._explains_obstacles = settings.for_people

    def repository(self) -> Repository:
        with self._lock:
            self._found = self._found or Repository.of(self._roots.workspace, self.git)
            return self._found

    def obstacle(self) -> str:
        """For people: why the workspace can have no worktree, and the remedy. A host gets the original's words."""
        if not self._explains_obstacles:
            return ""
        need = f"a worktree needs a git repository with a commit, and {self._roots.workspace}"
        try:
            repository = self.repository()
        except NoCheckoutError as error:
            if error.details:
                return f"{need} cannot be used{error.details}"
            return f"{need} is in none; `git init` and commit your files there, or name another folder with --workspace"
        except UserError as error:
            return f"a worktree needs git: {error}"
        try:
            repository.head(self.git)
        except UserError:
            return f"{need} has no commit yet; commit your files first"
        self._explains_obstacles = False
        return ""

    def plan(self, agent_id: str) -> Worktree:
        return Worktree(self.folder / agent_id)

    def check_out(self, worktree: Worktree, store: Callable[[], object], commit: str = "") -> Path:
        """Make it, at the workspace's HEAD by default. Returns the workspace's counterpart in it."""
        worktree.removed = True
        repository = self.repository()
        base = commit or repository.head(self.git)
        self.prepare(self.folder)
        if os.path.lexists(worktree.path):
            raise UserError(f"could not make the worktree {worktree.path}: it exists already")
        worktree.removed = False
        store()
        try:
            # The same path may have been used by a run whose folder was deleted by hand.
            repository.remove_worktree(worktree.path, self.git.cancellation)
            repository.add_worktree(worktree.path, base, self.git, self.notify)
            self._warn_of_empty_submodules(worktree.path)
        except BaseException:
            with self.last_look() as git:
                self.remove(worktree, git.cancellation)
            raise
        worktree.base = base
        store()
        return worktree.path / repository.prefix

    def tidy(self, worktree: Worktree, store: Callable[[], object]) -> None:
        """After an answer, which is stored first: remove the worktree if it is untouched. Never raises."""
        store()
        if self.inspect(worktree) and not self.git.cancellation.requested:
            store()
            self.remove(worktree, self.git.cancellation)

    def inspect(self, worktree: Worktree) -> bool:
        """Note what the agent left, and anchor its commits. True if it is untouched. Never raises."""
        try:
            with suppress(CancelledError):
                return _inspect(worktree, self.git)
            with self.last_look() as git, suppress(CancelledError):
                return _inspect(worktree, git)
        except (UserError, OSError) as error:
            self.notify(Notice(f"could not inspect worktree {worktree.path}, so it is kept: {describe(error)}"))
        return False

    def remove(self, worktree: Worktree, cancellation: Cancellation) -> None:
        """Whatever it holds. Never raises."""
        try:
            if worktree.base:
                self.repository().refuse_if_locked(worktree.path)
            self.repository().remove_worktree(worktree.path, cancellation)
            worktree.removed = True
        except CancelledError:
            return
        except (UserError, OSError) as error:
            self._log(f"could not remove clean worktree {worktree.path}: {describe(error)}")

    def is_as_recorded(self, record: SucceededRecord) -> bool:
        """Whether a kept worktree still holds what its agent left there, or need not, because that was applied."""
        path, base = Path(record.worktree_path), given(record.worktree_base)
        if not is_below(path, self.all_runs):
            return False
        with suppress(UserError, OSError):
            if not is_worktree(path) and held_nothing(record):
                return True
            if is_worktree(path) and head_and_status(path, self.git) == (record.worktree_head, record.git_status):
                return True
        with suppress(UserError, OSError):
            return bool(marks_of(path, base or given(record.worktree_head) or "", self.repository().top, self.git))
        return False

    @contextmanager
    def last_look(self) -> Iterator[Git]:
        """A git that still has a moment once the run is cancelled."""
        if self.git.cancellation.requested:
            with Cancellation().narrowed(_LAST_LOOK_MS) as moment:
                yield self.git._replace(cancellation=moment)
        else:
            yield self.git

    def prepare(self, folder: Path) -> None:
        """Before worktrees are made in this folder of a run."""
        repository, workspace = self.repository(), self._roots.workspace
        folder.mkdir(parents=True, exist_ok=True)
        with self._lock:
            if may_be_seen_by_git(folder, workspace):
                hide_from_git(folder, EVERYTHING)
            if self._checked_workspace:
                return
            state = Path(os.path.realpath(self._roots.state))
            # The original's runs are not hidden.
            ours = [folder(state) for folder in (runs_folder, worktrees_folder) if state.is_relative_to(repository.top)]
            others = (f":(exclude,literal){folder.relative_to(repository.top)}" for folder in ours)
            if self.git.short_status(repository.top, *others):
                self.notify(
                    Notice(f"the workspace {workspace} has uncommitted changes, which worktree agents do not see")
                )
            self._checked_workspace = True

    def _warn_of_empty_submodules(self, path: Path) -> None:
        with self._lock:
            checked, self._checked_submodules = self._checked_submodules, True
        if not checked and (empty := [name for name in submodules(path, self.git) if not os.listdir(path / name)]):
            advice = "until `git submodule update --init` is run there"
            self.notify(Notice(f"these submodules are empty in a worktree, {advice}: {', '.join(empty)}"))


def held_nothing(record: SucceededRecord) -> bool:
    return (
        isinstance(record.worktree_head, str) and record.worktree_head == record.worktree_base and not record.git_status
    )


def _inspect(worktree: Worktree, git: Git) -> bool:
    path = worktree.path
    worktree.head, worktree.status = head_and_status(path, git)
    anchored = anchor_commits(path, worktree.base, worktree.head, git)
    if worktree.status:
        set_ref(path, uncommitted_ref(path), take_snapshot(path, worktree.base, git).store(path, git), git)
    return not (anchored or worktree.status or worktree.head != worktree.base or submodules_have_commits(path, git))
