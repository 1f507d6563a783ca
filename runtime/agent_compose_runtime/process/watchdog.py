"""Seeing to it that nothing of ours goes on working after a SIGKILL, which we cannot handle.

The watchdog is a shell that waits for the end of a pipe that only we hold. If we end in order, we end it first. If
not, it becomes `process.aftermath`, which learns from a ledger what was still running.
"""

import json
import os
import subprocess
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from typing import IO

from agent_compose_runtime.files.unique import unique_token

#: Inherited by all that a child starts, so that a stop finds even orphans. Nested runtimes add their own tag.
TAG_VARIABLE = "AGENT_COMPOSE_INTERNAL_PROCESS_TAGS"

#: It outlasts a stop signal to all our descendants, since a SIGKILL for us may follow. Its stdout is the ledger.
_SCRIPT = 'trap "" TERM INT HUP; read _; exec "$@" <&1 >/dev/null'


class Watchdog:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._python: Sequence[str] = ()
        self._ledger: IO[bytes] | None = None
        self._to_release = ExitStack()

    @contextmanager
    def on_duty(self, python: Sequence[str]) -> Iterator[None]:
        """`python` starts an interpreter like ours. No process is started until there is something to guard."""
        self._python = python
        try:
            yield
        finally:
            with self._lock:
                self._dismiss()

    @contextmanager
    def guarding(self, **entry: object) -> Iterator[Callable[[int], None]]:
        """Keep in the ledger a child's `tag`, or temporary `paths`. Gives a function that adds the child's pid."""
        key = unique_token()
        self._record(key, entry)
        try:
            yield lambda pid: self._record(key, entry | {"pid": pid})
        finally:
            self._record(key, None)

    def _record(self, key: str, entry: object) -> None:
        with self._lock:
            if not self._python:
                return
            try:
                self._ledger = self._ledger or self._start()
                self._ledger.write(json.dumps([key, entry]).encode() + b"\n")
            except OSError:
                # The work itself may still succeed. A ledger with a gap would have the wrong processes ended.
                self._dismiss()

    def _dismiss(self) -> None:
        self._python, self._ledger = (), None
        self._to_release.close()

    def _start(self) -> IO[bytes]:
        ledger = self._to_release.enter_context(_nameless_file())
        aftermath = [*self._python, "-m", "agent_compose_runtime.process.aftermath"]
        shell = subprocess.Popen(
            ["/bin/sh", "-c", _SCRIPT, "watchdog", *aftermath],
            stdin=subprocess.PIPE,
            stdout=ledger,
            stderr=subprocess.DEVNULL,
            # Out of reach of a kill of our group.
            start_new_session=True,
        )
        self._to_release.enter_context(shell)
        self._to_release.callback(shell.kill)
        return ledger


def _nameless_file() -> IO[bytes]:
    # Some builds of Python lack the call.
    if hasattr(os, "memfd_create"):
        return open(os.memfd_create("watchdog"), "wb", buffering=0)
    import tempfile

    return tempfile.TemporaryFile(buffering=0)


#: One for the process, since it is the process's death that it waits for.
WATCHDOG = Watchdog()
