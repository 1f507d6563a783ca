# Generated from schemas/ by `tox -e generate`. Do not edit.

from __future__ import annotations

from typing import Annotated, Literal

from pydantic import Field
from typing_extensions import TypeAliasType

from agent_compose_contract.base import ContractModel

State = TypeAliasType("State", Annotated[str, Field(pattern="^[0-9a-f]{40,64}$")])
"""
None
"""


class NamedWorktreeRecord(ContractModel):
    """
    A file in `workflows/runs/<runId>/worktrees` below the state root: a worktree that the run's steps share.
    """

    schema_version: Annotated[Literal[1], Field(alias="schemaVersion")]
    """
    The storage format's version.
    """
    name: str
    """
    Its name in the script.
    """
    path: str
    """
    Its folder, which may be one that a resumed run made, and may be gone.
    """
    states: list[State]
    """
    The commits that hold its whole state after each step, oldest first.
    """
