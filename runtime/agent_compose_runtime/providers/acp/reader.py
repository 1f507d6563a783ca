"""An ACP agent's messages, and our side of the dialogue."""

from agent_compose_contract.common.definitions import FailureKind
from agent_compose_runtime.notices import Notice
from agent_compose_runtime.providers import agent_events
from agent_compose_runtime.providers.acp.rpc import AUTHENTICATION_REQUIRED, METHOD_NOT_FOUND, Call, RpcError, send
from agent_compose_runtime.providers.acp.session import PING, Session, UnfitAgentError
from agent_compose_runtime.providers.acp.tool_calls import TrackedCall
from agent_compose_runtime.providers.cli_events import CliEvent, pretty
from agent_compose_runtime.providers.items import Items
from agent_compose_runtime.providers.launch import TurnRequest
from agent_compose_runtime.providers.outcomes import Answered, CliExit, Failed, Outcome, Unfinished
from agent_compose_runtime.providers.profile import Profile
from agent_compose_runtime.providers.reader import Reader
from agent_compose_runtime.providers.replies import latest_words, silent_ending

#: A CLI that was started without its ACP flag waits for the end of its input, for ever.
_REPLY_SECONDS = 120
_QUICK_CALLS = ("initialize", PING)
_EARLY_STOPS = {
    "max_tokens": "its reply was cut at the token limit",
    "max_turn_requests": "it reached its limit of model calls",
    "refusal": "it refused to go on",
    "cancelled": "it cancelled the turn",
}


