"""Finding the answers that earlier runs have paid for."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from agent_compose_contract.storage.agent_record import SucceededRecord
from agent_compose_runtime.wire.contract import check_id
from agent_compose_runtime.wire.errors import UserError
from agent_compose_runtime.wire.models import given
from agent_compose_runtime.wire.output import warn
from agent_compose_runtime.workflow.input_hash import input_hash
from agent_compose_runtime.workflow.script import AgentCall
from agent_compose_runtime.workflow.settings import RunSettings
from agent_compose_runtime.workflow.stored_run import StoredRun
from agent_compose_runtime.workflow.worktrees import Worktrees


@dataclass(frozen=True)
class _EarlierRun:
    run_id: str
    resumed_from: str
    #: Of its script, first, and of its nested ones.
    script_hashes: list[str]
    answers: dict[str, SucceededRecord]


class ResumeCache:
    """The resumed run and, since that may have ended early, the runs that it resumed in turn."""

    def __init__(self, settings: RunSettings, script_hash: str, worktrees: Worktrees) -> None:
        self._settings, self._worktrees = settings, worktrees
        self._runs = [self._load(settings.resume_run_id)]
        self._chain_ended = self._told_of_edit = False
        if self._runs[0].script_hashes[0] not in ("", script_hash) and self._runs[0].answers:
            self._tell_of_edit(self._runs[0])

    def find(self, call: AgentCall) -> SucceededRecord | None:
        for run in self._chain():
            record = run.answers.get(call.invocation_key)
            if record is None:
                continue
            if not _was_asked(record, call, [call.script_hash]):
                if not _was_asked(record, call, run.script_hashes):
                    continue
                if not self._settings.args.reuse_after_edit:
                    self._tell_of_edit(run)
                    continue
            if not record.worktree_path or self._worktrees.is_as_recorded(record):
                return record
            warn(f"the worktree {record.worktree_path} is gone or has changed, so {call.label} runs again")
            return None
        return None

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
                    warn(f"run {self._runs[-1].run_id} resumed a run that cannot be read: {error}")
                    self._chain_ended = True
                else:
                    yield self._runs[-1]

    def _load(self, run_id: str) -> _EarlierRun:
        check_id(run_id, "resumeRunId")
        stored = StoredRun.open(self._settings.roots.state, run_id)
        resumed_from = given(stored.run.resumed_from) or ""
        hashes = list(dict.fromkeys([stored.run.script_hash, *(nested.script_hash for nested in stored.nested_runs())]))
        if stored.run.dry_run is True:
            warn(f"run {run_id} was a dry run, so none of its answers is reused")
            return _EarlierRun(run_id, resumed_from, hashes, {})
        answers = {record.invocation_key: record for record in stored.records() if isinstance(record, SucceededRecord)}
        return _EarlierRun(run_id, resumed_from, hashes, answers)

    def _tell_of_edit(self, run: _EarlierRun) -> None:
        if not self._told_of_edit and not self._settings.args.reuse_after_edit:
            self._told_of_edit = True
            warn(
                f"the script has changed since run {run.run_id}, so its agents run again; "
                "--reuse-after-edit reuses those whose key, prompt and options are the same"
            )


def _was_asked(record: SucceededRecord, call: AgentCall, script_hashes: Iterable[str]) -> bool:
    orders = (False, True) if call.hashed_schema_json else (False,)
    return any(
        record.input_hash == input_hash(call, script_hash, sort_schema=sort)
        for script_hash in script_hashes
        for sort in orders
    )
