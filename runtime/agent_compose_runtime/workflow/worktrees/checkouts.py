"""A git worktree for each isolated agent. One that holds any work is kept."""

import fcntl
import os
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from agent_compose_contract.storage.agent_record import SucceededRecord
from agent_compose_runtime.errors import CancelledError, UserError
from agent_compose_runtime.notices import Notice, Notify
from agent_compose_runtime.process.cancellation import Cancellation
from agent_compose_runtime.workflow.settings import RunSettings
from agent_compose_runtime.workflow.storage.layout import worktrees_folder
from agent_compose_runtime.workflow.worktrees.git import Git, GitError

#: Agents' commits get a ref here, so that they outlive the worktree.
REF_FOLDER = "refs/agent-compose"
#: After an abort the result is due within a second, of which stopping the agent takes about half.
_LAST_LOOK_MS = 250
_LOCK_POLL_SECONDS = 0.01
_ONE_AT_A_TIME = threading.Lock()


@dataclass
class Worktree:
    path: Path
    #: The workspace's counterpart in it, where the agent starts.
    workspace: Path
    base: str
    head: str
    status: str = ""
    removed: bool = False


@dataclass(frozen=True)
class _Repository:
    #: The `.git` folder that all its worktrees share.
    common_folder: Path
    #: The workspace's path within it.
    prefix: str


class Worktrees:
    def __init__(
        self, settings: RunSettings, log: Callable[[str], None], notify: Notify, cancellation: Cancellation
    ) -> None:
        self._roots, self._log, self._notify, self._cancellation = settings.roots, log, notify, cancellation
        self._git = Git(settings.environment, cancellation)
        self._all_runs = worktrees_folder(settings.roots.state)
        self._folder = self._all_runs / settings.run_id
        self._lock = threading.Lock()
        self._found: _Repository | None = None

    def add(self, agent_id: str, cancellation: Cancellation) -> Worktree:
        repository, path = self._repository(), self._folder / agent_id
        try:
            base = self._git.run(self._roots.workspace, "rev-parse", "--verify", "HEAD")
        except GitError:
            raise UserError("workflow worktree isolation requires a git workspace with a commit") from None
        with _exclusively(repository.common_folder, cancellation):
            self._git.run(self._roots.workspace, "worktree", "add", "--detach", str(path), base)
        # git knows no folder that holds no tracked file.
        (path / repository.prefix).mkdir(parents=True, exist_ok=True)
        return Worktree(path, path / repository.prefix, base, head=base)

    def settle(self, worktree: Worktree, *, succeeded: bool) -> None:
        """Note what the agent left, and remove the worktree if that is nothing. Never raises: the answer counts."""
        try:
            try:
                untouched = _inspect(worktree, self._git)
            except CancelledError:
                with Cancellation().narrowed(_LAST_LOOK_MS) as last_look, suppress(CancelledError):
                    _inspect(worktree, self._git._replace(cancellation=last_look))
                return
        except UserError as error:
            self._notify(Notice(f"could not inspect worktree {worktree.path}, so it is kept: {error}"))
            return
        if untouched and succeeded:
            self._remove(worktree)

    def is_as_recorded(self, record: SucceededRecord) -> bool:
        """Whether a kept worktree still holds what its agent left there."""
        path = Path(os.path.realpath(record.worktree_path))
        # In a linked worktree, `.git` is a file.
        if not path.is_relative_to(os.path.realpath(self._all_runs)) or not (path / ".git").is_file():
            return False
        try:
            return _state_of(path, self._git) == (record.worktree_head, record.git_status)
        except UserError:
            return False

    def _remove(self, worktree: Worktree) -> None:
        try:
            with _exclusively(self._repository().common_folder, self._cancellation):
                # From here on it may be half gone, and it held nothing, so no resume should look for it.
                worktree.removed = True
                self._git.run(self._roots.workspace, "worktree", "remove", str(worktree.path))
        except CancelledError:
            return
        except (UserError, OSError) as error:
            worktree.removed = False
            self._log(f"could not remove clean worktree {worktree.path}: {error}")

    def _repository(self) -> _Repository:
        with self._lock:
            if self._found is None:
                self._found = self._find_repository()
            return self._found

    def _find_repository(self) -> _Repository:
        workspace = self._roots.workspace
        try:
            top = Path(self._git.run(workspace, "rev-parse", "--show-toplevel"))
        except GitError as error:
            # Any other refusal, such as that of a repository with another owner, says how to mend it.
            cause = "" if "not a git repository" in str(error) else f" ({error})"
            raise UserError(f"workflow worktree isolation requires a git workspace{cause}") from None
        state = Path(os.path.realpath(self._roots.state))
        not_ours = [f":(exclude,literal){state.relative_to(top)}"] if state.is_relative_to(top) else []
        if self._git.short_status(top, *not_ours):
            self._notify(Notice(f"the workspace {workspace} has uncommitted changes, which worktree agents do not see"))
        common = self._git.run(workspace, "rev-parse", "--git-common-dir")
        return _Repository(workspace / common, self._git.run(workspace, "rev-parse", "--show-prefix"))


def _state_of(path: Path, git: Git) -> tuple[str, str]:
    return git.run(path, "rev-parse", "HEAD"), git.short_status(path)


def _inspect(worktree: Worktree, git: Git) -> bool:
    """Fill in its HEAD and status, and anchor its commits. True if it is untouched."""

    def ask(*arguments: str) -> list[str]:
        return git.run(worktree.path, *arguments).split()

    worktree.head, worktree.status = _state_of(worktree.path, git)
    # The reflog also has commits that the agent made and then left by a checkout or a reset.
    visited = {worktree.head, *ask("rev-list", "--walk-reflogs", "HEAD")} - {worktree.base}
    loose = visited and visited.intersection(ask("rev-list", *visited, "--not", worktree.base, "--glob=refs/*"))
    for tip in ask("merge-base", "--independent", *loose) if loose else ():
        ask("update-ref", f"{REF_FOLDER}/{tip}", tip)
    return not (worktree.status or loose) and worktree.head == worktree.base


@contextmanager
def _exclusively(repository: Path, cancellation: Cancellation) -> Iterator[None]:
    """git fails when worktrees of one repository are added or removed at once, by this run or by another."""
    descriptor = os.open(repository, os.O_RDONLY)
    try:
        while not _try_lock(descriptor):
            cancellation.wait(_LOCK_POLL_SECONDS)
            cancellation.check()
        cancellation.check()
        with _ONE_AT_A_TIME:
            yield
    finally:
        os.close(descriptor)


def _try_lock(descriptor: int) -> bool:
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    except OSError:
        # The file system has no locks; this run's own agents still take turns.
        return True
    return True
