# Generated from schemas/ by `tox -e generate`. Do not edit.

from __future__ import annotations

from typing import Annotated, Literal

from pydantic import ConfigDict, Field

from agent_compose_contract.base import ContractModel


class Markers(ContractModel):
    """
    The prefixes of marked lines. Compact JSON follows a result or event marker directly, and a newline ends it.
    """

    model_config = ConfigDict(
        extra="forbid",
    )
    agent_result: Annotated[Literal["__AGENT_RESULT__"], Field(alias="agentResult")] = "__AGENT_RESULT__"
    """
    Starts the one stdout line of `prompt`.
    """
    workflow_result: Annotated[Literal["__WORKFLOW_RESULT__"], Field(alias="workflowResult")] = "__WORKFLOW_RESULT__"
    """
    Starts the one stdout line of `workflow`.
    """
    command_result: Annotated[Literal["__COMMAND_RESULT__"], Field(alias="commandResult")] = "__COMMAND_RESULT__"
    """
    Follows the command's own output on the stdout of `exec`, mid-line if that has no final newline.
    """
    workflow_event: Annotated[Literal["__WORKFLOW_EVENT__"], Field(alias="workflowEvent")] = "__WORKFLOW_EVENT__"
    """
    Starts each event line on the stderr of `workflow`.
    """
    warning: Literal["[agent-compose-runtime] warning: "] = "[agent-compose-runtime] warning: "
    """
    Starts a warning on stderr. Plain text follows.
    """
