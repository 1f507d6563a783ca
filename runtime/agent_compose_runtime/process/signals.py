"""How the runtime is asked to stop, and how it says that it can be."""

import os
import select
import signal
import threading
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path

from agent_compose_runtime.files.writing import write_atomically
from agent_compose_runtime.process.cancellation import Cancellation
from agent_compose_runtime.process.environment import LAUNCHER_VARIABLE, READY_FILE_VARIABLE

STOP_SIGNALS = (signal.SIGTERM, signal.SIGINT, signal.SIGHUP)


@contextmanager
def stop_requests(environment: Mapping[str, str]) -> Iterator[Cancellation]:
    """Turn stop signals, and the death of the launcher, into one cancellation. Call it on the main thread."""
    cancellation = Cancellation()
    # A handler runs between two bytecodes of the main thread, which may hold any lock. So it does nothing,
    # and a thread that waits on the wake-up pipe does the work.
    wakeup, wakeup_writer = os.pipe()
    os.set_blocking(wakeup_writer, False)
    signal.set_wakeup_fd(wakeup_writer, warn_on_full_buffer=False)
    for number in STOP_SIGNALS:
        # Whoever runs us under nohup means the work to outlive the terminal.
        if number != signal.SIGHUP or signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, lambda _number, _frame: None)
    launcher = _greet_launcher(environment.get(LAUNCHER_VARIABLE, ""))
    watched = [wakeup] if launcher is None else [wakeup, launcher]
    threading.Thread(target=_cancel_when_readable, args=(watched, cancellation), daemon=True).start()
    with _ready_file("" if launcher is not None else environment.get(READY_FILE_VARIABLE, "")):
        yield cancellation


def _cancel_when_readable(descriptors: list[int], cancellation: Cancellation) -> None:
    select.select(descriptors, [], [])
    cancellation.request()


def _greet_launcher(descriptor: str) -> int | None:
    """Tell the launcher that signals are handled now. It never writes, so a readable socket means that it died."""
    if not descriptor.isdecimal():
        return None
    with suppress(BrokenPipeError):
        os.write(int(descriptor), b"ready\n")
    return int(descriptor)


@contextmanager
def _ready_file(name: str) -> Iterator[None]:
    if not name:
        yield
        return
    path, pid = Path(name).absolute(), str(os.getpid())
    write_atomically(path, pid)
    try:
        yield
    finally:
        with suppress(OSError):
            if path.read_bytes().strip() == pid.encode():
                path.unlink()
