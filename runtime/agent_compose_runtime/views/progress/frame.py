"""What the live view shows at one moment, and the summary that it leaves. It does no I/O."""

import shlex
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from rich.console import RenderableType
from rich.table import Table
from rich.text import Text

from agent_compose_contract.results.run_list import AgentCounts
from agent_compose_contract.results.run_report import PhaseSummary
from agent_compose_contract.results.workflow_result import FailedWorkflow, WorkflowResult
from agent_compose_contract.storage.agent_record import AgentRecord
from agent_compose_runtime.contract.command_lines import resume_command
from agent_compose_runtime.contract.models import given
from agent_compose_runtime.contract.schemas import PROGRAM
from agent_compose_runtime.views import wording
from agent_compose_runtime.views.figures import count_agents, span_of, summarize_phases, usage_of
from agent_compose_runtime.views.runs.text import error_lines, location_lines, phase_table, section
from agent_compose_runtime.views.terminal import STYLES, Column, agent_total, cell, prose, status_cell, table
from agent_compose_runtime.views.wording import cost, duration, joined, one_line, tokens
from agent_compose_runtime.workflow.settings import RunSettings

_SPINNER = "⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏"
_SPINNER_STEP_MS = 200
_WIDEST_BAR = 24
#: Below this height there is no room for blank lines.
_ROOMY_HEIGHT = 12
_ERRORS = 5


@dataclass(frozen=True)
class Snapshot:
    name: str
    run_id: str
    dry_run: bool
    stopping: bool
    elapsed_ms: int
    now: int
    titles: Sequence[str]
    records: Sequence[AgentRecord]
    #: The tool that each agent is using, or the last line that it said, by its id.
    activity: Mapping[str, str]


def frame(snapshot: Snapshot, width: int, height: int) -> list[RenderableType]:
    """At most `height` lines: the totals first, then the phases and the running agents, which share the rest."""
    spinner = _SPINNER[snapshot.elapsed_ms // _SPINNER_STEP_MS % len(_SPINNER)]
    state = Text(f"{spinner} stopping", "yellow") if snapshot.stopping else Text(spinner, STYLES["running"])
    blocks: list[RenderableType] = [_clipped(line) for line in _headlines(snapshot, state)[:height]]
    gap = [Text()] if height >= _ROOMY_HEIGHT else []
    room = height - len(blocks) - 2 * len(gap)
    phases = summarize_phases(snapshot.titles, snapshot.records, snapshot.now)
    running = [record for record in snapshot.records if record.status == "running"]
    phase_room = min(len(phases), max(room // 2, room - len(running)))
    if phase_room > 0:
        blocks += (*gap, _phase_rows(_most_current(phases, phase_room), width))
    room -= phase_room
    if running and room > 0:
        shown = running if len(running) <= room else running[: max(room - 1, 1)]
        blocks += (*gap, _agent_rows(shown, snapshot, width))
        if len(shown) < min(len(running), room):
            blocks.append(_clipped(Text(f"and {len(running) - len(shown)} more", "dim")))
    return blocks


def outcome_blocks(snapshot: Snapshot, result: WorkflowResult, width: int) -> Iterator[RenderableType]:
    state = status_cell(result.status)
    if snapshot.dry_run and result.status == "completed":
        state.style = ""
    yield from (Text(), *_headlines(snapshot, state))
    if isinstance(result, FailedWorkflow) and result.status == "failed":
        yield Text(one_line(result.error.message, 2000), "red")
        yield from location_lines(given(result.error.location))
    if phases := summarize_phases(snapshot.titles, snapshot.records, snapshot.now):
        yield from (Text(), phase_table(phases, width, dry_run=snapshot.dry_run))
    errors = list(error_lines(snapshot.records))
    more = [Text(f"  and {len(errors) - _ERRORS} more", "dim")] if len(errors) > _ERRORS else []
    yield from section("Errors", errors[:_ERRORS] + more)


def closing_blocks(
    snapshot: Snapshot, result: WorkflowResult, settings: RunSettings, transcript: Path | None, width: int
) -> Iterator[RenderableType]:
    """The end of `workflow --progress`."""
    yield from outcome_blocks(snapshot, result, width)
    has_errors = any(record.status == "error" for record in snapshot.records)
    state = str(settings.roots.state)
    pointers = {"Details": shlex.join([PROGRAM, "runs", "show", result.run_id, "--state-root", state])}
    if transcript:
        pointers["Transcripts"] = str(transcript)
    if (has_errors or result.status != "completed") and snapshot.records and not snapshot.dry_run:
        pointers["Resume"] = resume_command(settings.command_line, result.run_id)
    yield Text()
    yield from (Text.assemble((f"{name}: ", "bold"), prose(pointer)) for name, pointer in pointers.items())


def _headlines(snapshot: Snapshot, state: Text) -> list[Text]:
    counts, usage = count_agents(snapshot.records), usage_of(snapshot.records)
    spent = joined(duration(snapshot.elapsed_ms), f"{tokens(usage)} tokens" if usage else "", cost(usage))
    name = cell(one_line(snapshot.name, 40) + " (dry run)" * snapshot.dry_run, "bold")
    return [
        Text("  ").join(filter(None, [state, name, Text(spent), cell(snapshot.run_id, "dim")])),
        agent_total(counts, dry_run=snapshot.dry_run),
    ]


def _clipped(line: Text) -> Text:
    line.no_wrap, line.overflow = True, "ellipsis"
    return line


def _most_current(phases: list[PhaseSummary], count: int) -> list[PhaseSummary]:
    """Those at work, then the latest, in their own order."""
    ranked = sorted(range(len(phases)), key=lambda index: (phases[index].counts.running > 0, index))
    return [phases[index] for index in sorted(ranked[-count:])]


def _phase_rows(phases: list[PhaseSummary], width: int) -> Table:
    rows = []
    for phase in phases:
        counts = phase.counts
        title = cell(one_line(phase.title or wording.NO_PHASE, 40), "bold" if counts.running else "")
        ended = Text(f"{counts.total - counts.running - counts.queued}/{counts.total}" if counts.total else "")
        failed = Text(f"{counts.error} failed" if counts.error else "", STYLES["error"])
        rows.append(
            [title, _bar(counts, min(_WIDEST_BAR, width // 4)), ended, Text(duration(phase.duration_ms)), failed]
        )
    columns = [Column("", elastic=True), Column(""), Column("", figure=True), Column("", figure=True), Column("")]
    return table(columns, rows, width, headings=False)


def _bar(counts: AgentCounts, cells: int) -> Text:
    bar, counted = Text(), 0
    for status, count in wording.by_status(counts).items():
        counted += count
        stroke = "─" if status in ("running", "queued") else "━"
        bar.append(stroke * (round(cells * counted / counts.total) - len(bar)), STYLES[status])
    return bar


def _agent_rows(running: Sequence[AgentRecord], snapshot: Snapshot, width: int) -> Table:
    rows = []
    for record in running:
        span = span_of(record, snapshot.now)
        words = (one_line(record.label, 40), one_line(record.phase, 20))
        activity = cell(snapshot.activity.get(record.agent_id, ""), "dim")
        elapsed = Text(duration(span and span.length).rjust(len("1m 00s")))
        rows.append([Text(record.agent_id, STYLES["running"]), elapsed, *map(cell, words), activity])
    columns = [Column(""), Column("", figure=True), *[Column("", elastic=True)] * 3]
    return table(columns, rows, width, headings=False)
