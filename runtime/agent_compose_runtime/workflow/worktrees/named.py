"""A worktree that several steps share. Its state is kept after each, so that a resumed run can go on from any."""

import os
from functools import partial
from itertools import count
from pathlib import Path

from agent_compose_contract.storage.named_worktree import NamedWorktreeRecord
from agent_compose_runtime.contract.models import to_json
from agent_compose_runtime.errors import CancelledError, UserError, describe
from agent_compose_runtime.files.writing import write_atomically
from agent_compose_runtime.notices import Notice
from agent_compose_runtime.workflow.storage.layout import SCHEMA_VERSION, RunFolder
from agent_compose_runtime.workflow.worktrees.checkouts import Worktree, Worktrees
from agent_compose_runtime.workflow.worktrees.claims import Claim, FolderStatus, claim_file, read_status
from agent_compose_runtime.workflow.worktrees.inspection import foreign_work, head_and_status
from agent_compose_runtime.workflow.worktrees.refs import refs_of_run, safe_name, set_ref, undone_edits_refs
from agent_compose_runtime.workflow.worktrees.repository import is_below, is_checked_out
from agent_compose_runtime.workflow.worktrees.restoring import restore_snapshot
from agent_compose_runtime.workflow.worktrees.snapshots import Snapshot, take_snapshot
from agent_compose_runtime.workflow.worktrees.work import first_head

#: In the name of a folder that git no longer knew as a worktree.
SET_ASIDE = ".broken-"


