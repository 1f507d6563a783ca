"""A scratch sandbox in which the real command runs, in a scrubbed environment, against stand-in providers."""

import json
import os
import select
import shlex
import shutil
import signal
import socket
import subprocess
import sys
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import psutil

from support.contract import valid

ROOT = Path(__file__).parents[2]
DATA = ROOT / "tests/data"
RUNTIME = [sys.executable, "-m", "agent_compose_runtime"]
PROVIDERS = ["codex", "claude", "gemini", "opencode", "pi"]
META = 'export const meta = { name: "test", description: "A test" }\n'
READY = "AGENT_COMPOSE_INTERNAL_EXECUTION_READY_FILE"
#: Only a guard against a hang: no test measures time.
PATIENCE = 60

_STAND_IN = shlex.join([sys.executable, "-I", "-S", "-X", "utf8", str(Path(__file__).with_name("stand_in.py"))])
_WARNING = "[agent-compose-runtime] warning: "
_EVENT = "__WORKFLOW_EVENT__"
_RESULT_SCHEMAS = {
    "__AGENT_RESULT__": "results/agent-result",
    "__WORKFLOW_RESULT__": "results/workflow-result",
    "__COMMAND_RESULT__": "results/command-result",
}


def events(*objects):
    """The step in which a stand-in prints these events."""
    return ["out", "".join(json.dumps(item, ensure_ascii=False) + "\n" for item in objects)]


def wait_for_exit(pid):
    """psutil would wait until it is reaped too, which a container's first process may never do."""
    with suppress(ProcessLookupError), open(os.pidfd_open(pid), "rb") as process:
        assert select.select([process], [], [], PATIENCE)[0], f"process {pid} is still there"


def _homes():
    return {each.pid: (each.info["environ"] or {}).get("HOME") for each in psutil.process_iter(["environ"])}


@dataclass
class Outcome:
    code: int
    stdout: str
    stderr: str

    @cached_property
    def result(self):
        assert self.code == 0, self.stderr
        (marker,) = (marker for marker in _RESULT_SCHEMAS if marker in self.stdout)
        before, _, line = self.stdout.rpartition(marker)
        assert line.count("\n") == 1 and line.endswith("\n")
        assert not before or marker == "__COMMAND_RESULT__"
        return valid(_RESULT_SCHEMAS[marker], json.loads(line))

    @property
    def value(self):
        """What a workflow returned."""
        assert self.result["status"] == "completed", self.result.get("error")
        return self.result["result"]

    @property
    def statuses(self):
        """Of a workflow's steps."""
        return [record["status"] for record in self.result["agents"]]

    @property
    def error(self):
        """The one line with which the command failed."""
        assert (self.code, self.stdout) == (1, "")
        last_line = self.stderr.removesuffix("\n").rpartition("\n")[2]
        assert last_line.startswith("error: "), self.stderr
        return last_line.removeprefix("error: ")

    @property
    def events(self):
        return [valid("events/workflow-event", json.loads(line)) for line in self._after(_EVENT)]

    @property
    def warnings(self):
        return self._after(_WARNING)

    @property
    def frames(self):
        return [valid("stream/output-frame", json.loads(line)) for line in self.stdout.split("\n")[:-1]]

    def _after(self, prefix):
        return [line.removeprefix(prefix) for line in self.stderr.split("\n") if line.startswith(prefix)]


class Running:
    def __init__(self, process):
        self.process = process

    def signal(self, number=signal.SIGTERM):
        self.process.send_signal(number)
        return self

    def finish(self, stdin=None):
        stdout, stderr = self.process.communicate(stdin, timeout=PATIENCE)
        outcome = Outcome(self.process.returncode, stdout.decode(errors="surrogateescape"), stderr.decode())
        for accident in ("Traceback", "internal error", "UserWarning"):
            assert accident not in outcome.stderr + outcome.stdout
        return outcome


class Gate:
    """A process that waits for the test."""

    def __init__(self, connection):
        self._connection = connection
        connection.settimeout(PATIENCE)
        self.name = json.loads(connection.makefile("rb").readline())

    def release(self):
        self._connection.close()

    def is_alive(self):
        self._connection.setblocking(False)
        try:
            return self._connection.recv(1) != b""
        except BlockingIOError:
            return True

    def wait_until_gone(self):
        self._connection.settimeout(PATIENCE)
        assert self._connection.recv(1) == b""


