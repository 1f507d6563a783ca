"""The worktrees that a stored run names, and the repository that they belong to."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from agent_compose_contract.storage.agent_record import AgentRecord, PendingRecord, SucceededRecord
from agent_compose_contract.storage.named_worktree import NamedWorktreeRecord
from agent_compose_runtime.contract.models import given
from agent_compose_runtime.errors import UserError
from agent_compose_runtime.workflow.storage.layout import worktrees_folder
from agent_compose_runtime.workflow.storage.stored_run import StoredRun
from agent_compose_runtime.workflow.worktrees.claims import read_status
from agent_compose_runtime.workflow.worktrees.git import Git
from agent_compose_runtime.workflow.worktrees.repository import (
    NoCheckoutError,
    Repository,
    is_usable,
    is_worktree,
)


@dataclass(frozen=True)
class StoredWorktree:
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
    def was_taken_over(self) -> bool:
        """Whether another run has brought a named worktree's folder into another state."""
        return read_status(self.path).state != (self.states[-1] if self.states else "")

    @property
    def finished_states(self) -> list[str]:
        """Without those at the end that only steps which did not succeed have left."""
        good = {given(step.worktree_state) for step in self.steps if isinstance(step, SucceededRecord)}
        return self.states[: max((at + 1 for at, state in enumerate(self.states) if state in good), default=0)]


def worktrees_of(stored: StoredRun, state: Path) -> list[StoredWorktree]:
    """A dry run has none, although the records that it reuses name those of an earlier run."""
    if stored.run.dry_run is True:
        return []
    records = stored.records()
    worktrees = [
        StoredWorktree(
            named.name, Path(named.path), named, [record for record in records if record.worktree == named.name]
        )
        for named in stored.named_worktrees()
    ]
    for record in (record for record in records if record.isolation):
        path = Path(record.worktree_path)
        if not record.worktree_path:
            # Older records name a worktree only once the agent has ended.
            path = worktrees_folder(state) / stored.run.run_id / record.agent_id
            if not (isinstance(record, PendingRecord) and is_worktree(path)):
                continue
        worktrees.append(StoredWorktree(record.agent_id, path, record))
    return worktrees


def select_worktrees(worktrees: list[StoredWorktree], names: Sequence[str], run_id: str) -> list[StoredWorktree]:
    known = [worktree.name for worktree in worktrees]
    for name in names:
        if name not in known:
            others = f"it has {', '.join(known)}" if known else "it has none"
            raise UserError(f"run {run_id} kept no worktree {name}; {others}")
    return [worktree for name in dict.fromkeys(names or known) for worktree in worktrees if worktree.name == name]


def repository_of(
    stored: StoredRun, worktrees: Sequence[StoredWorktree], workspace: Path | None, git: Git
) -> Repository:
    """That of `workspace`, or else of the run's own, or else of the current folder."""
    folder = workspace or stored.workspace or Path.cwd()
    advice = "--workspace names the checkout"
    try:
        repository = Repository.of(folder, git)
    except NoCheckoutError as error:
        raise UserError(f"{folder} is no git checkout{error.details}; {advice}") from None
    for worktree in worktrees:
        if is_usable(worktree.path, git) and not repository.common_folder.samefile(
            git.path(worktree.path, "--git-common-dir")
        ):
            raise UserError(f"the worktree {worktree.path} does not belong to the repository of {folder}; {advice}")
    return repository
