"""The live view of `workflow --progress`. While it is shown it owns stderr, and sorts what is written there."""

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

from agent_compose_contract.results.workflow_result import WorkflowResult
from agent_compose_runtime.errors import reason
from agent_compose_runtime.javascript.js_text import to_utf8
from agent_compose_runtime.output import WARNING, WORKFLOW_EVENT, Channel, stderr
from agent_compose_runtime.process.cancellation import Cancellation
from agent_compose_runtime.views.progress.frame import Snapshot, closing_blocks, frame
from agent_compose_runtime.views.terminal import STDERR, prose, render, size_of, width_of
from agent_compose_runtime.views.wording import one_line
from agent_compose_runtime.workflow.journal import Journal
from agent_compose_runtime.workflow.settings import RunSettings
from agent_compose_runtime.workflow.storage.layout import RunFolder

TRANSCRIPT_FILE = "transcript.log"

_FRAME_SECONDS = 0.2


class _Screen(io.TextIOBase):
    """stderr for rich, past the diversion. A terminal that has hung up costs the run nothing."""

    def __init__(self) -> None:
        self._channel = Channel(STDERR)

    def write(self, text: str) -> int:
        self._channel.write(text)
        return len(text)


class ProgressView:
    """Only its own thread draws, so a slow terminal holds up no agent."""

    def __init__(self, settings: RunSettings, journal: Journal, cancellation: Cancellation) -> None:
        self._settings, self._journal, self._cancellation = settings, journal, cancellation
        self._started = time.monotonic()
        self._transcript_path = RunFolder.of(settings.roots.state, settings.run_id).path / TRANSCRIPT_FILE
        self._transcript_failed = self._has_transcript = False
        #: Lines that are to stay on the terminal, above the view.
        self._lasting: deque[Text] = deque()
        self._logs_taken = 0
        self._last_warning = ""
        self._activity: dict[str, str] = {}

    @contextmanager
    def shown(self) -> Iterator[None]:
        console = Console(file=cast(IO[str], _Screen()), force_terminal=True, force_interactive=True)
        live = Live(console=console, auto_refresh=False, transient=True, redirect_stdout=False, redirect_stderr=False)
        over = threading.Event()
        painter = threading.Thread(target=self._paint_until, args=(live, over), name="progress")
        with live, stderr.diverted(self._sort):
            painter.start()
            try:
                yield
            finally:
                over.set()
                painter.join()

    def summarize(self, result: WorkflowResult) -> None:
        transcript = self._transcript_path if self._has_transcript else None
        blocks = closing_blocks(self._snapshot(), result, self._settings, transcript, width_of(STDERR))
        stderr.write(render(blocks, STDERR))

    def _sort(self, data: bytes) -> None:
        """Gets whole lines, on the thread that wrote them, under stderr's lock."""
        text = data.decode(errors="replace").removesuffix("\n")
        writer = threading.current_thread()
        if text.startswith(WORKFLOW_EVENT):
            self._take_logs()
        elif text.startswith(WARNING):
            self._last_warning = text.removeprefix(WARNING)
            self._lasting.append(prose(f"warning: {self._last_warning}", "yellow"))
        elif writer is threading.main_thread():
            # The script's console.
            self._lasting.append(prose(text))
        else:
            # An agent's thread is named by its id.
            self._keep_transcript(writer.name, text)

    def _take_logs(self) -> None:
        fresh = self._journal.logs[self._logs_taken :]
        self._logs_taken += len(fresh)
        # The advice after repeated refusals is both a warning and a log line.
        self._lasting.extend(prose(line) for line in fresh if line != self._last_warning)

    def _keep_transcript(self, agent_id: str, text: str) -> None:
        if latest := one_line(text.rstrip().rpartition("\n")[2]):
            self._activity[agent_id] = latest
        lines = "".join(f"[{agent_id}] {line}\n" for line in text.split("\n"))
        if not self._transcript_failed:
            try:
                with open(self._transcript_path, "ab", opener=_private) as file:
                    file.write(to_utf8(lines))
            except OSError as error:
                self._transcript_failed = True
                cause = f"could not write {self._transcript_path}: {reason(error)}"
                self._lasting.append(prose(f"warning: {cause}; transcripts are shown here", "yellow"))
            else:
                self._has_transcript = True
                return
        self._lasting.append(prose(lines.removesuffix("\n"), "dim"))

    def _paint_until(self, live: Live, over: threading.Event) -> None:
        self._paint(live)
        while not over.wait(_FRAME_SECONDS):
            self._paint(live)
        # For the lines that came since the last frame.
        self._paint(live)

    def _paint(self, live: Live) -> None:
        width, height = live.console.size = size_of(STDERR)
        # A view as high as the terminal would scroll it.
        live.update(Group(*frame(self._snapshot(), width, max(height - 1, 1))), refresh=True)
        if lines := [self._lasting.popleft() for _ in range(len(self._lasting))]:
            live.console.print(Text("\n").join(lines))

    def _snapshot(self) -> Snapshot:
        journal = self._journal
        return Snapshot(
            name=journal.meta.name if journal.meta else "",
            run_id=self._settings.run_id,
            dry_run=self._settings.args.dry_run,
            stopping=self._cancellation.requested,
            elapsed_ms=round((time.monotonic() - self._started) * 1000),
            now=round(time.time() * 1000),
            titles=journal.phases,
            records=journal.records,
            activity=self._activity,
        )


def _private(path: str, flags: int) -> int:
    return os.open(path, flags, 0o600)
