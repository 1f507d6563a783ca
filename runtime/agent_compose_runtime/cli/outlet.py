"""Writing to a reader that may stall, without waiting for it."""

import os
import select
import stat
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from functools import cached_property

from agent_compose_runtime.cli.backlog import Backlog
from agent_compose_runtime.files.writing import write_all

#: How long one write may wait for room, before the rest is left to the thread.
_WAIT_SECONDS = 0.02
#: How often a wait for the reader looks whether it should give up.
_TICK_SECONDS = 0.05


class Outlet:
    """Bytes go out at once while the reader keeps up. Otherwise they queue, and a thread delivers them in order.

    One thread writes at a time. Once the reader is gone, all is dropped.
    """

    def __init__(self, descriptor: int) -> None:
        self._descriptor = descriptor
        self._changed = threading.Condition()
        self._backlog = Backlog()
        #: The backlog, and what the thread has taken from it but not yet written.
        self.unwritten = 0
        self.last_progress = 0.0

    def write(self, data: bytes, give_up: Callable[[], bool]) -> None:
        if not self.unwritten:
            data = self._write_at_once(data)
        while data:
            try:
                return self._queue(data)
            except OSError:
                # With no room on disk, the choice is between waiting and losing.
                if not self.wait(give_up):
                    break
        return None

    def wait(self, give_up: Callable[[], bool], *, leaving: int = 0) -> bool:
        """Until no more than `leaving` bytes are unwritten. False if it gave up."""
        with self._changed:
            while self.unwritten > leaving:
                if give_up():
                    return False
                self._changed.wait(_TICK_SECONDS)
        return True

    @cached_property
    def _is_pipe(self) -> bool:
        mode = os.fstat(self._descriptor).st_mode
        return stat.S_ISFIFO(mode) or stat.S_ISSOCK(mode)

    @cached_property
    def _is_terminal(self) -> bool:
        return os.isatty(self._descriptor)

    def _write_at_once(self, data: bytes) -> bytes:
        """Returns what is left. The descriptor is the caller's too, so it cannot be made non-blocking."""
        if self._is_terminal:
            # It does not say how much it has room for.
            return data
        with suppress(OSError):
            if not self._is_pipe:
                write_all(self._descriptor, data)
                return b""
            start, deadline = 0, time.monotonic() + _WAIT_SECONDS
            while start < len(data):
                patience = deadline - time.monotonic()
                if patience <= 0 or not select.select([], [self._descriptor], [], patience)[1]:
                    return data[start:]
                start += self._write_piece(data, start)
        return b""

    def _write_piece(self, data: bytes, start: int) -> int:
        """What a pipe with any room takes whole. It ends with a line if it can, in case it is the last."""
        piece = data[start : start + select.PIPE_BUF]
        if start + len(piece) < len(data):
            piece = piece[: piece.rfind(b"\n") + 1] or piece
        write_all(self._descriptor, piece)
        return len(piece)

    def _queue(self, data: bytes) -> None:
        with self._changed:
            self._backlog.add(data)
            if not self.unwritten:
                threading.Thread(target=self._deliver, daemon=True).start()
            self.unwritten += len(data)

    def _deliver(self) -> None:
        while True:
            with self._changed:
                data = self._backlog.take()
            start = 0
            with suppress(OSError):
                while start < len(data):
                    start += self._write_piece(data, start)
                    self.last_progress = time.monotonic()
            with self._changed:
                self.unwritten -= len(data)
                self._changed.notify_all()
                if not self.unwritten:
                    return
