"""The file beside a named worktree's folder, which several runs may use in turn."""

import os
from pathlib import Path
from typing import NamedTuple

from agent_compose_runtime.workflow.worktrees.repository import try_lock

_AT_WORK = " at work"


class FolderStatus(NamedTuple):
    #: The state that the folder was last in. Empty before the first.
    state: str
    #: A step has started since and not ended. Otherwise a difference from that state is someone's own edit.
    at_work: bool
    #: The step that has answered there, as `run/id`, if no other has begun since.
    answered: str = ""


class Claim:
    """A run's hold on the folder, which ends with its process."""

    def __init__(self, path: Path, descriptor: int) -> None:
        self._file, self._descriptor = claim_file(path), descriptor

    @classmethod
    def take(cls, path: Path) -> "Claim | None":
        """None if a live run has it."""
        path.parent.mkdir(parents=True, exist_ok=True)
        descriptor = os.open(claim_file(path), os.O_WRONLY | os.O_CREAT, 0o600)
        if try_lock(descriptor):
            return cls(path, descriptor)
        os.close(descriptor)
        return None

    def note(self, status: FolderStatus) -> None:
        # In place, since the lock is on this file.
        self._file.write_text(f"{status.state}{_AT_WORK * status.at_work}\n{status.answered}", encoding="utf-8")

    def release(self) -> None:
        os.close(self._descriptor)


def claim_file(path: Path) -> Path:
    return path.with_name(f".{path.name}.claim")


def read_status(path: Path) -> FolderStatus:
    text = claim_file(path).read_text(encoding="utf-8") if claim_file(path).exists() else ""
    state, _, answered = text.partition("\n")
    return FolderStatus(state.removesuffix(_AT_WORK), state.endswith(_AT_WORK), answered)
