"""Reading frames while a turn runs, so that `cancel` need not wait its turn."""

import os
import select
import threading
from collections.abc import Iterator
from queue import SimpleQueue

from agent_compose_runtime.errors import UserError
from agent_compose_runtime.process.cancellation import Cancellation
from agent_compose_runtime.process.lines import LineSplitter
from agent_compose_runtime.streaming.frames import Envelope, decode

CLOSING_TYPES = ("cancel", "eof")


def incoming(descriptor: int, cancellation: Cancellation) -> Iterator[Envelope | UserError]:
    """Frames and decode errors in order, until the input ends or `cancellation` comes, as it does with `cancel`."""
    inbox: SimpleQueue[Envelope | UserError | None] = SimpleQueue()

    def read() -> None:
        for line in _lines(descriptor):
            try:
                frame = decode(line)
            except UserError as error:
                inbox.put(error)
                continue
            if frame is None:
                continue
            inbox.put(frame)
            if frame.kind == "cancel":
                cancellation.request()
            if frame.kind in CLOSING_TYPES:
                break
        inbox.put(None)

    threading.Thread(target=read, daemon=True).start()
    with cancellation.calling(lambda: inbox.put(None)):
        while (item := inbox.get()) is not None:
            yield item


def _lines(descriptor: int) -> Iterator[bytes]:
    splitter = LineSplitter()
    while chunk := _read(descriptor):
        yield from splitter.feed(chunk)
    yield from splitter.finish()


def _read(descriptor: int) -> bytes:
    try:
        # A Node parent can leave a shared pipe non-blocking.
        select.select([descriptor], [], [])
        return os.read(descriptor, 2**16)
    except OSError:
        return b""
