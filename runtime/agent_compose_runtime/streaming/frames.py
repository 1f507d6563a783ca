"""Frames on the wire: one JSON object a line."""

import itertools
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from pydantic import BaseModel

from agent_compose_contract.stream.output_frame import ErrorFrame
from agent_compose_runtime.contract.models import Model, or_absent, read_model
from agent_compose_runtime.errors import UserError, describe
from agent_compose_runtime.javascript import js_json
from agent_compose_runtime.javascript.js_text import trim
from agent_compose_runtime.turns.failures import TurnError

VERSION = 1


@dataclass(frozen=True)
class Envelope:
    """A frame whose version, number and type are sound. Its other fields are not checked yet."""

    seq: int
    kind: str
    fields: dict[str, Any]

    def read(self, model: type[Model], **defaults: object) -> Model:
        return read_model(model, defaults | self.fields, f"{self.kind} frame")


def decode(line: bytes) -> Envelope | None:
    """None for a blank line."""
    text = trim(line.decode(errors="replace"))
    if not text:
        return None
    try:
        fields = js_json.loads(text)
    except js_json.JsonError:
        raise UserError("frame must be valid JSON") from None
    if not isinstance(fields, dict):
        raise UserError("frame must be a JSON object")
    version, seq, kind = fields.get("v"), fields.get("seq"), fields.get("type")
    if type(version) is not int or version != VERSION:
        raise UserError(f"frame version must be {VERSION}")
    if type(seq) is not int or seq < 0:
        raise UserError("frame seq must be a non-negative integer")
    if not isinstance(kind, str) or not kind:
        raise UserError("frame type must be a non-empty string")
    return Envelope(seq, kind, {name: value for name, value in fields.items() if value is not None})


class FrameWriter:
    def __init__(self, write: Callable[[str], None]) -> None:
        self._write = write
        self._numbers = itertools.count()

    def send(self, model: type[BaseModel], kind: str, /, **fields: object) -> None:
        # The envelope comes first, although a result frame's model inherits the result's fields.
        envelope = {"v": VERSION, "seq": next(self._numbers), "type": kind}
        self._write(js_json.dumps(envelope | model(**envelope, **fields).model_dump()) + "\n")

    def send_error(self, code: str, error: Exception, input_seq: int | None = None) -> None:
        kind = or_absent(error.kind if isinstance(error, TurnError) else None)
        self.send(ErrorFrame, "error", code=code, message=describe(error), kind=kind, input_seq=or_absent(input_seq))
