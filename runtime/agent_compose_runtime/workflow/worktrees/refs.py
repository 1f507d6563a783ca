"""The refs that keep agents' work when its folder is gone. docs/worktrees.md lists them."""

import os
import re
from collections.abc import Iterable
from pathlib import Path

from agent_compose_runtime.javascript.hashes import sha256_hex
from agent_compose_runtime.workflow.worktrees.git import Git

_FOLDER = "refs/agent-compose"


def safe_name(name: str) -> str:
    """A name of its own that both git and a file system take."""
    plain = re.sub("[^A-Za-z0-9_-]", "_", name[:64])
    return name if name and plain == name else f"{plain}-{sha256_hex(name)[:8]}"


def commit_ref(commit: str) -> str:
    return f"{_FOLDER}/{commit}"


def refs_of_run(run_folder: Path) -> str:
    """Two state roots can have a run of one name, and share a repository."""
    return f"{_FOLDER}/runs/{_key(run_folder, run_folder.name)}"


def undone_edits_refs(run_folder: Path, name: str) -> str:
    """For the edits by hand that this run found in a named worktree, and had to undo."""
    return f"{refs_of_run(run_folder)}/{safe_name(name)}/by-hand"


def refs_of_worktree(path: Path) -> str:
    """For what lasts as long as any run names the worktree."""
    return f"{_FOLDER}/worktrees/{_key(path, path.name)}"


def uncommitted_ref(path: Path) -> str:
    return f"{refs_of_worktree(path)}/uncommitted"


def applied_refs(path: Path) -> str:
    return f"{refs_of_worktree(path)}/applied"


def list_refs(folder: Path, prefix: str, git: Git) -> dict[str, str]:
    lines = git.run(folder, "for-each-ref", "--format=%(refname) %(objectname)", prefix).splitlines()
    return {name: commit for name, _, commit in (line.partition(" ") for line in lines)}


def set_ref(folder: Path, name: str, commit: str, git: Git) -> None:
    # A kill can leave the ref's lock behind, so one that is right already is left alone.
    if list_refs(folder, name, git).get(name) != commit:
        git.without_hooks().run(folder, "update-ref", name, commit)


def delete_refs(folder: Path, names: Iterable[str], git: Git) -> None:
    if orders := "".join(f"delete {name}\n" for name in set(names)):
        git.without_hooks().run(folder, "update-ref", "--stdin", stdin=orders.encode())


def _key(path: Path, name: str) -> str:
    return f"{safe_name(name)}-{sha256_hex(os.path.realpath(path))[:12]}"
