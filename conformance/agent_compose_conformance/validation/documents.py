"""A JSON value that knows where it came from, and the problems found in such values."""

import codecs
import json
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NoReturn

from agent_compose_conformance.matching import ABSENT, JsonPath, format_path, same, show
from agent_compose_conformance.schemas.violations import violations
from agent_compose_conformance.validation.meaning import contradictions

_PUNCTUATION = re.compile(r"[\s,:]*")


def _refuse_constant(name: str) -> NoReturn:
    raise ValueError(f"{name} is not JSON")


def parse_json(text: str) -> Any:
    try:
        return json.loads(text, parse_constant=_refuse_constant)
    except RecursionError:
        raise ValueError("nested too deeply") from None


@dataclass(frozen=True)
class Problem:
    file: str
    line: int
    path: str
    message: str

    @property
    def place(self) -> str:
        return f"{self.file}:{self.line}: {self.path}"


@dataclass(frozen=True)
class Document:
    """`text` starts on line `line` of `file`. Only a valid one is compared with others."""

    file: str
    line: int
    text: str
    value: Any
    is_valid: bool

    def __getitem__(self, key: str) -> Any:
        return self.value[key]

    def line_of(self, path: JsonPath) -> int:
        """The line of the deepest value on the path that exists."""
        position = len(self.text) - len(self.text.lstrip())
        for step in path:
            found = _child_position(self.text, position, step)
            if found is None:
                break
            position = found
        return self.line + self.text.count("\n", 0, position)


def _child_position(text: str, start: int, step: str | int) -> int | None:
    def skip(position: int) -> int:
        match = _PUNCTUATION.match(text, position)
        return match.end() if match else position

    if text[start] not in "[{":
        return None
    decode = json.JSONDecoder().raw_decode
    position, index = skip(start + 1), 0
    while text[position] not in "]}":
        key = index
        if text[start] == "{":
            key, position = decode(text, position)
            position = skip(position)
        if key == step:
            return position
        position, index = skip(decode(text, position)[1]), index + 1
    return None


@dataclass
class Findings:
    """Collects problems while it reads. `hardened` adds the rules that the original breaks."""

    hardened: bool = False
    skip: Mapping[Path, bytes] = field(default_factory=dict)
    problems: list[Problem] = field(default_factory=list)
    documents: int = 0

    def report(self, file: str | Path, line: int, message: str) -> None:
        self.problems.append(Problem(str(file), line, "$", message))

    def report_in(self, document: Document, path: JsonPath, message: str) -> None:
        line = document.line_of(path)
        self.problems.append(Problem(document.file, line, format_path(path), message))

    def require_same(self, document: Document, path: JsonPath, wanted: Any, source: str) -> None:
        actual = document.value
        for step in path:
            actual = actual.get(step, ABSENT) if isinstance(actual, dict) else actual[step]
        if not same(actual, wanted):
            self.report_in(document, path, f"is {show(actual)}, but {source} has {show(wanted)}")

    def decode(self, file: str, data: bytes) -> str:
        """A runtime writes UTF-8 with no byte order mark."""
        if data.startswith(codecs.BOM_UTF8):
            self.report(file, 1, "starts with a byte order mark")
            data = data.removeprefix(codecs.BOM_UTF8)
        try:
            return data.decode()
        except UnicodeDecodeError as error:
            line = data.count(b"\n", 0, error.start) + 1
            self.report(file, line, f"is not UTF-8 at byte {error.start}")
            return data.decode(errors="replace")

    def parse(self, file: str, line: int, text: str, schema: str) -> Document:
        self.documents += 1
        try:
            value = parse_json(text)
        except ValueError as error:
            self.report(file, line + getattr(error, "lineno", 1) - 1, f"is not JSON: {error}")
            return Document(file, line, text, None, is_valid=False)
        broken = violations(schema, value)
        document = Document(file, line, text, value, is_valid=not broken)
        for path, message in broken:
            self.report_in(document, path, f"{message} ({schema})")
        for path, message in () if broken else contradictions(schema, value, hardened=self.hardened):
            self.report_in(document, path, message)
        return document

    def parse_lines(self, file: str, text: str, schema: str) -> list[Document]:
        lines = text.removesuffix("\n").split("\n") if text else []
        return [self.parse(file, number, line, schema) for number, line in enumerate(lines, 1)]

    def read_text(self, path: Path) -> str | None:
        try:
            data = path.read_bytes()
        except OSError as error:
            self.report(path, 1, f"cannot be read: {error.strerror}")
            return None
        return None if self.skip.get(path) == data else self.decode(str(path), data)

    def read(self, path: Path, schema: str) -> Document | None:
        """The file's document if it is valid. Otherwise its problems are reported."""
        text = self.read_text(path)
        document = None if text is None else self.parse(str(path), 1, text, schema)
        return document if document and document.is_valid else None
