"""Where workflows keep things, below the state root."""

import os
from dataclasses import dataclass
from pathlib import Path
from typing import Final

SCHEMA_VERSION: Final = 1


def runs_folder(state: Path) -> Path:
    return state / "workflows/runs"


def run_ids(state: Path) -> list[str]:
    try:
        names = sorted(os.listdir(runs_folder(state)))
    except FileNotFoundError:
        return []
    # A run's folder is hidden while it is made, and while it is removed.
    return [name for name in names if not name.startswith(".") and os.path.isdir(runs_folder(state) / name)]


def worktrees_folder(state: Path) -> Path:
    return state / "workflows/worktrees"


def library_folder(state: Path) -> Path:
    return state / "workflows/library"


@dataclass(frozen=True)
class RunFolder:
    path: Path

    @classmethod
    def of(cls, state: Path, run_id: str) -> "RunFolder":
        return cls(runs_folder(state) / run_id)

    @property
    def run_file(self) -> Path:
        return self.path / "run.json"

    @property
    def events_file(self) -> Path:
        return self.path / "events.jsonl"

    @property
    def agents(self) -> Path:
        return self.path / "agents"

    @property
    def nested(self) -> Path:
        return self.path / "nested"

    @property
    def worktrees(self) -> Path:
        """The records of its named worktrees."""
        return self.path / "worktrees"

    def record_file(self, agent_id: str) -> Path:
        return self.path / f"agents/{agent_id}/record.json"

    def activity_file(self, agent_id: str) -> Path:
        return self.path / f"agents/{agent_id}/activity.jsonl"

    def session_root(self, agent_id: str) -> Path:
        return self.path / f"agents/{agent_id}/state"
