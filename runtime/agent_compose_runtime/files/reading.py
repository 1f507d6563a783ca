"""Reading files as people save them: with a BOM, in UTF-16, or damaged."""

import json
from pathlib import Path
from typing import Any

from agent_compose_runtime.errors import UserError, reason
from agent_compose_runtime.javascript import js_json
from agent_compose_runtime.notices import Notice, Notify

BOM = "\ufeff"


class UnreadableFileError(UserError):
    """The system would not give the file's bytes."""

    def __init__(self, role: str, path: Path, cause: OSError) -> None:
        super().__init__(f"could not read {role} {path}: {reason(cause)}")
        self.missing = isinstance(cause, FileNotFoundError)


def read_text(path: Path, role: str, notify: Notify) -> str:
    """Prose for a model. Damaged bytes are replaced, with a warning, since the rest is still of use."""
    data = _read_bytes(path, role, None)
    try:
        return data.decode(json.detect_encoding(data))
    except UnicodeDecodeError as damage:
        notify(Notice(_damaged(role, path, data, damage), path))
        return data.decode(json.detect_encoding(data), "replace")


def read_source(path: Path, role: str, max_bytes: int | None = None) -> str:
    """A script or JSON, where a replaced byte would change the meaning. A BOM is kept: hashes cover it."""
    data = _read_bytes(path, role, max_bytes)
    encoding = json.detect_encoding(data)
    try:
        # These codecs drop the mark.
        return BOM * (encoding in ("utf-8-sig", "utf-16", "utf-32")) + data.decode(encoding)
    except UnicodeDecodeError as damage:
        raise UserError(_damaged(role, path, data, damage)) from None


def read_json(path: Path, role: str, max_bytes: int | None = None, max_depth: int = js_json.MAX_DEPTH) -> Any:
    return read_json_and_text(path, role, max_bytes, max_depth)[0]


def read_json_and_text(
    path: Path, role: str, max_bytes: int | None = None, max_depth: int = js_json.MAX_DEPTH
) -> tuple[Any, str]:
    text = read_source(path, role, max_bytes).removeprefix(BOM)
    try:
        return js_json.loads(text, max_depth), text
    except js_json.JsonError as error:
        raise UserError(f"{role} must contain valid JSON: {path}: {error}") from None


def _read_bytes(path: Path, role: str, max_bytes: int | None) -> bytes:
    try:
        # A buffer costs system calls. Without one, only a read to the end is sure to get all that a pipe gives.
        with open(path, "rb", buffering=0 if max_bytes is None else -1) as file:
            data = file.read(-1 if max_bytes is None else max_bytes + 1)
    except OSError as error:
        raise UnreadableFileError(role, path, error) from None
    except ValueError as error:
        raise UserError(f"could not read {role} {path}: {error}") from None
    if max_bytes is not None and len(data) > max_bytes:
        raise UserError(f"{role} {path} is larger than the limit of {max_bytes / 2**20:g} MiB")
    return data


def _damaged(role: str, path: Path, data: bytes, damage: UnicodeDecodeError) -> str:
    offset = len(data) - len(damage.object) + damage.start
    return f"{role} {path} is not valid {damage.encoding.upper()} at byte offset {offset}"
