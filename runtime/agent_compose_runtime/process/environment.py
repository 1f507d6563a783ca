"""The environment that children inherit."""

import json
import os
import shutil
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from agent_compose_runtime.contract.schemas import constant

READY_FILE_VARIABLE = constant("host/system-context", "readyFileVariable")
#: Set by the Node launcher: the descriptor of a socket whose other end it holds.
LAUNCHER_VARIABLE = "AGENT_COMPOSE_INTERNAL_LAUNCHER_FD"
#: What `overridden` replaced, as a JSON object in which null means unset.
_REPLACED_VARIABLE = "AGENT_COMPOSE_INTERNAL_REPLACED"


#: A child that runs the runtime again must neither take over our ready file, nor speak to its caller as we do to ours.
ADDRESSED_TO_US = (
    READY_FILE_VARIABLE,
    LAUNCHER_VARIABLE,
    constant("host/system-context", "outputVariable"),
    constant("host/system-context", "eventsVariable"),
)

#: What git tells a hook about its repository: `git rev-parse --local-env-vars` and the quarantine of a push, less the
#: two that carry the user's settings, which git too passes on to another repository.
_REPOSITORY_VARIABLES = {
    *("GIT_DIR", "GIT_COMMON_DIR", "GIT_WORK_TREE", "GIT_IMPLICIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_CONFIG"),
    *("GIT_OBJECT_DIRECTORY", "GIT_ALTERNATE_OBJECT_DIRECTORIES", "GIT_QUARANTINE_PATH", "GIT_SHALLOW_FILE"),
    *("GIT_GRAFT_FILE", "GIT_NO_REPLACE_OBJECTS", "GIT_REPLACE_REF_BASE", "GIT_PREFIX", "GIT_INTERNAL_SUPER_PREFIX"),
}


def inherited_environment(own: Mapping[str, str]) -> dict[str, str]:
    """What the runtime was given, less what is addressed to it alone."""
    environment = {name: value for name, value in own.items() if name not in ADDRESSED_TO_US}
    for name, value in json.loads(environment.pop(_REPLACED_VARIABLE, "") or "{}").items():
        environment.pop(name, None)
        environment |= {} if value is None else {name: value}
    # CPython sets LC_CTYPE when it finds the C locale. The kernel still has the value from before.
    with suppress(OSError):
        initial = Path("/proc/self/environ").read_bytes().split(b"\0")
        environment.pop("LC_CTYPE", None)
        for entry in initial:
            if entry.startswith(b"LC_CTYPE="):
                environment["LC_CTYPE"] = os.fsdecode(entry.partition(b"=")[2])
    return environment


def overridden(environment: Mapping[str, str], overrides: Mapping[str, str]) -> Mapping[str, str]:
    """With variables for one child alone: a runtime that this child starts takes them back."""
    if not overrides:
        return environment
    replaced = {name: environment.get(name) for name in overrides}
    return {**environment, **overrides, _REPLACED_VARIABLE: json.dumps(replaced)}


def without_repository(environment: Mapping[str, str]) -> dict[str, str]:
    """For a child in a worktree, whose git must not work on the repository of a hook that started us."""
    return {name: value for name, value in environment.items() if name not in _REPOSITORY_VARIABLES}


def first_set(*values: object, default: str) -> str:
    """The first non-empty string among `values`."""
    return next((value for value in values if isinstance(value, str) and value), default)


def which(program: str, environment: Mapping[str, str]) -> str | None:
    return shutil.which(program, path=environment.get("PATH", os.defpath))
