"""What a reader yields: the contract's agent events, and the few things that those cannot hold."""

from collections.abc import Iterator
from typing import NamedTuple

from agent_compose_contract.events.agent_event import AgentEvent, UsageEvent
from agent_compose_runtime.notices import Notice


class Aside(NamedTuple):
    """Text for the transcript that is not the agent's own, such as a CLI's summary of a tool call."""

    text: str


class Stderr(NamedTuple):
    text: str


class PartialOutput(NamedTuple):
    """All that a tool has printed so far."""

    call_id: str
    output: str


class Untranscribed(NamedTuple):
    """An event of a kind that the transcript shows, from a place that the original's transcript leaves out."""

    event: AgentEvent


class ThreadId(NamedTuple):
    id: str


class Send(NamedTuple):
    """Text for the stdin of a CLI that holds a dialogue."""

    text: str


class RunningTotals(NamedTuple):
    """The CLI counts tokens over the whole thread. `usage` is None if this launch gave no count."""

    usage: UsageEvent | None


#: What a transcript can show.
Shown = AgentEvent | Aside | Stderr | PartialOutput
Items = Iterator[Shown | Untranscribed | ThreadId | RunningTotals | Send | Notice]
