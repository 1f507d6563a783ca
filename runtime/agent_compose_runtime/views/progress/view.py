"""What the live view and the plain one share: the lines that stay on the screen, and the transcript's file."""

import os
import threading
import time
from abc import ABC, abstractmethod
from contextlib import AbstractContextManager

from rich.text import Text

from agent_compose_contract.events.agent_event import AgentEvent
from agent_compose_contract.events.workflow_event import LogEvent, WorkflowEvent
from agent_compose_runtime.contract.models import given
from agent_compose_runtime.errors import reason
from agent_compose_runtime.javascript.js_text import to_utf8
from agent_compose_runtime.notices import Notice
from agent_compose_runtime.process.cancellation import Cancellation
from agent_compose_runtime.views.progress.frame import Snapshot
from agent_compose_runtime.views.progress.hints import hints
from agent_compose_runtime.views.runs.text import location_lines
from agent_compose_runtime.views.terminal import LiveScreen, prose
from agent_compose_runtime.workflow.journal import Journal
from agent_compose_runtime.workflow.settings import RunSettings
from agent_compose_runtime.workflow.storage.layout import RunFolder

TRANSCRIPT_FILE = "transcript.log"


class RunView(ABC):
    """An observer for people."""

    def __init__(self, settings: RunSettings, screen: LiveScreen, cancellation: Cancellation) -> None:
        self._settings, self._screen, self._cancellation = settings, screen, cancellation
        self._started = time.monotonic()
        self._transcript_path = RunFolder.of(settings.roots.state, settings.run_id).path / TRANSCRIPT_FILE
        self._transcript_lock = threading.Lock()
        self._transcript_failed = self._has_transcript = False
        #: The warnings that come again as log lines.
        self._logged_warnings: set[str] = set()
        #: What each agent is doing, by its id.
        self._activity: dict[str, str] = {}

    @abstractmethod
    def shown(self, journal: Journal) -> AbstractContextManager[None]:
        """For as long as the run goes on."""

    @abstractmethod
    def on_agent_event(self, agent_id: str | None, event: AgentEvent) -> None: ...

    @abstractmethod
    def _keep_line(self, line: Text) -> None: ...

    def on_workflow_event(self, event: WorkflowEvent) -> None:
        if isinstance(event, LogEvent) and event.message not in self._logged_warnings:
            message, location = event.message, given(event.location)
            lines = [prose(message), *location_lines(location), *hints(message, location, self._settings)]
            self._keep_line(Text("\n").join(lines))

    def on_transcript(self, agent_id: str | None, text: str) -> None:
        lines = "".join(f"[{agent_id}] {line}\n" for line in text.removesuffix("\n").split("\n"))
        with self._transcript_lock:
            if not self._transcript_failed:
                self._store_transcript(lines)
            if self._transcript_failed:
                self._keep_line(prose(lines.removesuffix("\n"), "dim"))

    def on_console(self, text: str) -> None:
        self._keep_line(prose(text))

    def on_notice(self, notice: Notice) -> None:
        if notice.logged:
            self._logged_warnings.add(notice.text)
        self._keep_line(prose(f"warning: {notice.text}", "yellow"))

    def _store_transcript(self, lines: str) -> None:
        try:
            with open(self._transcript_path, "ab", opener=_private) as file:
                file.write(to_utf8(lines))
        except OSError as error:
            self._transcript_failed = True
            self.on_notice(
                Notice(f"could not write {self._transcript_path}: {reason(error)}; transcripts are shown here")
            )
        else:
            self._has_transcript = True

    def snapshot(self, journal: Journal) -> Snapshot:
        return Snapshot(
            name=journal.meta.name if journal.meta else "",
            run_id=self._settings.run_id,
            dry_run=self._settings.dry_run,
            stopping=self._cancellation.requested,
            elapsed_ms=round((time.monotonic() - self._started) * 1000),
            now=round(time.time() * 1000),
            titles=journal.phases,
            records=journal.records,
            activity=self._activity,
        )


def _private(path: str, flags: int) -> int:
    return os.open(path, flags, 0o600)
