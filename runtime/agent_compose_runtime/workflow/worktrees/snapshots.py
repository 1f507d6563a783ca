"""A worktree's whole state as one commit. Taking it changes nothing there, and one state always gives one commit."""

import json
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict, dataclass, field
from pathlib import Path

from agent_compose_runtime.errors import UserError
from agent_compose_runtime.workflow.worktrees.git import Git, nul_separated
from agent_compose_runtime.workflow.worktrees.inspection import foreign_work, require_worktree

#: What git keeps in a worktree's own `.git` folder while a merge, a rebase or the like is under way.
OPERATION_FILES = (
    *("MERGE_HEAD", "MERGE_MSG", "MERGE_MODE", "SQUASH_MSG", "CHERRY_PICK_HEAD", "REVERT_HEAD", "REBASE_HEAD"),
    *("rebase-merge", "rebase-apply", "sequencer"),
)
#: For commits that are the runtime's own, and for a user who has set none.
IDENTITY = {"NAME": "agent-compose", "EMAIL": "agent-compose@localhost"}
_SUBJECT = "The state of a worktree\n\n"
_NAMED_IGNORED_PATHS = 5


@dataclass(frozen=True)
class Snapshot:
    """Its commit has `tree` as its tree, HEAD and the index as its parents, and these fields as its message."""

    #: Where the worktree was, and the commit that it started from.
    path: str = field(compare=False)
    base: str
    head: str
    #: The ref that HEAD is on, if any.
    branch: str
    #: All its files, but for those that git ignores.
    tree: str
    staged_tree: str
    #: What a tree cannot hold: unmerged entries of the index, `git add -N`, empty folders and `OPERATION_FILES`.
    unmerged: list[str]
    intended: list[str]
    empty_folders: list[str] = field(compare=False)
    operation: dict[str, str]
    #: Repositories within it that hold work, which is not kept.
    foreign: list[str]
    #: Some of the paths that git ignores, which are not kept either.
    ignored: list[str] = field(compare=False)

    def store(self, folder: Path, git: Git) -> str:
        # As parents, the commits that an operation under way needs are safe from `git gc`.
        needed = [
            commit
            for name in self.operation
            if name.upper().endswith("HEAD")
            for commit in self.operation[name].split()
        ]
        index = own_commit(folder, self.staged_tree, needed, "The index of a worktree\n", git)
        return own_commit(folder, self.tree, [self.head, index], _SUBJECT + json.dumps(asdict(self)) + "\n", git)

    @classmethod
    def load(cls, folder: Path, commit: str, git: Git) -> "Snapshot":
        try:
            return cls(**json.loads(git.run(folder, "cat-file", "commit", commit).partition(_SUBJECT)[2]))
        except (UserError, ValueError, TypeError):
            raise UserError(f"the repository {folder} does not hold the worktree state {commit}") from None


def own_commit(folder: Path, tree: str, parents: list[str], message: str, git: Git) -> str:
    facts = IDENTITY | {"DATE": "2000-01-01T00:00:00Z"}
    author = git.with_variables(
        **{f"GIT_{role}_{name}": facts[name] for role in ("AUTHOR", "COMMITTER") for name in facts}
    )
    options = (word for parent in parents for word in ("-p", parent))
    return author.run(folder, "commit-tree", "--no-gpg-sign", *options, tree, stdin=message.encode())


def take_snapshot(path: Path, base: str, git: Git) -> Snapshot:
    with snapshot_and_index(path, base, git) as (snapshot, _):
        return snapshot


@contextmanager
def snapshot_and_index(path: Path, base: str, git: Git) -> Iterator[tuple[Snapshot, Git]]:
    """Also gives a git whose index is a scratch one that holds the snapshot's `tree`."""
    from tempfile import TemporaryDirectory

    require_worktree(path)
    own_folder, head = git.path(path, "--git-dir"), git.run(path, "rev-parse", "--verify", "HEAD")
    with TemporaryDirectory(prefix="snapshot-", dir=own_folder) as scratch_folder:
        with suppress(FileNotFoundError):
            # With its time, by which git knows the entries that it cannot trust.
            shutil.copy2(own_folder / "index", scratch_folder)
        scratch = git.without_hooks().with_variables(GIT_INDEX_FILE=f"{scratch_folder}/index")
        scratch = scratch.with_config("core.splitIndex=false", "core.safecrlf=false")
        foreign = foreign_work(path, base, git)
        unmerged = scratch.names(path, "ls-files", "--unmerged", "-z")
        intended = scratch.names(path, "diff-files", "--diff-filter=A", "--name-only", "-z")
        staged_tree = _staged_tree(path, unmerged, scratch)
        left_out = (f":(exclude,literal){name}" for name in foreign if name.endswith("/"))
        scratch.run(path, "add", "--all", "--sparse", "--", ".", *left_out)
        others = ("ls-files", "--others", "--exclude-standard", "--directory", "-z")
        ignored = scratch.names(path, *others, "--ignored", "--no-empty-directory")
        snapshot = Snapshot(
            path=str(path),
            base=base,
            head=head,
            branch=git.find(path, "symbolic-ref", "--quiet", "HEAD"),
            tree=scratch.run(path, "write-tree"),
            staged_tree=staged_tree,
            unmerged=unmerged,
            intended=intended,
            empty_folders=[inner for name in scratch.names(path, *others) for inner in _empty_folders(path, name)],
            operation=_operation(own_folder),
            foreign=foreign,
            ignored=ignored[:_NAMED_IGNORED_PATHS],
        )
        yield snapshot, scratch


def unmerged_paths(entries: list[str]) -> list[str]:
    return list(dict.fromkeys(entry.partition("\t")[2] for entry in entries))


def _staged_tree(path: Path, unmerged: list[str], scratch: Git) -> str:
    if not unmerged:
        return scratch.run(path, "write-tree")
    scratch.run(path, "update-index", "--force-remove", "-z", "--stdin", stdin=nul_separated(unmerged_paths(unmerged)))
    tree = scratch.run(path, "write-tree")
    # Back in, so that they count as tracked even where git would ignore them.
    scratch.run(path, "update-index", "-z", "--index-info", stdin=nul_separated(unmerged))
    return tree


def _empty_folders(path: Path, name: str) -> list[str]:
    found = []
    for folder, inner, files in os.walk(path / name):
        if files:
            return []
        if not inner:
            found.append(os.path.relpath(folder, path))
    return sorted(found)


def _operation(own_folder: Path) -> dict[str, str]:
    entries = [own_folder / name for name in OPERATION_FILES]
    files = sorted(file for entry in entries for file in (entry, *entry.rglob("*")) if file.is_file())
    return {str(file.relative_to(own_folder)): file.read_bytes().decode("latin-1") for file in files}
