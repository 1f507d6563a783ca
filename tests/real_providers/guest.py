"""A scratch guest (state root, workspace, home) in which the runtime drives one real CLI."""

import contextlib
import json
import os
import queue
import select
import shlex
import subprocess
import sys
import threading
from dataclasses import dataclass

import psutil

from cli_settings import ACP_SETTINGS, SETTINGS, shell_call

# Only a guard against a hang: nothing waits this long when all is well.
PATIENCE = 120
RUNTIME = [sys.executable, "-m", "agent_compose_runtime"]


@dataclass
class Finished:
    code: int
    stdout: str
    stderr: str

    def result(self, marker="__AGENT_RESULT__"):
        assert self.code == 0, self.stderr
        line, _, rest = self.stdout.partition("\n")
        assert line.startswith(marker) and not rest, self.stdout
        return json.loads(line.removeprefix(marker))

    def failure(self):
        """The last line of stderr, of a command that failed as it should."""
        assert (self.code, self.stdout) == (1, ""), self.stderr
        assert "Traceback" not in self.stderr
        return self.stderr.splitlines()[-1]


class Guest:
    def __init__(self, root, provider, programs, model):
        self.root, self.provider, self.model = root, provider, model
        #: The name that the runtime is given.
        self.reached_as = provider
        self.state, self.workspace, self.home = root / "state", root / "workspace", root / "home"
        for folder in (self.state, self.workspace, self.home, root / "tmp"):
            folder.mkdir()
        files, variables = (SETTINGS | ACP_SETTINGS)[provider](model.url)
        for name, text in files.items():
            self.write(f"home/{name}", text)
        self.environment = {
            "PATH": f"{programs}:{os.defpath}",
            "HOME": str(self.home),
            "TMPDIR": str(root / "tmp"),
            # Shared by the tests of a run: Gemini and Pi spend most of a turn on loading their code.
            "NODE_COMPILE_CACHE": str(root.parent / "node-cache"),
            # A copy in /usr/bin would come before the one on PATH.
            "CODEX_BIN": str(programs / "codex"),
            "CLAUDE_CODE_EXECUTABLE": str(programs / "claude"),
            "AGENT_COMPOSE_PI_MCP_ADAPTER": str((programs / "pi-mcp-adapter").resolve() / "index.ts"),
            **variables,
        }
        self.closing = contextlib.ExitStack()
        self._roots = {"state-root": self.state, "workspace": self.workspace, "home": self.home}

    def write(self, name, text):
        path = self.root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")
        return path

    def amend(self, name, **settings):
        """Add to a JSON file, which need not exist."""
        path = self.root / name
        self.write(name, json.dumps((json.loads(path.read_text()) if path.exists() else {}) | settings))

    def add_hook(self, event, command):
        hooks = {event: [{"hooks": [{"type": "command", "command": command}]}]}
        self.amend(f"home/.{self.provider}/settings.json", hooks=hooks)

    def set_identity(self, text):
        self.write("state/agents/system-prompts/system-prompt.txt", text)

    def set_mcp_servers(self, **servers):
        self.write("state/agents/mcp/config.json", json.dumps({"mcp_servers": servers}))

    def schema_flag(self, schema):
        return f"--output-schema-file={self.write('schema.json', json.dumps(schema))}"

    @property
    def resume_file(self):
        folder = self.state / "agents" / "providers"
        return (folder / "on-request" if self.provider == "gemini" else folder) / f"{self.provider}.json"

    def start(self, *arguments, stdin=subprocess.DEVNULL, stderr=subprocess.PIPE, cwd=None):
        return subprocess.Popen(
            [*RUNTIME, *arguments],
            env=self.environment,
            cwd=cwd or self.root,
            stdin=stdin,
            stdout=subprocess.PIPE,
            stderr=stderr,
            encoding="utf-8",
        )

    def _start_here(self, command, *flags):
        roots = [f"--{flag}={path}" for flag, path in self._roots.items()]
        return self.start(command, f"--provider={self.reached_as}", *roots, *flags)

    def start_prompt(self, message, *flags):
        message_file = self.write("message.txt", message)
        return self._start_here("prompt", f"--message-file={message_file}", *flags)

    def prompt(self, message, *flags):
        return finish(self.start_prompt(message, *flags))

    def workflow(self, script, *flags):
        """The result of a workflow, given as a file or as the source that follows `meta`."""
        if isinstance(script, str):
            meta = 'export const meta = { name: "test", description: "A test" }\n'
            script = self.write("workflow.js", meta + script)
        process = self._start_here("workflow", f"--script-file={script}", *flags)
        return finish(process).result("__WORKFLOW_RESULT__")

    def processes(self):
        """Every live process that was started in this guest."""
        return [
            process
            for process in psutil.process_iter(["cwd", "environ"])
            if (process.info["environ"] or {}).get("HOME") == str(self.home)
            or f"{process.info['cwd']}/".startswith(f"{self.root}/")
        ]

    def close(self):
        for process in self.processes():
            with contextlib.suppress(psutil.NoSuchProcess):
                process.kill()
        self.closing.close()


