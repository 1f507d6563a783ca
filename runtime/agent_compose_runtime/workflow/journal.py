"""What has happened in a run: kept in memory for the result, stored on disk, and told as events."""

import threading
from collections.abc import Callable
from typing import Any, Literal

from pydantic import MISSING

from agent_compose_contract.common.definitions import ScriptLocation, Usage
from agent_compose_contract.events.workflow_event import (
    AgentCachedEvent,
    AgentEndEvent,
    AgentStartEvent,
    LogEvent,
    PhaseEvent,
    WorkflowCompleteEvent,
    WorkflowErrorEvent,
    WorkflowEvent,
    WorkflowStartEvent,
)
from agent_compose_contract.results.workflow_result import CompletedWorkflow, FailedWorkflow, WorkflowResult
from agent_compose_contract.storage.agent_record import AgentRecord
from agent_compose_contract.storage.nested_run import NestedRun
from agent_compose_contract.storage.run import CompletedRun, FailedRun, RunningRun
from agent_compose_contract.workflow.meta import WorkflowMeta
from agent_compose_runtime.contract.models import given, or_absent, to_json
from agent_compose_runtime.files.writing import StorageError
from agent_compose_runtime.javascript.hashes import content_hash
from agent_compose_runtime.javascript.js_text import well_formed
from agent_compose_runtime.notices import Notice
from agent_compose_runtime.observer import Observer
from agent_compose_runtime.workflow.endings import Completion, Ending, EndTimes, Stopwatch, stopped_by
from agent_compose_runtime.workflow.settings import RunSettings
from agent_compose_runtime.workflow.storage.layout import SCHEMA_VERSION, RunFolder
from agent_compose_runtime.workflow.storage.writer import RunStore

_SUMMARY_FIELDS = {"agent_id", "invocation_key", "label", "phase", "provider", "status"}
_AGENT_EVENTS: dict[str, tuple[Callable[..., WorkflowEvent], str]] = {
    "running": (AgentStartEvent, "agent_start"),
    "cached": (AgentCachedEvent, "agent_cached"),
}


