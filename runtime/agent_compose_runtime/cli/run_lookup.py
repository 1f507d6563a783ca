"""Where the `runs` commands look, and what they say to someone who types them in a subfolder of the project."""

import shlex
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Protocol

from pydantic import MISSING

from agent_compose_runtime.context.roots import find_roots
from agent_compose_runtime.contract.models import given
from agent_compose_runtime.errors import UserError
from agent_compose_runtime.views.wording import plain
from agent_compose_runtime.workflow.storage.layout import run_ids


class RootFlags(Protocol):
    state_root: str | MISSING
    workspace: str | MISSING


def state_root_with(run_id: str | None, flags: RootFlags, environment: Mapping[str, str]) -> Path:
    """Raises `UserError` if only a parent folder has the run or, with no id, any run."""
    roots = find_roots(environment, given(flags.state_root), given(flags.workspace))
    if not _holds(roots.state, run_id) and (advice := runs_above(flags, environment, run_id)):
        problem = f"workflow run not found: {run_id}" if run_id else "this folder has no runs"
        raise UserError(problem + advice)
    return roots.state


def runs_above(flags: RootFlags, environment: Mapping[str, str], run_id: str | None = None) -> str:
    """A line to add to a message, or nothing."""
    if given(flags.state_root):
        return ""
    for folder in find_roots(environment, workspace=given(flags.workspace)).workspace.parents:
        if _holds(find_roots(environment, workspace=str(folder)).state, run_id):
            found = f"{folder} has {'it' if run_id else 'runs'}"
            return plain(f"\nThe parent folder {found}: go there, or add --workspace {shlex.quote(str(folder))}")
    return ""


def _holds(state: Path, run_id: str | None) -> bool:
    with suppress(OSError):
        return run_id in run_ids(state) if run_id else bool(run_ids(state))
    return False
