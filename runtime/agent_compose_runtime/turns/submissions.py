"""Taking an answer from the calls of our answer tool, in any provider's events."""

from agent_compose_contract.events.agent_event import AgentEvent, TextDelta, ToolCall, ToolResult
from agent_compose_runtime.answers.extraction import takes_back
from agent_compose_runtime.contract.models import given
from agent_compose_runtime.javascript import js_json
from agent_compose_runtime.providers.answer_tool import TOOL
from agent_compose_runtime.providers.outcomes import Answered, Failed, Outcome


class Submissions:
    """Only the last call counts: with it the model took back those before."""

    def __init__(self) -> None:
        self._call: ToolCall | None = None
        #: None until the call has a result.
        self._accepted: bool | None = None
        #: No other tool has been called, or has ended, since.
        self._is_last_step = False
        self._said_since: list[str] = []

    def see(self, event: AgentEvent | None) -> None:
        match event:
            case ToolCall() if TOOL in event.name and not given(event.parent_tool_use_id):
                self._call = event
                self._accepted, self._is_last_step, self._said_since = None, True, []
            # Some models give each call the same id.
            case ToolResult() if self._call and event.id == self._call.id and self._accepted is None:
                self._accepted = event.ok
            case ToolCall() | ToolResult():
                self._is_last_step = False
            # OpenCode may report a step's text only after that step's call.
            case TextDelta() if self._call is None or not given(event.step) or event.step != self._call.step:
                self._said_since.append(event.text)

    def outcome(self, own: Outcome, received: str | None, *, cancelled: bool) -> Outcome | None:
        """The reader's `own` outcome, with the submitted answer. None if no call gave the answer.

        `received` is the tool's own note of its last input, which is empty if it got none. None if it keeps no note.
        """
        afterword = "".join(self._said_since)
        answer = self._answer(received, afterword)
        if answer is None:
            return None
        if isinstance(own, Failed) and (cancelled or not self._outlasts(own)):
            return own._replace(text=answer)
        doubt = "was followed by words that change it or take it back" if takes_back(afterword, answer) else None
        return Answered(answer, own.stop_reason if isinstance(own, Answered) else "completed", doubt)

    def _answer(self, received: str | None, afterword: str) -> str | None:
        if received is not None:
            return received if received and (self._accepted or self._call is None) else None
        # After a call that the CLI refused, the model may have answered in text. What it said before was a draft.
        if self._call is None or (afterword.strip() and not self._accepted):
            return None
        return js_json.dumps(given(self._call.input) or {})

    def _outlasts(self, failure: Failed) -> bool:
        """Most CLIs ask the model once more after a tool, and the answer does not need that call.

        A reader gives the kind `other` where the work itself was stopped, as by a hook.
        """
        return bool(self._accepted) and self._is_last_step and failure.kind != "other"
