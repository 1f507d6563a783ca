"""The live view of `workflow --progress`: an observer that draws the run in place of its raw lines."""

import io
import os
import threading
import time
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO, cast

from rich.console import Console, Group
from rich.live import Live
from rich.text import Text

from agent_compose_contract.events.agent_event import AgentEvent, ReasoningDelta, Retry, TextDelta, ToolCall
from agent_compose_contract.events.workflow_event import LogEvent, WorkflowEvent
from agent_compose_contract.results.workflow_result import WorkflowResult
from agent_compose_runtime.errors import reason
from agent_compose_runtime.javascript.js_text import to_utf8
from agent_compose_runtime.notices import Notice
from agent_compose_runtime.process.cancellation import Cancellation
from agent_compose_runtime.views.progress.frame import Snapshot, closing_blocks, frame
from agent_compose_runtime.views.terminal import LiveScreen, Screen, prose, render, width_of
from agent_compose_runtime.views.wording import tool_summary
from agent_compose_runtime.workflow.journal import Journal
from agent_compose_runtime.workflow.settings import RunSettings
from agent_compose_runtime.workflow.storage.layout import RunFolder

TRANSCRIPT_FILE = "transcript.log"
_FRAME_SECONDS = 0.2
_KEPT_TEXT = 1000


class _ScreenFile(io.TextIOBase):
    """The screen as the file that rich wants."""

    def __init__(self, screen: Screen) -> None:
        self._screen = screen

    def write(self, text: str) -> int:
        self._screen.write(text)
        return len(text)


class ProgressView:
    """Only its own thread draws, so a slow terminal holds up no agent."""

    def __init__(self, settings: RunSettings, screen: LiveScreen, cancellation: Cancellation) -> None:
        self._settings, self._screen, self._cancellation = settings, screen, cancellation
        self._started = time.monotonic()
        self._transcript_path = RunFolder.of(settings.roots.state, settings.run_id).path / TRANSCRIPT_FILE
        self._transcript_lock = threading.Lock()
        self._transcript_failed = self._has_transcript = False
        #: Lines that are to stay on the terminal, above the view.
        self._lasting: deque[Text] = deque()
        #: The warnings that come again as log lines.
        self._logged_warnings: set[str] = set()
        #: By agent: what it is doing, and the end of what it has said since it last did something else.
        self._activity: dict[str, str] = {}
        self._said: dict[str, str] = {}

    @contextmanager
    def shown(self, journal: Journal) -> Iterator[None]:
        console = Console(file=cast(IO[str], _ScreenFile(self._screen)), force_terminal=True, force_interactive=True)
        live = Live(console=console, auto_refresh=False, transient=True, redirect_stdout=False, redirect_stderr=False)
        over = threading.Event()
        painter = threading.Thread(target=self._paint_until, args=(live, journal, over))
        with live:
            painter.start()
            try:
                yield
            finally:
                over.set()
                painter.join()

    def summarize(self, journal: Journal, result: WorkflowResult) -> None:
        transcript = self._transcript_path if self._has_transcript else None
        blocks = closing_blocks(self._snapshot(journal), result, self._settings, transcript, width_of(self._screen))
        self._screen.write(render(blocks, self._screen))

    def on_workflow_event(self, event: WorkflowEvent) -> None:
        if isinstance(event, LogEvent) and event.message not in self._logged_warnings:
            self._lasting.append(prose(event.message))

    def on_agent_event(self, agent_id: str | None, event: AgentEvent) -> None:
        assert agent_id is not None
        match event:
            case TextDelta() | ReasoningDelta():
                said = self._said[agent_id] = (self._said.get(agent_id, "") + event.text[-_KEPT_TEXT:])[-_KEPT_TEXT:]
                self._activity[agent_id] = said.rstrip().rpartition("\n")[2]
            case ToolCall():
                self._activity[agent_id], self._said[agent_id] = tool_summary(event), ""
            case Retry():
                self._activity[agent_id], self._said[agent_id] = f"retry {event.attempt}", ""

    def on_transcript(self, agent_id: str | None, text: str) -> None:
        lines = "".join(f"[{agent_id}] {line}\n" for line in text.removesuffix("\n").split("\n"))
        with self._transcript_lock:
            if not self._transcript_failed:
                self._store_transcript(lines)
            if self._transcript_failed:
                self._lasting.append(prose(lines.removesuffix("\n"), "dim"))

    def on_console(self, text: str) -> None:
        self._lasting.append(prose(text))

    def on_notice(self, notice: Notice) -> None:
        if notice.logged:
            self._logged_warnings.add(notice.text)
        self._lasting.append(prose(f"warning: {notice.text}", "yellow"))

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

    def _paint_until(self, live: Live, journal: Journal, over: threading.Event) -> None:
        self._paint(live, journal)
        while not over.wait(_FRAME_SECONDS):
            # Frames that a stalled terminal has missed are of no use later.
            if self._lasting or not self._screen.is_behind:
                self._paint(live, journal)
        # For the lines that came since the last frame.
        self._paint(live, journal)

    def _paint(self, live: Live, journal: Journal) -> None:
        width, height = live.console.size = self._screen.size
        # A view as high as the terminal would scroll it.
        live.update(Group(*frame(self._snapshot(journal), width, max(height - 1, 1))), refresh=True)
        if lines := [self._lasting.popleft() for _ in range(len(self._lasting))]:
            live.console.print(Text("\n").join(lines))

    def _snapshot(self, journal: Journal) -> Snapshot:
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
