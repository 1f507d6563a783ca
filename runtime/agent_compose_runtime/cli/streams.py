"""stdout and stderr: UTF-8 in every locale, whole writes, and marked lines that cannot be forged."""

import os
import re
import threading
import time
from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from contextlib import suppress
from itertools import chain

from agent_compose_runtime.cli.outlet import Outlet
from agent_compose_runtime.contract.schemas import constant
from agent_compose_runtime.files.writing import write_all
from agent_compose_runtime.javascript import js_json
from agent_compose_runtime.javascript.js_text import to_utf8
from agent_compose_runtime.notices import Notice

AGENT_RESULT = constant("results/markers", "agentResult")
WORKFLOW_RESULT = constant("results/markers", "workflowResult")
COMMAND_RESULT = constant("results/markers", "commandResult")
WORKFLOW_EVENT = constant("results/markers", "workflowEvent")
WARNING = constant("results/markers", "warning")

_DEFAULT_SIZE = (80, 24)
#: How far a writer that is held back may be ahead of the reader.
_LEAD_BYTES = 2**18
#: After a cancellation, a reader that takes nothing for this long has stalled.
_STALL_SECONDS = 1.0
_MARKERS = (AGENT_RESULT, WORKFLOW_RESULT, COMMAND_RESULT, WORKFLOW_EVENT)
# Some readers also end a line at a carriage return.
_LINE_LIKE_AN_EVENT = re.compile(rf"(?<![^\r\n])(?={WORKFLOW_EVENT})")


class Channel(ABC):
    """One of the standard streams. If it cannot be written, the work goes on."""

    def __init__(self, descriptor: int) -> None:
        self._descriptor = descriptor
        self._lock = threading.RLock()
        self._at_line_start = True

    def write_bytes(self, data: bytes) -> None:
        if data:
            with self._lock:
                self._at_line_start = data.endswith(b"\n")
                self._send(data)

    @abstractmethod
    def _send(self, data: bytes) -> None: ...

    def write(self, text: str) -> None:
        self.write_bytes(to_utf8(text))

    def write_pieces(self, pieces: Iterable[str]) -> None:
        """With nothing in between, and in one write unless they are long."""
        with self._lock:
            held = b""
            for piece in pieces:
                if len(held) > _LEAD_BYTES:
                    self.write_bytes(held)
                    held = b""
                held += to_utf8(piece)
            self.write_bytes(held)

    def write_lines(self, text: str) -> None:
        """Write `text` from the start of a line to the end of one, with nothing in between."""
        with self._lock:
            self.write(("" if self._at_line_start else "\n") + text + ("" if text.endswith("\n") else "\n"))

    @property
    def is_terminal(self) -> bool:
        return os.isatty(self._descriptor)

    @property
    def size(self) -> tuple[int, int]:
        """Columns and lines."""
        with suppress(OSError):
            columns, lines = os.get_terminal_size(self._descriptor)
            if columns and lines:
                return columns, lines
        return _DEFAULT_SIZE


class ErrorChannel(Channel):
    """stderr. A writer does not wait for its reader, since it may have answers to store or a signal to obey."""

    def __init__(self, descriptor: int) -> None:
        super().__init__(descriptor)
        self._outlet = Outlet(descriptor)
        self._cancelled_at: float | None = None

    def on_cancellation(self) -> None:
        """From now on, a reader that takes nothing is not waited for."""
        self._cancelled_at = time.monotonic()

    @property
    def is_behind(self) -> bool:
        return self._outlet.unwritten > 0

    def hold_back(self) -> None:
        """For a writer that is meant to go no faster than the reader."""
        self._outlet.wait(self._is_cancelled, leaving=_LEAD_BYTES)

    def flush(self) -> None:
        self._outlet.wait(self._has_stalled)

    def make_way_for(self, descriptor: int) -> None:
        """Where both streams are one, as with `2>&1`, keep their order, and their lines whole."""
        if self.is_behind and os.path.sameopenfile(descriptor, self._descriptor):
            self._outlet.wait(lambda: False)

    def _send(self, data: bytes) -> None:
        self._outlet.write(data, self._is_cancelled)

    def _is_cancelled(self) -> bool:
        return self._cancelled_at is not None

    def _has_stalled(self) -> bool:
        if self._cancelled_at is None:
            return False
        return time.monotonic() > max(self._cancelled_at, self._outlet.last_progress) + _STALL_SECONDS


class ResultChannel(Channel):
    """stdout. Its writers wait for the reader."""

    def __init__(self, descriptor: int, errors: ErrorChannel) -> None:
        super().__init__(descriptor)
        self._errors = errors
        #: Nothing is written after it, so that no output has a gap.
        self.failure: OSError | None = None

    def _send(self, data: bytes) -> None:
        if self.failure is None:
            self._errors.make_way_for(self._descriptor)
            try:
                write_all(self._descriptor, data)
            except OSError as error:
                self.failure = error


STDIN = 0
stderr = ErrorChannel(2)
stdout = ResultChannel(1, stderr)


def marked(marker: str, json_text: str) -> str:
    """A marked line. Hosts cut at the last marker on a line, so none may stand inside the JSON."""
    return f"{marker}{_without_markers(json_text)}\n"


def write_result(marker: str, fields: Mapping[str, object]) -> None:
    """The marked line of a result that may be huge, which is never held whole a second time."""
    stdout.write_pieces(chain([marker], map(_without_markers, js_json.pieces(fields)), ["\n"]))


def _without_markers(json_text: str) -> str:
    if "__" not in json_text:
        return json_text
    for inner in _MARKERS:
        # The end of one marker can be the start of the next.
        while inner in json_text:
            json_text = json_text.replace(inner, "\\u005f" + inner[1:])
    return json_text


def note(text: str) -> None:
    """Lines for a person, on stderr. One that would pass for an event is indented."""
    stderr.write_lines(_LINE_LIKE_AN_EVENT.sub(" ", text) if WORKFLOW_EVENT in text else text)


def warn(notice: Notice) -> None:
    note(WARNING + notice.text)
