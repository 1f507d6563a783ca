"""A resume is a new run that names the old one. This follows those links."""

from contextlib import suppress
from pathlib import Path

from agent_compose_contract.storage.run import Run
from agent_compose_runtime.contract.models import given
from agent_compose_runtime.errors import UserError
from agent_compose_runtime.notices import Notice
from agent_compose_runtime.workflow.storage.layout import RunFolder, run_ids, runs_folder
from agent_compose_runtime.workflow.storage.stored_run import StoredRun


def latest_run(state: Path) -> StoredRun:
    """The one that started last, and was no dry run."""
    if real_runs := [stored for stored in _readable_runs(state) if stored.run.dry_run is not True]:
        return real_runs[-1]
    raise UserError(f"there is no run to resume in {runs_folder(state)}")


def latest_attempt(state: Path, first: StoredRun) -> StoredRun:
    """Of `first` and the runs that resumed it, directly or not, the last that was no dry run; else `first`."""
    return [first, *later_attempts(state, first.run)][-1]


def later_attempts(state: Path, first: Run) -> list[StoredRun]:
    """The runs that resumed `first`, directly or not, and were no dry runs. Oldest first."""
    later, attempts = [], [first.run_id]
    for stored in _readable_runs(state, only_resumes=True):
        if stored.run.resumed_from in attempts and stored.run.run_id not in attempts:
            attempts.append(stored.run.run_id)
            later += [] if stored.run.dry_run is True else [stored]
    return later


def warn_of_later_attempt(state: Path, stored: StoredRun) -> None:
    """`runs resume` goes on from the latest attempt, so a user may take an id for that of the whole job."""
    if later := later_attempts(state, stored.run):
        text = f"this is the work of run {stored.run.run_id} alone; its latest attempt is {later[-1].run.run_id}"
        stored.notify(Notice(text))


def superseded_attempts(state: Path, run_id: str) -> list[str]:
    """If the run completed: those that it resumed, directly or not, up to one that another real run builds on."""
    runs = {stored.run.run_id: stored.run for stored in _readable_runs(state) if stored.run.dry_run is not True}
    run = runs.pop(run_id, None)
    if run is None or run.status != "completed" or any(other.resumed_from == run_id for other in runs.values()):
        return []
    attempts = []
    while run := runs.pop(given(run.resumed_from) or "", None):
        if any(other.resumed_from == run.run_id for other in runs.values()):
            break
        attempts.append(run.run_id)
    return attempts


def dry_attempts(state: Path, run_id: str) -> list[str]:
    """The dry runs that resumed this run, or one of those."""
    attempts = [run_id]
    for run in (stored.run for stored in _readable_runs(state, only_resumes=True)):
        if run.dry_run is True and run.resumed_from in attempts and run.run_id not in attempts:
            attempts.append(run.run_id)
    return attempts[1:]


def _readable_runs(state: Path, *, only_resumes: bool = False) -> list[StoredRun]:
    """Oldest first. `runs list` is the place to hear of the others."""
    runs = []
    for run_id in run_ids(state):
        with suppress(UserError, OSError):
            # Every resume asks, and parsing takes far longer than this look.
            if not only_resumes or b'"resumedFrom"' in RunFolder.of(state, run_id).run_file.read_bytes():
                runs.append(StoredRun.open(state, run_id, lambda _notice: None))
    return sorted(runs, key=lambda stored: stored.run.started_at)
