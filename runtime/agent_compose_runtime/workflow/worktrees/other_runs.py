"""What the other stored runs need of one that is about to be removed."""

import os
from collections.abc import Sequence
from copy import copy
from pathlib import Path

from agent_compose_runtime.contract.models import given
from agent_compose_runtime.errors import UserError
from agent_compose_runtime.notices import Notice, Notify
from agent_compose_runtime.workflow.storage.layout import run_ids
from agent_compose_runtime.workflow.storage.stored_run import StoredRun
from agent_compose_runtime.workflow.worktrees.stored import StoredWorktree, worktrees_of


class OtherRuns:
    def __init__(self, state: Path, run_id: str, notify: Notify) -> None:
        self._run_id, self._notify = run_id, notify
        self.worktrees: list[tuple[str, StoredWorktree]] = []
        self._runs: dict[str, StoredRun] = {}
        for other in (name for name in run_ids(state) if name != run_id):
            try:
                self._runs[other] = StoredRun.open(state, other, lambda _notice: None)
                self.worktrees += [(other, worktree) for worktree in worktrees_of(self._runs[other], state)]
            except (UserError, OSError):
                notify(Notice(f"run {other} cannot be read, so nothing is kept for it"))
        for resumer in self._resumers():
            if resumer.is_live():
                raise UserError(f"run {resumer.run.run_id} is still going, and resumes run {run_id}")

    def without(self, run_ids: Sequence[str]) -> "OtherRuns":
        rest = copy(self)
        rest.worktrees = [(run_id, worktree) for run_id, worktree in self.worktrees if run_id not in run_ids]
        return rest

    def naming(self, path: Path) -> list[tuple[str, StoredWorktree]]:
        real = os.path.realpath(path)
        return [(run_id, worktree) for run_id, worktree in self.worktrees if os.path.realpath(worktree.path) == real]

    def user_of(self, path: Path) -> str | None:
        """A run that needs the folder. One whose named worktree a later run has taken on needs only its refs."""
        users = (
            name for name, worktree in self.naming(path) if not worktree.was_taken_over or self._runs[name].is_live()
        )
        return next(users, None)

    def hold(self, state: str) -> bool:
        return any(state in worktree.states for _, worktree in self.worktrees)

    def warn_of_unfinished(self) -> None:
        resumed = {given(other.run.resumed_from) for other in self._runs.values()}
        for run in (other.run for other in self._resumers()):
            if run.status != "completed" and run.dry_run is not True and run.run_id not in resumed:
                lost = f"the answers of run {self._run_id} that it had not yet taken over"
                self._notify(Notice(f"a resume of run {run.run_id} will have to pay again for {lost}"))

    def _resumers(self) -> list[StoredRun]:
        """The runs that resumed this one, or one of those."""
        found = [self._run_id]
        for run_id in found:
            found += [
                name for name, other in self._runs.items() if other.run.resumed_from == run_id and name not in found
            ]
        return [self._runs[name] for name in found[1:]]
