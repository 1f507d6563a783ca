"""Adding worktrees to a repository and removing them, side by side, and so that a kill can come at any moment."""

import fcntl
import os
import shutil
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from agent_compose_runtime.errors import UserError
from agent_compose_runtime.notices import Notice, Notify
from agent_compose_runtime.process.cancellation import Cancellation
from agent_compose_runtime.workflow.worktrees.git import Git, GitError

_LOCK_POLL_SECONDS = 0.01
_THREAD_LOCKS: dict[Path, threading.Lock] = {}


class NoCheckoutError(UserError):
    def __init__(self, details: str) -> None:
        super().__init__(f"workflow worktree isolation requires a git workspace{details}")
        self.details = details


@dataclass(frozen=True)
class Repository:
    #: Of the user's checkout.
    top: Path
    #: The `.git` folder that all its worktrees share.
    common_folder: Path
    #: The workspace's path within it.
    prefix: Path

    @classmethod
    def of(cls, workspace: Path, git: Git) -> "Repository":
        try:
            top = git.path(workspace, "--show-toplevel")
        except GitError as error:
            # Any other refusal, such as that of a repository with another owner, says how to mend it.
            raise NoCheckoutError("" if "not a git repository" in str(error) else f" ({error})") from None
        return cls(top, git.path(top, "--git-common-dir"), git.path(workspace, "--show-prefix").relative_to(workspace))

    def head(self, git: Git) -> str:
        try:
            return git.run(self.top, "rev-parse", "--verify", "HEAD")
        except GitError:
            raise UserError("workflow worktree isolation requires a git workspace with a commit") from None

    def add_worktree(self, path: Path, commit: str, git: Git, notify: Notify) -> None:
        """The steps of `git worktree add --detach`, of which only the quick first one needs the lock."""
        with exclusively(self.common_folder, git.cancellation):
            git.run(self.top, "worktree", "add", "--quiet", "--no-checkout", "--detach", str(path), commit)
        git.run(path, "reset", "--quiet", "--hard", "--no-recurse-submodules")
        hook = git.path(self.top, "--git-path", "hooks/post-checkout")
        if os.access(hook, os.X_OK):
            try:
                git.run_hook(hook, path, "0" * len(commit), commit, "1")
            except UserError as error:
                cause = error.complaint if isinstance(error, GitError) else error
                notify(
                    Notice(f"the hook {hook} failed in a new worktree, which is used as it is: {cause}", logged=True)
                )
        # git knows no folder that holds no tracked file.
        (path / self.prefix).mkdir(parents=True, exist_ok=True)

    def refuse_if_locked(self, path: Path) -> None:
        if is_worktree(path) and any((entry / "locked").exists() for entry in self._entries_of(path)):
            raise UserError("it is locked; `git worktree unlock` lets it go")

    def remove_worktree(self, path: Path, cancellation: Cancellation) -> None:
        """Whatever it holds. `git worktree remove` refuses one with submodules, and one that is half made or gone."""
        # First, so that what a kill leaves cannot be taken for a worktree whose agent deleted files.
        with suppress(FileNotFoundError, IsADirectoryError, NotADirectoryError):
            (path / ".git").unlink()
        remove_folder(path)
        with exclusively(self.common_folder, cancellation):
            for entry in self._entries_of(path):
                (entry / "gitdir").unlink()
                remove_folder(entry)

    def _entries_of(self, path: Path) -> list[Path]:
        """Its folder in `.git/worktrees`, as gitrepository-layout(5) describes it."""
        wanted, entries = os.path.realpath(path / ".git"), []
        for link in self.common_folder.glob("worktrees/*/gitdir"):
            with suppress(FileNotFoundError):
                if os.path.realpath(link.parent / os.fsdecode(link.read_bytes()).removesuffix("\n")) == wanted:
                    entries.append(link.parent)
        return entries


def is_worktree(path: Path) -> bool:
    # In any other folder git would answer for a repository further up.
    return os.path.isfile(path / ".git")


def is_usable(path: Path, git: Git) -> bool:
    """A worktree that its repository still knows."""
    return _exists_for_git(path, git, "--git-dir")


def is_checked_out(path: Path, git: Git) -> bool:
    # Until its checkout is done, it has no index.
    return _exists_for_git(path, git, "--git-path", "index")


def _exists_for_git(path: Path, git: Git, *question: str) -> bool:
    with suppress(UserError):
        return is_worktree(path) and git.path(path, *question).exists()
    return False


def is_below(path: Path, folder: Path) -> bool:
    return Path(os.path.realpath(folder)) in Path(os.path.realpath(path)).parents


def remove_folder(folder: Path) -> None:
    try:
        with suppress(FileNotFoundError):
            shutil.rmtree(folder)
    except PermissionError:
        # Some tools, such as Go, make their caches read-only.
        for parent, names, _ in os.walk(folder):
            for inner in (Path(parent, name) for name in names):
                if not inner.is_symlink():
                    inner.chmod(0o700)
        shutil.rmtree(folder)


@contextmanager
def exclusively(folder: Path, cancellation: Cancellation) -> Iterator[None]:
    """One thread of one process at a time. git fails when worktrees of a repository are added or removed at once."""
    with ExitStack() as held:
        # Among threads first: this lock passes on at once, while the other has to be polled.
        among_threads = _THREAD_LOCKS.setdefault(folder, threading.Lock())
        while not among_threads.acquire(timeout=_LOCK_POLL_SECONDS):
            cancellation.check()
        held.callback(among_threads.release)
        descriptor = os.open(folder, os.O_RDONLY)
        held.callback(os.close, descriptor)
        while not try_lock(descriptor):
            cancellation.wait(_LOCK_POLL_SECONDS)
            cancellation.check()
        yield


def try_lock(descriptor: int) -> bool:
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    except OSError:
        # The file system has no locks; this run's own agents still take turns.
        return True
    return True
