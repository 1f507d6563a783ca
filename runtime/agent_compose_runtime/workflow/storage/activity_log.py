"""Writing what one agent was asked and did. docs/runs.md states each limit."""

import os
from contextlib import suppress
from pathlib import Path

from pydantic import BaseModel

from agent_compose_contract.events.agent_event import AgentEvent, ReasoningDelta, TextDelta
from agent_compose_contract.storage.agent_activity import CutEntry, EventEntry, PromptEntry, RejectedAnswerEntry
from agent_compose_runtime.errors import reason
from agent_compose_runtime.files.writing import write_all
from agent_compose_runtime.javascript import js_json
from agent_compose_runtime.javascript.js_text import to_utf8
from agent_compose_runtime.notices import Notice, Notify

_MAX_EVENT_BYTES = 4 * 2**20
#: For each text in a tool's input or output, so that one large file does not use up the room for all that follows.
_MAX_TOOL_TEXT = 32_000
_MAX_ANSWER_TEXT = 2**20
#: Text comes a few characters at a time, and is stored in pieces of about this length.
_JOINED_TEXT = 2000


class ActivityLog:
    """It is a help to people and no part of the result, so a failure to write it is only a warning."""

    def __init__(self, path: Path, prompt: str, notify: Notify) -> None:
        self._path, self._notify = path, notify
        self._room = _MAX_EVENT_BYTES
        self._unwritten: TextDelta | ReasoningDelta | None = None
        self._descriptor: int | None = None
        try:
            self._descriptor = os.open(path, os.O_WRONLY | os.O_CREAT | os.O_APPEND, 0o600)
        except OSError as error:
            self._give_up(error)
        self._write(_line(PromptEntry(type="prompt", text=prompt)))

    def add_event(self, event: AgentEvent) -> None:
        if self._room < 0:
            return
        held = self._unwritten
        if not isinstance(event, TextDelta | ReasoningDelta):
            self.flush()
            self._write_event(event, _MAX_TOOL_TEXT)
            return
        if held and (held.kind, held.step, held.block_index) == (event.kind, event.step, event.block_index):
            held.text += event.text
        else:
            self.flush()
            self._unwritten = held = event.model_copy()
        if len(held.text) >= _JOINED_TEXT:
            self.flush()

    def add_rejected_answer(self, answer: str, problem: str) -> None:
        self.flush()
        self._write(_line(RejectedAnswerEntry(type="rejected_answer", text=answer, problem=problem), _MAX_ANSWER_TEXT))

    def flush(self) -> None:
        held, self._unwritten = self._unwritten, None
        if held:
            self._write_event(held, _MAX_ANSWER_TEXT)

    def close(self) -> None:
        self.flush()
        self._release()

    def _write_event(self, event: AgentEvent, longest_text: int) -> None:
        if self._room < 0:
            return
        line = _line(EventEntry(type="event", event=event), longest_text)
        self._room -= len(line)
        self._write(line if self._room >= 0 else _line(CutEntry(type="cut", limit_bytes=_MAX_EVENT_BYTES)))

    def _write(self, line: bytes) -> None:
        try:
            if self._descriptor is not None:
                write_all(self._descriptor, line)
        except OSError as error:
            self._give_up(error)

    def _give_up(self, error: OSError) -> None:
        self._release()
        self._notify(Notice(f"could not write {self._path}: {reason(error)}; the agent goes on", self._path))

    def _release(self) -> None:
        descriptor, self._descriptor = self._descriptor, None
        if descriptor is not None:
            with suppress(OSError):
                os.close(descriptor)


def _line(entry: BaseModel, longest_text: int | None = None) -> bytes:
    fields = entry.model_dump()
    return to_utf8(js_json.dumps(fields if longest_text is None else _cut(fields, longest_text)) + "\n")


def _cut(value: object, longest_text: int) -> object:
    if isinstance(value, dict):
        return {key: _cut(item, longest_text) for key, item in value.items()}
    if isinstance(value, list):
        return [_cut(item, longest_text) for item in value]
    if isinstance(value, str) and len(value) > longest_text:
        # Both ends, since a command's verdict is often its last line.
        half = longest_text // 2
        return f"{value[:half]}\n[... {len(value) - 2 * half} characters were cut here ...]\n{value[-half:]}"
    return value
