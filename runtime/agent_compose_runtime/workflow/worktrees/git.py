"""Asking git."""

import os
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import NamedTuple

from agent_compose_runtime.errors import CancelledError, UserError
from agent_compose_runtime.javascript.js_text import trim_end
from agent_compose_runtime.process.cancellation import Cancellation
from agent_compose_runtime.process.environment import without_repository
from agent_compose_runtime.process.supervisor import Launch, capture

_OWN_VARIABLES = {
    # Looking must not write to the index of a repository that someone else is using.
    "GIT_OPTIONAL_LOCKS": "0",
    **{f"GIT_{kind}_PATHSPECS": "0" for kind in ("LITERAL", "GLOB", "NOGLOB", "ICASE")},
}


class GitError(UserError):
    """git ran, and refused."""

    def __init__(self, code: int, output: bytes, errors: bytes) -> None:
        self.code, self.output = code, output
        self.complaint = " ".join(errors.decode(errors="replace").split()) or f"exit code {code}"
        super().__init__(f"git failed: {self.complaint}")


class Git(NamedTuple):
    """It works on the repository of the folder that it is given, whatever the environment says."""

    environment: Mapping[str, str]
    cancellation: Cancellation
    variables: Mapping[str, str] = {}
    options: tuple[str, ...] = ()

    def with_config(self, *settings: str) -> "Git":
        return self._replace(options=(*self.options, *(word for setting in settings for word in ("-c", setting))))

    def without_hooks(self) -> "Git":
        """For our own book-keeping, which is no business of the user's hooks."""
        return self.with_config(f"core.hooksPath={os.devnull}")

    def with_variables(self, **variables: str) -> "Git":
        return self._replace(variables={**self.variables, **variables})

    def output(self, folder: Path, *arguments: str, stdin: bytes = b"") -> bytes:
        environment = {**without_repository(self.environment), **_OWN_VARIABLES, **self.variables}
        return self._capture(Launch(["git", "-C", str(folder), *self.options, *arguments], environment, stdin=stdin))

    def run(self, folder: Path, *arguments: str, stdin: bytes = b"") -> str:
        """Its output, trimmed at the end."""
        return trim_end(self.output(folder, *arguments, stdin=stdin).decode(errors="surrogateescape"))

    def find(self, folder: Path, *arguments: str) -> str:
        """For a question that git answers with exit code 1 if there is no such thing: then this is empty."""
        try:
            return self.run(folder, *arguments)
        except GitError as error:
            if error.code != 1:
                raise
            return ""

    def names(self, folder: Path, *arguments: str, stdin: bytes = b"") -> list[str]:
        """The output of a command that was given `-z`."""
        return os.fsdecode(self.output(folder, *arguments, stdin=stdin)).split("\0")[:-1]

    def path(self, folder: Path, *question: str) -> Path:
        """What `git rev-parse` says of a path."""
        return folder / os.fsdecode(self.output(folder, "rev-parse", *question)).removesuffix("\n")

    def short_status(self, folder: Path, *pathspecs: str) -> str:
        """`git status --short` as git's defaults give it: a setting that hides changes would lose them."""
        # As a setting and not a flag, so that it reaches submodules too.
        git = self.with_config("color.status=false", "status.showUntrackedFiles=normal")
        options = ("--short", "--no-branch", "--ignore-submodules=none")
        return git.run(folder, "status", *options, "--", *pathspecs)

    def run_hook(self, hook: Path, folder: Path, *arguments: str) -> None:
        """As `git worktree add` does. `git hook run` would look for it in the new worktree, and set GIT_DIR."""
        environment, programs = without_repository(self.environment), self.run(folder, "--exec-path")
        environment |= {"GIT_EXEC_PATH": programs, "PATH": f"{programs}:{environment.get('PATH', os.defpath)}"}
        self._capture(Launch([str(hook), *arguments], environment, cwd=str(folder)))

    def _capture(self, launch: Launch) -> bytes:
        self.cancellation.check()
        ending, output, errors = capture(launch._replace(stop_seconds=0.1), self.cancellation)
        if ending.code == 0:
            return output
        if ending.cancelled:
            raise CancelledError
        raise GitError(ending.code, output, errors)


def nul_separated(entries: Iterable[str]) -> bytes:
    return b"".join(os.fsencode(entry) + b"\0" for entry in entries)