class Sandbox:
    def __init__(self, root):
        self.root = root
        self.state, self.workspace, self.home, self.bin, self.tmp = (
            root / name for name in ("state", "workspace", "home", "bin", "tmp")
        )
        for folder in (self.workspace, self.home, self.bin, self.tmp):
            folder.mkdir(parents=True)
        for name in PROVIDERS:
            self.write(f"bin/{name}", f'#!/bin/sh\nexec {_STAND_IN} {name} "$@"\n').chmod(0o755)
        self._listener = socket.create_server(("127.0.0.1", 0))
        self._listener.settimeout(PATIENCE)
        port = self._listener.getsockname()[1]
        #: A shell command that arrives at a gate and waits there.
        self.hold_command = f"{_STAND_IN} --hold {port} helper"
        self._gates, self._processes = [], []
        self.env = {
            "PATH": f"{self.bin}:{Path(shutil.which('git')).parent}:{os.defpath}",
            "HOME": str(self.home),
            "TMPDIR": str(self.tmp),
            "CODEX_BIN": str(self.bin / "codex"),
            "CLAUDE_CODE_EXECUTABLE": str(self.bin / "claude"),
            "STAND_IN_LOG": str(root / "calls.jsonl"),
            "STAND_IN_GATE": str(port),
            "GIT_CONFIG_NOSYSTEM": "1",
        }
        self.write("home/.gitconfig", "[user]\nname = Test\nemail = test@example.invalid\n")

    def close(self):
        for process in self._processes:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
            with process:
                pass
        for gate in self._gates:
            gate.release()
        self._listener.close()

    def write(self, name, content):
        """Text, bytes, or any other value as JSON."""
        path = self.root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        content = content if isinstance(content, str | bytes) else json.dumps(content)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    def read(self, name):
        return json.loads((self.root / name).read_bytes())

    def plan(self, *launches):
        """The steps of each launch of a provider; see stand_in.py."""
        self.write("plan.json", launches)

    @property
    def calls(self):
        log = self.root / "calls.jsonl"
        return [json.loads(line) for line in log.read_text().splitlines()] if log.exists() else []

    def arrival(self):
        self._gates.append(Gate(self._listener.accept()[0]))
        return self._gates[-1]

    def arrivals(self, count):
        """By name, since they come in any order."""
        return {gate.name: gate for gate in (self.arrival() for _ in range(count))}

    def wait_until_no_process_is_left(self):
        while left := [pid for pid, home in _homes().items() if home == str(self.home)]:
            wait_for_exit(left[0])

    def kill(self, running, how=os.killpg):
        """Kill the runtime, and wait until its watchdog has ended all that it had started."""
        how(running.process.pid, signal.SIGKILL)
        running.process.wait(PATIENCE)
        self.wait_until_no_process_is_left()

    def git(self, *arguments, cwd=None):
        command = ["git", "-C", str(cwd or self.workspace), *arguments]
        return subprocess.run(command, env=self.env, check=True, capture_output=True, text=True).stdout.strip()

    def make_repository(self):
        self.write("workspace/sub/tracked.txt", "one\n")
        self.git("init", "-q")
        self.git("add", ".")
        self.git("commit", "-qm", "First")

    @property
    def roots(self):
        return ["--state-root", self.state, "--workspace", self.workspace, "--home", self.home]

    def start(self, *arguments, command=RUNTIME, **options):
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        words = [*command, *map(str, arguments)]
        process = subprocess.Popen(words, env=self.env, start_new_session=True, **pipes | {"cwd": self.root} | options)
        self._processes.append(process)
        return Running(process)

    def run(self, *arguments, **options):
        return self.start(*arguments, **options).finish()

    def start_prompt(self, provider="codex", message="Hello", *flags, **options):
        message_file = self.write("message.txt", message)
        return self.start(
            "prompt", "--provider", provider, "--message-file", message_file, *self.roots, *flags, **options
        )

    def prompt(self, *arguments):
        return self.start_prompt(*arguments).finish()

    def start_workflow(self, body, *flags, concurrency=16, **options):
        """`body` is what follows `meta`, or the path of a whole script."""
        script = body if isinstance(body, Path) else self.write("flow.js", META + body)
        limit = ["--concurrency", concurrency] if concurrency else []
        return self.start("workflow", "--script-file", script, *self.roots, *limit, *flags, **options)

    def workflow(self, body, *flags, **options):
        return self.start_workflow(body, *flags, **options).finish()

    def start_exec(self, request, *flags, **options):
        request_file = self.write("cell/command-request.json", request)
        return self.start("exec", "--request-file", request_file, *self.roots, *flags, **options)

    def exec(self, request, *flags):
        return self.start_exec(request, *flags).finish()

    def run_folder(self, run_id):
        return self.state / "workflows/runs" / run_id

    def stored_run(self, run_id):
        return valid("storage/run", self.read(self.run_folder(run_id) / "run.json"))

    def stored_records(self, run_id):
        paths = self.run_folder(run_id).glob("agents/*/record.json")
        return sorted((valid("storage/agent-record", self.read(path)) for path in paths), key=lambda r: r["index"])
