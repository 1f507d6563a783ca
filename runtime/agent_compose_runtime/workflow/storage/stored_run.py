"""Reading a stored run: ours or the original's, ended, live or killed."""

import fcntl
import os
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from typing import Any, TypeVar

from pydantic import BaseModel

from agent_compose_contract.storage.agent_record import AgentRecord, FailedRecord, PendingRecord, SucceededRecord
from agent_compose_contract.storage.named_worktree import NamedWorktreeRecord
from agent_compose_contract.storage.nested_run import NestedRunBase
from agent_compose_contract.storage.run import CompletedRun, FailedRun, Run, RunningRun
from agent_compose_runtime.contract.models import given, read_model
from agent_compose_runtime.contract.schemas import definition
from agent_compose_runtime.errors import UserError
from agent_compose_runtime.files.reading import UnreadableFileError, read_json
from agent_compose_runtime.javascript import js_json
from agent_compose_runtime.notices import Notice, Notify
from agent_compose_runtime.workflow.storage.layout import SCHEMA_VERSION, RunFolder

#: A stored file holds a user's value one level down, and the original set no limit at all.
_MAX_DEPTH = 240

_Model = TypeVar("_Model", bound=BaseModel)
_RUN_MODELS: Mapping[str, type[Run]] = {"running": RunningRun, "completed": CompletedRun}
_RECORD_MODELS: Mapping[str, type[AgentRecord]] = {
    "done": SucceededRecord,
    "cached": SucceededRecord,
    "error": FailedRecord,
    "skipped": FailedRecord,
}


@dataclass(frozen=True)
class StoredRun:
    folder: RunFolder
    run: Run
    #: Hears of the files that are passed over.
    notify: Notify

    @classmethod
    def open(cls, state: Path, run_id: str, notify: Notify) -> "StoredRun":
        folder = RunFolder.of(state, run_id)
        corrupt = f"workflow run state is incompatible or corrupt: {run_id}"
        try:
            fields = _read_object(folder.run_file, "run file")
            if fields.get("schemaVersion") == SCHEMA_VERSION and fields.get("runId") == run_id:
                if isinstance(fields.get("logs"), list):
                    # The original stores `log(undefined)` as null.
                    fields["logs"] = ["undefined" if line is None else line for line in fields["logs"]]
                model = _RUN_MODELS.get(str(fields.get("status")), FailedRun)
                return cls(folder, read_model(model, fields, str(folder.run_file)), notify)
        except UserError as error:
            if isinstance(error, UnreadableFileError) and error.missing:
                raise UserError(f"workflow run not found: {run_id} (there is no {folder.run_file})") from None
            raise UserError(f"{corrupt} ({error})") from None
        raise UserError(corrupt)

    def records(self) -> list[AgentRecord]:
        """In call order. A record that a kill left empty or unwritten is left out."""
        records: dict[str, AgentRecord] = {}
        for agent_id in _names_in(self.folder.agents):
            path = self.folder.record_file(agent_id)
            fields = _read_if_whole(path, "agent record", self.notify)
            if fields is None:
                continue
            key = fields.get("invocationKey")
            if not isinstance(key, str) or not key or key in records or fields.get("schemaVersion") != SCHEMA_VERSION:
                raise UserError(f"workflow resume state contains invalid or duplicate invocationKey: {key}")
            model = _RECORD_MODELS.get(str(fields.get("status")), PendingRecord)
            if model is SucceededRecord and "result" not in fields:
                raise UserError(f"workflow resume state has reusable agent without result: {agent_id}")
            try:
                records[key] = read_model(model, _with_sound_options(fields), f"agent record {path}")
            except UserError as error:
                self.notify(Notice(f"{error}; the record is ignored", path))
        return sorted(records.values(), key=lambda record: record.index)

    def nested_runs(self) -> list[NestedRunBase]:
        return self._read_each(self.folder.nested, NestedRunBase, "nested run")

    def named_worktrees(self) -> list[NamedWorktreeRecord]:
        return self._read_each(self.folder.worktrees, NamedWorktreeRecord, "worktree record")

    @property
    def workspace(self) -> Path | None:
        """None for the original's runs, which do not say."""
        folder = dict(pairwise(given(self.run.command_line) or [])).get("--workspace")
        return Path(folder) if folder else None

    def is_live(self) -> bool | None:
        """Whether the process that writes it is alive. None if that cannot be known, as for the original's runs."""
        if self.run.status != "running":
            return False
        if not isinstance(self.run.command_line, list):
            return None
        return is_being_written(self.folder)

    def _read_each(self, folder: Path, model: type[_Model], role: str) -> list[_Model]:
        found = []
        for path in (folder / name for name in _names_in(folder) if name.endswith(".json")):
            if fields := _read_if_whole(path, role, self.notify):
                try:
                    found.append(read_model(model, fields, f"{role} {path}"))
                except UserError as error:
                    self.notify(Notice(f"{error}; the file is ignored", path))
        return found


def is_being_written(folder: RunFolder) -> bool | None:
    """Whether a process holds the run's lock. None if that cannot be known."""
    try:
        with folder.events_file.open("rb") as events:
            fcntl.flock(events, fcntl.LOCK_SH | fcntl.LOCK_NB)
    except BlockingIOError:
        return True
    except OSError:
        return None
    return False


def _names_in(folder: Path) -> list[str]:
    try:
        return sorted(os.listdir(folder))
    except FileNotFoundError:
        return []


def _read_object(path: Path, role: str) -> dict[str, Any]:
    fields = read_json(path, role, max_depth=_MAX_DEPTH)
    if not isinstance(fields, dict):
        raise UserError(f"{role} must contain a JSON object: {path}")
    return fields


def _read_if_whole(path: Path, role: str, notify: Notify) -> dict[str, Any] | None:
    try:
        return _read_object(path, role)
    except UserError as error:
        if os.path.exists(path) and path.stat().st_size:
            # An unreadable file may hold paid work, which the user can still save by mending its permissions.
            if isinstance(error, UnreadableFileError):
                raise
            notify(Notice(f"{error}; the file is ignored", path))
        return None


def _with_sound_options(fields: dict[str, Any]) -> dict[str, Any]:
    """The original stores options as the script gave them, such as `label: 5` or an unknown effort."""
    for name in ("label", "phase", "model", "agentType"):
        if not isinstance(fields.get(name, ""), str):
            fields[name] = js_json.dumps(fields[name])
    if fields.get("effort") not in definition("Effort")["enum"]:
        fields["effort"] = ""
    return fields