class AcpReader(Reader):
    def __init__(self, profile: Profile, request: TurnRequest) -> None:
        super().__init__(profile, request)
        self._session = Session(request)
        self._steps = self._session.turn()
        #: The id and the method of the one call that awaits its reply.
        self._call_id, self._method = 0, ""
        self._cancelled = False
        self._tools: dict[str, TrackedCall] = {}
        #: The text since the last tool call, and the last text before that.
        self._answer: list[str] = []
        self._remark = self._message_id = ""
        #: The result of the prompt, or why there is none.
        self._end: CliEvent | Failed | None = None

    def start(self) -> Items:
        yield from self._advance(None)

    def cancel(self) -> Items:
        if self._cancelled or self.is_over:
            return
        self._cancelled = True
        if self._method == "session/prompt":
            yield send(method="session/cancel", params={"sessionId": self._session.id})
        else:
            self._end = Failed("cancelled")

    def feed(self, event: CliEvent) -> Items:
        method, params = event.text("method"), event.child("params")
        if method and "id" in event.fields:
            yield from self._serve(event.get("id"), method, params)
        elif method == "session/update":
            # What comes before our prompt is the thread's history.
            if self._is_working and params.text("sessionId") == self._session.id:
                yield from self._on_update(params.child("update"))
        elif method or self.is_over:
            return
        elif event.get("error") and event.fields.get("id", "none") in (self._call_id, None):
            yield from self._advance(RpcError(event.child("error")))
        elif event.get("id") == self._call_id:
            yield from self._advance(event.child("result"))

    def feed_stderr(self, text: str) -> Items:
        """It is the agent's log, which belongs in the result's `stderr`."""
        yield from ()

    def flush(self) -> Items:
        for tool in self._tools.values():
            yield from tool.announce()
        if not "".join(self._answer).strip() and self._request.schema is None and isinstance(self.verdict(), Answered):
            yield silent_ending("the ACP agent")

    @property
    def is_over(self) -> bool:
        return self._end is not None

    @property
    def patience(self) -> float | None:
        return _REPLY_SECONDS if self._method in _QUICK_CALLS and not self.is_over else super().patience

    def verdict(self) -> Answered | Failed | Unfinished:
        said = latest_words(self._remark, "".join(self._answer))
        if self._end is None:
            return Unfinished(said, "the ACP agent exited before the turn was complete")
        if isinstance(self._end, Failed):
            return self._end._replace(text=said)
        if (reason := self._end.text("stopReason")) != "end_turn":
            why = _EARLY_STOPS.get(reason) or f"its stop reason is {pretty(reason)}"
            return Failed(f"the ACP agent stopped before the turn was complete: {why}", "other", said)
        if not said.strip() and not self._tools:
            hint = "as some do when the model refuses a request"
            return Failed(f"the ACP agent ended its turn with no text and no tool call, {hint}", "other")
        return Answered(said, reason)

    def finish(self, ending: CliExit) -> Outcome:
        if self._method in _QUICK_CALLS and ending.overstayed and not self.is_over:
            hint = "does its command lack a flag such as --acp?"
            return Failed(f"the ACP agent gave no reply to {self._method} in time; {hint}", "other")
        return super().finish(ending)

    @property
    def _is_working(self) -> bool:
        return self._method == "session/prompt" and not self.is_over

    def _advance(self, reply: CliEvent | RpcError | None) -> Items:
        """Go on to our next call."""
        steps = self._steps
        try:
            step = (
                next(steps)
                if reply is None
                else steps.throw(reply)
                if isinstance(reply, RpcError)
                else steps.send(reply)
            )
            while not isinstance(step, Call):
                yield step
                step = next(steps)
        except StopIteration as stop:
            self._end = stop.value
        except UnfitAgentError as error:
            self._end = Failed(str(error), "other")
        except RpcError as error:
            kind: FailureKind | None = "authentication" if error.code == AUTHENTICATION_REQUIRED else None
            # Gemini puts the model's HTTP status there.
            status = error.code if error.code in range(400, 600) else None
            self._end = Failed(
                f"the ACP agent failed in {self._method}: {error}", kind, status=status, evidence=str(error)
            )
        else:
            self._call_id, self._method = self._call_id + 1, step.method
            yield send(id=self._call_id, method=step.method, params=step.params)

    def _on_update(self, update: CliEvent) -> Items:
        match update.text("sessionUpdate"):
            case "agent_message_chunk" if text := update.text("content", "text"):
                message_id = update.text("messageId") or self._message_id
                if self._answer and message_id != self._message_id:
                    text = f"\n\n{text}"
                self._message_id = message_id
                self._answer.append(text)
                yield from agent_events.text_delta(text)
            case "agent_thought_chunk":
                yield from agent_events.reasoning_delta(update.text("content", "text"))
            case "plan":
                yield from agent_events.todo(update.children("entries"), "content")
            case "tool_call" | "tool_call_update":
                tool = self._tool(update)
                had_ended = tool.ended
                yield from tool.update(update)
                if self._request.read_only and tool.succeeded and not had_ended:
                    yield from self._check_read_only(tool)

    def _tool(self, update: CliEvent) -> TrackedCall:
        call_id = update.text("toolCallId")
        known = self._tools.get(call_id)
        # Some models give each call the same id.
        if known is None or (known.ended and update.text("sessionUpdate") != "tool_call_update"):
            self._tools[call_id] = TrackedCall(call_id)
            # What came before a tool call was a remark on the way.
            self._remark, self._answer = latest_words(self._remark, "".join(self._answer)), []
        return self._tools[call_id]

    def _check_read_only(self, tool: TrackedCall) -> Items:
        if tool.kind in ("edit", "delete", "move"):
            yield from self.cancel()
            self._end = Failed(f"the ACP agent cannot be kept read-only: it changed a file ({tool.title})", "other")
        elif tool.kind == "execute" and not tool.asked:
            yield Notice(f"the read-only ACP agent ran a command without asking: {tool.title}")

    def _serve(self, request_id: object, method: str, params: CliEvent) -> Items:
        if method != "session/request_permission":
            yield send(id=request_id, error={"code": METHOD_NOT_FOUND, "message": f"Method not found: {method}"})
            return
        outcome = {"outcome": "cancelled"}
        if self._is_working and not self._cancelled:
            tool = self._tool(params.child("toolCall"))
            tool.asked = True
            yield from tool.update(params.child("toolCall"))
            verb = "reject" if self._request.read_only and not tool.only_reads else "allow"
            if option := _plainest(params.children("options"), verb):
                outcome = {"outcome": "selected", "optionId": option.text("optionId")}
        yield send(id=request_id, result={"outcome": outcome})


def _plainest(options: list[CliEvent], verb: str) -> CliEvent | None:
    """For this once, if that is on offer: "always" may be written into the user's settings."""
    kinds = f"{verb}_once", f"{verb}_always"
    return next((option for kind in kinds for option in options if option.text("kind") == kind), None)
