"""Runs as text: the list, and one run."""

from collections.abc import Iterator, Sequence

from pydantic import MISSING
from rich.console import RenderableType
from rich.table import Table
from rich.text import Text

from agent_compose_contract.common.definitions import ScriptLocation
from agent_compose_contract.results.run_list import RunList, RunSummary
from agent_compose_contract.results.run_report import KeptWorktree, PhaseSummary, RunReport
from agent_compose_contract.storage.agent_record import AgentRecord
from agent_compose_runtime.contract.models import given
from agent_compose_runtime.views import wording
from agent_compose_runtime.views.figures import by_error
from agent_compose_runtime.views.runs.reports import time_taken
from agent_compose_runtime.views.terminal import (
    Column,
    cell,
    prose,
    status_cell,
    step_status_cell,
    step_total,
    table,
    tally_cell,
)
from agent_compose_runtime.views.wording import cost, duration, joined, one_line, tokens

_FIGURES = (Column("TIME", figure=True), Column("TOKENS", figure=True), Column("COST", figure=True))
_LOG_LINES = 10
_COMMITS = 10
_CHANGES = 10
_NAMED_AGENTS = 3


def list_blocks(listing: RunList, width: int) -> Iterator[RenderableType]:
    columns = [
        Column("RUN"),
        Column("STATUS"),
        Column("WORKFLOW", elastic=True),
        Column("AGENTS", elastic=True),
        Column("STARTED", figure=True),
        *_FIGURES,
    ]
    rows = [
        [
            cell(run.run_id),
            _state(run),
            cell(wording.workflow_name(run)),
            tally_cell(run.counts, dry_run=run.dry_run is True),
            Text(wording.age(run.started_at)),
            *_figures(run),
        ]
        for run in listing.runs
    ]
    if rows:
        yield table(columns, rows, width)
    for run in listing.unreadable:
        yield Text.assemble(cell(run.run_id), "  ", ("unreadable", "red"), "  ", one_line(run.message, 1000))


def report_blocks(report: RunReport, width: int) -> Iterator[RenderableType]:
    yield from _overview(report)
    if report.phases:
        yield from (Text(), phase_table(report.phases, width, dry_run=report.dry_run is True))
    if report.agents:
        yield from (Text(), _agent_table(report, width))
    yield from section("Errors", list(error_lines(report.agents)))
    yield from section("Worktrees", [line for worktree in report.worktrees for line in _worktree_lines(worktree)])
    last = f" (the last {_LOG_LINES} of {len(report.logs)} lines)" if len(report.logs) > _LOG_LINES else ""
    yield from section(f"Log{last}", [Text(f"  {one_line(line)}") for line in report.logs[-_LOG_LINES:]])
    if report.result is not MISSING:
        yield from section("Result", [prose(wording.value_text(report.result), indent="  ")])
    if command := given(report.resume_command):
        yield from section("Resume", [prose(command, indent="  ")])


def _overview(run: RunReport) -> Iterator[Text]:
    name = wording.workflow_name(run)
    yield Text("  ").join(filter(None, [cell(name, "bold"), cell(run.run_id, "" if name else "bold"), _state(run)]))
    resumed = f"resumed from {run.resumed_from}" if given(run.resumed_from) else ""
    yield cell(joined(f"Started {wording.moment(run.started_at)}", duration(run.duration_ms), resumed))
    yield step_total(run.agents, dry_run=run.dry_run is True)
    if usage := given(run.usage):
        yield cell(joined(f"{tokens(usage)} tokens: {wording.token_split(usage)}", cost(usage)))
    if note := wording.STATE_NOTES.get(run.status):
        yield Text(note, "yellow")
    if error := given(run.error):
        yield Text(one_line(error.message, 2000), "red")
        yield from location_lines(given(error.location))


def location_lines(location: ScriptLocation | None) -> Iterator[Text]:
    if location:
        yield prose(f"  at {location.file}:{location.line}")
        yield prose(f"    {location.source}", "dim")


def section(title: str, lines: Sequence[Text]) -> Iterator[Text]:
    if lines:
        yield from (Text(), Text(title, "bold"), *lines)


def phase_table(phases: Sequence[PhaseSummary], width: int, *, dry_run: bool) -> Table:
    rows = [
        [cell(phase.title or wording.NO_PHASE), tally_cell(phase.counts, dry_run=dry_run), *_figures(phase)]
        for phase in phases
    ]
    return table([Column("PHASE", elastic=True), Column("AGENTS", elastic=True), *_FIGURES], rows, width)


def error_lines(records: Sequence[AgentRecord]) -> Iterator[Text]:
    for message, failed in by_error(records).items():
        names = ", ".join(f"{record.agent_id} {one_line(record.label, 40)}" for record in failed[:_NAMED_AGENTS])
        more = f" and {len(failed) - _NAMED_AGENTS} more" if len(failed) > _NAMED_AGENTS else ""
        kind = given(failed[0].error.kind)
        cause = f" ({kind.replace('_', ' ')})" if kind and kind != "other" else ""
        yield Text.assemble(f"  {names}{more}{cause}: ", (one_line(message, 1000), "red"))


def _state(run: RunSummary) -> Text:
    return Text.assemble(status_cell(run.status), " (dry run)" if run.dry_run is True else "")


def _figures(of: RunSummary | PhaseSummary) -> list[Text]:
    return [Text(duration(of.duration_ms)), Text(tokens(of.usage)), Text(cost(of.usage))]


def _agent_table(report: RunReport, width: int) -> Table:
    described = (Column(heading, elastic=True) for heading in ("LABEL", "PHASE", "PROVIDER"))
    rows = []
    for record in report.agents:
        words = (record.label, record.phase, f"{record.provider} {record.model}")
        figures = (duration(time_taken(record, report)), tokens(record.usage), cost(record.usage))
        status = step_status_cell(record, dry_run=report.dry_run is True)
        rows.append([Text(record.agent_id), status, *map(cell, words), *map(Text, figures)])
    return table([Column("AGENT"), Column("STATUS"), *described, *_FIGURES], rows, width)


def _worktree_lines(worktree: KeptWorktree) -> Iterator[Text]:
    name = given(worktree.name) or worktree.agent_id
    yield Text.assemble(prose(f"  {name}  {worktree.path}"), ("" if worktree.exists else " (gone)", "red"))
    commits = given(worktree.commits)
    if commits is None and isinstance(worktree.head, str):
        yield prose(f"at {worktree.head}; its commits cannot be listed", "dim", "    ")
    yield from _first([f"{commit.id[:10]} {commit.subject}" for commit in commits or ()], _COMMITS, "")
    yield from _first(worktree.git_status.split("\n") if worktree.git_status else [], _CHANGES, "yellow")


def _first(lines: list[str], limit: int, style: str) -> Iterator[Text]:
    yield from (prose(line, style, "    ") for line in lines[:limit])
    if len(lines) > limit:
        yield Text(f"    and {len(lines) - limit} more", "dim")
