"""Which text is OpenCode's answer, and whether the turn is whole. It has no closing event, only steps."""

from collections.abc import Iterator

from agent_compose_runtime.notices import Notice
from agent_compose_runtime.providers.outcomes import Answered, Failed, Unfinished
from agent_compose_runtime.providers.replies import continued, silent_ending, with_afterword


class Steps:
    def __init__(self) -> None:
        self.began = self.looks_over = False
        #: It reported an error, and then got a whole reply.
        self.recovered = False
        #: The text of a step that has not finished.
        self.open_text = ""
        self._is_open = self._called_tool = self._ran_tools = self._summary_is_due = False
        self._tool_error = ""
        self._failure: Failed | None = None
        self._stop_reason = "completed"
        #: The replies that ended their steps with no tool call. A summary is one, until it proves to be a summary.
        self._replies: list[str] = []
        #: A reply whose stream broke. It stays in the history with which the model is asked again.
        self._cut_text = ""
        self._joined = self._last_was_summary = False
        #: What the model had answered before a compaction made it go on.
        self._earlier_answer = ""

    def start(self) -> None:
        """A call that it retries starts again too."""
        self.began = self._is_open = True
        self.looks_over = self._called_tool = False
        self.open_text = self._tool_error = ""

    def say(self, text: str) -> None:
        self.began = self._is_open = True
        self.open_text += text

    def call_tool(self, error: str) -> None:
        self.began = self._called_tool = self._ran_tools = True
        self._tool_error = error
        self._replies.clear()

    def fail(self, failure: Failed, *, overflow: bool) -> None:
        """After an overflow it has the model summarise the session, and goes on."""
        self._failure, self._summary_is_due, self.looks_over = failure, overflow, not overflow
        self.recovered = False

    def finish(self, reason: str) -> None:
        text, cut_text = self.open_text, self._cut_text
        self.began, self._is_open, self.open_text, self._cut_text = True, False, "", ""
        self._stop_reason = reason or self._stop_reason
        self._last_was_summary, self._summary_is_due = self._summary_is_due, False
        # Some APIs say `stop` after a tool call. OpenCode asks the model again all the same.
        if self._last_was_summary or self._called_tool or reason == "tool-calls":
            return
        reply = continued(cut_text, text)
        self._joined = reply != text
        if reason == "unknown":
            self._cut_text = reply
            return
        self._replies.append(reply)
        self.looks_over = True
        if reason in ("error", "content-filter"):
            self._failure = self._failure or Failed(f"opencode's model ended its reply with the reason {reason}")
        elif self._failure and reply:
            self._failure, self.recovered = None, True

    def end_compaction(self) -> None:
        """Only now does it show that the last step was a summary."""
        if not self._last_was_summary:
            self._replies = self._replies[:-1]
        self._earlier_answer, self._replies = self._answer, []
        self.looks_over, self._is_open = False, True

    def notices(self) -> Iterator[Notice]:
        if self.looks_over and not self._failure:
            if self._joined:
                yield Notice("a reply of opencode broke off, so the answer is that reply and the next one")
            if self._ran_tools and not self._answer.strip():
                yield silent_ending("opencode")

    def verdict(self) -> Answered | Failed | Unfinished:
        if self._failure:
            return self._failure._replace(text=self._answer)
        if self._called_tool:
            cause = "opencode stopped after a tool call, before the model had replied"
            return Unfinished(self._answer, f"{cause} ({self._tool_error})" if self._tool_error else cause)
        # It can exit before it has written its last `step_finish`, so only a step with nothing in it is a failure.
        if not self.began or (self._is_open and not self.open_text):
            return Unfinished(self._answer)
        return Answered(self._answer, self._stop_reason)

    @property
    def _answer(self) -> str:
        last = self._cut_text or next(filter(None, reversed(self._replies)), "")
        return with_afterword(self._earlier_answer, last)
