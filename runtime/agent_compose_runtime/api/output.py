"""Reading what any runtime printed."""

import codecs
import logging
import os
import re
import threading
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cache
from typing import Any, TypeAlias

from pydantic import TypeAdapter, ValidationError

from agent_compose_contract.events.workflow_event import WorkflowEvent
from agent_compose_contract.results.agent_result import AgentResult
from agent_compose_contract.results.command_result import CommandResult
from agent_compose_contract.results.markers import Markers
from agent_compose_contract.results.workflow_result import WorkflowResult
from agent_compose_contract.stream.output_frame import ChunkFrame, ErrorFrame, FrameEvent
from agent_compose_runtime.api.failures import AgentComposeError, cause_of_failure
from agent_compose_runtime.contract.models import first_problem, given
from agent_compose_runtime.javascript import js_json
from agent_compose_runtime.javascript.js_text import to_utf8
from agent_compose_runtime.process.lines import LineSplitter

#: All of a stream, the path of a file that holds it, or its pieces as they arrive, as an open file gives them.
Printed: TypeAlias = str | bytes | os.PathLike[str] | Iterable[str] | Iterable[bytes]
Result: TypeAlias = AgentResult | WorkflowResult | CommandResult
Event: TypeAlias = WorkflowEvent | FrameEvent | ChunkFrame

LOG = logging.getLogger("agent_compose_runtime")

_MARKERS = Markers.model_construct()
_EVENT_MARKER, _WARNING_MARKER = _MARKERS.workflow_event.encode(), _MARKERS.warning.encode()
_RESULT_MODELS = {
    _MARKERS.agent_result.encode(): AgentResult,
    _MARKERS.workflow_result.encode(): WorkflowResult,
    _MARKERS.command_result.encode(): CommandResult,
}
_RESULT_START = re.compile(b"(%s)(?=\\{)" % b"|".join(_RESULT_MODELS))
_ENVELOPE = ("v", "seq", "type")
#: A user's value lies a few levels down in a message.
_MAX_DEPTH = 4 * js_json.MAX_DEPTH
_KEPT_STDERR_LINES = 200
#: A model builds its validator at its first use, and calls read their output on threads of their own.
_VALIDATING = threading.Lock()


def read_output(stdout: Printed, stderr: Printed = b"", *, exit_code: int | None = None) -> Result:
    """The result that ends the stdout of `prompt`, `workflow`, `exec` or `stream`.

    Raises `AgentComposeError` if there is none, with the cause from `stderr`. Give `exit_code` where it is known: only
    that tells a result from a look-alike that a command printed before its runtime failed.
    """
    ending = Ending()
    for line in _lines(stdout):
        ending.add_stdout(line)
    for line in _lines(stderr):
        ending.add_stderr(line)
    return ending.result(exit_code)


def read_events(output: Printed) -> Iterator[Event]:
    """The events on the stderr of `workflow`, or in the frames of `prompt` or `stream`, each as soon as it is whole."""
    workflow, is_workflow = WorkflowEvents(), False
    for line in _lines(output):
        # A workflow's agents write among its events, and their text may look like a frame.
        is_workflow = is_workflow or line.startswith(_EVENT_MARKER)
        if (event := workflow.read(line) if is_workflow else frame_event(line)) is not None:
            yield event


class WorkflowEvents:
    """Finds a run's events among the lines of its stderr."""

    def __init__(self, *, start_their_lines: bool = False) -> None:
        self._start_their_lines = start_their_lines
        self._run_id = ""

    def read(self, line: bytes) -> Event | None:
        text, marker, rest = line.partition(_EVENT_MARKER)
        if not marker:
            return None
        value = json_value(rest)
        run_id = value.get("runId", "") if isinstance(value, dict) else ""
        if not text:
            self._run_id = self._run_id or run_id
        # The original appends an event to an agent's unfinished line. We indent an agent's line that looks like one.
        elif self._start_their_lines or text.isspace() or not run_id or run_id != self._run_id:
            return None
        return _event(WorkflowEvent, value)


def frame_event(line: bytes) -> Event | None:
    frame = _frame(line)
    if frame.get("type") == "agent_event":
        return _event(FrameEvent, frame.get("event"))
    return _event(ChunkFrame, frame) if frame.get("type") in ("stdout", "stderr") else None


def log_warning(line: bytes) -> None:
    if line.startswith(_WARNING_MARKER):
        LOG.warning("%s", line.removeprefix(_WARNING_MARKER).decode(errors="replace").rstrip())


