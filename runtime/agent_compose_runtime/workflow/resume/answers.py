"""Finding the answers that earlier runs have paid for."""

from collections.abc import Iterable
from itertools import count
from pathlib import Path

from agent_compose_contract.storage.agent_record import AgentRecord, SucceededRecord
from agent_compose_runtime.contract.models import given
from agent_compose_runtime.errors import UserError
from agent_compose_runtime.notices import Notice, Notify
from agent_compose_runtime.workflow.agent import EarlierAnswer
from agent_compose_runtime.workflow.input_hash import input_hash
from agent_compose_runtime.workflow.lanes import LaneKind, place_in
from agent_compose_runtime.workflow.resume.chain import Chain, EarlierRun, unnumbered
from agent_compose_runtime.workflow.resume.edits import Edits
from agent_compose_runtime.workflow.resume.staleness import Staleness
from agent_compose_runtime.workflow.script import AgentCall
from agent_compose_runtime.workflow.settings import RunSettings
from agent_compose_runtime.workflow.storage.attempts import later_attempts
from agent_compose_runtime.workflow.storage.layout import RunFolder
from agent_compose_runtime.workflow.worktrees.checkouts import Worktrees

_Found = tuple[SucceededRecord, EarlierRun]


class ResumeCache:
    def __init__(self, settings: RunSettings, script_hash: str, worktrees: Worktrees, notify: Notify) -> None:
        self._settings, self._worktrees, self._notify = settings, worktrees, notify
        self._chain = Chain(settings, worktrees, notify)
        newest = self._chain.newest
        self.generation = newest.generation + 1
        self.staleness = Staleness(self.generation)
        self._edits = Edits(self._chain, script_hash)
        #: The keys of the records that were handed out, so that no answer serves two calls.
        self._given: set[str] = set()
        self._told_of_edit = False
        self._check_rerun()
        if newest.script_hashes[0] not in ("", script_hash) and newest.records:
            self._tell_of_edit(newest)
        self._tell_of_later_runs()

    def find(self, call: AgentCall) -> EarlierAnswer | None:
        self._edits.note_call(call)
        found = self._under_own_key(call)
        if found is None or self._is_overwritten(*found):
            found = self._under_sibling_key(call) or found
        if found is None:
            return None
        record, run = found
        self._given.add(record.invocation_key)
        if any(later.withdraws(record) for later in (*self._chain.newer_than(run), run)):
            return None
        generation = self._chain.generation_of(record, run)
        stale = (
            record.stale is True
            or self._is_overwritten(record, run)
            or self.staleness.follows_newer_work(call, generation)
            or (not call.is_apart and self._edits.outdate(call, record, run, generation))
        )
        if (stale and self._settings.stale == "rerun") or not self._has_its_files(record, call):
            return None
        self._edits.note_answer(call, record, generation)
        return EarlierAnswer(record, generation, stale, self._session_root(record, generation) if call.thread else None)

    def history(self, kind: LaneKind, name: str) -> list[EarlierAnswer]:
        """The steps that made a worktree or a thread what it was, up to the first that cannot be reused."""
        by_place: dict[int, tuple[AgentRecord, EarlierRun]] = {}
        for run in self._chain:
            for record in run.records.values():
                shapes_it = kind == "thread" or record.read_only is not True
                if shapes_it and (place := place_in(record, kind, name)) is not None:
                    by_place.setdefault(place, (record, run))
        steps: list[EarlierAnswer] = []
        for place in count(1):
            if place not in by_place or not isinstance(record := by_place[place][0], SucceededRecord):
                break
            generation = self._chain.generation_of(record, by_place[place][1])
            # An older step was built on something that has since been replaced.
            if steps and generation < steps[-1].generation:
                break
            steps.append(EarlierAnswer(record, generation))
        return steps

    def _session_root(self, turn: SucceededRecord, generation: int) -> Path | None:
        for run in self._chain:
            for record in run.records.values() if run.generation == generation else ():
                if (record.thread, record.thread_place, record.status) == (turn.thread, turn.thread_place, "done"):
                    return RunFolder.of(self._settings.roots.state, run.run.run_id).session_root(record.agent_id)
        return None

    def _check_rerun(self) -> None:
        for name in self._settings.rerun:
            is_id = any(record.agent_id == name for record in self._chain.newest.records.values())
            records = (record for run in self._chain for record in run.records.values())
            if not (is_id or any(name in (record.label, record.phase) for record in records)):
                run_id = self._settings.resume_run_id
                raise UserError(f'--rerun "{name}" is not the id, label or phase of any step of run {run_id}')

    def _is_overwritten(self, record: SucceededRecord, run: EarlierRun) -> bool:
        """Whether a later run began a step in its place, which may have changed what it left."""
        rivals = (later.records.get(record.invocation_key) for later in self._chain.newer_than(run))
        return any(rival and isinstance(rival.started_at, str) and rival.read_only is not True for rival in rivals)

    def _has_its_files(self, record: SucceededRecord, call: AgentCall) -> bool:
        if call.worktree and not call.read_only:
            from agent_compose_runtime.workflow.worktrees.named import NamedWorktree

            state = given(record.worktree_state)
            if state and NamedWorktree(call.worktree, self._worktrees).can_restore(state):
                return True
            problem = f"the state of the worktree {call.worktree} is lost"
        elif not record.worktree_path or self._worktrees.is_as_recorded(record):
            return True
        else:
            problem = f"the worktree {record.worktree_path} is gone or has changed"
        self._notify(Notice(f"{problem}, so {call.label} runs again"))
        return False

    def _under_own_key(self, call: AgentCall) -> _Found | None:
        if call.invocation_key not in self._given:
            for run in self._chain:
                record = run.records.get(call.invocation_key)
                if isinstance(record, SucceededRecord) and self._fits(record, call, run):
                    return record, run
        return None

    def _under_sibling_key(self, call: AgentCall) -> _Found | None:
        """Tasks that run side by side can get their `~2`, `~3`... in another order than before."""
        for run in self._chain:
            own = run.records.get(call.invocation_key)
            if own and _was_asked(own, call, run.script_hashes):
                # It is in its old place. A sibling with the same prompt is another round of a loop.
                return None
            for record in run.siblings.get(unnumbered(call.invocation_key), ()):
                if record.invocation_key not in self._given and self._fits(record, call, run):
                    return record, run
        return None

    def _fits(self, record: SucceededRecord, call: AgentCall, run: EarlierRun) -> bool:
        if _was_asked(record, call, [call.script_hash]):
            return True
        if not _was_asked(record, call, set(run.script_hashes) - {call.script_hash}):
            return False
        self._tell_of_edit(run)
        return self._settings.reuse_after_edit

    def _tell_of_later_runs(self) -> None:
        resumed = self._chain.newest.run
        attempts = later_attempts(self._settings.roots.state, resumed)
        # One that never reached a step, as this one has not, has changed nothing.
        if later := [stored.run.run_id for stored in attempts if any(stored.folder.agents.glob("*"))]:
            self._notify(
                Notice(
                    f"run {resumed.run_id} was already resumed by {', '.join(later)}; this run reuses none of "
                    f"that later work, and does not know what it changed; resume {later[-1]} to go on from there"
                )
            )

    def _tell_of_edit(self, run: EarlierRun) -> None:
        if not self._told_of_edit and not self._settings.reuse_after_edit:
            self._told_of_edit = True
            self._notify(
                Notice(
                    f"the script has changed since run {run.run.run_id}, so its agents run again; "
                    "--reuse-after-edit reuses those whose key, prompt and options are the same"
                )
            )


def _was_asked(record: AgentRecord, call: AgentCall, script_hashes: Iterable[str]) -> bool:
    if record.invocation_key != call.invocation_key:
        call = call._replace(invocation_key=record.invocation_key)
    orders = (False, True) if call.hashed_schema_json else (False,)
    return any(
        record.input_hash == input_hash(call, script_hash, sort_schema=sort)
        for script_hash in script_hashes
        for sort in orders
    )
