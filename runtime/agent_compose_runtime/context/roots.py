"""The folders of a sandbox."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from agent_compose_contract.host.system_context import SystemContext
from agent_compose_runtime.process.environment import first_set

#: The constants of the host/guest contract.
HOST = SystemContext.model_construct()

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
