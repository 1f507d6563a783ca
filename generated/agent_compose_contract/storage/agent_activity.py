# Generated from schemas/ by `tox -e generate`. Do not edit.

from __future__ import annotations

from typing import Annotated, Literal

from pydantic import Field
from typing_extensions import TypeAliasType

from agent_compose_contract.base import ContractModel
from agent_compose_contract.unions import OneOf, Variant

from ..events.agent_event import AgentEvent


class PromptEntry(ContractModel):
    """
    The first line: what the script asked.
    """

    type: Literal["prompt"]
    """
    The entry's type.
    """
    text: str
    """
    The whole prompt.
    """


class RejectedAnswerEntry(ContractModel):
    """
    An answer that broke the agent's schema.
    """

    type: Literal["rejected_answer"]
    """
    The entry's type.
    """
    text: str
    """
    The answer.
    """
    problem: str
    """
    What was wrong. It completes the sentence "the answer ...".
    """


class CutEntry(ContractModel):
    """
    The events reached their limit here, and no later ones were stored.
    """

    type: Literal["cut"]
    """
    The entry's type.
    """
    limit_bytes: Annotated[int, Field(alias="limitBytes", ge=0)]
    """
    The limit.
    """


class EventEntry(ContractModel):
    """
    What the agent did. Pieces of text that follow each other are joined.
    """

    type: Literal["event"]
    """
    The entry's type.
    """
    event: AgentEvent


AgentActivity = TypeAliasType(
    "AgentActivity",
    Annotated[
        PromptEntry | EventEntry | RejectedAnswerEntry | CutEntry,
        Field(title="AgentActivity"),
        OneOf(
            "type",
            Variant(PromptEntry, tags=("prompt",)),
            Variant(EventEntry, tags=("event",)),
            Variant(RejectedAnswerEntry, tags=("rejected_answer",)),
            Variant(CutEntry, tags=("cut",)),
        ),
    ],
)
"""
A line of `workflows/runs/<runId>/agents/<agentId>/activity.jsonl` below the state root. A long text other than the prompt loses its middle, and has `[... <n> characters were cut here ...]` there.
"""
