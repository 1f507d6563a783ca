"""A command's output: all of it in files, and its start in memory for the result."""

from pathlib import Path

from agent_compose_runtime.files.writing import StorageError, write_all
from agent_compose_runtime.process.lines import whole_characters


class Recording:
    def __init__(self, path: Path, limit: int) -> None:
        self.path = path
        self.truncated = False
        self._limit = limit
        self._start = bytearray()
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            # Unbuffered, so that the file is whole up to the moment of a kill.
            self._file = path.open("wb", buffering=0)
        except OSError as error:
            raise StorageError(path, error) from None

    def add(self, data: bytes) -> None:
        if not self.truncated:
            room = self._limit - len(self._start)
            self._start += data[:room]
            self.truncated = len(data) > room
        try:
            write_all(self._file.fileno(), data)
        except OSError as error:
            raise StorageError(self.path, error) from None

    def close(self) -> None:
        self._file.close()

    @property
    def text(self) -> str:
        start = bytes(self._start)
        return (whole_characters(start) if self.truncated else start).decode(errors="replace")
