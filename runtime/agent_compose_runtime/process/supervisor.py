"""The one place where a child process is started, fed, read and stopped."""

import errno
import fcntl
import os
import select
import signal
import subprocess
import threading
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from typing import IO, NamedTuple, Protocol, TypeVar

from agent_compose_runtime.errors import UserError, reason
from agent_compose_runtime.files.unique import unique_token
from agent_compose_runtime.process.cancellation import Cancellation
from agent_compose_runtime.process.signals import STOP_SIGNALS
from agent_compose_runtime.process.watchdog import TAG_VARIABLE, WATCHDOG

_SHELL = "/bin/sh"
_CHUNK_BYTES = 2**16
#: After the child's exit, how long a pipe that a grandchild holds is still read.
_DRAIN_SECONDS = 0.1
#: The longest wait before the loop looks again for a stop, or for an exit that no descriptor reports.
_TICK_SECONDS = 0.05
#: How long a child's death by a stop signal may precede our own cancellation.
_SIGNAL_SECONDS = 1.0
#: How long a child in a dialogue has to wind up its work, before the stop signal.
_WIND_UP_SECONDS = 0.2
#: What a pipe can hold at most, and so all that a child that has exited can have left unread.
_PIPE_CAPACITY = 2**20


class Launch(NamedTuple):
    argv: Sequence[str]
    environment: Mapping[str, str]
    cwd: str | None = None
    stdin: bytes = b""
    #: Otherwise it shares the runtime's group, and a kill of that group reaches it too.
    own_group: bool = False
    #: Read until every process has closed the pipes, as a shell pipeline does, and not just until the child exits.
    wait_for_pipes: bool = False
    #: Make the stdout pipe as large as a pipe can be, for a child that writes much, or does not wait for its reader.
    large_stdout_pipe: bool = False
    stop_signal: int = signal.SIGTERM
    #: Between the stop signal and SIGKILL. The SDK kills the runtime 1 s after it asked for the stop.
    stop_seconds: float = 0.4
    #: For a child that stops its own children: it gets the stop signal alone, this long before all the rest.
    wind_up_seconds: float = 0.0
    passed_descriptors: Sequence[int] = ()
    #: Its stdin stays open, and the follower says what to write there.
    holds_dialogue: bool = False


class Follower(Protocol):
    """Gets the child's output. While a callback blocks, the child is not read, and so is slowed down."""

    @property
    def on_stdout(self) -> Callable[[bytes], object]: ...

    @property
    def on_stderr(self) -> Callable[[bytes], object]: ...

    def exit_grace(self) -> float | None:
        """Once the child has said all that it will: how long it may take to exit. Until then, None."""

    def next_input(self, stopping: bool, /) -> bytes | None:
        """For a dialogue: what to write to stdin next, which may be nothing yet, or None to close it."""


AnyFollower = TypeVar("AnyFollower", bound=Follower)


class Listener(NamedTuple):
    """A follower that only takes the output."""

    on_stdout: Callable[[bytes], object]
    on_stderr: Callable[[bytes], object]

    def exit_grace(self) -> None:
        return None

    def next_input(self, _stopping: bool, /) -> None:
        return None


class Exit(NamedTuple):
    #: Negative for a signal, as in `subprocess`.
    code: int
    cancelled: bool
    #: It had said its last word before we ended it, so `code` says nothing about its work.
    overstayed: bool
    #: The cancellation found a process to stop.
    was_running: bool = False


def supervise(launch: Launch, listener: Listener, cancellation: Cancellation) -> Exit:
    """Run a child to its end. After a cancellation or an error, nothing that it started is left."""
    return follow(launch, lambda: listener, cancellation)[0]


def follow(
    launch: Launch, make_follower: Callable[[], AnyFollower], cancellation: Cancellation
) -> tuple[Exit, AnyFollower]:
    """As `supervise`. The follower is made while the child starts up, since that may take time."""
    tag = unique_token()
    with WATCHDOG.guarding(tag=tag) as add_pid:
        child = _Child(launch, tag)
        add_pid(child.pid)
        return child.run(make_follower, cancellation)


def capture(launch: Launch, cancellation: Cancellation) -> tuple[Exit, bytes, bytes]:
    """Run a helper program, and return its exit, stdout and stderr."""
    output, errors = bytearray(), bytearray()
    return supervise(launch, Listener(output.extend, errors.extend), cancellation), bytes(output), bytes(errors)


