"""Writing a run to disk. A sandbox can be stopped at any moment, so every file is whole at every moment."""

import fcntl
import os
import shutil
from contextlib import suppress
from pathlib import Path

from pydantic import BaseModel

from agent_compose_contract.storage.agent_record import AgentRecord
from agent_compose_contract.storage.nested_run import NestedRun
from agent_compose_contract.storage.run import Run
from agent_compose_runtime.contract.models import to_json
from agent_compose_runtime.errors import UserError
from agent_compose_runtime.files.ignoring import EVERYTHING, hide_from_git
from agent_compose_runtime.files.unique import unique_token
from agent_compose_runtime.files.writing import StorageError, sync_folder, write_all, write_atomically
from agent_compose_runtime.javascript.js_text import to_utf8
from agent_compose_runtime.workflow.storage.layout import RunFolder


class RunStore:
    """A run's folder, which this process alone writes. Every method raises `StorageError`."""

    def __init__(self, folder: RunFolder, run: Run) -> None:
        """Make the folder. It appears with its `run.json` in it, so that it can always be resumed."""
        self._folder = folder
        self._refuse_if_taken(run.run_id)
        draft = RunFolder(folder.path.with_name(f".new-{unique_token()}"))
        try:
            hide_from_git(draft.path, EVERYTHING)
            draft.agents.mkdir(parents=True)
            _write(draft.run_file, run, sync=True)
            self._events = os.open(draft.events_file, os.O_WRONLY | os.O_CREAT | os.O_APPEND, 0o600)
            # The kernel drops the lock when we die, which tells a reader a live run from a killed one.
            with suppress(OSError):
                fcntl.flock(self._events, fcntl.LOCK_EX | fcntl.LOCK_NB)
            draft.path.rename(folder.path)
            sync_folder(folder.path.parent)
        except (OSError, StorageError) as error:
            shutil.rmtree(draft.path, ignore_errors=True)
            self._refuse_if_taken(run.run_id)
            raise StorageError(folder.path, error if isinstance(error, OSError) else error.cause) from None
        self._events_size = 0
        self._stored_agents: set[str] = set()

    def write_run(self, run: Run) -> None:
        _write(self._folder.run_file, run, sync=True)

    def write_record(self, record: AgentRecord) -> None:
        # Only these hold paid work. A cached result is still in the run that it came from.
        paid = record.status in ("done", "error") and isinstance(record.started_at, str)
        path = self._folder.record_file(record.agent_id)
        if record.agent_id not in self._stored_agents:
            self._stored_agents.add(record.agent_id)
            # The write would make it too, but only after a failed try. It also reports a failure.
            with suppress(OSError):
                os.mkdir(os.path.dirname(path))
        _write(path, record, sync=paid)
        if paid:
            sync_folder(self._folder.agents)

    def write_nested(self, nested: NestedRun) -> None:
        # Its script hash is what lets a resume reuse its agents after an edit.
        _write(self._folder.nested / f"{nested.nested_id}.json", nested, sync=nested.status == "running")

    def append_event(self, event_json: str) -> None:
        line = to_utf8(event_json + "\n")
        try:
            write_all(self._events, line)
        except OSError as error:
            with suppress(OSError):
                os.ftruncate(self._events, self._events_size)
            raise StorageError(self._folder.events_file, error) from None
        self._events_size += len(line)

    def _refuse_if_taken(self, run_id: str) -> None:
        if os.path.lexists(self._folder.path):
            raise UserError(f"workflow run already exists: {run_id}")


def rewrite_record(folder: RunFolder, record: AgentRecord) -> None:
    """For a run whose process is gone."""
    _write(folder.record_file(record.agent_id), record, sync=True)


def _write(path: Path, document: BaseModel, *, sync: bool) -> None:
    write_atomically(path, to_json(document, indent=True) + "\n", sync=sync)
