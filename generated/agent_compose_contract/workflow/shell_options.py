# Generated from schemas/ by `tox -e generate`. Do not edit.

from __future__ import annotations

from typing import Annotated

from pydantic import MISSING, ConfigDict, Field

from agent_compose_contract.base import ContractModel

from ..common.definitions import Id


class ShellOptions(ContractModel):
    """
    The second argument of shell(). Any other key causes a warning.
    """

    model_config = ConfigDict(
        extra="forbid",
    )
    key: Id | MISSING = MISSING
    """
    A stable name for the call, by which a resume finds its answer. Default: its position among the calls of its branch.
    """
    label: str | MISSING = MISSING
    """
    Shown in events and reports. Default: the start of the command.
    """
    phase: str | MISSING = MISSING
    """
    The call's phase, in place of the one that phase() set.
    """
    timeout_ms: Annotated[float | MISSING, Field(alias="timeoutMs", gt=0.0)] = MISSING
    """
    Stop the command after this long, and fail the call.
    """
    worktree: Id | MISSING = MISSING
    """
    Run in the git worktree of this name, which the run's steps share.
    """
