"""Writing a file so that a reader, or a crash, never finds half of it."""

import os
import select
from contextlib import suppress
from pathlib import Path

from agent_compose_runtime.errors import UserError, reason
from agent_compose_runtime.files.unique import unique_token
from agent_compose_runtime.javascript.js_text import to_utf8


class StorageError(UserError):
    """Something could not be stored."""

    def __init__(self, path: Path, cause: OSError) -> None:
        super().__init__(f"could not write {path}: {reason(cause)}")
        self.cause = cause


def write_atomically(path: Path, text: str, *, mode: int = 0o600, sync: bool = False) -> None:
    """Write beside `path`, then rename; missing folders are made. With `sync` it survives a power cut too."""
    draft = f"{path}.{unique_token()}.tmp"
    try:
        descriptor = _create(draft, mode)
        try:
            write_all(descriptor, to_utf8(text))
            if sync:
                os.fsync(descriptor)
        finally:
            os.close(descriptor)
        os.replace(draft, path)
        if sync:
            sync_folder(path.parent)
    except OSError as error:
        with suppress(OSError):
            os.unlink(draft)
        raise StorageError(path, error) from None


def write_all(descriptor: int, data: bytes) -> None:
    rest = memoryview(data)
    while rest:
        try:
            rest = rest[os.write(descriptor, rest) :]
        except BlockingIOError:
            # A Node parent can leave a shared pipe non-blocking.
            select.select([], [descriptor], [])


def _create(path: str, mode: int) -> int:
    flags = os.O_WRONLY | os.O_CREAT | os.O_EXCL
    try:
        return os.open(path, flags, mode)
    except FileNotFoundError:
        Path(path).parent.mkdir(parents=True, exist_ok=True)
        return os.open(path, flags, mode)


def sync_folder(folder: Path) -> None:
    # Some shared-folder file systems cannot sync a folder; the file in it is synced all the same.
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
