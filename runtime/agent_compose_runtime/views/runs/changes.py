"""What a run's worktrees changed, as a patch, and what `runs apply` did with it."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from agent_compose_contract.storage.named_worktree import NamedWorktreeRecord
from agent_compose_runtime.errors import UserError
from agent_compose_runtime.javascript.js_text import to_utf8
from agent_compose_runtime.notices import Notice
from agent_compose_runtime.views.wording import one_line, plain, plural
from agent_compose_runtime.workflow.storage.attempts import warn_of_later_attempt
from agent_compose_runtime.workflow.storage.stored_run import StoredRun
from agent_compose_runtime.workflow.worktrees.applying import Outcome
from agent_compose_runtime.workflow.worktrees.git import Git
from agent_compose_runtime.workflow.worktrees.merging import Merger
from agent_compose_runtime.workflow.worktrees.stored import repository_of, select_worktrees, worktrees_of
from agent_compose_runtime.workflow.worktrees.work import Work, tree_of, work_in


def patches(
    stored: StoredRun, state: Path, names: Sequence[str], workspace: Path | None, git: Git, *, for_terminal: bool
) -> Iterator[bytes]:
    """One for each worktree that changed anything. Raises `UserError` after the last, if they are not the whole."""
    run_id, gaps = stored.run.run_id, []
    warn_of_later_attempt(state, stored)
    worktrees = select_worktrees(worktrees_of(stored, state), names, run_id)
    if not worktrees:
        return
    repository = repository_of(stored, worktrees, workspace, git)
    merger = Merger(repository.top, git, stored.run.started_at)
    for worktree in worktrees:
        try:
            work = work_in(worktree, repository, git)
        except UserError as error:
            gaps.append(str(error))
            continue
        if work and work.has_leftovers:
            stored.notify(Notice(f"what a step that has not ended changed in {worktree.path} is left out"))
        if work and not merger.is_empty(work):
            gaps += [f"{worktree.name}: {work.flaw}"] if work.flaw else []
            options = ("-p", "--find-renames", *(() if for_terminal else ("--binary",)))
            patch = git.output(repository.top, "diff-tree", *options, work.base, work.tree, "--")
            heading = "".join(f"# {one_line(line)}\n" for line in _heading(work, merger))
            yield to_utf8(heading) + (to_utf8(plain(patch.decode(errors="replace"))) if for_terminal else patch)
    if gaps:
        raise UserError("\n".join([f"this is not all the work of run {run_id}", *gaps]))


def outcome_line(outcome: Outcome) -> str:
    words = {
        "applied": f"applied, {plural(outcome.files, 'file')} in {plural(outcome.commits, 'commit')}",
        "present": "already applied",
        "empty": "no changes",
    }
    return f"{one_line(outcome.name)}: {words[outcome.verdict]}"


def _heading(work: Work, merger: Merger) -> Iterator[str]:
    record, top, git = work.worktree.record, merger.top, merger.git
    facts = [
        "" if isinstance(record, NamedWorktreeRecord) else record.label,
        "" if work.finished else "unfinished",
        "applied" if merger.was_applied(work, "HEAD") else "",
    ]
    yield f"{work.worktree.name} ({', '.join(filter(None, facts))})" if any(facts) else work.worktree.name
    log = ("log", "--reverse", "--no-show-signature", "--format=  %h %s", work.head, "--not", work.base, "--")
    yield from filter(None, git.run(top, *log).split("\n"))
    if work.tree != tree_of(work.head, top, git):
        yield "changes in the worktree, not yet committed"
