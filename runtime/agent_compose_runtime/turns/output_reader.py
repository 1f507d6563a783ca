"""From a CLI's bytes, cut anywhere, to agent events, a transcript and an outcome."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from agent_compose_contract.common.definitions import Usage
from agent_compose_contract.events.agent_event import (
    Compaction,
    ErrorEvent,
    Retry,
    TextDelta,
    ToolCall,
    ToolResult,
    UsageEvent,
)
from agent_compose_runtime.context.mcp import hide_secrets
from agent_compose_runtime.javascript.js_text import to_utf8, well_formed
from agent_compose_runtime.notices import Notice
from agent_compose_runtime.process.lines import CharacterJoiner, LineSplitter
from agent_compose_runtime.process.supervisor import Exit
from agent_compose_runtime.providers import agent_events
from agent_compose_runtime.providers.cli_events import CliEvent, parse_event
from agent_compose_runtime.providers.items import (
    Aside,
    Items,
    PartialOutput,
    RunningTotals,
    Send,
    Stderr,
    ThreadId,
    Untranscribed,
)
from agent_compose_runtime.providers.launch import TurnRequest
from agent_compose_runtime.providers.outcomes import Answered, CliExit, Failed, Outcome
from agent_compose_runtime.providers.protocol import Provider
from agent_compose_runtime.turns.failures import turn_error
from agent_compose_runtime.turns.listener import Happening, TurnListener
from agent_compose_runtime.turns.usage import total_usage, usage_field

if TYPE_CHECKING:
    from agent_compose_runtime.turns.submissions import Submissions

#: How much of the end of stderr is kept for an error message.
_DIAGNOSTICS_LENGTH = 16_000
_REPORTED_STDERR_BYTES = 64 * 1024


class Attempt(NamedTuple):
    """A launch that has ended."""

    outcome: Outcome
    cancelled: bool
    #: Empty if the CLI named none.
    thread_id: str
    transcript: Sequence[str]
    #: For the result's `stderr` field.
    stderr: str
    #: The sum of its usage events. A CLI that counts over the whole thread gives `running_totals` instead.
    usage: Usage | None
    running_totals: RunningTotals | None
    #: The transcript holds notices of the CLI, such as those of its start-up.
    has_notices: bool = False
    #: It was given our answer tool, but answered in text.
    passed_over_tool: bool = False
    #: Its `text_delta` events, joined.
    said: str = ""


class OutputReader:
    """Drives a provider's reader for one launch, and tells the listener what comes of it."""

    def __init__(self, provider: Provider, request: TurnRequest, listener: TurnListener) -> None:
        self._profile, self._listener = provider.profile, listener
        self._reader, self._wording = provider.decoder(provider.profile, request)
        self._servers = request.mcp_servers.values()
        self._lines, self._characters = LineSplitter(), CharacterJoiner()
        self._diagnostics = self._thread_id = ""
        self._stderr_start = b""
        self._transcript: list[str] = []
        self._said: list[str] = []
        self._submissions = _submissions_for(provider, request)
        self._open_calls: dict[str, ToolCall] = {}
        self._has_notices = False
        self._usage: Usage | None = None
        self._running_totals: RunningTotals | None = None
        self._unsent = [item.text for item in self._reader.start() if isinstance(item, Send)]

    def on_stdout(self, chunk: bytes) -> None:
        for line in self._lines.feed(chunk):
            self._on_line(line)

    def on_stderr(self, chunk: bytes) -> None:
        self._on_diagnostics(self._characters.feed(chunk))

    def exit_grace(self) -> float | None:
        return self._reader.patience

    def next_input(self, stopping: bool) -> bytes | None:
        if stopping:
            self._pass_on(self._reader.cancel())
        text, self._unsent = "".join(self._unsent), []
        return None if self._reader.is_over and not text else to_utf8(text)

    def finish(self, ending: Exit, received_answer: str | None = None) -> Attempt:
        for line in self._lines.finish():
            self._on_line(line)
        self._on_diagnostics(self._characters.finish())
        self._pass_on(self._reader.flush())
        own = self._reader.finish(CliExit(ending.code, ending.cancelled, ending.overstayed, self._diagnostics))
        if isinstance(own, Failed):
            own = own._replace(message=hide_secrets(own.message, self._servers))
        submitted = self._submissions and self._submissions.outcome(own, received_answer, cancelled=ending.cancelled)
        outcome, said = submitted or own, "".join(self._said)
        if isinstance(own, Failed):
            self._pass_on(self._ends_of_open_calls())
            if isinstance(outcome, Answered):
                self._listener.on_notice(
                    Notice(f"{self._profile.name} had submitted its answer, but then failed: {turn_error(own)}")
                )
            elif ending.cancelled and self._has_notices and not outcome.text:
                outcome = outcome._replace(text=said)
        return Attempt(
            outcome,
            ending.cancelled,
            self._thread_id,
            self._transcript,
            self._stderr_start.decode(errors="ignore"),
            self._usage,
            self._running_totals,
            self._has_notices,
            passed_over_tool=bool(self._submissions) and not submitted,
            said=said,
        )

    def _ends_of_open_calls(self) -> Items:
        """A host shows a call as running until it has a result."""
        for call in list(self._open_calls.values()):
            place: dict[str, Any] = {"step": call.step, "parent_tool_use_id": call.parent_tool_use_id}
            yield Untranscribed(agent_events.tool_result(call.id, ok=False, error="the turn ended first", **place))

    def _on_line(self, data: bytes) -> None:
        line = data.decode(errors="replace").removesuffix("\r")
        if event := parse_event(line):
            self._pass_on(self._reader.feed(event), event)
        elif line.strip():
            line = hide_secrets(line, self._servers)
            self._keep(line + "\n")
            self._pass_on(self._reader.feed_stray_line(line))

    def _on_diagnostics(self, data: bytes) -> None:
        if text := hide_secrets(data.decode(errors="replace"), self._servers):
            self._keep(text)
            if self._profile.reports_stderr:
                self._stderr_start += text.encode()[: _REPORTED_STDERR_BYTES - len(self._stderr_start)]
            self._pass_on(self._reader.feed_stderr(text))

    def _keep(self, text: str) -> None:
        self._diagnostics = (self._diagnostics + text[-_DIAGNOSTICS_LENGTH:])[-_DIAGNOSTICS_LENGTH:]

    def _pass_on(self, items: Items, source: CliEvent | None = None) -> None:
        happenings = []
        for item in items:
            match item:
                case ThreadId():
                    self._thread_id = well_formed(item.id) or self._thread_id
                case RunningTotals():
                    self._running_totals = item
                case Send():
                    self._unsent.append(item.text)
                case Notice():
                    self._listener.on_notice(item)
                case Untranscribed():
                    happenings.append(Happening(item.event))
                case _:
                    pieces = list(filter(None, self._wording.pieces(item)))
                    self._transcript += pieces
                    self._has_notices |= bool(pieces) and isinstance(item, Stderr | ErrorEvent | Retry | Compaction)
                    happenings.append(
                        Happening(None if isinstance(item, Aside | Stderr | PartialOutput) else item, pieces)
                    )
        for event, _ in happenings:
            if self._submissions:
                self._submissions.see(event)
            if type(event) is TextDelta:
                self._said.append(event.text)
            elif type(event) is ToolCall:
                self._open_calls[event.id] = event
            elif type(event) is ToolResult:
                self._open_calls.pop(event.id, None)
            elif type(event) is UsageEvent:
                self._usage = total_usage([self._usage, usage_field(event)])
        self._listener.on_output(happenings, source)


def _submissions_for(provider: Provider, request: TurnRequest) -> "Submissions | None":
    if provider.profile.schema_channel != "answer_tool" or request.schema is None:
        return None
    from agent_compose_runtime.turns.submissions import Submissions

    return Submissions()