def finish(process):
    stdout, stderr = process.communicate(timeout=PATIENCE)
    return Finished(process.returncode, stdout, stderr)


class Pipe:
    """A named pipe, on which the test and the guest's processes wait for each other's lines."""

    def __init__(self, guest, name):
        os.mkfifo(guest.root / name)
        #: For a shell.
        self.path = shlex.quote(str(guest.root / name))
        # Open at both ends, so that nobody waits to open it. Unbuffered, so that `select` sees all that is unread.
        self._file = guest.closing.enter_context(open(guest.root / name, "r+b", buffering=0))  # noqa: SIM115

    def send(self):
        self._file.write(b"\n")

    def receive(self):
        assert select.select([self._file], [], [], PATIENCE)[0], f"nothing came on {self.path}"
        return self._file.readline()


class EndlessTool:
    """A shell command for the model to call, which says that it has started and never ends."""

    def __init__(self, guest):
        self._pipe = Pipe(guest, "tool-started")
        self.call = shell_call(guest.provider, f"echo $$ > {self._pipe.path}; tail -f /dev/null", text="Working on it.")

    def started(self):
        """Wait for the command, and give its process."""
        return psutil.Process(int(self._pipe.receive()))


class Conversation:
    """The host's side of `stream`."""

    def __init__(self, guest, **start):
        self.process = guest.start("stream", stdin=subprocess.PIPE, stderr=None)
        self.frames = []
        self._sent = 0
        self._lines = queue.SimpleQueue()
        threading.Thread(target=self._read, daemon=True).start()
        roots = {"stateRoot": guest.state, "workspace": guest.workspace, "home": guest.home}
        self.send("start", provider=guest.reached_as, **{key: str(roots[key]) for key in roots}, **start)
        self.started = self.until("started")

    def _read(self):
        with self.process.stdout:
            for line in self.process.stdout:
                self._lines.put(line)
        self._lines.put(None)

    def send(self, kind, **fields):
        frame = {"v": 1, "seq": self._sent, "type": kind, **fields}
        print(json.dumps(frame), file=self.process.stdin, flush=True)
        self._sent += 1

    def until(self, kind):
        while line := self._lines.get(timeout=PATIENCE):
            frame = json.loads(line)
            self.frames.append(frame)
            assert frame["type"] != "error", frame
            if frame["type"] == kind:
                return frame
        raise AssertionError(f"the stream ended with no {kind} frame: {self.frames[-3:]}")

    def turn(self, message):
        self.send("human_message", message=message)
        return self.until("agent_turn_completed")

    def end(self, kind):
        """Send `eof` or `cancel`, and give the result frame."""
        self.send(kind)
        result = self.until("result")
        with self.process.stdin:
            assert self.process.wait(PATIENCE) == 0
        return result
