"""Finishing the clean-up of worktrees that a kill or an abort cut short."""

from functools import partial
from pathlib import Path

from agent_compose_contract.storage.agent_record import AgentRecord, FailedRecord, PendingRecord, SucceededRecord
from agent_compose_runtime.contract.models import given
from agent_compose_runtime.errors import UserError, describe
from agent_compose_runtime.files.writing import StorageError
from agent_compose_runtime.notices import Notice
from agent_compose_runtime.workflow.storage.stored_run import StoredRun
from agent_compose_runtime.workflow.storage.writer import rewrite_record
from agent_compose_runtime.workflow.worktrees.checkouts import Worktree, Worktrees, held_nothing
from agent_compose_runtime.workflow.worktrees.repository import exclusively, is_worktree


def recovered_records(stored: StoredRun, worktrees: Worktrees) -> list[AgentRecord]:
    """The run's records, once they and its worktrees are as if it had had the time to clean up."""
    folder = worktrees.all_runs / stored.run.run_id
    # The original's records do not say how far it had come.
    if stored.is_live() is not False or not given(stored.run.command_line):
        return stored.records()
    _keep_last_states(stored, worktrees)
    if not folder.is_dir():
        return stored.records()
    with exclusively(folder, worktrees.git.cancellation):
        records = stored.records()
        for record in records:
            if record.worktree_path == str(folder / record.agent_id) and _was_cut_short(record):
                try:
                    _recover(record, stored, worktrees)
                except StorageError as error:
                    worktrees.notify(Notice(f"{error}; the worktree {record.worktree_path} is kept"))
        return records


def _keep_last_states(stored: StoredRun, worktrees: Worktrees) -> None:
    """Of the named worktrees in which a step had answered."""
    named = {record.name: record for record in stored.named_worktrees()}
    for step in stored.records() if named else ():
        name = given(step.worktree) or ""
        if name in named and step.status == "done" and step.read_only is not True and not given(step.worktree_state):
            from agent_compose_runtime.workflow.worktrees.named import NamedWorktree

            try:
                if state := NamedWorktree(name, worktrees, stored.folder).recover(named[name], step.agent_id):
                    step.worktree_state = state
                    rewrite_record(stored.folder, step)
            except (UserError, OSError) as error:
                worktrees.notify(Notice(f"could not keep the state of the worktree {name}: {describe(error)}"))


def _was_cut_short(record: AgentRecord) -> bool:
    if isinstance(record, SucceededRecord):
        return not given(record.worktree_head) or held_nothing(record)
    return isinstance(record, PendingRecord) or not given(record.worktree_head)


def _recover(record: AgentRecord, stored: StoredRun, worktrees: Worktrees) -> None:
    path, base, head = Path(record.worktree_path), given(record.worktree_base), given(record.worktree_head)
    worktree = Worktree(path, base or "", head or "", record.git_status)
    store = partial(_store, record, worktree, stored)
    if not base:
        useless = not isinstance(record, SucceededRecord)
    elif not is_worktree(path):
        useless = head == base and not record.git_status
    else:
        useless = worktrees.inspect(worktree) and not isinstance(record, FailedRecord)
        if head and not useless:
            # It was inspected before, so whatever is new in it is not the agent's.
            return
        store()
    if useless:
        worktrees.remove(worktree, worktrees.git.cancellation)
        store()


def _store(record: AgentRecord, worktree: Worktree, stored: StoredRun) -> None:
    for name, value in worktree.record_fields().items():
        setattr(record, name, value)
    rewrite_record(stored.folder, record)
