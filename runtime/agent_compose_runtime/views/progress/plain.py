"""Progress for a pipe or a log file: a line when something starts or ends, and nothing that moves."""

from collections.abc import Iterator
from contextlib import contextmanager

from rich.text import Text

from agent_compose_contract.events.agent_event import AgentEvent, Retry
from agent_compose_contract.events.workflow_event import (
    AgentCachedEvent,
    AgentEndEvent,
    AgentStartEvent,
    PhaseEvent,
    WorkflowEvent,
    WorkflowStartEvent,
)
from agent_compose_contract.storage.agent_record import AgentRecord, FailedRecord, SucceededRecord
from agent_compose_runtime.views.progress.view import RunView
from agent_compose_runtime.views.wording import duration, joined, one_line, step_status, tokens
from agent_compose_runtime.workflow.journal import Journal


class PlainView(RunView):
    @contextmanager
    def shown(self, journal: Journal) -> Iterator[None]:
        self._journal = journal
        with self._cancellation.calling(lambda: self._say("Stopping")):
            yield

    def on_workflow_event(self, event: WorkflowEvent) -> None:
        match event:
            case WorkflowStartEvent():
                manner = "as a dry run" if self._settings.dry_run else f"on {self._settings.provider}"
                self._say(f"Running {event.meta.name} {manner}: {event.run_id}")
            case PhaseEvent():
                self._say(f"Phase: {event.title}")
            case AgentStartEvent() if not self._settings.dry_run:
                self._say_of(event.agent.agent_id, "started")
            case AgentEndEvent() | AgentCachedEvent():
                self._say_of(event.agent.agent_id)
            case _:
                super().on_workflow_event(event)

    def on_agent_event(self, agent_id: str | None, event: AgentEvent) -> None:
        if agent_id and isinstance(event, Retry):
            self._say_of(agent_id, f"retry {event.attempt}")

    def _say_of(self, agent_id: str, news: str = "") -> None:
        record = next(record for record in self._journal.records if record.agent_id == agent_id)
        self._say(f"{agent_id} {one_line(record.label, 80)}: {news or self._ending(record)}")

    def _ending(self, record: AgentRecord) -> str:
        word = step_status(record, dry_run=self._settings.dry_run)
        if isinstance(record, FailedRecord) and record.status == "error":
            return f"{word}: {one_line(record.error.message)}"
        if not isinstance(record, SucceededRecord) or record.status == "cached" or self._settings.dry_run:
            return word
        spent = tokens(record.usage)
        return joined(f"{word} in {duration(record.duration_ms)}", spent and f"{spent} tokens")

    def _say(self, text: str) -> None:
        self._keep_line(Text(one_line(text, 500)))

    def _keep_line(self, line: Text) -> None:
        self._screen.write(line.plain + "\n")
