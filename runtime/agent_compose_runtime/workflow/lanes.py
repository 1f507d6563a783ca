"""The steps of one named worktree or thread take turns, in the order of their calls.

Each builds on the one before, so a resume can reuse only an unbroken start of the stored sequence. Where branches
share a lane, their calls may come in another order than before. So a call waits for its stored place, and new work
waits until the stored sequence is replayed, or broken, or until nothing else can happen. No decision rests on timing.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Literal

from agent_compose_contract.storage.agent_record import AgentRecord
from agent_compose_runtime.contract.models import given
from agent_compose_runtime.workflow.agent import Agent, EarlierAnswer

LaneKind = Literal["worktree", "thread"]
History = Callable[[LaneKind, str], list[EarlierAnswer]]


def place_in(record: AgentRecord, kind: LaneKind, name: str) -> int | None:
    if kind == "thread":
        return given(record.thread_place) if record.thread == name else None
    return given(record.worktree_place) if record.worktree == name else None


@dataclass(eq=False)
class _Lane:
    kind: LaneKind
    name: str
    #: The stored steps that have been replayed, and those that still may be.
    history: list[EarlierAnswer]
    #: The numbers of the steps that have taken a place.
    taken: list[int] = field(default_factory=list)
    #: The steps that have been let in and have not ended.
    inside: list[Agent] = field(default_factory=list)

    @property
    def is_replaying(self) -> bool:
        return len(self.taken) < len(self.history)

    def only_looks(self, agent: Agent) -> bool:
        """Such a step takes no place of its own, and may run beside others like it."""
        return self.kind == "worktree" and agent.call.read_only

    def clashes(self, agent: Agent, others: list[Agent]) -> bool:
        return any(not (self.only_looks(agent) and self.only_looks(other)) for other in others)

    def stored_place(self, answer: EarlierAnswer) -> int:
        return place_in(answer.record, self.kind, self.name) or 0

    def may_reuse(self, agent: Agent, answer: EarlierAnswer) -> bool:
        place = self.stored_place(answer)
        if place > len(self.history):
            return False
        generation = self.history[place - 1].generation if place else 0
        if self.only_looks(agent):
            return generation <= answer.generation and not any(map(agent.call.follows, self.taken[place:]))
        return place > len(self.taken) and generation == answer.generation

    def is_next(self, agent: Agent, answer: EarlierAnswer) -> bool:
        if self.only_looks(agent):
            return self.stored_place(answer) <= len(self.taken)
        return self.stored_place(answer) == len(self.taken) + 1 and not self.inside

    def break_at(self, agent: Agent) -> bool:
        """The step runs again, so what was built on it goes too. True if there was any."""
        for index in range(len(self.taken), len(self.history)):
            if self.history[index].record.invocation_key == agent.call.invocation_key:
                del self.history[index:]
                return True
        return False

    def may_run(self, agent: Agent, ahead: list[Agent]) -> bool:
        if not self.is_replaying:
            return not self.clashes(agent, self.inside) and not self.clashes(agent, ahead)
        # It does not wait for the whole replay, whose rest may well be waiting for its answer.
        places_ahead = [self.stored_place(other.earlier) for other in ahead if other.earlier]
        return self.only_looks(agent) and len(self.taken) + 1 not in places_ahead

    def enter(self, agent: Agent) -> None:
        if not self.only_looks(agent):
            self.taken.append(agent.call.number)
        agent.places[self.kind] = self.stored_place(agent.earlier) if agent.earlier else len(self.taken)
        if not agent.earlier:
            self.inside.append(agent)


class Lanes:
    """Steps wait here, where they hold no slot of the limiter. Its methods belong to the run's thread."""

    def __init__(self) -> None:
        self.history: History = lambda _kind, _name: []
        self._lanes: dict[tuple[LaneKind, str], _Lane] = {}
        self.waiting: dict[Agent, list[_Lane]] = {}

    def add(self, agent: Agent) -> None:
        self.waiting[agent] = list(self._lanes_of(agent))

    def leave(self, agent: Agent) -> None:
        for lane in self._lanes_of(agent):
            if agent in lane.inside:
                lane.inside.remove(agent)

    def give_up_replay(self) -> None:
        """Nothing else can happen, so the stored steps that the waiting ones wait for will never be called."""
        for lanes in self.waiting.values():
            for lane in lanes:
                del lane.history[len(lane.taken) :]

    def admitted(self) -> Iterator[Agent]:
        """The steps whose turn has come. One that still has its earlier answer is to be reused, and any other run."""
        moved = bool(self.waiting)
        while moved:
            moved = False
            self._drop_unusable_answers()
            ahead: dict[_Lane, list[Agent]] = {lane: [] for lane in self._lanes.values()}
            for agent, lanes in list(self.waiting.items()):
                answer = agent.earlier
                if all(lane.is_next(agent, answer) if answer else lane.may_run(agent, ahead[lane]) for lane in lanes):
                    del self.waiting[agent]
                    for lane in lanes:
                        lane.enter(agent)
                    moved = True
                    yield agent
                else:
                    for lane in lanes:
                        ahead[lane].append(agent)

    def _drop_unusable_answers(self) -> None:
        """A break in one lane can reach another, through a step that is in both."""
        broke = True
        while broke:
            broke = False
            for agent, lanes in self.waiting.items():
                if (answer := agent.earlier) and not all(lane.may_reuse(agent, answer) for lane in lanes):
                    agent.earlier = None
                for lane in () if agent.earlier else lanes:
                    broke |= lane.break_at(agent)

    def _lanes_of(self, agent: Agent) -> Iterator[_Lane]:
        names: dict[LaneKind, str] = {"worktree": agent.call.worktree, "thread": agent.call.thread}
        for kind, name in names.items():
            if name:
                if (kind, name) not in self._lanes:
                    self._lanes[kind, name] = _Lane(kind, name, self.history(kind, name))
                yield self._lanes[kind, name]
