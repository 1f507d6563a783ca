# Generated from schemas/ by `tox -e generate`. Do not edit.

from __future__ import annotations

from typing import Annotated, Literal

from pydantic import MISSING, Field
from typing_extensions import TypeAliasType

from agent_compose_contract.base import ContractModel
from agent_compose_contract.unions import OneOf, Variant

from ..common.definitions import AgentId, Id, InvocationKey, Provider, ScriptLocation
from ..workflow.meta import WorkflowMeta


class PhaseEvent(ContractModel):
    """
    phase() was called.
    """

    type: Literal["phase"]
    """
    The event's type.
    """
    run_id: Annotated[Id, Field(alias="runId")]
    title: Annotated[str, Field(min_length=1)]
    """
    The trimmed title.
    """


class LogEvent(ContractModel):
    """
    A line was added to the run's logs.
    """

    type: Literal["log"]
    """
    The event's type.
    """
    run_id: Annotated[Id, Field(alias="runId")]
    message: str
    """
    The line.
    """
    location: ScriptLocation | MISSING = MISSING
    """
    Where a branch or an item failed, if that is what the line says.
    """


class WorkflowCompleteEvent(ContractModel):
    """
    The run completed. Last.
    """

    type: Literal["workflow_complete"]
    """
    The event's type.
    """
    run_id: Annotated[Id, Field(alias="runId")]
    status: Literal["completed"]
    """
    The run's status.
    """
    duration_ms: Annotated[int, Field(alias="durationMs", ge=0)]
    """
    Wall time in milliseconds.
    """


class WorkflowErrorEvent(ContractModel):
    """
    The run failed or was aborted. Last.
    """

    type: Literal["workflow_error"]
    """
    The event's type.
    """
    run_id: Annotated[Id, Field(alias="runId")]
    status: Literal["failed", "aborted"]
    """
    The run's status.
    """
    message: str
    """
    The error's message.
    """


class AgentSummary(ContractModel):
    """
    Which agent an event is about.
    """

    agent_id: Annotated[AgentId, Field(alias="agentId")]
    invocation_key: Annotated[InvocationKey, Field(alias="invocationKey")]
    label: str
    """
    The agent's label.
    """
    phase: str
    """
    Its phase, or empty.
    """
    provider: Provider | Literal["shell"] | str


class StartedAgent(AgentSummary):
    """
    An agent that has started.
    """

    status: Literal["running"]
    """
    Its status.
    """


class CachedAgent(AgentSummary):
    """
    An agent that did not need to run.
    """

    status: Literal["cached"]
    """
    Its status.
    """


class EndedAgent(AgentSummary):
    """
    An agent that has ended.
    """

    status: Literal["done", "error", "skipped"]
    """
    Its status.
    """


class WorkflowStartEvent(ContractModel):
    """
    The script is about to run. First, unless the run fails before it.
    """

    type: Literal["workflow_start"]
    """
    The event's type.
    """
    run_id: Annotated[Id, Field(alias="runId")]
    meta: WorkflowMeta
    dry_run: Annotated[Literal[True] | MISSING, Field(alias="dryRun")] = MISSING
    """
    Present in a dry run, whose answers are placeholders.
    """


class AgentStartEvent(ContractModel):
    """
    An agent left the queue and started.
    """

    type: Literal["agent_start"]
    """
    The event's type.
    """
    run_id: Annotated[Id, Field(alias="runId")]
    agent: StartedAgent


class AgentCachedEvent(ContractModel):
    """
    An agent's result came from the resumed run.
    """

    type: Literal["agent_cached"]
    """
    The event's type.
    """
    run_id: Annotated[Id, Field(alias="runId")]
    agent: CachedAgent


class AgentEndEvent(ContractModel):
    """
    An agent ended, and its record is on disk.
    """

    type: Literal["agent_end"]
    """
    The event's type.
    """
    run_id: Annotated[Id, Field(alias="runId")]
    agent: EndedAgent


WorkflowEvent = TypeAliasType(
    "WorkflowEvent",
    Annotated[
        WorkflowStartEvent
        | PhaseEvent
        | LogEvent
        | AgentStartEvent
        | AgentCachedEvent
        | AgentEndEvent
        | WorkflowCompleteEvent
        | WorkflowErrorEvent,
        Field(title="WorkflowEvent"),
        OneOf(
            "type",
            Variant(WorkflowStartEvent, tags=("workflow_start",)),
            Variant(PhaseEvent, tags=("phase",)),
            Variant(LogEvent, tags=("log",)),
            Variant(AgentStartEvent, tags=("agent_start",)),
            Variant(AgentCachedEvent, tags=("agent_cached",)),
            Variant(AgentEndEvent, tags=("agent_end",)),
            Variant(WorkflowCompleteEvent, tags=("workflow_complete",)),
            Variant(WorkflowErrorEvent, tags=("workflow_error",)),
        ),
    ],
)
"""
A stderr line of `workflow`, after the marker `__WORKFLOW_EVENT__`; also a line of `events.jsonl`. The set of types is closed: clients reject a run on any other.
"""
