"""An ACP agent's tool calls. Each update names only the fields that changed."""

from typing import Any, get_args

from agent_compose_contract.events.agent_event import ToolKind
from agent_compose_runtime.providers import agent_events
from agent_compose_runtime.providers.answer_tool import TOOL
from agent_compose_runtime.providers.cli_events import CliEvent, text_of
from agent_compose_runtime.providers.items import Items

_KINDS: dict[str, ToolKind] = {kind: kind for kind in get_args(ToolKind.__value__)}


class TrackedCall:
    def __init__(self, call_id: str) -> None:
        self._id = call_id
        self._state = CliEvent({})
        self._first_title = ""
        self._announced = self.ended = False
        #: The agent asked us before it ran the tool.
        self.asked = False

    @property
    def kind(self) -> ToolKind:
        return _KINDS.get(self._state.text("kind"), "other")

    @property
    def name(self) -> str:
        """The name is optional. A title may hold the tool's arguments, so it is the last choice."""
        own = self._state.text("name") or self._state.text("_meta", "toolName")
        return own or (self._first_title if self.kind == "other" else "") or self.kind

    @property
    def title(self) -> str:
        return self._state.text("title") or self.name

    @property
    def succeeded(self) -> bool:
        return self._state.text("status") == "completed"

    @property
    def only_reads(self) -> bool:
        return self.kind in ("read", "search") or (self.kind == "other" and TOOL in self.name)

    def update(self, change: CliEvent) -> Items:
        fields: dict[str, Any] = {key: value for key, value in change.fields.items() if value is not None}
        self._state = CliEvent(self._state.fields | fields)
        self._first_title = self._first_title or change.text("title")
        status = self._state.text("status")
        # The input of a pending call may still be on its way from the model.
        if self.asked or status not in ("", "pending"):
            yield from self.announce()
        if status in ("completed", "failed") and not self.ended:
            self.ended = True
            output = text_of(self._state.get("content")) or text_of(self._state.get("rawOutput"))
            ok = self.succeeded
            yield agent_events.tool_result(self._id, ok=ok, output=output if ok else "", error="" if ok else output)

    def announce(self) -> Items:
        if not self._announced:
            self._announced = True
            yield agent_events.tool_call(self._id, self.name, self._state.get("rawInput"), {self.name: self.kind})
