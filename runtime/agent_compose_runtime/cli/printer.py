"""The observer that writes what the contract says to stderr."""

from __future__ import annotations

from typing import TYPE_CHECKING

from agent_compose_runtime.cli.streams import WORKFLOW_EVENT, marked, note, stderr, warn
from agent_compose_runtime.javascript import js_json

if TYPE_CHECKING:
    from agent_compose_contract.events.agent_event import AgentEvent
    from agent_compose_contract.events.workflow_event import WorkflowEvent
    from agent_compose_runtime.notices import Notice


class Printer:
    def on_workflow_event(self, event: WorkflowEvent) -> None:
        stderr.write_lines(marked(WORKFLOW_EVENT, js_json.dumps(event.model_dump())))

    def on_agent_event(self, agent_id: str | None, event: AgentEvent) -> None:
        """stderr has the transcript instead."""

    def on_transcript(self, agent_id: str | None, text: str) -> None:
        text = text.replace("\r\n", "\n")
        if agent_id is None:
            stderr.write(text)
        else:
            note(text)

    def on_console(self, text: str) -> None:
        note(text)

    def on_notice(self, notice: Notice) -> None:
        warn(notice)
