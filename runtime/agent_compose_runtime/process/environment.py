"""The environment that children inherit."""

import os
from contextlib import suppress
from functools import cache
from pathlib import Path

from agent_compose_runtime.contract.schemas import constant

READY_FILE_VARIABLE = constant("host/system-context", "readyFileVariable")
#: Set by the Node launcher: the descriptor of a socket whose other end it holds.
LAUNCHER_VARIABLE = "AGENT_COMPOSE_INTERNAL_LAUNCHER_FD"


def inherited_environment() -> dict[str, str]:
    """What the runtime was given, less what is addressed to it alone. The caller may change the copy."""
    return dict(_inherited())


@cache
def _inherited() -> dict[str, str]:
    environment = dict(os.environ)
    # A child that runs the runtime again must not take over our ready file.
    environment.pop(READY_FILE_VARIABLE, None)
    environment.pop(LAUNCHER_VARIABLE, None)
    # CPython sets LC_CTYPE when it finds the C locale. The kernel still has the value from before.
    with suppress(OSError):
        initial = Path("/proc/self/environ").read_bytes().split(b"\0")
        environment.pop("LC_CTYPE", None)
        for entry in initial:
            if entry.startswith(b"LC_CTYPE="):
                environment["LC_CTYPE"] = os.fsdecode(entry.partition(b"=")[2])
    return environment


def first_set(*values: object, variables: tuple[str, ...] = (), default: str) -> str:
    """The first non-empty string among `values`, then among the environment's `variables`."""
    candidates = (*values, *map(os.environ.get, variables))
    return next((value for value in candidates if isinstance(value, str) and value), default)
