"""What stderr's reader has not taken yet."""

import os
from collections import deque
from typing import IO

_IN_MEMORY_BYTES = 2**20
_READ_BYTES = 2**16


class Backlog:
    """A queue of bytes, whose start is in memory and whose rest is in a file with no name. Not safe for threads."""

    def __init__(self) -> None:
        self._pieces: deque[bytes] = deque()
        self._in_memory = 0
        self._file: IO[bytes] | None = None
        self._file_start = self._file_end = 0

    def __len__(self) -> int:
        return self._in_memory + self._file_end - self._file_start

    def add(self, data: bytes) -> None:
        """Raises `OSError`, and adds nothing, if the file cannot take it. An empty backlog takes anything."""
        if not self or (self._file is None and self._in_memory + len(data) <= _IN_MEMORY_BYTES):
            self._pieces.append(data)
            self._in_memory += len(data)
            return
        if self._file is None:
            import tempfile

            self._file = tempfile.TemporaryFile(buffering=0)  # noqa: SIM115
        written = 0
        while written < len(data):
            written += os.pwrite(self._file.fileno(), memoryview(data)[written:], self._file_end + written)
        self._file_end += written

    def take(self) -> bytes:
        """The oldest bytes."""
        if self._pieces:
            data = b"".join(self._pieces)
            self._pieces.clear()
            self._in_memory = 0
        else:
            assert self._file is not None
            data = os.pread(self._file.fileno(), min(len(self), _READ_BYTES), self._file_start)
            self._file_start += len(data)
        if self._file and not self:
            self._file.close()
            self._file, self._file_start, self._file_end = None, 0, 0
        return data
