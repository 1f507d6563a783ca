"""The live view: a run drawn on a terminal, in place of its raw lines."""

import io
import threading
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO, cast

from rich.console import Console, Group
from rich.live import Live
from rich.text import Text

from agent_compose_contract.events.agent_event import AgentEvent, ReasoningDelta, Retry, TextDelta, ToolCall
from agent_compose_contract.events.workflow_event import AgentEndEvent, WorkflowEvent
from agent_compose_contract.results.workflow_result import WorkflowResult
from agent_compose_runtime.process.cancellation import Cancellation
from agent_compose_runtime.views.progress.frame import frame
from agent_compose_runtime.views.progress.summary import closing_blocks
from agent_compose_runtime.views.progress.view import RunView
from agent_compose_runtime.views.terminal import LiveScreen, Screen, cell, render, step_status_cell, width_of
from agent_compose_runtime.views.wording import tool_summary
from agent_compose_runtime.workflow.journal import Journal
from agent_compose_runtime.workflow.settings import RunSettings

_FRAME_SECONDS = 0.2
_KEPT_TEXT = 1000


class _ScreenFile(io.TextIOBase):
    """The screen as the file that rich wants."""

    def __init__(self, screen: Screen) -> None:
        self._screen = screen

    def write(self, text: str) -> int:
        self._screen.write(text)
        return len(text)


class ProgressView(RunView):
    """Only its own thread draws, so a slow terminal holds up no agent."""

    def __init__(self, settings: RunSettings, screen: LiveScreen, cancellation: Cancellation) -> None:
        super().__init__(settings, screen, cancellation)
        #: Lines that are to stay on the terminal, above the view.
        self._lasting: deque[Text] = deque()
        #: By agent: the end of what it has said since it last did something else.
        self._said: dict[str, str] = {}

    @contextmanager
    def shown(self, journal: Journal) -> Iterator[None]:
        self._journal = journal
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
        blocks = closing_blocks(self.snapshot(journal), result, self._settings, transcript, width_of(self._screen))
        self._screen.write(render(blocks, self._screen))

    def on_workflow_event(self, event: WorkflowEvent) -> None:
        super().on_workflow_event(event)
        # A command leaves the view when it ends, and a count of `done` would hide its exit code.
        if isinstance(event, AgentEndEvent) and event.agent.provider == "shell" and not self._settings.dry_run:
            record = next(record for record in self._journal.records if record.agent_id == event.agent.agent_id)
            status = step_status_cell(record, dry_run=False)
            self._keep_line(Text.assemble(cell(f"{record.agent_id} {record.label}:"), " ", status))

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

    def _keep_line(self, line: Text) -> None:
        self._lasting.append(line)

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
        live.update(Group(*frame(self.snapshot(journal), width, max(height - 1, 1))), refresh=True)
        if lines := [self._lasting.popleft() for _ in range(len(self._lasting))]:
            live.console.print(Text("\n").join(lines))
