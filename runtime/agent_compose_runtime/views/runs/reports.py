"""Stored runs as reports. Nothing here writes, so a live run can be read."""

import json
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from pydantic import MISSING

from agent_compose_contract.results.run_list import RunList, RunState, RunSummary, UnreadableRun
from agent_compose_contract.results.run_report import RunReport
from agent_compose_contract.storage.agent_record import AgentRecord, PendingRecord
from agent_compose_contract.storage.run import CompletedRun, FailedRun, RunningRun
from agent_compose_runtime.contract.command_lines import resume_command
from agent_compose_runtime.contract.models import given, or_absent
from agent_compose_runtime.errors import UserError, describe
from agent_compose_runtime.javascript.hashes import content_hash
from agent_compose_runtime.notices import Notify
from agent_compose_runtime.process.cancellation import Cancellation
from agent_compose_runtime.views.figures import count_agents, epoch_ms, span_of, summarize_phases, usage_of
from agent_compose_runtime.views.runs.kept_worktrees import kept_worktrees
from agent_compose_runtime.workflow.storage.layout import run_ids
from agent_compose_runtime.workflow.storage.stored_run import StoredRun
from agent_compose_runtime.workflow.worktrees.git import Git


def list_runs(state: Path, notify: Notify, cancellation: Cancellation) -> RunList:
    runs, unreadable = [], []
    for name in run_ids(state):
        cancellation.check()
        try:
            runs.append(_read(state, name, notify)[2])
        except (UserError, OSError) as error:
            unreadable.append(UnreadableRun(run_id=name, message=describe(error)))
    return RunList(runs=sorted(runs, key=lambda run: run.started_at, reverse=True), unreadable=unreadable)


def report_run(state: Path, run_id: str, git: Git, notify: Notify) -> RunReport:
    stored, records, summary = _read(state, run_id, notify)
    run = stored.run
    titles, logs = _phases_and_logs(stored)
    command_line = given(run.command_line) or _likely_command_line(stored, records)
    resumable = summary.status != "running" and run.dry_run is not True
    return RunReport(
        **dict(summary),
        phases=summarize_phases(titles, records, end_of(summary)),
        agents=records,
        worktrees=kept_worktrees(stored, state, git),
        logs=logs,
        result=run.result if isinstance(run, CompletedRun) else MISSING,
        resume_command=resume_command(_with_state_root(command_line, state), run_id) if resumable else MISSING,
    )


def end_of(run: RunSummary) -> int:
    return epoch_ms(run.started_at) + run.duration_ms


def time_taken(record: AgentRecord, run: RunSummary) -> int | None:
    """None if it never started, or if nothing says when it stopped."""
    span = span_of(record, end_of(run))
    return span.length if span and (run.status == "running" or not isinstance(record, PendingRecord)) else None


def _read(state: Path, run_id: str, notify: Notify) -> tuple[StoredRun, list[AgentRecord], RunSummary]:
    stored = StoredRun.open(state, run_id, notify)
    live = stored.is_live()
    if live is False and isinstance(stored.run, RunningRun):
        # It may have ended between the two looks.
        stored = StoredRun.open(state, run_id, notify)
    run, records = stored.run, stored.records()
    if live is False:
        for record in records:
            if isinstance(record, PendingRecord):
                record.status = "interrupted"
    start = epoch_ms(run.started_at)
    status: RunState
    if isinstance(run, RunningRun):
        status = "running" if live else "unfinished" if live is None else "interrupted"
        end = round(time.time() * 1000) if live else max(_recorded_times(records), default=start)
    else:
        status, end = run.status, start + run.duration_ms
    summary = RunSummary(
        run_id=run.run_id,
        status=status,
        meta=run.meta,
        dry_run=run.dry_run,
        resumed_from=run.resumed_from,
        started_at=run.started_at,
        duration_ms=max(end - start, 0),
        counts=count_agents(records),
        usage=or_absent(usage_of(records)),
        error=run.error if isinstance(run, FailedRun) else MISSING,
    )
    return stored, records, summary


def _recorded_times(records: list[AgentRecord]) -> Iterator[int]:
    for record in records:
        if timestamp := given(record.started_at) if isinstance(record, PendingRecord) else record.completed_at:
            yield epoch_ms(timestamp)


def _phases_and_logs(stored: StoredRun) -> tuple[list[str], list[str]]:
    """`run.json` gets them only at the end. Until then they are in the events, whose last line may be cut."""
    if not isinstance(stored.run, RunningRun):
        return stored.run.phases, stored.run.logs
    titles, logs = [], []
    with suppress(FileNotFoundError), stored.folder.events_file.open("rb") as events:
        for line in events:
            with suppress(ValueError, RecursionError):
                match json.loads(line):
                    case {"type": "phase", "title": str(title)}:
                        titles.append(title)
                    case {"type": "log", "message": str(message)}:
                        logs.append(message)
    return titles, logs


def _likely_command_line(stored: StoredRun, records: list[AgentRecord]) -> list[str]:
    """For a run of the original, which stores none."""
    words = ["workflow", "--script-file", "<script>"]
    if stored.run.args_hash != content_hash("null"):
        words += ["--args-file", "<args>"]
    # An answer is reused only for the same provider and model. What all agents share is right as a default.
    for field in ("provider", "model"):
        values = {getattr(record, field) for record in records}
        if len(values) == 1 and all(values):
            words += [f"--{field}", *values]
    return words


def _with_state_root(command_line: list[str], state: Path) -> list[str]:
    """The run may have been moved, or be seen from outside its sandbox."""
    at = command_line.index("--state-root") if "--state-root" in command_line else len(command_line)
    return [*command_line[:at], "--state-root", str(state), *command_line[at + 2 :]]
