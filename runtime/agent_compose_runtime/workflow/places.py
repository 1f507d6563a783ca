"""Where a step works: in the workspace, in a worktree of its own, or in a named one."""

from __future__ import annotations

import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from agent_compose_runtime.errors import CancelledError, UserError, describe
from agent_compose_runtime.notices import Notice
from agent_compose_runtime.workflow.agent import Agent
from agent_compose_runtime.workflow.journal import Journal
from agent_compose_runtime.workflow.worktrees.checkouts import Worktrees

if TYPE_CHECKING:
    from agent_compose_runtime.workflow.worktrees.named import NamedWorktree

Work = Callable[[Path], object]


class Places:
    def __init__(self, workspace: Path, journal: Journal, worktrees: Worktrees) -> None:
        self._workspace, self._journal, self._worktrees = workspace, journal, worktrees
        #: Each with a lock, since read-only agents use one side by side.
        self._named: dict[str, tuple[NamedWorktree, threading.Lock]] = {}

    def do(self, agent: Agent, work: Work) -> object:
        """Call `work` with the step's folder, and give its result."""
        if agent.call.is_apart and (obstacle := self._worktrees.obstacle()):
            raise UserError(obstacle)
        if agent.call.worktree:
            return self._in_named_worktree(agent, work)
        return self._in_own_worktree(agent, work) if agent.call.isolation else work(self._workspace)

    def rehearse(self, agent: Agent) -> None:
        """For a dry run: warn of what `do` would refuse."""
        if agent.call.is_apart and (obstacle := self._worktrees.obstacle()):
            self._journal.notify(Notice(f"a step would fail in a real run: {obstacle}", self._workspace))

    def restore(self, name: str, state: str) -> None:
        """A reused step left the named worktree in this state."""
        worktree, lock = self._find(name)
        with lock:
            worktree.restore(state)

    def close(self, *, completed: bool) -> None:
        for worktree, _ in self._named.values():
            worktree.close(completed=completed)

    def _find(self, name: str) -> tuple[NamedWorktree, threading.Lock]:
        from agent_compose_runtime.workflow.worktrees.named import NamedWorktree

        return self._named.setdefault(name, (NamedWorktree(name, self._worktrees), threading.Lock()))

    def _in_named_worktree(self, agent: Agent, work: Work) -> object:
        worktree, lock = self._find(agent.call.worktree)
        with lock:
            folder = worktree.open()
        try:
            result = work(folder)
            if not agent.call.read_only:
                with lock:
                    worktree.note_answer(agent.id)
            # A snapshot can take long, and a kill must not cost the answer.
            self._journal.store(agent.done(result))
            return result
        finally:
            try:
                with lock, suppress(CancelledError):
                    agent.worktree_state = worktree.snapshot()
            except (UserError, OSError) as error:
                # The answer still counts.
                problem = f"could not keep the state of the worktree {worktree.name}: {describe(error)}"
                self._journal.notify(Notice(f"{problem}; a resume runs {agent.call.label} again", logged=True))

    def _in_own_worktree(self, agent: Agent, work: Work) -> object:
        agent.worktree = worktree = self._worktrees.plan(agent.id)
        workspace = self._worktrees.check_out(worktree, lambda: self._journal.store(agent.running()))
        try:
            if self._journal.storage_error:
                raise self._journal.storage_error
            result = work(workspace)
        except BaseException:
            self._worktrees.inspect(worktree)
            raise
        self._worktrees.tidy(worktree, lambda: self._journal.store(agent.done(result)))
        return result
