"""A stand-in's life: report what it was asked, then act out the case's provider script."""

import json
import os
import signal
import sys
import time
from collections.abc import Callable

from agent_compose_conformance.standin.arguments import RefusalError
from agent_compose_conformance.standin.dialects import DIALECTS, Dialect, Events
from agent_compose_conformance.standin.requests import READERS

TYPE_CHECKING = False  # Importing typing would add a tenth to a stand-in's start-up.
if TYPE_CHECKING:
    from typing import Any

STOP_SIGNALS = (signal.SIGTERM, signal.SIGINT, signal.SIGHUP)
LONGEST_LIFE_SECONDS = 600  # Should the suite itself be killed, nothing waits for ever.


def _write(descriptor: int, data: bytes) -> None:
    view = memoryview(data)
    while view:
        view = view[os.write(descriptor, view) :]


def _until(condition: Callable[[], bool]) -> None:
    while not condition():
        time.sleep(0.005)


def _unread_bytes(descriptor: int) -> int:
    import fcntl
    import stat
    import termios

    is_socket = stat.S_ISSOCK(os.fstat(descriptor).st_mode)
    query = termios.TIOCOUTQ if is_socket else termios.FIONREAD
    try:
        return int.from_bytes(fcntl.ioctl(descriptor, query, bytes(4)), sys.byteorder)
    except OSError:
        return 0


class Actor:
    """Performs the actions of a provider script. `case.schema.json` describes each."""

    def __init__(self, folder: str, dialect: Dialect) -> None:
        self._folder = folder
        self._dialect = dialect

    def perform(self, actions: "list[Any]") -> None:
        for action in actions:
            if isinstance(action, str):
                getattr(self, action)()
            else:
                ((name, value),) = action.items()
                getattr(self, name)(value)

    def _emit_all(self, events: Events) -> None:
        lines = (json.dumps(e, ensure_ascii=False, separators=(",", ":")) + "\n" for e in events)
        _write(1, "".join(lines).encode(errors="backslashreplace"))

    def begin(self) -> None:
        self._emit_all(self._dialect.begin())

    def rename(self, thread: str) -> None:
        self._dialect.thread = thread

    def say(self, text: str) -> None:
        self._dialect.messages.append(text)
        self._emit_all(self._dialect.say(text))

    def finish(self) -> None:
        self._emit_all(self._dialect.finish())

    def reply(self, text: str) -> None:
        self.begin()
        self.say(text)
        self.finish()

    def echo(self) -> None:
        _, marker, rest = self._dialect.request["prompt"].partition("SAY:")
        self.reply(rest if marker else "r:" + self._dialect.request["prompt"])

    def fail(self, message: str) -> None:
        self._emit_all(self._dialect.fail(message))
        self.exit(self._dialect.failure_exit_code)

    def emit(self, event: dict[str, object]) -> None:
        self._emit_all([event])

    def stdout(self, text: str) -> None:
        _write(1, text.encode())

    def stderr(self, text: str) -> None:
        _write(2, text.encode())

    def split(self, what: "dict[str, Any]") -> None:
        descriptor = 1 if what["stream"] == "stdout" else 2
        data = what["text"].encode()
        middle = next(index for index, byte in enumerate(data) if byte > 0x7F) + 1
        _write(descriptor, data[:middle])
        _until(lambda: _unread_bytes(descriptor) == 0)
        _write(descriptor, data[middle:])

    def exit(self, code: int) -> None:
        os._exit(code)

    def hang(self) -> None:
        while True:
            signal.pause()

    def deafen(self) -> None:
        for number in STOP_SIGNALS:
            signal.signal(number, signal.SIG_IGN)

    def catch(self) -> None:
        for number in STOP_SIGNALS:
            signal.signal(number, lambda *_: self.open("stopped"))

    def open(self, gate: str) -> None:
        os.makedirs(os.path.join(self._folder, "gates", gate), exist_ok=True)

    def wait(self, gate: str) -> None:
        _until(lambda: os.path.exists(os.path.join(self._folder, "gates", gate)))

    def gather(self, count: int) -> None:
        _until(lambda: os.path.exists(os.path.join(self._folder, "calls", f"{count}.json")))

    def shell(self, command: str) -> None:
        import subprocess

        folder = self._dialect.request["cwd"]
        subprocess.run(["sh", "-ec", command], cwd=folder, stdout=subprocess.DEVNULL, check=True)

    def spawn(self, child: "dict[str, Any]") -> None:
        import subprocess

        output = None if child.get("holdsPipes") else subprocess.DEVNULL
        process = subprocess.Popen(
            ["sleep", str(LONGEST_LIFE_SECONDS)],
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=output,
            start_new_session=child.get("ownSession", False),
        )
        _note_process(self._folder, child["name"], process.pid)


