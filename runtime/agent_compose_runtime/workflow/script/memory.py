"""Telling whether a script has used up its own memory."""

import re
import resource
import time
from collections.abc import Callable
from typing import NamedTuple

from agent_compose_runtime.workflow.script import limits

#: Too short for the process to grow by an amount that matters. A resume wakes the script far more often.
_FRESH_SECONDS = 0.005


class _Resident(NamedTuple):
    peak: int
    now: int
    #: Page faults: the one sign of which thread has taken memory.
    faults: int
    thread_faults: int
    taken_at: float


class MemoryWatch:
    """Out of memory, QuickJS throws null or drops a job, and frees the evidence. The process's peak remains.

    Agents' transcripts raise that peak too. So the script is charged with what the engine held when it was woken,
    and with its thread's share of a rise since then. The methods are for that thread.
    """

    def __init__(self, engine_bytes: Callable[[], int]) -> None:
        self._engine_bytes = engine_bytes
        self._on_waking = self._when_measured = _resident()
        self._host_bytes = self._on_waking.now
        self._reached_limit = False

    def on_wake(self) -> None:
        if time.monotonic() - self._on_waking.taken_at < _FRESH_SECONDS:
            return
        resident = self._on_waking = _resident()
        # Measuring the engine walks its heap, so it is done only after a change that matters.
        if abs(resident.now - self._when_measured.now) > limits.MAX_MEMORY_BYTES / 32:
            self._when_measured, self._host_bytes = resident, resident.now - self._engine_bytes()

    def on_rest(self) -> None:
        """A dropped job may be missed only much later."""
        # This peak may be the parent process's, but it is never too low, and it is cheap. Some sandboxes give none.
        if 0 < resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024 < limits.MAX_MEMORY_BYTES / 2:
            return
        before, after = self._on_waking, _resident()
        if after.peak > before.peak:
            # Some sandboxes count no faults.
            faults = after.faults - before.faults
            share = (after.thread_faults - before.thread_faults) / faults if faults else 1
            self._reached_limit |= _is_near_limit(before.now - self._host_bytes + share * (after.peak - before.now))

    def was_exhausted(self) -> bool:
        self.on_rest()
        return self._reached_limit or _is_near_limit(self._engine_bytes())


def _is_near_limit(size: float) -> bool:
    return size > 0.9 * limits.MAX_MEMORY_BYTES


def _resident() -> _Resident:
    # getrusage would not do: its peak is inherited from the parent process.
    try:
        with open("/proc/self/status", "rb", buffering=0) as status:
            sizes = dict(re.findall(rb"Vm(HWM|RSS):\s*(\d+) kB", status.read(2**16)))
    except OSError:
        sizes = {}
    peak, now = (int(sizes.get(name, 0)) * 1024 for name in (b"HWM", b"RSS"))
    faults, thread_faults = (
        resource.getrusage(who).ru_minflt for who in (resource.RUSAGE_SELF, resource.RUSAGE_THREAD)
    )
    return _Resident(peak, now, faults, thread_faults, time.monotonic())
