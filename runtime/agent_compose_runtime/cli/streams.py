"""stdout and stderr: UTF-8 in every locale, whole writes, and marked lines that cannot be forged."""

import os
import re
import threading
from contextlib import suppress

from agent_compose_runtime.contract.schemas import constant
from agent_compose_runtime.files.writing import write_all
from agent_compose_runtime.javascript.js_text import to_utf8
from agent_compose_runtime.notices import Notice

AGENT_RESULT = constant("results/markers", "agentResult")
WORKFLOW_RESULT = constant("results/markers", "workflowResult")
COMMAND_RESULT = constant("results/markers", "commandResult")
WORKFLOW_EVENT = constant("results/markers", "workflowEvent")
WARNING = constant("results/markers", "warning")

_DEFAULT_SIZE = (80, 24)
_MARKERS = (AGENT_RESULT, WORKFLOW_RESULT, COMMAND_RESULT, WORKFLOW_EVENT)
# Some readers also end a line at a carriage return.
_LINE_LIKE_AN_EVENT = re.compile(rf"(?<![^\r\n])(?={WORKFLOW_EVENT})")


class Channel:
    """One of the standard streams. Once its reader is gone, writes are dropped and the work goes on."""

    def __init__(self, descriptor: int) -> None:
        self._descriptor = descriptor
        self._lock = threading.RLock()
        self._at_line_start = True

    def write_bytes(self, data: bytes) -> None:
        if data:
            with self._lock:
                self._at_line_start = data.endswith(b"\n")
                with suppress(OSError):
                    write_all(self._descriptor, data)

    def write(self, text: str) -> None:
        self.write_bytes(to_utf8(text))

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


STDIN = 0
stdout = Channel(1)
stderr = Channel(2)


def marked(marker: str, json_text: str) -> str:
    """A marked line. Hosts cut at the last marker on a line, so none may stand inside the JSON."""
    for inner in _MARKERS:
        # The end of one marker can be the start of the next.
        while inner in json_text:
            json_text = json_text.replace(inner, "\\u005f" + inner[1:])
    return f"{marker}{json_text}\n"


def note(text: str) -> None:
    """Lines for a person, on stderr. One that would pass for an event is indented."""
    stderr.write_lines(_LINE_LIKE_AN_EVENT.sub(" ", text) if WORKFLOW_EVENT in text else text)


def warn(notice: Notice) -> None:
    note(WARNING + notice.text)
