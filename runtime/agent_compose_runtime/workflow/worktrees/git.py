"""Asking git."""

from pathlib import Path

from agent_compose_runtime.errors import UserError
from agent_compose_runtime.javascript.js_text import trim_end
from agent_compose_runtime.process.cancellation import Cancellation, CancelledError
from agent_compose_runtime.process.environment import inherited_environment
from agent_compose_runtime.process.supervisor import Launch, capture


class GitError(UserError):
    """git ran, and refused."""


def git(folder: Path, *arguments: str, cancellation: Cancellation) -> str:
    """Its output, trimmed at the end."""
    cancellation.check()
    # Looking must not write to the index of a repository that someone else is using.
    environment = inherited_environment() | {"GIT_OPTIONAL_LOCKS": "0"}
    launch = Launch(["git", "-C", str(folder), *arguments], environment, stop_seconds=0.1)
    ending, output, errors = capture(launch, cancellation)
    if ending.code == 0:
        return trim_end(output.decode(errors="surrogateescape"))
    if ending.cancelled:
        raise CancelledError
    raise GitError(f"git failed: {' '.join(errors.decode(errors='replace').split())}")


def short_status(folder: Path, *pathspecs: str, cancellation: Cancellation) -> str:
    """`git status --short` as git's defaults give it: a setting that hides new files would lose them."""
    options = ("--short", "--no-branch", "--untracked-files=normal")
    return git(folder, "-c", "color.status=false", "status", *options, "--", *pathspecs, cancellation=cancellation)
