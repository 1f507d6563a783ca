"""Which text is Claude's answer. News of a background task starts another round, with its own `init` and `result`."""

from collections.abc import Iterator
from dataclasses import dataclass

from agent_compose_runtime.javascript import js_json
from agent_compose_runtime.notices import Notice
from agent_compose_runtime.providers.claude.failures import failure_of, ran_as_command
from agent_compose_runtime.providers.cli_events import CliEvent, message_text
from agent_compose_runtime.providers.outcomes import Answered, Failed, Unfinished
from agent_compose_runtime.providers.replies import continued, latest_words, silent_ending, with_afterword

#: The other background tasks are shells and monitors.
_AGENT_TASKS = ("local_agent", "remote_agent", "in_process_teammate", "local_workflow")


@dataclass
class _Round:
    """The main agent's messages. A result holds only the last block of the last one."""

    #: It only gives the model news of a shell or a monitor.
    is_afterword: bool = False
    api_error: str = ""
    blocked: bool = False
    called_tool: bool = False
    first_text: str = ""
    last_text: str = ""
    #: The current message, and the ones before it that the output limit cut.
    message_id: str = ""
    message: str = ""
    is_cut: bool = False
    cut_messages: str = ""

    @property
    def reply(self) -> str:
        return continued(self.cut_messages, self.message)

    @property
    def said_so_far(self) -> str:
        return self.last_text if self.called_tool or self.cut_messages else self.first_text

    def add(self, block: CliEvent) -> None:
        """Each block of a message comes as a message of its own, under one id."""
        if not block.text("id") or block.text("id") != self.message_id:
            self.cut_messages = self.reply if self.is_cut else ""
            self.message_id, self.message = block.text("id"), ""
        self.is_cut = block.text("stop_reason") == "max_tokens"
        self.message += message_text(block)
        self.first_text, self.last_text = self.first_text or self.reply, latest_words(self.last_text, self.reply)
        if any(part.text("type") == "tool_use" for part in block.children("content")):
            self.called_tool, self.message, self.cut_messages = True, "", ""


class Rounds:
    def __init__(self) -> None:
        self.started = self.ended = 0
        self.failure: Failed | None = None
        self._rounds = [_Round()]
        self._answer, self._stop_reason = "", "completed"
        self._has_structured_output = False
        self._doubt: str | None = None
        self._agent_tasks: set[str] = set()
        self._has_other_tasks = False
        #: Subagents that have ended, and of which the model has not heard yet. Each gets a round of its own.
        self._unheard_reports = 0
        self._has_result = False
        #: The rounds since the last real result that asked no model, and left their news to the next one.
        self._empty_rounds: list[_Round] = []

    @property
    def owes_a_round(self) -> bool:
        return not self.failure and bool(self._unheard_reports or self._empty_rounds)

    def feed(self, event: CliEvent) -> Iterator[Notice]:
        """An event of the main agent."""
        current = self._rounds[-1]
        if event.get("prevent_continuation") is True and not (current.last_text or current.called_tool):
            current.blocked = True
        match event.text("type"), event.text("subtype"):
            case "assistant", _:
                current.api_error = event.text("error")
                if not current.api_error:
                    current.add(event.child("message"))
            case "stream_event", _ if event.text("event", "type") == "message_delta":
                current.is_cut = event.text("event", "delta", "stop_reason") == "max_tokens"
            case "user", _ if any(part.text("type") == "tool_result" for part in event.children("message", "content")):
                # What has ended so far reaches the model with this result, and starts no round.
                self._unheard_reports = 0
            case "system", "task_started" if event.text("task_type") in _AGENT_TASKS:
                self._agent_tasks.add(event.text("task_id"))
            case "system", "task_notification" if event.text("task_id") in self._agent_tasks:
                self._unheard_reports += 1
            case "system", "task_started" | "task_notification":
                # It need not end to start a round: a monitor's line or a stalled shell does, with no event.
                self._has_other_tasks = True
            case "system", "init":
                self.started += 1
                if self.started > 1:
                    self._rounds.append(_Round(is_afterword=self._has_other_tasks and not self._unheard_reports))
                    self._unheard_reports = max(0, self._unheard_reports - 1)
            case "result", _:
                # While a subagent runs, results are held back, so this one may be an earlier round's.
                self.ended += 1
                ended = self._rounds[min(self.ended, len(self._rounds)) - 1]
                if _only_took_news(event):
                    self._empty_rounds.append(ended)
                    return
                ended.is_afterword &= all(empty.is_afterword for empty in self._empty_rounds)
                yield from self._on_result(event, ended)
                self._has_result, self._empty_rounds = True, []

    def verdict(self) -> Answered | Failed | Unfinished:
        so_far = self._answer or self._rounds[-1].said_so_far
        if self.failure:
            return self.failure._replace(text=so_far)
        return Answered(so_far, self._stop_reason, self._doubt) if self._has_result else Unfinished(so_far)

    def _on_result(self, result: CliEvent, ended: _Round) -> Iterator[Notice]:
        if failure := failure_of(result, api_error=ended.api_error, blocked=ended.blocked):
            if ended.is_afterword and self._answer:
                yield Notice(f"claude had answered, but failed when a background command ended: {failure.message}")
            else:
                self.failure = self.failure or failure
            return
        self._stop_reason = result.text("stop_reason") or self._stop_reason
        if "structured_output" in result.fields:
            self._on_structured_output(js_json.dumps(result.get("structured_output")), ended)
            return
        if self._has_structured_output:
            if not ended.is_afterword:
                self._doubt = "was given before a background subagent had reported"
            return
        text = result.text("result")
        if ran_as_command(result) and not self._has_result:
            self._stop_reason = "local_command"
            yield Notice("claude took the prompt for one of its own commands, and the answer is that command's output")
        elif not text.strip():
            text = ended.said_so_far
            if ended.called_tool and not ended.reply.strip() and not ended.is_afterword:
                yield silent_ending("claude")
        elif ended.reply.rstrip().endswith(text.rstrip()) and ended.reply.strip() != text.strip():
            text = ended.reply
        self._answer = with_afterword(self._answer, text) if ended.is_afterword else text or self._answer

    def _on_structured_output(self, answer: str, ended: _Round) -> None:
        if not (ended.is_afterword and self._has_structured_output):
            self._answer, self._doubt, self._has_structured_output = answer, None, True
        elif answer != self._answer:
            # The later one may be the real result of the work, or only a remark in the schema's form.
            self._doubt = "changed when a background command ended, so it is not clear which one answers the task"


def _only_took_news(result: CliEvent) -> bool:
    """As before the prompt of a resumed thread, whose last turn left a shell running."""
    is_news = result.text("origin", "kind") == "task-notification"
    return is_news and ran_as_command(result) and result.get("is_error") is not True
