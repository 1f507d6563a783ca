"""A request to stop, passed from whoever makes it to whatever is running."""

import os
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from queue import SimpleQueue
from typing import TypeVar

from agent_compose_runtime.errors import CancelledError

Result = TypeVar("Result")


class Cancellation:
    """Set once, from any thread. Callbacks run on the thread that asks, so they must be quick."""

    def __init__(self) -> None:
        self._event = threading.Event()
        self._lock = threading.RLock()
        self._callbacks: list[Callable[[], object]] = []
        #: True if a time limit, and not a request from outside, was the cause.
        self.timed_out = False

    @property
    def requested(self) -> bool:
        return self._event.is_set()

    def request(self, *, timed_out: bool = False) -> None:
        with self._lock:
            if not self.requested:
                self.timed_out = timed_out
                self._event.set()
                for callback in self._callbacks:
                    callback()

    def wait(self, seconds: float) -> bool:
        """Sleep, unless cancelled first. True if cancelled."""
        return self._event.wait(seconds)

    def check(self) -> None:
        if self.requested:
            raise CancelledError

    def race(self, work: Callable[[], Result]) -> Result:
        """The result of `work`, which cannot be interrupted. A cancellation leaves it behind on its thread."""
        endings: SimpleQueue[list[Result] | BaseException] = SimpleQueue()

        def attempt() -> None:
            try:
                endings.put([work()])
            except BaseException as error:
                endings.put(error)

        with self.calling(lambda: endings.put(CancelledError())):
            threading.Thread(target=attempt, daemon=True).start()
            ending = endings.get()
        if isinstance(ending, BaseException):
            raise ending
        return ending[0]

    def read(self, path: str, reader: Callable[[Path], Result]) -> Result:
        """Read one input file."""
        return self.reading([Path(path)], lambda: reader(Path(path)))

    def reading(self, paths: Iterable[Path], work: Callable[[], Result]) -> Result:
        """Do `work`, which reads `paths`. A pipe can block for ever, so the wait for one ends with a cancellation."""
        may_block = any(os.path.exists(path) and not os.path.isfile(path) for path in paths)
        return self.race(work) if may_block else work()

    @contextmanager
    def calling(self, callback: Callable[[], object]) -> Iterator[None]:
        """Call `callback` when the request comes, or now if it has come; never after the block."""
        with self._lock:
            self._callbacks.append(callback)
            if self.requested:
                callback()
        try:
            yield
        finally:
            with self._lock:
                self._callbacks.remove(callback)

    @contextmanager
    def narrowed(self, timeout_ms: float | None = None) -> Iterator["Cancellation"]:
        """A cancellation for part of the work: it follows this one, and may come by itself or by a timeout."""
        part = Cancellation()
        timer = None
        if timeout_ms is not None:
            seconds = min(timeout_ms / 1000, threading.TIMEOUT_MAX / 2)
            timer = threading.Timer(seconds, part.request, kwargs={"timed_out": True})
            timer.daemon = True
            timer.start()
        try:
            with self.calling(part.request):
                yield part
        finally:
            if timer:
                timer.cancel()
