"""Turning a worktree's work into commits on top of another commit. No ref, index or file changes here."""

import os
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from agent_compose_runtime.errors import UserError
from agent_compose_runtime.workflow.worktrees.git import Git, GitError
from agent_compose_runtime.workflow.worktrees.marks import Mark, marks_of
from agent_compose_runtime.workflow.worktrees.snapshots import IDENTITY, own_commit
from agent_compose_runtime.workflow.worktrees.work import Work, tree_of


class ConflictError(Exception):
    def __init__(self, files: list[str]) -> None:
        self.files = files


@dataclass(frozen=True)
class Merger:
    """For the work of one run."""

    top: Path
    git: Git
    #: The run's.
    started_at: str

    def is_empty(self, work: Work) -> bool:
        return not work.flaw and work.tree == tree_of(work.base, self.top, self.git)

    def was_applied(self, work: Work, onto: str) -> bool:
        return any(_covers(mark, work) for mark in self._marks_below(work, onto))

    def is_safe(self, work: Work) -> bool:
        """Whether HEAD or some branch has it, by `runs apply` or by hand."""
        if work.flaw or work.has_leftovers:
            return False
        for mark in marks_of(work.worktree.path, work.base, self.top, self.git):
            holders = ("for-each-ref", "--count=1", f"--contains={mark.result}", "refs/heads", "refs/remotes")
            if _covers(mark, work) and (self._descends("HEAD", mark.result) or self.git.run(self.top, *holders)):
                return True
        try:
            return self.is_empty(work) or self.merged_tree(work, "HEAD") == tree_of("HEAD", self.top, self.git)
        except ConflictError:
            return False

    def merged_tree(self, work: Work, onto: str) -> str:
        return self._merge(self._start(work, onto)[0], onto, work.tree)

    def commits(self, work: Work, onto: str, message: str) -> str:
        """The last of the new commits, or `onto` if it has the work already. `message` is for what was uncommitted."""
        start, known = self._start(work, onto)
        final = self._merge(start, onto, work.tree)
        if final == tree_of(onto, self.top, self.git):
            return onto
        tip = onto
        if onto == work.base and self._descends(work.head, onto):
            tip = work.head
        else:
            own = ("rev-list", "--first-parent", "--reverse", work.head, "--not", work.base, known, onto, "--")
            for commit in self.git.run(self.top, *own).split():
                try:
                    tip = self._copy(commit, self._merge(start, onto, commit), tip)
                except ConflictError:
                    # A later commit undoes the conflict, and takes this one's other changes with it.
                    continue
        return self._commit(final, tip, message.encode(errors="replace"), self._committer)

    def _start(self, work: Work, onto: str) -> tuple[str, str]:
        """What `onto` already has of the worktree: a tree, and the last of its commits."""
        for mark in self._marks_below(work, onto):
            # Starting from a later run's work would undo that.
            if mark.started_at <= self.started_at:
                # A resume undoes edits by hand in the folder, which must not undo them on the branch.
                went_on = mark.states and mark.states[-1:] != work.worktree.states[-1:]
                return mark.states[-1] if went_on else mark.tree, mark.head
        # The agent may have merged the branch, or the user the agent's commits.
        shared = self.git.find(self.top, "merge-base", onto, work.head)
        start = shared if shared and self._descends(shared, work.base) else work.base
        return start, start

    def _marks_below(self, work: Work, onto: str) -> list[Mark]:
        marks = marks_of(work.worktree.path, work.base, self.top, self.git)
        return [mark for mark in marks if self._descends(onto, mark.result)]

    def _descends(self, commit: str, ancestor: str) -> bool:
        return not self.git.run(self.top, "rev-list", "--max-count=1", ancestor, "--not", commit, "--")

    def _merge(self, start: str, ours: str, theirs: str) -> str:
        """Of three trees. Before 2.40 git takes no merge base, so they get a history of their own."""
        root = own_commit(self.top, f"{start}^{{tree}}", [], "start\n", self.git)
        sides = [own_commit(self.top, f"{side}^{{tree}}", [root], "side\n", self.git) for side in (ours, theirs)]
        try:
            return self.git.names(self.top, "merge-tree", "--write-tree", "--name-only", "-z", *sides)[0]
        except GitError as error:
            if error.code == 1 and error.output:
                raise ConflictError(_conflicting_files(error.output, sides)) from None
            raise UserError(f"could not merge, which needs git 2.38 or later: {error}") from None

    def _copy(self, commit: str, tree: str, parent: str) -> str:
        options = ("--no-show-signature", "--encoding=UTF-8", "--date=raw", "--format=format:%an%x00%ae%x00%ad%x00%B")
        *author, message = self.git.output(self.top, "log", "-1", *options, commit, "--").split(b"\0", 3)
        variables = dict(
            zip(("GIT_AUTHOR_NAME", "GIT_AUTHOR_EMAIL", "GIT_AUTHOR_DATE"), map(os.fsdecode, author), strict=True)
        )
        return self._commit(tree, parent, message, self._committer.with_variables(**variables))

    def _commit(self, tree: str, parent: str, message: bytes, git: Git) -> str:
        if tree == tree_of(parent, self.top, git):
            return parent
        return git.with_config("i18n.commitEncoding=UTF-8").run(
            self.top, "commit-tree", "-p", parent, tree, stdin=message
        )

    @cached_property
    def _committer(self) -> Git:
        git = self.git
        for role in ("AUTHOR", "COMMITTER"):
            try:
                git.run(self.top, "var", f"GIT_{role}_IDENT")
            except GitError:
                git = git.with_variables(**{f"GIT_{role}_{name}": value for name, value in IDENTITY.items()})
        return git


def _covers(mark: Mark, work: Work) -> bool:
    return mark.tree == work.tree or work.state in mark.states


def _conflicting_files(output: bytes, sides: list[str]) -> list[str]:
    """After the tree come the files, an empty entry, and messages: a count, that many paths, a kind and a text."""
    entries = os.fsdecode(output).split("\0")[1:]
    end = entries.index("")
    files, messages = entries[:end], entries[end + 1 :]
    while messages and messages[0].isdigit():
        count = int(messages[0])
        # Some conflicts, such as that of a folder renamed two ways, leave no file unmerged.
        files += messages[1 : count + 1] if messages[count + 1].startswith("CONFLICT") else []
        messages = messages[count + 3 :]
    # git moves a file that is in a folder's way aside, under the name of its side.
    return sorted({name.removesuffix(f"~{sides[0]}").removesuffix(f"~{sides[1]}") for name in files})
