"""Ending a child with all that it started.

Tools run in sessions of their own, and their parents may be gone. So a process belongs to a child if it descends from
it, is in the group that it leads, or inherited its tag.
"""

import os
import signal
import threading
import time
from contextlib import suppress
from dataclasses import dataclass

import psutil

_POLL_SECONDS = 0.02
_KILL_ROUNDS = 5


@dataclass(frozen=True)
class _Entry:
    process: psutil.Process
    parent: int
    group: int
    tags: list[str]


class _ProcessTable:
    """The processes that are younger than the runtime. Agents that stop together share one scan."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._scanned_at = 0.0
        self._entries: list[_Entry] = []
        self._our_start = psutil.Process().create_time()

    def current(self, tag_variable: str) -> list[_Entry]:
        asked_at = time.monotonic()
        with self._lock:
            if self._scanned_at < asked_at:
                self._scanned_at = time.monotonic()
                self._entries = [entry for pid in psutil.pids() if (entry := self._read(pid, tag_variable))]
            return self._entries

    def _read(self, pid: int, tag_variable: str) -> _Entry | None:
        with suppress(psutil.Error, OSError):
            process = psutil.Process(pid)
            if process.create_time() >= self._our_start and _is_alive(process):
                tags = ""
                with suppress(psutil.AccessDenied):
                    tags = process.environ().get(tag_variable, "")
                return _Entry(process, process.ppid(), os.getpgid(pid), tags.split())
        return None


_TABLE = _ProcessTable()


def end_tree(root: int | None, tag_variable: str, tag: str, first_signal: int, deadline: float) -> bool:
    """Send `first_signal` to the whole tree, and SIGKILL to what is left at `deadline`.

    `root` is the child's pid, if known, and has not gone to another process. False if all had ended already.
    """
    roots = set() if root is None else {root}
    members = _members(roots, tag_variable, tag)
    if not members:
        return False
    _send(members, first_signal)
    while any(map(_is_alive, members)) and time.monotonic() < deadline:
        time.sleep(_POLL_SECONDS)
    # Look again each time: a process can start another between the scan and the signal.
    for _ in range(_KILL_ROUNDS):
        members = _members({*roots, *(member.pid for member in members if _is_alive(member))}, tag_variable, tag)
        if not members:
            break
        _send(members, signal.SIGKILL)
        time.sleep(_POLL_SECONDS)
    return True


def _members(known: set[int], tag_variable: str, tag: str) -> list[psutil.Process]:
    entries = _TABLE.current(tag_variable)
    pids = set(known)
    while joining := {
        entry.process.pid
        for entry in entries
        if entry.process.pid not in pids and (entry.parent in pids or entry.group in pids or tag in entry.tags)
    }:
        pids |= joining
    return [entry.process for entry in entries if entry.process.pid in pids]


def _is_alive(process: psutil.Process) -> bool:
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.Error:
        return False


def _send(processes: list[psutil.Process], number: int) -> None:
    for process in processes:
        with suppress(psutil.Error):
            process.send_signal(number)
