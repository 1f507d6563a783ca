# Generated from schemas/ by `tox -e generate`. Do not edit.

from __future__ import annotations

from typing import Annotated

from pydantic import Field

from agent_compose_contract.base import ContractModel


class Skill(ContractModel):
    """
    The front matter of `.agents/skills/<skill>/SKILL.md` below the home folder.
    """

    name: Annotated[str, Field(pattern="\\S")]
    """
    The skill's name.
    """
    description: Annotated[str, Field(pattern="\\S")]
    """
    When to use it.
    """
