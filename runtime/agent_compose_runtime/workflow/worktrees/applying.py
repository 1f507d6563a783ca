"""`runs apply`: the work of a run's worktrees becomes commits on the current branch, all of it or none."""

from collections.abc import Sequence
from pathlib import Path
from typing import Literal, NamedTuple

from agent_compose_contract.storage.named_worktree import NamedWorktreeRecord
from agent_compose_runtime.contract.models import given, timestamp
from agent_compose_runtime.errors import UserError
from agent_compose_runtime.notices import Notice
from agent_compose_runtime.workflow.storage.attempts import later_attempts, warn_of_later_attempt
from agent_compose_runtime.workflow.storage.records import exit_code
from agent_compose_runtime.workflow.storage.stored_run import StoredRun
from agent_compose_runtime.workflow.worktrees.advancing import (
    advance,
    changes_between,
    files_in_the_way,
    refuse_if_busy,
)
from agent_compose_runtime.workflow.worktrees.git import Git
from agent_compose_runtime.workflow.worktrees.marks import Mark
from agent_compose_runtime.workflow.worktrees.merging import ConflictError, Merger
from agent_compose_runtime.workflow.worktrees.stored import repository_of, select_worktrees, worktrees_of
from agent_compose_runtime.workflow.worktrees.work import Work, work_in


class Outcome(NamedTuple):
    name: str
    verdict: Literal["applied", "present", "empty"]
    commits: int = 0
    files: int = 0


def apply_run(stored: StoredRun, state: Path, names: Sequence[str], workspace: Path | None, git: Git) -> list[Outcome]:
    """Without `names`, all the run's work. Raises `UserError` with the checkout as it was."""
    run_id = stored.run.run_id
    if stored.is_live():
        raise UserError(f"run {run_id} is still going; wait for its end, or stop it")
    if not names and stored.run.status != "completed" and (later := later_attempts(state, stored.run)):
        latest = later[-1].run.run_id
        raise UserError(
            f"run {run_id} did not complete, and was resumed by {latest}; "
            f"apply {latest}, or name the worktrees of {run_id} that you want"
        )
    warn_of_later_attempt(state, stored)
    worktrees = select_worktrees(worktrees_of(stored, state), names, run_id)
    if not worktrees:
        return []
    repository = repository_of(stored, worktrees, workspace, git)
    refuse_if_busy(repository.top, git)
    plan = _Plan(stored, Merger(repository.top, git, stored.run.started_at), repository.head(git))
    for worktree in worktrees:
        try:
            work = work_in(worktree, repository, git)
        except UserError as error:
            plan.obstacles.append(str(error))
            continue
        if work is None:
            plan.outcomes.append(Outcome(worktree.name, "empty"))
        else:
            plan.add(work, by_name=bool(names))
    return plan.carry_out()


