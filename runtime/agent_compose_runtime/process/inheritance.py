"""Undoing what a parent can leave in a process, and would break the runtime or its children."""

import os
import resource
import signal
from contextlib import suppress

_MOST_OPEN_FILES = 2**20


def reset_inherited_state() -> None:
    # Otherwise the next file that we open would be taken for a standard stream. A write to one still fails.
    while (descriptor := os.open(os.devnull, os.O_RDONLY)) <= 2:
        os.set_inheritable(descriptor, True)
    os.close(descriptor)
    # With SIGCHLD ignored, the kernel throws exit codes away.
    signal.signal(signal.SIGCHLD, signal.SIG_DFL)
    signal.pthread_sigmask(signal.SIG_SETMASK, ())
    # Node raises this limit, so commands that ran under the original count on it.
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    with suppress(OSError, ValueError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, min(hard, _MOST_OPEN_FILES)), hard))
