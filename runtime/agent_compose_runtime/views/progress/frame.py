"""What the live view shows at one moment. It does no I/O."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from rich.console import RenderableType
from rich.table import Table
from rich.text import Text

from agent_compose_contract.results.run_list import AgentCounts
from agent_compose_contract.results.run_report import PhaseSummary
from agent_compose_contract.storage.agent_record import AgentRecord
from agent_compose_runtime.views import wording
from agent_compose_runtime.views.figures import span_of, summarize_phases, usage_of
from agent_compose_runtime.views.terminal import STYLES, Column, cell, step_total, table
from agent_compose_runtime.views.wording import cost, duration, joined, one_line, tokens

_SPINNER = "⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏"
_SPINNER_STEP_MS = 200
_WIDEST_BAR = 24
#: Below this height there is no room for blank lines.
_ROOMY_HEIGHT = 12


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
    blocks: list[RenderableType] = [_clipped(line) for line in headlines(snapshot, state)[:height]]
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


def headlines(snapshot: Snapshot, state: Text) -> list[Text]:
    usage = usage_of(snapshot.records)
    spent = joined(duration(snapshot.elapsed_ms), f"{tokens(usage)} tokens" if usage else "", cost(usage))
    name = cell(one_line(snapshot.name, 40) + " (dry run)" * snapshot.dry_run, "bold")
    return [
        Text("  ").join(filter(None, [state, name, Text(spent), cell(snapshot.run_id, "dim")])),
        step_total(snapshot.records, dry_run=snapshot.dry_run),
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
