"""Answering what a launch plan asks about the machine and about its CLI."""

import os
import threading
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from agent_compose_runtime.errors import CancelledError
from agent_compose_runtime.process.cancellation import Cancellation
from agent_compose_runtime.process.supervisor import Launch, capture
from agent_compose_runtime.providers.launch import Reply

_PATIENCE_MS = 60_000
_LOCK_TICK_SECONDS = 0.05
# A CLI can take seconds to start, so agents that start together wait for one reply.
_LOCK = threading.Lock()
_REMEMBERED: dict[object, Reply] = {}


class Machine:
    def __init__(
        self, executable: str, environment: Mapping[str, str], workspace: Path, cancellation: Cancellation
    ) -> None:
        self._executable, self._environment = executable, environment
        self._workspace, self._cancellation = workspace, cancellation

    def entries(self, folder: Path) -> list[str]:
        try:
            return os.listdir(folder)
        except OSError:
            return []

    def settings(self, path: Path) -> dict[str, Any]:
        from agent_compose_runtime.turns.settings_file import read_settings

        return self._cancellation.reading([path], lambda: read_settings(path)[1])

    def ask_cli(self, arguments: Sequence[str], defaults: Mapping[str, str] = {}, *, remember: bool = False) -> Reply:
        environment = {**defaults, **self._environment}
        if not remember:
            return self._run(arguments, environment)
        question = (self._executable, *arguments, self._workspace, frozenset(environment.items()))
        while not _LOCK.acquire(timeout=_LOCK_TICK_SECONDS):
            if self._cancellation.requested:
                raise CancelledError
        try:
            reply = _REMEMBERED.get(question) or self._run(arguments, environment)
            if not reply.failure:
                _REMEMBERED[question] = reply
            return reply
        finally:
            _LOCK.release()

    def _run(self, arguments: Sequence[str], environment: Mapping[str, str]) -> Reply:
        child = Launch([self._executable, *arguments], environment, str(self._workspace), large_stdout_pipe=True)
        with self._cancellation.narrowed(_PATIENCE_MS) as limit:
            ending, output, errors = capture(child, limit)
        if self._cancellation.requested:
            raise CancelledError
        if ending.cancelled:
            return Reply("", "it gave no answer in time")
        if ending.code:
            return Reply("", errors.decode(errors="replace").strip() or f"it exited with code {ending.code}")
        return Reply(output.decode(errors="replace"))
