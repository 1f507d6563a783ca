"""Taking an answer from the calls of our answer tool, in any provider's events."""

from agent_compose_contract.events.agent_event import AgentEvent, ToolCall, ToolResult
from agent_compose_runtime.contract.models import given
from agent_compose_runtime.javascript import js_json
from agent_compose_runtime.providers.answer_tool import TOOL


class Submissions:
    """Only the last call counts: with it the model took back those before."""

    def __init__(self) -> None:
        self._call_id: str | None = None
        self._input: object = None
        self._accepted = False

    def see(self, event: AgentEvent | None) -> None:
        if type(event) is ToolCall and TOOL in event.name and not given(event.parent_tool_use_id):
            if event.id != self._call_id:
                self._call_id, self._input = event.id, {}
            if given(event.input) is not None:
                self._input = event.input
            self._accepted = event.status == "completed"
        elif type(event) is ToolResult and event.id == self._call_id:
            self._accepted = event.ok

    def answer(self, last_message: str, received: str | None = None) -> str | None:
        """None if the message is the answer, as it may be after a call that the CLI refused.

        `received` is the tool's own note of its last input, which is empty if it got none. None if it keeps no note.
        """
        if received is not None:
            return received if received and (self._accepted or self._call_id is None) else None
        if self._call_id is None or (last_message and not self._accepted):
            return None
        return js_json.dumps(self._input)
