# Generated from schemas/ by `tox -e generate`. Do not edit.

from __future__ import annotations

from typing import Annotated

from pydantic import MISSING, ConfigDict, Field

from agent_compose_contract.base import ContractModel


class PlannedPhase(ContractModel):
    """
    A phase announced in `meta`. The runtime drops other keys.
    """

    title: Annotated[str, Field(pattern="\\S")]
    """
    The phase's title.
    """
    detail: str | MISSING = MISSING
    """
    What happens in it.
    """
    model: str | MISSING = MISSING
    """
    The model that it is meant for.
    """


class WorkflowMeta(ContractModel):
    """
    The static literal that a workflow script exports first, as `export const meta`.
    """

    model_config = ConfigDict(
        extra="forbid",
    )
    name: Annotated[str, Field(pattern="\\S")]
    """
    The workflow's name.
    """
    description: Annotated[str, Field(pattern="\\S")]
    """
    What it does.
    """
    when_to_use: Annotated[str | MISSING, Field(alias="whenToUse", pattern="\\S")] = MISSING
    """
    When to choose it.
    """
    phases: list[PlannedPhase] | MISSING = MISSING
    """
    The phases that it plans.
    """