class NamedWorktree:
    """One thread at a time may call it. A state is a commit's id; equal ids mean equal states.

    A step that runs calls `open`, `note_answer` if it has one, and `snapshot`. A step that is reused calls `restore`.
    A resumed run goes on in the earlier run's folder, unless a live run holds that: providers find a conversation by
    its folder, and what git ignores, such as installed packages, is only there.
    """

    def __init__(self, name: str, worktrees: Worktrees, run_folder: RunFolder | None = None) -> None:
        self._run_folder = run_folder or worktrees.run_folder
        self.name, self._worktrees, self._git = name, worktrees, worktrees.git
        self.path = worktrees.folder / "named" / safe_name(name)
        #: What the last state holds. None before the first.
        self.last: Snapshot | None = None
        self._states: list[str] = []
        self._base = ""
        self._claim: Claim | None = None
        self._is_open = False
        #: The step whose answer is stored and whose state is not yet kept.
        self._answered = ""

    def can_restore(self, state: str) -> bool:
        try:
            Snapshot.load(self._worktrees.repository().top, state, self._git)
        except UserError:
            return False
        return True

    def restore(self, state: str) -> None:
        """Make this the worktree's state. The folder follows at the next `open`. Raises `UserError` if it is lost."""
        snapshot = Snapshot.load(self._worktrees.repository().top, state, self._git)
        if self._claim is None and is_below(Path(snapshot.path), self._worktrees.all_runs):
            self.path = Path(snapshot.path)
        self._base, self._is_open = snapshot.base, False
        self._keep(snapshot, state)

    def open(self) -> Path:
        """Have the folder in the last state, or at the workspace's HEAD. Returns the workspace's counterpart in it."""
        repository = self._worktrees.repository()
        claim = self._claim = self._claim or self._claim_folder()
        was_idle, self._answered = not read_status(self.path).at_work, ""
        claim.note(FolderStatus(self._states[-1] if self._states else "", at_work=True))
        if not self._is_open:
            self._store()
            if self.last is None:
                self._base = self._check_out("")
            else:
                self._rebuild(self.last, was_idle=was_idle)
            self._is_open = True
        (self.path / repository.prefix).mkdir(parents=True, exist_ok=True)
        return self.path / repository.prefix

    def note_answer(self, agent_id: str) -> None:
        """Before the answer is stored, so that `recover` can tell that the folder is as this step left it."""
        assert self._claim
        self._answered = f"{self._run_folder.path.name}/{agent_id}"
        self._claim.note(read_status(self.path)._replace(answered=self._answered))

    def recover(self, record: NamedWorktreeRecord, agent_id: str) -> str | None:
        """Keep the state that a kill or an abort left unkept after this step's answer. None if the folder moved on."""
        self.path, self._states = Path(record.path), list(record.states)
        self._answered = f"{self._run_folder.path.name}/{agent_id}"
        if not (is_below(self.path, self._worktrees.all_runs) and is_checked_out(self.path, self._git)):
            return None
        self._claim = Claim.take(self.path)
        try:
            if not self._claim or read_status(self.path).answered != self._answered:
                return None
            first = self._states and Snapshot.load(self.path, self._states[0], self._git)
            self._base = first.base if first else first_head(self.path, self._git)
            return self.snapshot()
        finally:
            self.close(completed=False)

    def snapshot(self) -> str:
        """Keep the folder's state under a ref of the run, and return it."""
        snapshot = take_snapshot(self.path, self._base, self._git)
        state = snapshot.store(self.path, self._git)
        self._keep(snapshot, state)
        if self._claim:
            self._claim.note(FolderStatus(state, at_work=False, answered=self._answered))
        self._answered = ""
        return state

    def close(self, *, completed: bool) -> None:
        """At the run's end: remove the folder if it holds nothing. Never raises."""
        try:
            if self._is_open and not self._answered:
                self._remove_if_untouched(completed)
        except CancelledError:
            pass
        except (UserError, OSError) as error:
            self._warn(f"could not be inspected, so it is kept: {describe(error)}")
        finally:
            if self._claim:
                self._claim.release()
            self._claim, self._is_open = None, False

    def _remove_if_untouched(self, completed: bool) -> None:
        with self._worktrees.last_look() as git:
            # A resume may need the packages that a reused step installed.
            if not completed and self.last and self.last.ignored:
                return
            if head_and_status(self.path, git) == (self._base, "") and not foreign_work(self.path, self._base, git):
                self._worktrees.remove(Worktree(self.path, self._base), git.cancellation)

    def _keep(self, snapshot: Snapshot, state: str) -> None:
        self.last = snapshot
        if self._states[-1:] != [state]:
            self._hold(state)
            self._states.append(state)
            self._store()

    def _hold(self, state: str) -> None:
        name = f"{refs_of_run(self._run_folder.path)}/{safe_name(self.name)}/{state}"
        set_ref(self._worktrees.repository().top, name, state, self._git)

    def _store(self) -> None:
        record = NamedWorktreeRecord(
            schema_version=SCHEMA_VERSION, name=self.name, path=str(self.path), states=self._states
        )
        file = self._run_folder.worktrees / f"{safe_name(self.name)}.json"
        write_atomically(file, to_json(record, indent=True) + "\n", sync=True)

    def _claim_folder(self) -> Claim:
        if self.last:
            self._worktrees.prepare(self.path.parents[1])
            if claim := Claim.take(self.path):
                return claim
        self._worktrees.prepare(self._worktrees.folder)
        own = self._worktrees.folder / "named" / safe_name(self.name)
        self.path, number = own, 1
        # A run of the same name may have been removed while a later run still uses its folder.
        while claim_file(self.path).exists() or not (claim := Claim.take(self.path)):
            number += 1
            self.path = own.with_name(f"{own.name}.{number}")
        return claim

    def _check_out(self, commit: str) -> str:
        worktree = Worktree(self.path)
        self._worktrees.check_out(worktree, lambda: None, commit)
        return worktree.base

    def _rebuild(self, wanted: Snapshot, *, was_idle: bool) -> None:
        if is_checked_out(self.path, self._git):
            restore_snapshot(self.path, wanted, self._git, partial(self._save_overwritten, by_hand=was_idle))
        else:
            self._set_aside()
            self._check_out(wanted.head)
            restore_snapshot(self.path, wanted, self._git, lambda _fresh: None)
        if wanted.branch:
            self._return_to_branch(wanted)
        if lost := [name for name in (*wanted.foreign, *wanted.ignored) if not _has_content(self.path / name)]:
            self._warn(f"was rebuilt without what git ignores or another repository holds: {', '.join(lost)}")
        present = take_snapshot(self.path, wanted.base, self._git)
        if (present.tree, present.staged_tree) != (wanted.tree, wanted.staged_tree):
            self._warn("could not be rebuilt exactly as its last reused step left it")

    def _set_aside(self) -> None:
        """A folder that git no longer knows may still hold someone's files."""
        if os.path.lexists(self.path):
            places = (self.path.with_name(f"{self.path.name}{SET_ASIDE}{number}") for number in count(1))
            place = self.path.rename(next(place for place in places if not os.path.lexists(place)))
            self._warn(f"was broken; its files are now in {place}")

    def _save_overwritten(self, present: Snapshot, *, by_hand: bool) -> None:
        state = present.store(self.path, self._git)
        if not self._git.run(self.path, "for-each-ref", f"--points-at={state}"):
            self._hold(state)
            if by_hand:
                set_ref(self.path, f"{undone_edits_refs(self._run_folder.path, self.name)}/{state}", state, self._git)
            self._warn(f"had changes that no finished step made; they are undone, and kept in the commit {state}")

    def _return_to_branch(self, wanted: Snapshot) -> None:
        git, branch = self._git.without_hooks(), wanted.branch
        if git.find(self.path, "symbolic-ref", "--quiet", "HEAD") == branch:
            return
        tip = git.find(self.path, "rev-parse", "--quiet", "--verify", branch)
        in_use = f"branch {branch}" in git.run(self.path, "worktree", "list", "--porcelain").split("\n")
        # It may go back only over commits that a later step made, which that step's state still holds.
        kept = git.run(self.path, "for-each-ref", "--format=%(parent)", "refs/agent-compose/runs").split()
        if in_use or (tip not in ("", wanted.head) and tip not in kept):
            self._warn(f"is rebuilt with a detached HEAD, because {branch} has moved or is checked out elsewhere")
            return
        git.run(self.path, "update-ref", branch, wanted.head, tip)
        git.run(self.path, "symbolic-ref", "HEAD", branch)

    def _warn(self, text: str) -> None:
        self._worktrees.notify(Notice(f"the worktree {self.name} ({self.path}) {text}", logged=True))


def _has_content(path: Path) -> bool:
    return bool(os.listdir(path)) if path.is_dir() else os.path.lexists(path)
