# Generated from schemas/ by `tox -e generate`. Do not edit.

from __future__ import annotations

from typing import Annotated

from pydantic import MISSING, Field

from agent_compose_contract.base import ContractModel

from ..common.definitions import AgentId, Id
from ..storage.agent_activity import AgentActivity
from ..storage.agent_record import AgentRecord


class Origin(ContractModel):
    """
    The agent that did the work of a cached one, if its run is still stored. `activity` is that agent's.
    """

    run_id: Annotated[Id, Field(alias="runId")]
    agent_id: Annotated[AgentId, Field(alias="agentId")]


class AgentReport(ContractModel):
    """
    What `runs show --agent --json` prints.
    """

    run_id: Annotated[Id, Field(alias="runId")]
    agent: AgentRecord
    reused_from: Annotated[Origin | MISSING, Field(alias="reusedFrom")] = MISSING
    activity: list[AgentActivity]
    """
    Its prompt, events and rejected answers, in order. Empty if none were stored.
    """