class _Child:
    def __init__(self, launch: Launch, tag: str) -> None:
        self._launch, self._tag = launch, tag
        self._follower: Follower | None = None
        self._process = _spawn(launch, tag)
        self._unsent = memoryview(launch.stdin)
        self._input_closed, self._exited = threading.Event(), threading.Event()
        self._stopper: threading.Thread | None = None
        self._ending: os.waitid_result | None = None
        self._exited_at = 0.0
        self._said_all_at: float | None = None
        self._overstayed = self._was_running = False

        self._poll = select.poll()
        self._readers: dict[int, Callable[[bytes], object]] = {}
        self._chunk_bytes = _PIPE_CAPACITY // 4 if launch.large_stdout_pipe else _CHUNK_BYTES
        if launch.large_stdout_pipe and self._process.stdout:
            with suppress(AttributeError, OSError):
                fcntl.fcntl(self._process.stdout, fcntl.F_SETPIPE_SZ, _PIPE_CAPACITY)
        self._input = self._watch(self._process.stdin, select.POLLOUT) if self._process.stdin else None
        if self._input is not None:
            os.set_blocking(self._input, False)
            self._write(self._input)
        self._exit_notice = None
        # Without it, as in some sandboxes, the exit is found at the next tick.
        with suppress(AttributeError, OSError):
            self._exit_notice = os.pidfd_open(self._process.pid)
            self._poll.register(self._exit_notice, select.POLLIN)

    @property
    def pid(self) -> int:
        return self._process.pid

    def _watch(self, pipe: IO[bytes] | None, event: int) -> int:
        assert pipe is not None
        self._poll.register(pipe, event)
        return pipe.fileno()

    def run(self, make_follower: Callable[[], AnyFollower], cancellation: Cancellation) -> tuple[Exit, AnyFollower]:
        try:
            with cancellation.calling(self._stop):
                self._follower = follower = make_follower()
                self._readers[self._watch(self._process.stdout, select.POLLIN)] = follower.on_stdout
                self._readers[self._watch(self._process.stderr, select.POLLIN)] = follower.on_stderr
                while not self._is_over():
                    self._pump()
                self._drain()
                if self._was_signalled_with_us():
                    cancellation.wait(_SIGNAL_SECONDS)
        except BaseException:
            self._stop()
            raise
        finally:
            self._release()
        return Exit(self._process.returncode, self._stopper is not None, self._overstayed, self._was_running), follower

    def _exit_grace(self) -> float | None:
        return None if self._follower is None else self._follower.exit_grace()

    def _stop(self) -> None:
        # On a thread of its own, so that it works while a callback blocks on a stalled reader.
        if self._stopper is None:
            self._overstayed = self._exit_grace() is not None
            stopper = threading.Thread(target=self._end_tree, args=(time.monotonic(),))
            stopper.start()
            self._stopper = stopper

    def _end_tree(self, asked_at: float) -> None:
        from agent_compose_runtime.process.tree import end_tree

        deadline = asked_at + self._launch.stop_seconds
        if self._launch.holds_dialogue:
            self._input_closed.wait(_WIND_UP_SECONDS)
            deadline += _WIND_UP_SECONDS
        if self._launch.wind_up_seconds:
            with suppress(OSError):
                os.kill(self._process.pid, self._launch.stop_signal)
            self._exited.wait(self._launch.wind_up_seconds)
            deadline = time.monotonic() + self._launch.stop_seconds
        self._was_running = end_tree(self._process.pid, TAG_VARIABLE, self._tag, self._launch.stop_signal, deadline)

    def _was_signalled_with_us(self) -> bool:
        """Ctrl-C reaches the whole group, and a child can die of it before our own handler has run."""
        ending = self._ending
        if ending is None or self._launch.own_group or self._overstayed:
            return False
        return (ending.si_status - 128 if ending.si_code == os.CLD_EXITED else ending.si_status) in STOP_SIGNALS

    def _is_over(self) -> bool:
        now = time.monotonic()
        if self._ending is None:
            self._end_if_overstaying(now)
            return False
        if not self._readers:
            return True
        if self._stopper:
            return not self._stopper.is_alive()
        return not self._launch.wait_for_pipes and now > self._exited_at + _DRAIN_SECONDS

    def _end_if_overstaying(self, now: float) -> None:
        grace = self._exit_grace()
        if grace is None:
            self._said_all_at = None
        elif self._said_all_at is None:
            self._said_all_at = now
        elif self._launch.holds_dialogue:
            if now > self._said_all_at + grace and not self._overstayed:
                # Such a child is often a wrapper, whose own end would leave the real program running.
                self._overstayed = True
                self._end_tree(now)
        elif now > self._said_all_at + grace + self._launch.stop_seconds:
            os.kill(self._process.pid, signal.SIGKILL)
        elif now > self._said_all_at + grace and not self._overstayed:
            # The child alone: a server that the agent started is meant to go on.
            self._overstayed = True
            os.kill(self._process.pid, signal.SIGTERM)

    def _pump(self) -> None:
        self._take_input()
        exit_is_near = not self._readers and self._exit_notice is None
        events = dict(self._poll.poll(2 if exit_is_near else _TICK_SECONDS * 1000))
        for descriptor, event in events.items():
            if descriptor in self._readers:
                self._read(descriptor, event)
            elif descriptor == self._input:
                self._write(descriptor)
        if self._ending is None and (self._exit_notice is None or self._exit_notice in events):
            # Not reaped yet, so that its pid cannot go to another process while a stop still uses it.
            self._ending = os.waitid(os.P_PID, self._process.pid, os.WEXITED | os.WNOHANG | os.WNOWAIT)
            self._exited_at = time.monotonic()
            if self._ending:
                self._exited.set()
            if self._ending and self._exit_notice is not None:
                self._poll.unregister(self._exit_notice)

    def _read(self, descriptor: int, event: int) -> None:
        if chunk := event & select.POLLIN and os.read(descriptor, self._chunk_bytes):
            self._readers[descriptor](chunk)
        else:
            self._poll.unregister(descriptor)
            del self._readers[descriptor]

    def _write(self, descriptor: int) -> None:
        try:
            self._unsent = self._unsent[os.write(descriptor, self._unsent[:_CHUNK_BYTES]) :]
        except BlockingIOError:
            return
        except BrokenPipeError:
            # It will say why itself.
            self._unsent = memoryview(b"")
        if not self._unsent:
            self._poll.unregister(descriptor)
            if not self._launch.holds_dialogue:
                self._close_input()

    def _take_input(self) -> None:
        if not self._launch.holds_dialogue or self._follower is None or self._input is None or self._unsent:
            return
        data = self._follower.next_input(self._stopper is not None)
        if data is None:
            self._close_input()
        elif data:
            self._unsent = memoryview(data)
            self._poll.register(self._input, select.POLLOUT)

    def _close_input(self) -> None:
        assert self._process.stdin is not None
        self._process.stdin.close()
        # Its number may go to the next descriptor that we open.
        self._input = None
        self._input_closed.set()

    def _drain(self) -> None:
        """Take what the pipes still hold: slow callbacks may have used up the time for that."""
        for _ in range(_PIPE_CAPACITY // _CHUNK_BYTES if self._readers else 0):
            for descriptor, event in self._poll.poll(0):
                if descriptor in self._readers:
                    self._read(descriptor, event)

    def _release(self) -> None:
        if self._stopper:
            self._stopper.join()
        else:
            for descriptor in self._readers:
                _keep_open(descriptor)
        for pipe in (self._process.stdin, self._process.stdout, self._process.stderr):
            if pipe:
                pipe.close()
        if self._exit_notice is not None:
            os.close(self._exit_notice)
        self._process.wait()


def _spawn(launch: Launch, tag: str) -> subprocess.Popen[bytes]:
    tags = f"{launch.environment.get(TAG_VARIABLE, '')} {tag}".lstrip()
    try:
        return subprocess.Popen(
            launch.argv,
            env={**launch.environment, TAG_VARIABLE: tags},
            cwd=launch.cwd,
            stdin=subprocess.PIPE if launch.stdin or launch.holds_dialogue else subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            bufsize=0,
            pass_fds=launch.passed_descriptors,
            start_new_session=launch.own_group,
        )
    except OSError as error:
        if error.errno == errno.ENOEXEC and launch.argv[0] != _SHELL:
            # A script with no `#!` line, which a shell knows how to run.
            return _spawn(launch._replace(argv=[_SHELL, "-c", 'exec "$@"', "sh", *launch.argv]), tag)
        if launch.cwd is not None and error.filename == launch.cwd:
            raise UserError(f"cannot work in the folder {launch.cwd}: {reason(error)}") from None
        raise UserError(f"could not start {launch.argv[0]}: {reason(error)}") from None
    except ValueError as error:
        raise UserError(f"could not start {launch.argv[0]}: {error}") from None


def _keep_open(pipe: int) -> None:
    """Hand a pipe to a reader that ends with its last writer, which SIGPIPE would kill otherwise."""
    with suppress(OSError):
        subprocess.Popen(["/bin/cat"], stdin=pipe, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, cwd="/")
