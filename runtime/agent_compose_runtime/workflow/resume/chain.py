"""The resumed run and, since that may have ended early, the runs that it resumed in turn."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from itertools import count

from agent_compose_contract.storage.agent_record import AgentRecord, SucceededRecord
from agent_compose_contract.storage.run import Run
from agent_compose_runtime.contract.models import given
from agent_compose_runtime.contract.schemas import check_id
from agent_compose_runtime.errors import UserError
from agent_compose_runtime.notices import Notice, Notify
from agent_compose_runtime.workflow.settings import RunSettings
from agent_compose_runtime.workflow.storage.stored_run import StoredRun
from agent_compose_runtime.workflow.worktrees.checkouts import Worktrees
from agent_compose_runtime.workflow.worktrees.recovery import recovered_records


@dataclass(frozen=True)
class EarlierRun:
    run: Run
    #: How many resumes lie between the first run and this one.
    generation: int
    #: Of its script, first, and of its nested ones.
    script_hashes: list[str]
    records: dict[str, AgentRecord]
    #: What the run that resumed this one was told to run again.
    rerun: frozenset[str]

    @cached_property
    def siblings(self) -> dict[str, list[SucceededRecord]]:
        """Its answers, by their keys without the numbers of repeats."""
        groups: dict[str, list[SucceededRecord]] = {}
        for key, record in self.records.items():
            if isinstance(record, SucceededRecord):
                groups.setdefault(unnumbered(key), []).append(record)
        return groups

    def withdraws(self, record: AgentRecord) -> bool:
        """Whether this answer, its own or an older run's, was marked to run again."""
        return record.invocation_key in self._withdrawn_keys or not self.rerun.isdisjoint((record.label, record.phase))

    @cached_property
    def _withdrawn_keys(self) -> set[str]:
        ids = self.rerun.union(given(self.run.failed_gates) or ())
        return {key for key, record in self.records.items() if record.agent_id in ids}


class Chain:
    """Newest first. An older run is read only when it is asked for."""

    def __init__(self, settings: RunSettings, worktrees: Worktrees, notify: Notify) -> None:
        self._state, self._worktrees, self._notify = settings.roots.state, worktrees, notify
        self.newest = self._load(settings.resume_run_id, settings.rerun)
        self._runs = [self.newest]
        self._ended = False

    def __iter__(self) -> Iterator[EarlierRun]:
        for depth in count():
            if depth == len(self._runs) and not self._extend():
                return
            yield self._runs[depth]

    def newer_than(self, run: EarlierRun) -> list[EarlierRun]:
        return self._runs[: next(depth for depth, known in enumerate(self._runs) if known is run)]

    def generation_of(self, record: AgentRecord, run: EarlierRun) -> int:
        """That of the run in which the step really ran."""
        if record.status != "cached":
            return run.generation
        if isinstance(record.generation, int):
            return record.generation
        # Another runtime's record does not say.
        for older in self:
            source = older.records.get(record.invocation_key)
            if older.generation < run.generation and isinstance(source, SucceededRecord):
                return self.generation_of(source, older)
        return 0

    def _extend(self) -> bool:
        last = self._runs[-1].run
        older = given(last.resumed_from)
        if older and not self._ended and all(known.run.run_id != older for known in self._runs):
            try:
                self._runs.append(self._load(older, () if last.dry_run is True else tuple(given(last.rerun) or ())))
            except UserError as error:
                self._notify(Notice(f"run {last.run_id} resumed a run that cannot be read: {error}"))
            else:
                return True
        self._ended = True
        return False

    def _load(self, run_id: str, rerun: tuple[str, ...]) -> EarlierRun:
        check_id(run_id, "resumeRunId")
        stored = StoredRun.open(self._state, run_id, self._notify)
        hashes = list(dict.fromkeys([stored.run.script_hash, *(nested.script_hash for nested in stored.nested_runs())]))
        records: list[AgentRecord] = []
        if stored.run.dry_run is True:
            self._notify(Notice(f"run {run_id} was a dry run, so none of its answers is reused"))
        else:
            if stored.is_live():
                self._notify(Notice(f"run {run_id} is still going, so the agents that it has not finished run twice"))
            records = recovered_records(stored, self._worktrees)
        by_key = {record.invocation_key: record for record in records}
        return EarlierRun(stored.run, self._generation(stored.run), hashes, by_key, frozenset(rerun))

    def _generation(self, run: Run) -> int:
        """A run does not say if another runtime stored it, or if it ended before its script began."""
        passed: set[str] = set()
        with suppress(UserError):
            while given(run.generation) is None and (older := given(run.resumed_from)) and older not in passed:
                passed.add(older)
                check_id(older, "resumeRunId")
                run = StoredRun.open(self._state, older, self._notify).run
        return (given(run.generation) or 0) + len(passed)


def unnumbered(key: str) -> str:
    return re.sub(r"~[0-9]+(?=/|$)", "", key)
