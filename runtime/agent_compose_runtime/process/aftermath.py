"""The program that the watchdog becomes when the runtime was killed: it ends the children and removes their files."""

import json
import os
import shutil
import signal
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any

from agent_compose_runtime.process.tree import end_tree
from agent_compose_runtime.process.watchdog import TAG_VARIABLE

#: The watchdog gives it as stdin.
_LEDGER = 0
#: For git to remove its lock files, for one.
_STOP_SECONDS = 0.2


def clear_up() -> None:
    entries = _open_entries()
    # A child has no pid yet if the kill came as it was started.
    children = {entry["tag"]: entry.get("pid") for entry in entries if "tag" in entry}
    deadline = time.monotonic() + _STOP_SECONDS
    with ThreadPoolExecutor(len(children) or 1) as stoppers:
        for tag, pid in children.items():
            stoppers.submit(end_tree, pid, TAG_VARIABLE, tag, signal.SIGTERM, deadline)
    for entry in entries:
        for path in entry.get("paths", ()):
            with suppress(OSError):
                (shutil.rmtree if os.path.isdir(path) else os.unlink)(path)


def _open_entries() -> list[dict[str, Any]]:
    with open(_LEDGER, "rb") as file:
        file.seek(0)
        # The kill may have cut the last line.
        latest = dict(json.loads(line) for line in file if line.endswith(b"\n"))
    return [entry for entry in latest.values() if entry]


if __name__ == "__main__":
    clear_up()