class _Plan:
    """The new commits, made one worktree after the other while the branch stays where it is."""

    def __init__(self, stored: StoredRun, merger: Merger, head: str) -> None:
        self._stored, self._merger, self._top, self._git = stored, merger, merger.top, merger.git
        self._head = self._tip = head
        self._marks: list[tuple[Work, Mark]] = []
        #: The worktrees that have changed each file so far.
        self._changed_by: dict[str, list[str]] = {}
        self.outcomes: list[Outcome] = []
        self.obstacles: list[str] = []
        self._remedies: set[str] = set()

    def add(self, work: Work, *, by_name: bool) -> None:
        """Unfinished work needs the user's word. Left out unasked, it would be missing behind exit code 0."""
        name = work.worktree.name
        if work.has_leftovers:
            self._stored.notify(Notice(f"what a step that never ended changed in {work.worktree.path} is left out"))
        if work.flaw:
            self.obstacles.append(f"{name} cannot be applied whole: {work.flaw}")
        elif self._merger.was_applied(work, self._head):
            self.outcomes.append(Outcome(name, "present"))
        elif work.has_leftovers and not by_name:
            self.obstacles.append(f"the last step in {name} never ended; name it to apply what came before that step")
        elif self._merger.is_empty(work):
            self.outcomes.append(Outcome(name, "empty"))
        elif not (work.finished or by_name):
            self.obstacles.append(f"the last step in {name} did not succeed; name it to apply it all the same")
        else:
            self._commit(work)

    def _commit(self, work: Work) -> None:
        name, before = work.worktree.name, self._tip
        try:
            tip = self._merger.commits(work, before, self._message(work))
        except ConflictError as conflict:
            self.obstacles.append(_listed(f"{name} conflicts with {self._opponent(work, conflict)} in", conflict.files))
            by_hand = f"`runs diff {self._stored.run.run_id} NAME | git apply --3way`"
            self._remedies.add(f"To resolve a conflict by hand, pipe the work into git in {self._top}: {by_hand}")
            return
        changes = changes_between(self._top, before, tip, self._git)
        # What an earlier worktree has changed was looked at then.
        fresh = [change for change in changes if change.path not in self._changed_by]
        in_the_way = [file for file in files_in_the_way(self._top, fresh, self._git) if file not in self._changed_by]
        if in_the_way:
            self.obstacles.append(_listed(f"{name} conflicts with your uncommitted or untracked files", in_the_way))
            self._remedies.add("Commit or stash your files, or move them away, and then apply again.")
            return
        self._warn_of_failed_gate(work)
        self._tip = tip
        for change in changes:
            self._changed_by.setdefault(change.path, []).append(name)
        mark = Mark(
            work.base, work.head, work.tree, tip, work.worktree.states, self._stored.run.started_at, timestamp()
        )
        self._marks.append((work, mark))
        count = int(self._git.run(self._top, "rev-list", "--count", tip, "--not", before, "--"))
        self.outcomes.append(Outcome(name, "applied" if count else "present", count, len(changes)))

    def carry_out(self) -> list[Outcome]:
        run_id = self._stored.run.run_id
        if self.obstacles:
            possible = " ".join(outcome.name for outcome in self.outcomes if outcome.verdict == "applied")
            advice = [f"These can be applied if you name them: {possible}"] if possible else []
            advice += sorted(self._remedies)
            raise UserError("\n".join([f"nothing of run {run_id} was applied", *self.obstacles, *advice]))
        # First, so that a kill cannot lose them. A mark counts only once a branch holds its commit.
        for work, mark in self._marks:
            mark.store(work.worktree.path, self._top, self._git)
        if self._tip != self._head:
            try:
                advance(self._top, self._head, self._tip, f"runs apply {run_id}", self._git)
            except UserError as error:
                raise UserError(f"nothing of run {run_id} was applied: {error}") from None
        return self.outcomes

    def _warn_of_failed_gate(self, work: Work) -> None:
        writers = (step for step in work.worktree.steps if step.read_only is not True)
        last = max(writers, key=lambda step: given(step.worktree_place) or 0, default=None)
        if last and (code := exit_code(last)):
            self._stored.notify(Notice(f"the last command in {work.worktree.name} exited with {code}: {last.label}"))

    def _opponent(self, work: Work, conflict: ConflictError) -> str:
        try:
            self._merger.merged_tree(work, self._head)
        except ConflictError:
            return "the branch"
        others = {name: None for file in conflict.files for name in self._changed_by.get(file, ())}
        return " and ".join(others) or "the worktrees before it"

    def _message(self, work: Work) -> str:
        record, run_id = work.worktree.record, self._stored.run.run_id
        if isinstance(record, NamedWorktreeRecord):
            title, source = record.name, f"the worktree {record.name}"
        else:
            title, source = f"{record.agent_id} ({record.label})", f"the agent {record.agent_id}"
        subject = " ".join(title.replace("\0", " ").split())
        return f"Apply the work of {subject}\n\nFrom {source} of the workflow run {run_id}.\n"


def _listed(text: str, files: list[str]) -> str:
    return "\n  ".join([f"{text}:", *files])
