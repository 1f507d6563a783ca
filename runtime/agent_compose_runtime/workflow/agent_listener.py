"""Following one agent of a run: its work is stored, and its transcript is passed on in whole lines."""

from agent_compose_contract.events.agent_event import AgentEvent
from agent_compose_runtime.notices import Notice, Notify
from agent_compose_runtime.observer import Observer
from agent_compose_runtime.turns.listener import TurnListener
from agent_compose_runtime.workflow.storage.activity_log import ActivityLog


class AgentListener(TurnListener):
    def __init__(self, observer: Observer, agent_id: str, activity: ActivityLog, notify: Notify) -> None:
        super().__init__(observer, agent_id)
        self._activity, self._notify = activity, notify
        self._partial_line: list[str] = []

    def on_event(self, event: AgentEvent) -> None:
        self._activity.add_event(event)
        super().on_event(event)

    def on_transcript(self, text: str) -> None:
        # In whole lines, so that it mixes with neither events nor other agents.
        lines, newline, rest = text.rpartition("\n")
        if newline:
            self._partial_line += (lines, newline)
            self._flush_transcript()
        if rest:
            self._partial_line.append(rest)

    def on_notice(self, notice: Notice) -> None:
        self._notify(notice)

    def on_turn_end(self) -> None:
        self._activity.flush()
        self._flush_transcript()

    def on_rejected_answer(self, answer: str, problem: str) -> None:
        self._activity.add_rejected_answer(answer, problem)

    def _flush_transcript(self) -> None:
        if self._partial_line:
            super().on_transcript("".join(self._partial_line))
            self._partial_line.clear()
