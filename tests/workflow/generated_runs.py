"""Random scripts whose order is known, and runs of them against a simulated provider, with failures and real kills.

A step answers with what it sees: the files of the steps that it follows, and the earlier turns of its thread.
So an answer that is reused although it is stale differs from that of an undisturbed run.
"""

import json
import os
import re
import signal
import uuid
from dataclasses import dataclass, field
from importlib import import_module
from itertools import count

from agent_compose_runtime.context.roots import resolve_roots
from agent_compose_runtime.process.cancellation import Cancellation
from agent_compose_runtime.providers.outcomes import Answered, Failed
from agent_compose_runtime.turns import conversation
from agent_compose_runtime.turns.output_reader import Attempt
from agent_compose_runtime.workflow.journal import Journal
from agent_compose_runtime.workflow.run import run_workflow
from agent_compose_runtime.workflow.settings import RunSettings
from support.readers import Recorder
from support.sandbox import META

# Loaded once here, and not again in each child.
for _late in ("workflow.resume.answers", "workflow.shell", "workflow.worktrees.named"):
    import_module(f"agent_compose_runtime.{_late}")

WORKTREES = ("left", "right")
_PROLOGUE = """
const answers = {}
const keep = (id, call) => call.then(answer => { answers[id] = answer }, () => { answers[id] = "failed" })
"""


@dataclass
class Step:
    id: str
    #: The ids of the steps that the script waits for before it calls this one.
    past: frozenset
    writes: bool
    worktree: str
    thread: str = ""
    #: The step whose answer is in its prompt.
    quotes: str = ""


@dataclass
class RandomScript:
    random: object
    steps: dict = field(default_factory=dict)
    _last_turns: dict = field(default_factory=dict)

    def source(self):
        body, past = self._sequence(frozenset(), depth=2, length=4)
        # Branches reach a shared worktree in any order, so only what its log holds in the end is certain.
        for name in WORKTREES:
            self.steps[name] = Step(name, past, writes=True, worktree=name)
            body += f'await keep("{name}", shell("sort log", {{ label: "{name}", worktree: "{name}" }}));\n'
        return f"{META}{_PROLOGUE}{body}return answers"

    def _sequence(self, past, depth, length):
        code = ""
        for _ in range(length):
            nests = depth and self.random.random() < 0.25 * depth
            more, past = self._side_by_side(past, depth - 1) if nests else self._step(past)
            code += more
        return code, past

    def _side_by_side(self, past, depth):
        (one, one_past), (two, two_past) = (self._sequence(past, depth, self.random.randint(1, 2)) for _ in range(2))
        tasks, both = f"[async () => {{\n{one}}}, async () => {{\n{two}}}]", one_past | two_past
        form = self.random.choice(["parallel", "all", "pipeline", "apart"])
        if form == "apart":
            between, between_past = self._step(one_past)
            started = f"const [one, two] = {tasks}.map(task => task());\n"
            return f"{{ {started}await one;\n{between}await two; }}\n", both | between_past
        return {
            "parallel": f"await parallel({tasks});\n",
            "all": f"await Promise.all({tasks}.map(task => task()));\n",
            "pipeline": f"await pipeline({tasks}, task => task, task => task());\n",
        }[form], both

    def _step(self, past):
        choice, name = self.random.choice, f"s{len(self.steps)}"
        kind = choice(["writer", "writer", "writer", "reader", "command"])
        step = self.steps[name] = Step(name, past, kind != "reader", choice(["", "", *WORKTREES]))
        files = sorted(id for id in past if self.steps[id].writes and self.steps[id].worktree == step.worktree)
        # Plain tasks share their context's counter, so they need keys.
        options = {"label": name, "key": name} | ({"worktree": step.worktree} if step.worktree else {})
        if kind == "command":
            command = f"cat /dev/null {' '.join(files)} 2>/dev/null | cksum | tee {name}; echo {name} >> log"
            return f'await keep("{name}", shell("{command}", {json.dumps(options)}));\n', past | {name}
        thread = f"in-{step.worktree}"
        if self.random.random() < 0.5 and self._last_turns.get(thread, name) in past | {name}:
            step.thread = options["thread"] = thread
            self._last_turns[thread] = name
        step.quotes = choice(sorted(past)) if past and self.random.random() < 0.2 else ""
        prompt = f'"TASK {name} {" ".join(files)}\\n" + JSON.stringify(answers["{step.quotes}"])'
        options["readOnly"] = not step.writes
        return f'await keep("{name}", agent({prompt}, {json.dumps(options)}));\n', past | {name}


class SimulatedProvider:
    """In place of a CLI. A session is a file of the turns that it was asked, also of those that never ended."""

    def __init__(self, sessions, failing, tick):
        self._sessions, self._failing, self._tick = sessions, failing, tick

    def __call__(self, _provider, request, _environment, _listener, _cancellation):
        *recapped, (name, files) = re.findall(r"^TASK (\w+) (.*)", request.prompt, re.MULTILINE)
        turns = json.loads((self._sessions / request.thread_id).read_text()) if request.thread_id else []
        turns += [turn for turn, _ in recapped]
        session = request.thread_id if request.thread_id and not request.forks_thread else str(uuid.uuid4())
        (self._sessions / session).write_text(json.dumps([*turns, name]))
        folder = request.roots.workspace
        seen = [(folder / file).read_text() if (folder / file).exists() else "absent" for file in files.split()]
        answer = f"{name}-{uuid.uuid5(uuid.NAMESPACE_OID, repr(seen)).hex[:8]}-after-{'-'.join(turns)}-end"
        fails = name in self._failing
        self._write(request, name, "begun")
        self._tick()
        if not fails:
            self._write(request, name, answer)
        return Attempt(Failed("it broke") if fails else Answered(answer), False, session, [], "", None, None)

    def _write(self, request, name, text):
        if not request.read_only:
            (request.roots.workspace / name).write_text(text)
            with open(request.roots.workspace / "log", "a") as log:
                log.write(f"{name} {text[:5]}\n")


def run_in_child(sandbox, run_id, *, failing=(), killed_at=None, **settings):
    """The run is killed at the given moment: each event is one, and so is the middle of each agent's work."""
    if pid := os.fork():
        assert os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1]) in (0, -signal.SIGKILL)
        # A command has a process group of its own, and here no watchdog ends it.
        sandbox.wait_until_no_process_is_left()
        return
    code = 1
    try:
        os.setsid()
        signal.alarm(120)
        moments = count()

        def tick(_event=None):
            if next(moments) == killed_at:
                os.killpg(0, signal.SIGKILL)

        (sessions := sandbox.root / "sessions").mkdir(exist_ok=True)
        conversation.launch = SimulatedProvider(sessions, failing, tick)
        observer = Recorder()
        observer.on_workflow_event = tick
        whole = RunSettings(
            script_file=sandbox.root / "flow.js",
            roots=resolve_roots({}, str(sandbox.state), str(sandbox.workspace), str(sandbox.home)),
            environment=sandbox.env,
            run_id=run_id,
            command_line=[],
            stale="rerun",
            **settings,
        )
        run_workflow(whole, Journal(whole, observer), Cancellation())
        code = 0
    finally:
        os._exit(code)
