"""When a script's `setTimeout` calls are due."""

import threading
import time


class Timers:
    """With `skips_waits`, time stands still while the host owes an answer, and otherwise jumps to the next timer."""

    def __init__(self, *, skips_waits: bool) -> None:
        self._skips_waits = skips_waits
        self._due: dict[int, float] = {}
        self._now = 0.0

    def begin_turn(self) -> None:
        """Timers that are set in one go count from one moment, so that their delays alone decide their order."""
        if not self._skips_waits:
            self._now = time.monotonic()

    def set(self, timer_id: int, milliseconds: float) -> None:
        self._due[timer_id] = self._now + milliseconds / 1000

    def clear(self, timer_id: int) -> None:
        self._due.pop(timer_id, None)

    def seconds_to_wait(self, *, host_owes_answer: bool) -> float | None:
        """None is for as long as it takes."""
        if not self._due:
            return None
        if self._skips_waits:
            return None if host_owes_answer else 0
        return min(max(0, min(self._due.values()) - time.monotonic()), threading.TIMEOUT_MAX)

    def take_next(self) -> int:
        timer_id = min(self._due, key=self._due.__getitem__)
        self._now = max(self._now, self._due.pop(timer_id))
        return timer_id
