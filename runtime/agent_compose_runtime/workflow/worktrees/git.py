"""Asking git."""

from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from agent_compose_runtime.errors import CancelledError, UserError
from agent_compose_runtime.javascript.js_text import trim_end
from agent_compose_runtime.process.cancellation import Cancellation
from agent_compose_runtime.process.supervisor import Launch, capture


class GitError(UserError):
    """git ran, and refused."""


class Git(NamedTuple):
    environment: Mapping[str, str]
    cancellation: Cancellation

    def run(self, folder: Path, *arguments: str) -> str:
        """Its output, trimmed at the end."""
        self.cancellation.check()
        # Looking must not write to the index of a repository that someone else is using.
        environment = {**self.environment, "GIT_OPTIONAL_LOCKS": "0"}
        launch = Launch(["git", "-C", str(folder), *arguments], environment, stop_seconds=0.1)
        ending, output, errors = capture(launch, self.cancellation)
        if ending.code == 0:
            return trim_end(output.decode(errors="surrogateescape"))
        if ending.cancelled:
            raise CancelledError
        raise GitError(f"git failed: {' '.join(errors.decode(errors='replace').split())}")

    def short_status(self, folder: Path, *pathspecs: str) -> str:
        """`git status --short` as git's defaults give it: a setting that hides new files would lose them."""
        options = ("--short", "--no-branch", "--untracked-files=normal")
        return self.run(folder, "-c", "color.status=false", "status", *options, "--", *pathspecs)
