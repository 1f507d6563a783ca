"""One agent as text: what it was asked, what it did, and what came of it."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from rich.text import Text

from agent_compose_contract.events import agent_event
from agent_compose_contract.results.agent_report import AgentReport
from agent_compose_contract.storage.agent_activity import (
    AgentActivity,
    CutEntry,
    EventEntry,
    PromptEntry,
    RejectedAnswerEntry,
)
from agent_compose_contract.storage.agent_record import FailedRecord, PendingRecord, SucceededRecord
from agent_compose_runtime.contract.models import given
from agent_compose_runtime.views import wording
from agent_compose_runtime.views.runs.text import section
from agent_compose_runtime.views.terminal import cell, prose, step_status_cell
from agent_compose_runtime.views.wording import cost, duration, joined, one_line, tokens, value_text
from agent_compose_runtime.workflow.storage.records import exit_code

_INDENT = "  "


def agent_blocks(report: AgentReport, *, dry_run: bool) -> Iterator[Text]:
    record, usage = report.agent, given(report.agent.usage)
    yield Text("  ").join(
        [Text(record.agent_id), cell(record.label, "bold"), step_status_cell(record, dry_run=dry_run)]
    )
    took = "" if isinstance(record, PendingRecord) or record.status == "cached" else duration(record.duration_ms)
    yield cell(
        joined(record.phase, record.provider, record.model, took, f"{tokens(usage)} tokens" * bool(usage), cost(usage))
    )
    if origin := given(report.reused_from):
        yield cell(f"Reused from agent {origin.agent_id} of run {origin.run_id}, whose work follows.", "cyan")
    if prompt := next((entry.text for entry in report.activity if isinstance(entry, PromptEntry)), ""):
        yield from section("Command" if record.provider == "shell" else "Prompt", [prose(prompt, indent=_INDENT)])
    else:
        yield Text("No work of this agent is stored.", "yellow")
        yield from section("Start of the prompt", [prose(record.prompt_preview, indent=_INDENT)])
    yield from section("Work", list(_work(report.activity)))
    if isinstance(record, SucceededRecord) and exit_code(record) is not None:
        for name in ("stdout", "stderr"):
            output = str(record.result.get(name, "")).rstrip()
            yield from section(name.title(), [prose(output, indent=_INDENT)] if output else [])
    elif isinstance(record, SucceededRecord):
        yield from section("Answer", [prose(value_text(record.result), indent=_INDENT)])
    elif isinstance(record, FailedRecord):
        yield from section("Error", [prose(record.error.message, "red", _INDENT)])


def _work(activity: Sequence[AgentActivity]) -> Iterator[Text]:
    announced: set[str] = set()
    items = [entry.event if isinstance(entry, EventEntry) else entry for entry in activity]
    for kind, run in groupby(items, key=type):
        if kind in (agent_event.TextDelta, agent_event.ReasoningDelta):
            said = "".join(getattr(piece, "text", "") for piece in run).strip("\n")
            yield prose(said, "" if kind is agent_event.TextDelta else "dim italic", _INDENT)
        else:
            yield from (line for item in run for line in _lines(item, announced))


def _lines(item: agent_event.AgentEvent | AgentActivity, announced: set[str]) -> Iterator[Text]:
    """`announced` holds the open tool calls that were shown, since a provider may report one again."""
    match item:
        case agent_event.ToolCall() if item.id not in announced:
            announced.add(item.id)
            yield prose(f"> {wording.tool_summary(item)}", "blue", _INDENT)
            if details := wording.tool_details(item):
                yield prose(details, "blue", 2 * _INDENT)
        case agent_event.ToolResult():
            announced.discard(item.id)
            if outcome := wording.tool_outcome(item):
                yield prose(outcome, "dim" if item.ok else "red", 2 * _INDENT)
        case agent_event.Todo():
            yield from (prose(f"[{'x' if task.completed else ' '}] {task.text}", "dim", _INDENT) for task in item.items)
        case agent_event.Retry():
            yield prose(f"Retry {item.attempt}: {one_line(given(item.message) or item.reason)}", "yellow", _INDENT)
        case agent_event.Compaction(phase="end"):
            yield prose("The conversation was compacted.", "yellow", _INDENT)
        case agent_event.ErrorEvent():
            yield prose(f"{item.severity}: {item.message}", "yellow" if item.severity == "warning" else "red", _INDENT)
        case RejectedAnswerEntry():
            yield prose(f"Rejected: the answer {item.problem}", "yellow", _INDENT)
            yield prose(item.text, "dim", 2 * _INDENT)
        case CutEntry():
            yield prose(wording.cut_note(item.limit_bytes), "yellow", _INDENT)
