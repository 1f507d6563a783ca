"""Putting a worktree back into the state of a snapshot."""

from collections.abc import Callable
from pathlib import Path

from agent_compose_runtime.workflow.worktrees.git import Git, nul_separated
from agent_compose_runtime.workflow.worktrees.repository import remove_folder
from agent_compose_runtime.workflow.worktrees.snapshots import OPERATION_FILES, Snapshot, snapshot_and_index


def restore_snapshot(path: Path, wanted: Snapshot, git: Git, on_overwrite: Callable[[Snapshot], object]) -> None:
    """Nothing else may be at work there. What git ignores stays. If anything changes, HEAD is left detached."""
    git = git.without_hooks()
    own_folder = git.path(path, "--git-dir")
    for lock in own_folder.glob("*.lock"):
        # A killed git left it.
        lock.unlink()
    with snapshot_and_index(path, wanted.base, git) as (present, scratch):
        if present != wanted:
            on_overwrite(present)
            # Without the sparse patterns, which would leave out a new file that an agent made outside them.
            scratch.with_config("core.sparseCheckout=false").run(
                path, "read-tree", "--reset", "-u", "--no-recurse-submodules", wanted.tree
            )
            # What a later `.gitignore` had hidden.
            scratch.run(path, "clean", "--quiet", "--force", "-d")
            _restore_index(path, wanted, git)
            _restore_operation(own_folder, wanted)
            git.run(path, "update-ref", "--no-deref", "HEAD", wanted.head)
    for name in wanted.empty_folders:
        (path / name).mkdir(parents=True, exist_ok=True)


def _restore_index(path: Path, wanted: Snapshot, git: Git) -> None:
    git.run(path, "read-tree", "--reset", wanted.staged_tree)
    if wanted.unmerged:
        git.run(path, "update-index", "-z", "--index-info", stdin=nul_separated(wanted.unmerged))
    if wanted.intended:
        options = ("--intent-to-add", "--force", "--sparse", "--pathspec-from-file=-", "--pathspec-file-nul")
        git.run(path, "--literal-pathspecs", "add", *options, stdin=nul_separated(wanted.intended))
    git.run(path, "update-index", "-q", "--unmerged", "--refresh")


def _restore_operation(own_folder: Path, wanted: Snapshot) -> None:
    for entry in (own_folder / name for name in OPERATION_FILES):
        if entry.is_dir():
            remove_folder(entry)
        entry.unlink(missing_ok=True)
    for name, text in wanted.operation.items():
        (own_folder / name).parent.mkdir(parents=True, exist_ok=True)
        (own_folder / name).write_bytes(text.encode("latin-1"))
