"""Reading files as people save them: with a BOM, in UTF-16, or damaged."""

import codecs
from pathlib import Path
from typing import Any

from agent_compose_runtime.errors import UserError, reason
from agent_compose_runtime.javascript import js_json
from agent_compose_runtime.output import warn

BOM = "\ufeff"

# UTF-32 comes first, because its little-endian mark starts with that of UTF-16.
_MARKED_ENCODINGS = (
    (codecs.BOM_UTF32_LE, "UTF-32-LE"),
    (codecs.BOM_UTF32_BE, "UTF-32-BE"),
    (codecs.BOM_UTF16_LE, "UTF-16-LE"),
    (codecs.BOM_UTF16_BE, "UTF-16-BE"),
)
_UNMARKED_UTF16 = "looks like UTF-16 without a byte order mark; save it as UTF-8"


class UnreadableFileError(UserError):
    """The system would not give the file's bytes."""

    def __init__(self, role: str, path: Path, cause: OSError) -> None:
        super().__init__(f"could not read {role} {path}: {reason(cause)}")
        self.missing = isinstance(cause, FileNotFoundError)


def read_text(path: Path, role: str) -> str:
    """Prose for a model. Damaged bytes are replaced, with a warning, since the rest is still of use."""
    data = _read_bytes(path, role, None)
    try:
        text = _decode(data)
    except ValueError as damage:
        warn(f"{role} {path} {damage}")
        text = data.decode(_encoding(data), "replace")
    return text.removeprefix(BOM)


def read_source(path: Path, role: str, max_bytes: int | None = None) -> str:
    """A script or JSON, where a replaced byte would change the meaning. A BOM is kept: hashes cover it."""
    data = _read_bytes(path, role, max_bytes)
    try:
        return _decode(data)
    except ValueError as damage:
        raise UserError(f"{role} {path} {damage}") from None


def read_json(path: Path, role: str, max_bytes: int | None = None, max_depth: int = js_json.MAX_DEPTH) -> Any:
    try:
        return js_json.loads(read_source(path, role, max_bytes).removeprefix(BOM), max_depth)
    except js_json.JsonError as error:
        raise UserError(f"{role} must contain valid JSON: {path}: {error}") from None


def _read_bytes(path: Path, role: str, max_bytes: int | None) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(-1 if max_bytes is None else max_bytes + 1)
    except OSError as error:
        raise UnreadableFileError(role, path, error) from None
    except ValueError as error:
        raise UserError(f"could not read {role} {path}: {error}") from None
    if max_bytes is not None and len(data) > max_bytes:
        raise UserError(f"{role} {path} is larger than the limit of {max_bytes / 2**20:g} MiB")
    return data


def _encoding(data: bytes) -> str:
    return next((name for mark, name in _MARKED_ENCODINGS if data.startswith(mark)), "UTF-8")


def _decode(data: bytes) -> str:
    encoding = _encoding(data)
    start = data[:8]
    if encoding == "UTF-8" and len(start) >= 4 and any(start[0::2]) != any(start[1::2]):
        raise ValueError(_UNMARKED_UTF16)
    try:
        return data.decode(encoding)
    except UnicodeDecodeError as error:
        raise ValueError(f"is not valid {encoding} at byte offset {error.start}") from None
