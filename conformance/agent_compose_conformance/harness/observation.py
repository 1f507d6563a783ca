"""What one invocation has done so far, as the document that a case's `expect` is matched with."""

import json
import stat
from collections.abc import Callable, Iterator, Mapping
from itertools import accumulate
from pathlib import Path
from typing import Any

from agent_compose_conformance.harness.process import OUTPUT_LIMIT_BYTES, RuntimeProcess, is_alive
from agent_compose_conformance.harness.sandbox import Sandbox
from agent_compose_conformance.schemas import marker
from agent_compose_conformance.validation.documents import parse_json
from agent_compose_conformance.validation.output import event_lines, result_line


def _json_or_text(text: str) -> Any:
    try:
        return parse_json(text)
    except ValueError:
        return text


def _json_lines(text: str) -> list[Any]:
    return [_json_or_text(line) for line in text.split("\n")[:-1]]


def _field(items: list[Any], name: str) -> list[Any]:
    return [item.get(name) if isinstance(item, dict) else None for item in items]


def _keys_in(pattern: Any) -> list[str]:
    """Also those of its alternatives."""
    if not isinstance(pattern, dict):
        return []
    return [*pattern, *(key for alternative in pattern.get("$anyOf", ()) for key in _keys_in(alternative))]


def _describe_file(path: Path, wanted: Any) -> dict[str, Any] | None:
    """None for a missing file. Only the views that the case asks for are worked out."""
    try:
        status = path.stat()
        facts: dict[str, Any] = {"mode": f"{status.st_mode & 0o777:04o}", "size": status.st_size}
        if stat.S_ISDIR(status.st_mode):
            return facts | {"entries": sorted(entry.name for entry in path.iterdir())}
        views = {"text", "json", "lines", "hex"}.intersection(_keys_in(wanted))
        if not views or not stat.S_ISREG(status.st_mode) or status.st_size > OUTPUT_LIMIT_BYTES:
            return facts
        data = path.read_bytes()
    except OSError:
        return None
    text = data.decode(errors="replace")
    readers: dict[str, Callable[[str], Any]] = {"json": _json_or_text, "lines": _json_lines}
    readers |= {"text": str, "hex": lambda _: data.hex()}
    return facts | {view: readers[view](text) for view in views}


class Observation(Mapping[str, Any]):
    """A snapshot whose parts are worked out when asked for. `case.schema.json` lists them."""

    def __init__(self, sandbox: Sandbox, process: RuntimeProcess, earlier_calls: int, files: dict[str, Any]) -> None:
        self._sandbox = sandbox
        self._earlier_calls = earlier_calls
        self._known: dict[str, Any] = {}
        self._parts: dict[str, Callable[[], Any]] = {
            "exitCode": lambda: process.exit_code,
            "pid": lambda: str(process.pid),
            "stdout": lambda: process.output["stdout"].decode(errors="replace"),
            "stdoutHex": process.output["stdout"].hex,
            "stderr": lambda: process.output["stderr"].decode(errors="replace"),
            "result": self._result,
            "warnings": self._warnings,
            "events": lambda: [_json_or_text(line.payload) for line in event_lines(self["stderr"])],
            "eventTypes": lambda: _field(self["events"], "type"),
            "peakAgents": self._peak_agents,
            "frames": lambda: _json_lines(self["stdout"]),
            "calls": self._calls,
            "survivors": self._survivors,
            "files": lambda: {n: _describe_file(sandbox.root / n, w) for n, w in files.items()},
        }

    def __getitem__(self, key: str) -> Any:
        if key not in self._known:
            self._known[key] = self._parts[key]()
        return self._known[key]

    def __iter__(self) -> Iterator[str]:
        return iter(self._parts)

    def __len__(self) -> int:
        return len(self._parts)

    def _result(self) -> Any:
        line = result_line(self["stdout"])
        return _json_or_text(line.payload) if line else None

    def _warnings(self) -> list[str]:
        return [rest.partition("\n")[0].strip() for rest in self["stderr"].split(marker("warning"))[1:]]

    def _peak_agents(self) -> int:
        steps = ((kind == "agent_start") - (kind == "agent_end") for kind in self["eventTypes"])
        return max(accumulate(steps, initial=0))

    def _calls(self) -> list[Any]:
        paths = sorted((self._sandbox.standin / "calls").iterdir(), key=lambda p: int(p.stem))
        return [json.loads(path.read_bytes()) for path in paths[self._earlier_calls :]]

    def _survivors(self) -> list[str]:
        noted = (self._sandbox.standin / "processes").iterdir()
        return sorted(path.stem for path in noted if is_alive(int(path.suffix[1:])))