class Journal:
    """Safe to call from any thread. It never raises for a failure to store: it sets `storage_error` and goes on."""

    def __init__(self, settings: RunSettings, observer: Observer) -> None:
        self.observer = observer
        self._settings = settings
        self._run_id = settings.run_id
        self._dry_run: Literal[True] | MISSING = True if settings.dry_run else MISSING
        self._stopwatch = Stopwatch()
        self._event_lock = threading.Lock()
        self._records: dict[int, AgentRecord] = {}
        self._phases: dict[str, None] = {}
        self._said_once: set[Notice] = set()
        self.logs: list[str] = []
        self.meta: WorkflowMeta | None = None
        self.script_hash = ""
        self.args_hash = content_hash("null")
        self.generation: int | None = None
        self.failed_gates: list[str] = []
        self.storage_error: StorageError | None = None
        self._store: RunStore | None = None
        try:
            folder = RunFolder.of(settings.roots.state, settings.run_id)
            self._store = RunStore(folder, RunningRun(status="running", **self._run_fields()))
        except StorageError as error:
            self.storage_error = error

    @property
    def records(self) -> list[AgentRecord]:
        return [record for _, record in sorted(self._records.copy().items())]

    @property
    def phases(self) -> list[str]:
        return list(self._phases)

    @property
    def usage(self) -> Usage | None:
        parts = [usage for record in self.records if (usage := given(record.usage))]
        if not parts:
            return None
        # It loads the models of agents' events, which a resume may never need.
        from agent_compose_runtime.turns.usage import total_usage

        return total_usage(parts)

    def start(self, meta: WorkflowMeta) -> None:
        self._keep(lambda store: store.write_run(RunningRun(status="running", **self._run_fields())))
        self._tell(WorkflowStartEvent(type="workflow_start", run_id=self._run_id, meta=meta, dry_run=self._dry_run))

    def phase(self, title: str) -> None:
        # pydantic cannot check the length of text that holds half a surrogate pair.
        title = well_formed(title)
        self._phases[title] = None
        self._tell(PhaseEvent(type="phase", run_id=self._run_id, title=title))

    def log(self, message: str, location: ScriptLocation | None = None) -> None:
        self.logs.append(message)
        self._tell(LogEvent(type="log", run_id=self._run_id, message=message, location=or_absent(location)))

    def notify(self, notice: Notice) -> None:
        """Warn. What is about a file, or goes into the log too, is said once, although every agent may meet it."""
        with self._event_lock:
            if notice in self._said_once:
                return
            if notice.logged or notice.path:
                self._said_once.add(notice)
        self.observer.on_notice(notice)
        if notice.logged:
            self.log(notice.text)

    def agent(self, record: AgentRecord) -> None:
        """An agent's new state. Unless it is only queued, its record is stored first and its event follows."""
        self._records[record.index] = record
        if record.status == "queued":
            return
        self.store(record)
        model, kind = _AGENT_EVENTS.get(record.status, (AgentEndEvent, "agent_end"))
        self._tell(model(type=kind, run_id=self._run_id, agent=record.model_dump(include=_SUMMARY_FIELDS)))

    def store(self, record: AgentRecord) -> None:
        """Only on disk, with no event: for what a resume must find if the run is killed before the agent's end."""
        self._keep(lambda store: store.write_record(record))

    def nested(self, nested: NestedRun) -> None:
        self._keep(lambda store: store.write_nested(nested))

    def close(self, ending: Ending) -> WorkflowResult:
        """Store the ending and tell it. A completion that could not be stored becomes a failure."""
        times = self._stopwatch.stop()
        if isinstance(ending, Completion):
            if completed := self._complete(ending.result, times):
                return completed
            assert self.storage_error
            ending = stopped_by(self.storage_error)
        run = FailedRun(status=ending.status, error=ending.error, **times, **self._run_fields())
        self._keep(lambda store: store.write_run(run))
        message = ending.error.message
        self._tell(
            WorkflowErrorEvent(type="workflow_error", run_id=self._run_id, status=ending.status, message=message)
        )
        return FailedWorkflow(status=ending.status, error=ending.error, **self._result_fields(times))

    def _complete(self, result: object, times: EndTimes) -> CompletedWorkflow | None:
        run = CompletedRun(status="completed", result=result, **times, **self._run_fields())
        event = WorkflowCompleteEvent(
            type="workflow_complete", run_id=self._run_id, status="completed", duration_ms=times["duration_ms"]
        )
        self._keep(lambda store: store.write_run(run))
        if not self.storage_error:
            self._keep(lambda store: store.append_event(to_json(event)))
        if self.storage_error:
            return None
        self.observer.on_workflow_event(event)
        fields = self._result_fields(times)
        return CompletedWorkflow(status="completed", result=result, agent_count=len(self._records), **fields)

    def _shared_fields(self) -> dict[str, Any]:
        return {
            "run_id": self._run_id,
            "meta": or_absent(self.meta),
            "phases": self.phases,
            "logs": self.logs,
            "usage": or_absent(self.usage),
            "dry_run": self._dry_run,
        }

    def _run_fields(self) -> dict[str, Any]:
        return self._shared_fields() | {
            "schema_version": SCHEMA_VERSION,
            "resumed_from": or_absent(self._settings.resume_run_id or None),
            "generation": or_absent(self.generation),
            "rerun": or_absent(list(self._settings.rerun) or None),
            "failed_gates": or_absent(self.failed_gates or None),
            "args_hash": self.args_hash,
            "script_hash": self.script_hash,
            "agent_count": len(self._records),
            "started_at": self._stopwatch.started_at,
            "command_line": self._settings.command_line,
        }

    def _result_fields(self, times: EndTimes) -> dict[str, Any]:
        return self._shared_fields() | {"agents": self.records, "duration_ms": times["duration_ms"]}

    def _tell(self, event: WorkflowEvent) -> None:
        event_json = to_json(event)
        # One lock for both, so that the file and the observer have the same order.
        with self._event_lock:
            self._keep(lambda store: store.append_event(event_json))
            self.observer.on_workflow_event(event)

    def _keep(self, write: Callable[[RunStore], None]) -> None:
        try:
            if self._store:
                write(self._store)
        except StorageError as error:
            self.storage_error = self.storage_error or error
