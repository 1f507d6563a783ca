"""What the agents of a stored run were asked and did."""

from pathlib import Path

from pydantic import MISSING

from agent_compose_contract.results.agent_report import AgentReport, Origin
from agent_compose_contract.storage.agent_record import AgentRecord, SucceededRecord
from agent_compose_runtime.contract.models import given
from agent_compose_runtime.errors import UserError
from agent_compose_runtime.notices import Notify
from agent_compose_runtime.workflow.storage.activity_reader import read_activity
from agent_compose_runtime.workflow.storage.layout import RunFolder
from agent_compose_runtime.workflow.storage.stored_run import StoredRun


class AgentReports:
    """A reused agent did its work in an earlier run, so each of those is read once, when it is first needed."""

    def __init__(self, state: Path, run_id: str, resumed_from: str | None, notify: Notify) -> None:
        self._state, self._run_id, self._notify = state, run_id, notify
        self._unread = resumed_from
        self._earlier: dict[str, list[SucceededRecord]] = {run_id: []}

    def of(self, record: AgentRecord) -> AgentReport:
        origin = self._origin(record) if isinstance(record, SucceededRecord) and record.status == "cached" else None
        run_id, agent_id = (origin.run_id, origin.agent_id) if origin else (self._run_id, record.agent_id)
        activity = read_activity(RunFolder.of(self._state, run_id).activity_file(agent_id), self._notify)
        return AgentReport(run_id=self._run_id, agent=record, reused_from=origin or MISSING, activity=activity)

    def _origin(self, reused: SucceededRecord) -> Origin | None:
        while True:
            found = [
                (record.invocation_key != reused.invocation_key, run_id, record.agent_id)
                for run_id, records in self._earlier.items()
                for record in records
                if _same_work(record, reused)
            ]
            if found:
                # Repeats of one call may have swapped their keys, but the same key is the best sign.
                _, run_id, agent_id = min(found, key=lambda candidate: candidate[0])
                return Origin(run_id=run_id, agent_id=agent_id)
            if not self._read_older_run():
                return None

    def _read_older_run(self) -> bool:
        run_id, self._unread = self._unread, None
        if not run_id or run_id in self._earlier:
            return False
        try:
            stored = StoredRun.open(self._state, run_id, self._notify)
            records = stored.records()
        except UserError:
            # It may have been removed since.
            return False
        self._earlier[run_id] = [
            each for each in records if isinstance(each, SucceededRecord) and each.status == "done"
        ]
        self._unread = given(stored.run.resumed_from)
        return True


def _same_work(one: SucceededRecord, other: SucceededRecord) -> bool:
    fields = ("provider_session_id", "prompt_preview", "label", "result")
    return all(getattr(one, field) == getattr(other, field) for field in fields)
