"""Finding the answers that earlier runs have paid for."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from agent_compose_contract.storage.agent_record import AgentRecord, SucceededRecord
from agent_compose_runtime.contract.models import given
from agent_compose_runtime.contract.schemas import check_id
from agent_compose_runtime.errors import UserError
from agent_compose_runtime.notices import Notice, Notify
from agent_compose_runtime.workflow.input_hash import input_hash
from agent_compose_runtime.workflow.script import AgentCall
from agent_compose_runtime.workflow.settings import RunSettings
from agent_compose_runtime.workflow.storage.stored_run import StoredRun
from agent_compose_runtime.workflow.worktrees.checkouts import Worktrees
from agent_compose_runtime.workflow.worktrees.recovery import recovered_records


@dataclass(frozen=True)
class _EarlierRun:
    run_id: str
    resumed_from: str
    #: Of its script, first, and of its nested ones.
    script_hashes: list[str]
    records: dict[str, AgentRecord]

    @cached_property
    def siblings(self) -> dict[str, list[SucceededRecord]]:
        """Its answers, by their keys without the numbers of repeats."""
        groups: dict[str, list[SucceededRecord]] = {}
        for key, record in self.records.items():
            if isinstance(record, SucceededRecord):
                groups.setdefault(_unnumbered(key), []).append(record)
        return groups


class ResumeCache:
    """The resumed run and, since that may have ended early, the runs that it resumed in turn."""

    def __init__(self, settings: RunSettings, script_hash: str, worktrees: Worktrees, notify: Notify) -> None:
        self._settings, self._worktrees, self._notify = settings, worktrees, notify
        self._runs = [self._load(settings.resume_run_id)]
        #: The keys of the records that were handed out, so that no answer serves two calls.
        self._given: set[str] = set()
        self._chain_ended = self._told_of_edit = False
        if self._runs[0].script_hashes[0] not in ("", script_hash) and self._runs[0].records:
            self._tell_of_edit(self._runs[0])

    def find(self, call: AgentCall) -> SucceededRecord | None:
        record = self._under_own_key(call) or self._under_sibling_key(call)
        if record is None:
            return None
        self._given.add(record.invocation_key)
        if record.worktree_path and not self._worktrees.is_as_recorded(record):
            self._notify(
                Notice(f"the worktree {record.worktree_path} is gone or has changed, so {call.label} runs again")
            )
            return None
        return record

    def _under_own_key(self, call: AgentCall) -> SucceededRecord | None:
        if call.invocation_key not in self._given:
            for run in self._chain():
                record = run.records.get(call.invocation_key)
                if isinstance(record, SucceededRecord) and self._fits(record, call, run):
                    return record
        return None

    def _under_sibling_key(self, call: AgentCall) -> SucceededRecord | None:
        """Tasks that run side by side can get their `~2`, `~3`... in another order than before."""
        for run in self._chain():
            own = run.records.get(call.invocation_key)
            if own and _was_asked(own, call, run.script_hashes):
                # It is in its old place. A sibling with the same prompt is another round of a loop.
                return None
            for record in run.siblings.get(_unnumbered(call.invocation_key), ()):
                if record.invocation_key not in self._given and self._fits(record, call, run):
                    return record
        return None

    def _fits(self, record: SucceededRecord, call: AgentCall, run: _EarlierRun) -> bool:
        if _was_asked(record, call, [call.script_hash]):
            return True
        if not _was_asked(record, call, set(run.script_hashes) - {call.script_hash}):
            return False
        self._tell_of_edit(run)
        return self._settings.reuse_after_edit

    def _chain(self) -> Iterator[_EarlierRun]:
        """Older runs are read only when the newer ones have no answer."""
        yield from list(self._runs)
        while not self._chain_ended:
            older = self._runs[-1].resumed_from
            self._chain_ended = not older or any(run.run_id == older for run in self._runs)
            if not self._chain_ended:
                try:
                    self._runs.append(self._load(older))
                except UserError as error:
                    self._notify(Notice(f"run {self._runs[-1].run_id} resumed a run that cannot be read: {error}"))
                    self._chain_ended = True
                else:
                    yield self._runs[-1]

    def _load(self, run_id: str) -> _EarlierRun:
        check_id(run_id, "resumeRunId")
        stored = StoredRun.open(self._settings.roots.state, run_id, self._notify)
        resumed_from = given(stored.run.resumed_from) or ""
        hashes = list(dict.fromkeys([stored.run.script_hash, *(nested.script_hash for nested in stored.nested_runs())]))
        if stored.run.dry_run is True:
            self._notify(Notice(f"run {run_id} was a dry run, so none of its answers is reused"))
            return _EarlierRun(run_id, resumed_from, hashes, {})
        if stored.is_live():
            self._notify(Notice(f"run {run_id} is still going, so the agents that it has not finished run twice"))
        records = recovered_records(stored, self._worktrees)
        return _EarlierRun(run_id, resumed_from, hashes, {record.invocation_key: record for record in records})

    def _tell_of_edit(self, run: _EarlierRun) -> None:
        if not self._told_of_edit and not self._settings.reuse_after_edit:
            self._told_of_edit = True
            self._notify(
                Notice(
                    f"the script has changed since run {run.run_id}, so its agents run again; "
                    "--reuse-after-edit reuses those whose key, prompt and options are the same"
                )
            )


def _unnumbered(key: str) -> str:
    return re.sub(r"~[0-9]+(?=/|$)", "", key)


def _was_asked(record: AgentRecord, call: AgentCall, script_hashes: Iterable[str]) -> bool:
    if record.invocation_key != call.invocation_key:
        call = replace(call, invocation_key=record.invocation_key)
    orders = (False, True) if call.hashed_schema_json else (False,)
    return any(
        record.input_hash == input_hash(call, script_hash, sort_schema=sort)
        for script_hash in script_hashes
        for sort in orders
    )
