# Generated from schemas/ by `tox -e generate`. Do not edit.

from __future__ import annotations

from typing import Annotated

from pydantic import MISSING, ConfigDict, Field

from agent_compose_contract.base import ContractModel

from ..common.definitions import Id


class ShellOptions(ContractModel):
    """
    The second argument of shell(). Any other key draws a warning.
    """

    model_config = ConfigDict(
        extra="forbid",
    )
    key: Id | MISSING = MISSING
    """
    Names the call within its context, in place of its ordinal.
    """
    label: str | MISSING = MISSING
    """
    Shown in events and reports. Default: the start of the command.
    """
    phase: str | MISSING = MISSING
    """
    Overrides the context's phase.
    """
    timeout_ms: Annotated[float | MISSING, Field(alias="timeoutMs", gt=0.0)] = MISSING
    """
    Stop the command after this long, and fail the call.
    """
    worktree: Id | MISSING = MISSING
    """
    Run in the git worktree of this name, which the run's steps share.
    """
