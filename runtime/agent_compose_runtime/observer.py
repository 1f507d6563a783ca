"""How the core tells its caller what happens. The command line implements it; the core prints nothing itself."""

from __future__ import annotations

from typing import TYPE_CHECKING, Protocol

if TYPE_CHECKING:
    from agent_compose_contract.events.agent_event import AgentEvent
    from agent_compose_contract.events.workflow_event import WorkflowEvent
    from agent_compose_runtime.notices import Notice


class Observer(Protocol):
    """Called from any thread. `agent_id` is None outside a workflow."""

    def on_workflow_event(self, event: WorkflowEvent) -> None: ...

    def on_agent_event(self, agent_id: str | None, event: AgentEvent) -> None: ...

    def on_transcript(self, agent_id: str | None, text: str) -> None:
        """More of the transcript. A workflow's agents give whole lines, but for the last of a turn."""

    def on_console(self, text: str) -> None:
        """What a script printed with `console`."""

    def on_notice(self, notice: Notice) -> None: ...
