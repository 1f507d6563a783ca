"""Keeping what we store out of the user's commits, and none of the user's own files with it."""

import os
import re
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

#: For a folder that is ours alone. Anchored, because some tools apply a parent's `*` inside a worktree too.
EVERYTHING = ("/*",)
_HEADER = "# Written by agent-compose-runtime, for the files that it stores here.\n/.gitignore\n"


def may_be_seen_by_git(folder: Path, workspace: Path) -> bool:
    """The workspace counts even if it is no repository, since an agent may make it one."""
    real = Path(os.path.realpath(folder))
    return real.is_relative_to(os.path.realpath(workspace)) or _checkout_of(real) is not None


def hide_from_git(folder: Path, patterns: Sequence[str]) -> None:
    """Each pattern starts with `/`. The folder is made. If it cannot be written, storing there will say so."""
    file = folder / ".gitignore"
    with suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
        if _read(file).startswith(_HEADER) or not os.listdir(folder):
            _append(file, [*_HEADER.splitlines(), *patterns])
        elif top := _checkout_of(real := Path(os.path.realpath(folder))):
            # The folder may be the user's, whose own `.gitignore` we must neither change nor hide.
            prefix = "".join(f"/{literal(part)}" for part in real.relative_to(top).parts)
            _append(_common_folder(top) / "info/exclude", [prefix + pattern for pattern in patterns])


def literal(name: str) -> str:
    return re.sub(r"[][*?\\ ]", r"\\\g<0>", name)


def with_drafts(name: str) -> list[str]:
    """The patterns for a file that `write_atomically` writes."""
    return [f"/{literal(name)}", f"/{literal(name)}.*.tmp"]


def _checkout_of(folder: Path) -> Path | None:
    return next((top for top in (folder, *folder.parents) if os.path.exists(top / ".git")), None)


def _common_folder(top: Path) -> Path:
    own = top / ".git"
    if own.is_file():
        own = top / _read(own).removeprefix("gitdir: ").removesuffix("\n")
    return own / _read(own / "commondir").removesuffix("\n")


def _read(file: Path) -> str:
    return os.fsdecode(file.read_bytes()) if file.exists() else ""


def _append(file: Path, lines: Sequence[str]) -> None:
    text = _read(file)
    if missing := [line for line in lines if line not in text.split("\n")]:
        file.parent.mkdir(exist_ok=True)
        with file.open("ab") as stream:
            stream.write(os.fsencode("\n" * (text[-1:] not in ("", "\n")) + "\n".join(missing) + "\n"))
