"""A call runs on a thread of its own, where neither Ctrl-C nor a task's cancellation can cut its clean-up short.

The caller's thread or task only waits, and passes the events to `on_event`.
"""

import inspect
import threading
from collections.abc import Callable
from concurrent.futures import Future, wait
from queue import SimpleQueue
from typing import Any, Generic, NamedTuple, TypeVar

from agent_compose_runtime.api.failures import AgentComposeError
from agent_compose_runtime.api.output import Event
from agent_compose_runtime.errors import UserError, describe
from agent_compose_runtime.process.cancellation import Cancellation

Returned = TypeVar("Returned")


class Caller(NamedTuple):
    """What a call knows of whoever waits for it."""

    cancellation: Cancellation
    #: None if nobody wants events.
    on_event: Callable[[Event], object] | None

    def tell(self, read: Callable[[bytes], Event | None], line: bytes) -> None:
        """Pass on the event that `read` finds in `line`."""
        if self.on_event and not self.cancellation.requested and (event := read(line)) is not None:
            self.on_event(event)


class Job(Generic[Returned]):
    def __init__(
        self, call: Callable[[Caller], Returned], deliver: Callable[[Event | None], object], *, with_events: bool
    ) -> None:
        """`deliver` gets each event, and None once `outcome` is there."""
        self.outcome: Future[Returned] = Future()
        self.outcome.add_done_callback(lambda _: deliver(None))
        self._call = call
        self._caller = Caller(Cancellation(), deliver if with_events else None)

    def start(self) -> None:
        threading.Thread(target=self._run, name="agent-compose-call").start()

    def stop(self) -> bool:
        """True if the call is still going, so that its end must be waited for."""
        self._caller.cancellation.request()
        return not self.outcome.cancel() and not self.outcome.done()

    def _run(self) -> None:
        if not self.outcome.set_running_or_notify_cancel():
            return
        try:
            self.outcome.set_result(self._call(self._caller))
        except (UserError, OSError) as error:
            self.outcome.set_exception(AgentComposeError(describe(error)))
        except BaseException as error:
            self.outcome.set_exception(error)


def run_blocking(call: Callable[[Caller], Returned], on_event: Callable[[Any], object] | None = None) -> Returned:
    if inspect.iscoroutinefunction(on_event):
        raise TypeError("an async on_event needs the functions of agent_compose_runtime.aio")
    events: SimpleQueue[Event | None] = SimpleQueue()
    job = Job(call, events.put, with_events=on_event is not None)
    try:
        job.start()
        while (event := events.get()) is not None and on_event is not None:
            on_event(event)
    finally:
        if job.stop():
            wait([job.outcome])
    return job.outcome.result()
