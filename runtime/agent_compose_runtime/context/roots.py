"""The folders of a sandbox."""

from __future__ import annotations

import os
from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, cast

from agent_compose_runtime.contract.schemas import PROGRAM, constants
from agent_compose_runtime.process.environment import first_set

if TYPE_CHECKING:
    from agent_compose_contract.host.system_context import SystemContext

#: The constants of the host/guest contract.
HOST = cast("SystemContext", constants("host/system-context"))

WORKSPACE_VARIABLES = ("WORKSPACE", "AGENT_COMPOSE_WORKSPACE")


class Roots(NamedTuple):
    state: Path
    workspace: Path
    home: Path
    #: Where resume state goes: the state root, except for a workflow's agents.
    session: Path

    @property
    def runtime(self) -> Path:
        return runtime_root(self.state)


def runtime_root(state: Path) -> Path:
    return state.parent / HOST.runtime_folder


def absolute(path: str) -> Path:
    """Links are not resolved: the paths that an agent is told must be the ones that the host gave."""
    return Path(os.path.abspath(path))


def resolve_roots(
    environment: Mapping[str, str], state_root: str | None = None, workspace: str | None = None, home: str | None = None
) -> Roots:
    """Each root from its flag if that is not empty, else from the environment, else the default."""
    state = absolute(first_set(state_root, default=HOST.default_state_root))
    return Roots(
        state=state,
        workspace=absolute(
            first_set(workspace, *map(environment.get, WORKSPACE_VARIABLES), default=HOST.default_workspace)
        ),
        home=absolute(first_set(home, environment.get("HOME"), default=HOST.default_home)),
        session=state,
    )


def find_roots(
    environment: Mapping[str, str], state_root: str | None = None, workspace: str | None = None, home: str | None = None
) -> Roots:
    """The roots of the commands that people type, which work in the current folder, in a sandbox or outside one."""
    folder = absolute(workspace or os.curdir)
    home = first_set(home, environment.get("HOME"), default=os.path.expanduser("~"))
    if not state_root and not in_sandbox():
        state_root = str(_own_state_root(environment, folder))
    return resolve_roots(environment, state_root, str(folder), home)


def in_sandbox() -> bool:
    return os.path.isdir(HOST.default_state_root)


def _own_state_root(environment: Mapping[str, str], workspace: Path) -> Path:
    """One for each workspace, in the place that the XDG Base Directory Specification gives."""
    import hashlib

    base = Path(environment.get("XDG_STATE_HOME", ""))
    if not base.is_absolute():
        base = Path(first_set(environment.get("HOME"), default=os.path.expanduser("~")), ".local/state")
    folder = workspace.resolve()
    digest = hashlib.sha256(bytes(folder)).hexdigest()[:8]
    # A level further down, since the runtime root lies beside the state root.
    return base / PROGRAM / f"{folder.name[:40]}-{digest}" / "state"
