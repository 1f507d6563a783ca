"""The runtime under test as a child process that may hang, flood, crash or leave others behind."""

import os
import select
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

import psutil

from agent_compose_conformance.harness.sandbox import CASE_VARIABLE

OUTPUT_LIMIT_BYTES = 64 * 1024 * 1024
POLL_MILLISECONDS = 10


class FloodError(Exception):
    """The runtime wrote more than any case asks for."""


class RuntimeProcess:
    """Never blocks on a pipe: `pump` moves what it can, and returns within a few milliseconds."""

    def __init__(self, argv: list[str], folder: Path, environment: dict[str, str]) -> None:
        self._child = subprocess.Popen(
            argv,
            cwd=folder,
            env=environment,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            bufsize=0,
            start_new_session=True,
            umask=0o022,
        )
        pipes = {name: getattr(self._child, name) for name in ("stdin", "stdout", "stderr")}
        self._pipes: dict[str, IO[bytes]] = pipes
        for pipe in self._pipes.values():
            os.set_blocking(pipe.fileno(), False)
        self.pid = self._child.pid
        self.output = {"stdout": bytearray(), "stderr": bytearray()}
        self.paused: set[str] = set()
        self._unsent = bytearray()
        self._input_ends = False

    @property
    def exit_code(self) -> int | None:
        """Negative for a signal, None while it runs."""
        return self._child.poll()

    def send(self, data: bytes) -> None:
        self._unsent += data

    def signal(self, number: int) -> None:
        self._child.send_signal(number)

    def close(self, stream: str) -> None:
        if stream == "stdin" and self._unsent:
            self._input_ends = True
        elif stream in self._pipes:
            self._pipes.pop(stream).close()

    def pump(self, milliseconds: int = POLL_MILLISECONDS) -> bool:
        """Whether anything moved."""
        poller = select.poll()
        streams = {pipe.fileno(): name for name, pipe in self._pipes.items()}
        for descriptor, name in streams.items():
            if name != "stdin" and name not in self.paused:
                poller.register(descriptor, select.POLLIN)
            elif name == "stdin" and self._unsent:
                poller.register(descriptor, select.POLLOUT)
        outputs_are_closed = self._pipes.keys() <= {"stdin"}
        ready = poller.poll(min(milliseconds, 2) if outputs_are_closed else milliseconds)
        for descriptor, _ in ready:
            if streams[descriptor] == "stdin":
                self._write(descriptor)
            else:
                self._read(descriptor, streams[descriptor])
        return bool(ready)

    def drain(self) -> None:
        """Take what an ended runtime left in its pipes, without waiting for whoever holds them."""
        self.paused.clear()
        while self.pump(0):
            pass

    def _write(self, descriptor: int) -> None:
        try:
            del self._unsent[: os.write(descriptor, self._unsent[:65536])]
        except BrokenPipeError:
            self._unsent.clear()
        if self._input_ends:
            self.close("stdin")

    def _read(self, descriptor: int, stream: str) -> None:
        data = os.read(descriptor, 1 << 20)
        self.output[stream] += data
        if not data:
            self.close(stream)
        if len(self.output[stream]) > OUTPUT_LIMIT_BYTES:
            raise FloodError(stream)

    def destroy(self, root: Path) -> None:
        """Kill the runtime and all that it started, wherever in the process tree they went."""
        # A process can fork between being found and being killed, so look until none is left.
        for _ in range(100):
            doomed = self._family(root)
            if not doomed:
                break
            for process in doomed:
                with suppress(psutil.Error):
                    process.kill()
        self._child.kill()
        self._child.wait()
        self._unsent.clear()
        for stream in list(self._pipes):
            self.close(stream)

    def _family(self, root: Path) -> set[psutil.Process]:
        family = set()
        mark = os.fsencode(f"{CASE_VARIABLE}={root}\0")
        for pid in psutil.pids():
            with suppress(psutil.Error, OSError):
                if os.getsid(pid) == self.pid or mark in _environment_of(pid):
                    process = psutil.Process(pid)
                    family |= {process, *process.children(recursive=True)}
        return {process for process in family if is_alive(process.pid)}


def _environment_of(pid: int) -> bytes:
    """Unparsed, since every invocation reads that of every process."""
    with open(f"/proc/{pid}/environ", "rb", buffering=0) as file:
        return file.read()


@contextmanager
def on_one_cpu() -> Iterator[None]:
    """A process started in this block sees one CPU. Only the calling thread is affected."""
    allowed = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {min(allowed)})
    try:
        yield
    finally:
        os.sched_setaffinity(0, allowed)


def is_alive(pid: int) -> bool:
    try:
        return bool(psutil.Process(pid).status() != psutil.STATUS_ZOMBIE)
    except psutil.Error:
        return False
