"""The records of a run's workflow() calls."""

from typing import Any

from agent_compose_contract.storage.nested_run import CompletedNestedRun, FailedNestedRun, RunningNestedRun
from agent_compose_runtime.javascript.hashes import content_hash
from agent_compose_runtime.workflow.endings import Completion, Ending, Stop, Stopwatch
from agent_compose_runtime.workflow.journal import Journal
from agent_compose_runtime.workflow.script import WorkflowEntered
from agent_compose_runtime.workflow.storage.layout import SCHEMA_VERSION


class NestedRuns:
    def __init__(self, journal: Journal) -> None:
        self._journal = journal
        self._count = 0
        self._open: dict[int, tuple[dict[str, Any], Stopwatch]] = {}

    def enter(self, entered: WorkflowEntered) -> None:
        self._count += 1
        stopwatch = Stopwatch()
        fields: dict[str, Any] = {
            "schema_version": SCHEMA_VERSION,
            "nested_id": f"n{self._count}",
            "invocation_key": entered.invocation_key,
            "meta": entered.script.meta,
            "args_hash": content_hash(entered.args_json or "null"),
            "script_hash": entered.script.hash,
            "started_at": stopwatch.started_at,
        }
        self._open[entered.call_id] = fields, stopwatch
        self._journal.nested(RunningNestedRun(status="running", **fields))

    def leave(self, call_id: int, ending: Ending) -> None:
        fields, stopwatch = self._open.pop(call_id)
        fields |= stopwatch.stop()
        if isinstance(ending, Completion):
            self._journal.nested(CompletedNestedRun(status="completed", result=ending.result, **fields))
        else:
            self._journal.nested(FailedNestedRun(status=ending.status, error=ending.error, **fields))

    def stop(self, reason: Stop) -> None:
        for call_id in list(self._open):
            self.leave(call_id, reason)
