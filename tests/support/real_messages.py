"""What every command really prints and stores, and what the original and the first release stored."""

import json

from support import frames, turns
from support.sandbox import DATA, META, PROVIDERS

_STORED = {
    "workflows/runs/*/run.json": "storage/run",
    "workflows/runs/*/events.jsonl": "events/workflow-event",
    "workflows/runs/*/agents/*/record.json": "storage/agent-record",
    "workflows/runs/*/agents/*/activity.jsonl": "storage/agent-activity",
    "workflows/runs/*/nested/*.json": "storage/nested-run",
    "workflows/runs/*/worktrees/*.json": "storage/named-worktree",
    "**/agents/providers/*.json": "storage/provider-state",
}
_SCRIPT = """
phase("Look")
log("starting")
await parallel([() => agent("FAIL:401 Unauthorized"), () => agent("RUN:touch new", { isolation: "worktree" })])
await agent('SAY:{"big": 9007199254740991, "half": 0.5, "none": null}', { schema: { type: "object" } })
await shell("touch shared", { worktree: "fix" })
await agent("Hi", { worktree: "fix", thread: "talk" })
return await workflow({ scriptPath: "inner.js" })
"""


class RealMessages:
    def __init__(self, sandbox):
        self._sandbox = sandbox
        #: Each as the name of its schema and its value.
        self.messages = []
        self.commands = []
        self._workflows()
        self._commands()
        self._conversations()
        for state in (sandbox.state, *sorted(DATA.glob("*-run/state"))):
            self._stored(state)
        self._views()

    def _add(self, name, *values):
        self.messages += ((name, value) for value in values)

    def _run(self, *arguments, stdin=None):
        self.commands.append(" ".join(map(str, arguments)))
        return self._sandbox.start(*arguments).finish(stdin)

    def _workflow(self, run_id, body, *flags):
        script = self._sandbox.write("flow.js", META + body)
        outcome = self._run("workflow", "--script-file", script, *self._sandbox.roots, "--run-id", run_id, *flags)
        self._add("results/workflow-result", outcome.result)
        self._add("events/workflow-event", *outcome.events)
        shell_steps = (step for step in outcome.result["agents"] if step["provider"] == "shell" and "result" in step)
        self._add("workflow/shell-result", *(step["result"] for step in shell_steps))
        return outcome.stdout

    def _workflows(self):
        self._sandbox.make_repository()
        self._sandbox.write("inner.js", META + "return null")
        self.first_workflow_stdout = self._workflow("first", _SCRIPT, "--concurrency", 1)
        self._workflow("resumed", _SCRIPT, "--concurrency", 1, "--resume-run-id", "first", "--stale", "reuse")
        self._workflow("dry", 'return [await agent("Hi"), 1, true]', "--dry-run")
        self._workflow("failed", 'throw new Error("No")')
        # These print the script's bare result, and store a run like any other.
        script = self._sandbox.write("flow.js", META + 'return await agent("Hi")')
        assert self._run("run", script, *self._sandbox.roots, "--run-id", "plain").code == 0
        assert self._run("runs", "resume", "plain", "--state-root", self._sandbox.state).code == 0

    def _printed(self, name, *arguments):
        outcome = self._run(*arguments, "--json", "--state-root", self._sandbox.state)
        self._add(name, json.loads(outcome.stdout))

    def _views(self):
        self._printed("results/run-list", "runs", "list")
        for run_id in ("first", "failed"):
            self._printed("results/run-report", "runs", "show", run_id)
        self._printed("results/agent-report", "runs", "show", "resumed", "--agent", "a2")
        self._printed("results/doctor-report", "doctor")
        # These print text for people.
        for command, run_id in (("diff", "first"), ("apply", "first"), ("rm", "failed")):
            assert self._run("runs", command, run_id, "--state-root", self._sandbox.state).code == 0

    def _stream(self, *sent):
        self._add("stream/output-frame", *self._run("stream", stdin=frames.lines(*sent)).frames)

    def _commands(self):
        request = {"mode": "exec", "command": "sh", "args": ["-c", "echo out; exit 3", 1], "home": None, "env": {}}
        request_file = self._sandbox.write("cell/command-request.json", request)
        self._add(
            "results/command-result", self._run("exec", "--request-file", request_file, *self._sandbox.roots).result
        )
        self._add("host/exec-request", self._sandbox.read(request_file))
        self._stream({"type": "command", "request": request, "workspace": "workspace", "artifactDir": "cell"})
        self._stream(frames.say("Too soon"), {"type": "eof"})

    def _conversations(self):
        sandbox = self._sandbox
        prompt = ["prompt", "--message-file", sandbox.write("message.txt", "Hi"), *sandbox.roots, "--provider"]
        self._add("results/agent-result", self._run(*prompt, "codex").result)
        for provider in ("codex", "claude"):
            self._plan(turns.replay(f"{provider}/shell"))
            self._stream(frames.start(sandbox, provider), frames.say("Hi"), {"type": "eof"})
        sandbox.env["AGENT_COMPOSE_RUNTIME_OUTPUT"] = "frames"
        sandbox.write("state/agents/mcp/config.json", {"mcp_servers": {"files": {"type": "local", "command": "true"}}})
        for provider in PROVIDERS:
            self._plan(turns.replay(f"{provider}/{'shell' if provider in ('codex', 'claude') else 'tool'}"))
            printed = self._run(*prompt, provider, "--thread", "new").frames
            self._add("stream/output-frame", *printed)
            self._add("events/agent-event", *(frame["event"] for frame in printed if "event" in frame))
        del sandbox.env["AGENT_COMPOSE_RUNTIME_OUTPUT"]
        self._add("storage/managed-servers", *map(sandbox.read, sorted(sandbox.home.rglob(".*.agent-compose"))))

    def _plan(self, steps):
        (self._sandbox.root / "calls.jsonl").unlink(missing_ok=True)
        self._sandbox.plan(steps)

    def _stored(self, state):
        for pattern, name in _STORED.items():
            for path in sorted(state.glob(pattern)):
                data = path.read_bytes()
                self._add(name, *map(json.loads, data.splitlines() if path.suffix == ".jsonl" else [data]))