def _note_process(folder: str, name: str, pid: int) -> None:
    os.mkdir(os.path.join(folder, "processes", f"{name}.{pid}"))


def _report(folder: str, request: "dict[str, Any]") -> int:
    """Store the request under the next free number, whole or not at all, and give that number."""
    draft = os.path.join(folder, f"draft-{os.getpid()}")
    with open(draft, "w", encoding="ascii") as file:
        json.dump(request, file)
    number = len(os.listdir(os.path.join(folder, "calls"))) + 1
    while True:
        try:
            os.link(draft, os.path.join(folder, "calls", f"{number}.json"))
        except FileExistsError:
            number += 1
        else:
            os.unlink(draft)
            return number


def _is_strict(schema: object) -> bool:
    """Whether the model API takes it: every object closed, and every property required."""
    if isinstance(schema, list):
        return all(map(_is_strict, schema))
    if not isinstance(schema, dict):
        return True
    if "properties" in schema and (
        schema.get("additionalProperties") is not False or set(schema.get("required", [])) != set(schema["properties"])
    ):
        return False
    return all(map(_is_strict, schema.values()))


def _actions(script: "dict[str, Any]", request: "dict[str, Any]") -> "list[Any]":
    candidates = [
        (request["thread"] != "", script.get("whenResumed")),
        (not _is_strict(request["schema"]), script.get("whenSchemaIsLoose")),
        (request.get("trusted") is False, script.get("whenUntrusted")),
        *((text in request["prompt"], actions) for text, actions in script.get("when", {}).items()),
        ("FAIL" in request["prompt"], ["begin", {"fail": "failed"}]),
        ("HOLD" in request["prompt"], ["begin", {"say": "Partial"}, "hang"]),
        (True, script.get("do", ["echo"])),
    ]
    chosen: list[Any] = next(actions for applies, actions in candidates if applies and actions)
    return chosen


def main() -> None:
    folder, executable, provider, *argv = sys.argv[1:]
    if argv in (["--version"], ["-v"], ["-V"]):
        print("0.0.0 (stand-in)")
        return
    signal.alarm(LONGEST_LIFE_SECONDS)
    for number in (signal.SIGINT, signal.SIGPIPE):
        signal.signal(number, signal.SIG_DFL)
    _note_process(folder, "provider", os.getpid())
    with open(os.path.join(folder, "script.json"), encoding="ascii") as file:
        script = json.load(file)
    Actor(folder, Dialect({}, "", 0)).perform(script.get("beforeReading", []))
    try:
        for request in READERS[provider](argv):
            request["input"] = "\n\n".join(filter(None, [request["system"], request["prompt"]]))
            request |= {"provider": provider, "executable": executable, "env": dict(os.environ)}
            request["commandLine"] = " ".join(argv)
            call = _report(folder, request)
            dialect = DIALECTS[provider](request, request["thread"] or f"thread-{call}", call)
            Actor(folder, dialect).perform(_actions(script, request))
    except RefusalError as refusal:
        _write(2, f"{refusal}\n".encode())
        os._exit(refusal.exit_code)
    os._exit(0)