class Ending:
    """The last of a runtime's output, which says how it ended. The rest is not kept."""

    def __init__(self) -> None:
        self._last_line = self._line_before = b""
        self._stderr: deque[bytes] = deque(maxlen=_KEPT_STDERR_LINES)

    def add_stdout(self, line: bytes) -> None:
        if line and not line.isspace():
            self._line_before, self._last_line = self._last_line, line

    def add_stderr(self, line: bytes) -> None:
        if not line.startswith(_EVENT_MARKER):
            self._stderr.append(line)

    @property
    def is_frame(self) -> bool:
        return bool(_frame(self._last_line))

    def result(self, exit_code: int | None, *, in_frames: bool = True) -> Result:
        frame = _frame(self._last_line) if in_frames else {}
        if _closes_without_answer(frame) and (before := _frame(self._line_before)).get("type") == "error":
            frame = before
        if frame.get("type") == "error":
            error = validated(ErrorFrame, frame, "error frame")
            raise AgentComposeError(error.message, given(error.kind) or "other", exit_code, self._stderr_text)
        found = None if exit_code else _result_frame(frame) or _result_line(self._last_line)
        if found is None:
            raise self.failure(exit_code)
        try:
            result: Result = validated(*found, "result")
        except AgentComposeError as invalid:
            invalid.exit_code, invalid.stderr = exit_code, self._stderr_text
            raise
        return result

    def failure(self, exit_code: int | None) -> AgentComposeError:
        stderr = self._stderr_text
        return AgentComposeError(cause_of_failure(exit_code, stderr), exit_code=exit_code, stderr=stderr)

    @property
    def _stderr_text(self) -> str:
        return b"\n".join(self._stderr).decode(errors="replace")


def json_value(text: bytes) -> Any:
    """None if it is not JSON. Not by pydantic's parser, which refuses half a surrogate pair."""
    with suppress(js_json.JsonError):
        return js_json.loads(text.decode(errors="replace"), _MAX_DEPTH)
    return None


def validated(model: Any, value: object, name: str) -> Any:
    try:
        with _VALIDATING:
            return _adapter(model).validate_python(value, by_name=False)
    except ValidationError as error:
        raise AgentComposeError(f"the runtime's {name} breaks the contract: {first_problem(error, value)}") from error


@cache
def _adapter(model: Any) -> TypeAdapter[Any]:
    return TypeAdapter(model)


def _event(model: Any, value: object) -> Event | None:
    try:
        event: Event = validated(model, value, "event")
    except AgentComposeError as error:
        # It may be of a newer kind, or an agent's text that the original let pass for one. The work is still good.
        LOG.warning("skipped an event: %s", error)
        return None
    return event


def _frame(line: bytes) -> dict[str, Any]:
    """Empty if the line is no frame."""
    value = json_value(line) if line.startswith(b"{") else None
    return value if value and all(name in value for name in _ENVELOPE) else {}


def _closes_without_answer(frame: dict[str, Any]) -> bool:
    """A stream goes on after an error, and so it has a result frame even if its last turn failed."""
    return frame.get("type") == "result" and "exitCode" not in frame and not frame.get("finalText")


def _result_frame(frame: dict[str, Any]) -> tuple[Any, object] | None:
    if frame.get("type") != "result" or not frame.keys() & {"exitCode", "finalText"}:
        return None
    fields = {name: value for name, value in frame.items() if name not in _ENVELOPE}
    return CommandResult if "exitCode" in frame else AgentResult, fields


def _result_line(line: bytes) -> tuple[Any, object] | None:
    # A marker can also stand before the real one, in a command's last line, and inside the original's JSON.
    for start in reversed(list(_RESULT_START.finditer(line))):
        if (value := json_value(line[start.end() :])) is not None:
            return _RESULT_MODELS[start[1]], value
    return None


def _lines(printed: Printed) -> Iterator[bytes]:
    if isinstance(printed, os.PathLike):
        with open(printed, "rb") as file:
            yield from _lines(file)
        return
    for number, line in enumerate(_split([printed] if isinstance(printed, str | bytes | bytearray) else printed)):
        yield line if number else line.removeprefix(codecs.BOM_UTF8)


def _split(chunks: Iterable[str | bytes]) -> Iterator[bytes]:
    splitter = LineSplitter()
    for chunk in chunks:
        yield from splitter.feed(to_utf8(chunk) if isinstance(chunk, str) else bytes(chunk))
    yield from splitter.finish()
