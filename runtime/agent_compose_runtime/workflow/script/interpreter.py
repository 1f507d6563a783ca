"""The engine's thread: it owns QuickJS, feeds it the host's answers and runs its jobs.

Everything crosses as JSON text, since the binding loses NULs and lone surrogates.
"""

import json
import re
import threading
from collections.abc import Callable
from functools import cache
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import Any

# The `quickjs` package adds only a wrapper, which starts a thread on import.
from _quickjs import Context, JSException

from agent_compose_contract.common.definitions import ScriptLocation
from agent_compose_runtime.contract.schemas import definition, load_schema
from agent_compose_runtime.errors import describe
from agent_compose_runtime.javascript.js_json import MAX_DEPTH
from agent_compose_runtime.workflow.script import limits
from agent_compose_runtime.workflow.script.compiler import Script
from agent_compose_runtime.workflow.script.errors import MISTAKE_ERROR_NAME
from agent_compose_runtime.workflow.script.memory import MemoryWatch
from agent_compose_runtime.workflow.script.messages import (
    AgentCall,
    Console,
    Failed,
    Failure,
    Finished,
    Idle,
    Log,
    Message,
    Phase,
    ScriptWarning,
    WorkflowCall,
    WorkflowEntered,
    WorkflowLeft,
)
from agent_compose_runtime.workflow.script.timers import Timers

#: Each imports only from those before it.
_PRELUDE_MODULES = (
    "order",
    "host",
    "errors",
    "context",
    "dialect",
    "values",
    "keys",
    "agent",
    "shell",
    "flow",
    "console",
    "locale",
    "main",
)

_SLOW_START = (
    f"workflow script ran for more than {limits.MAX_START_SECONDS} s before its first await; "
    "if the work is meant, put `await null` before it"
)
_TOO_MUCH_OUTPUT = f"more than {limits.MAX_OUTPUT_LINES} lines or {limits.MAX_OUTPUT_CHARACTERS // limits.MIB} MiB"


@cache
def _prelude() -> str:
    """The modules as one function. The binding has no module loader, so they share a scope instead."""
    folder = Path(__file__).with_name("prelude")
    text = "".join((folder / f"{name}.js").read_text("utf-8") for name in _PRELUDE_MODULES)
    body = re.sub(r"^(import .*;$|export )", "", text, flags=re.MULTILINE)
    return f'(() => {{"use strict"; {body}; return connect}})()'


def _contract_settings() -> dict[str, object]:
    options = load_schema("workflow/agent-options")["properties"]
    return {
        "optionNames": list(options),
        "shellOptionNames": list(load_schema("workflow/shell-options")["properties"]),
        "isolation": options["isolation"]["const"],
        "efforts": definition("Effort")["enum"],
        "providers": definition("Provider")["enum"],
        "providerAliases": definition("Provider")["x-aliases"],
        "idPattern": definition("Id")["pattern"],
        "mistake": MISTAKE_ERROR_NAME,
        "maxAgents": limits.MAX_AGENTS,
        "maxDepth": MAX_DEPTH,
        "maxShownDepth": limits.MAX_SHOWN_DEPTH,
    }


class Interpreter:
    """`run` is the thread's body. The other public methods are for any thread, and only leave it work."""

    def __init__(self, deliver: Callable[[Message], None], settings: dict[str, object], timers: Timers) -> None:
        self._deliver = deliver
        self._timers = timers
        self._host_owes_answer = False
        self._scripts: dict[tuple[str, str], Script] = {}
        self._settings = settings
        self._inbox: SimpleQueue[Callable[[], object]] = SimpleQueue()
        self._stopped = False
        self._context: Any = None
        self._dispatch: Any = None
        self._entering: dict[int, Script] = {}
        self._file_calls: list[WorkflowCall] = []
        self._memory = MemoryWatch(lambda: self._context.memory()["malloc_size"])
        self._option_warnings: set[str] = set()
        self._logs = limits.Allowance()
        self._console: limits.Allowance | None = limits.Allowance()

    def start(self, script: Script, args_json: str | None) -> None:
        self._inbox.put(lambda: self._run_script(script, "start", args_json))

    def enter(self, call_id: int, script: Script) -> None:
        self._entering[call_id] = script
        self._inbox.put(lambda: self._run_script(script, "enter", call_id))

    def send(self, command: str, *arguments: object) -> None:
        self._inbox.put(lambda: self._call(command, *arguments))

    def report_when_idle(self, token: int) -> None:
        self._inbox.put(lambda: self._emit(Idle(token)))

    def stop(self) -> None:
        self._stopped = True
        self._inbox.put(lambda: None)

    def run(self) -> None:
        try:
            self._connect()
            while True:
                work = self._next_work()
                if self._stopped:
                    break
                self._memory.on_wake()
                self._timers.begin_turn()
                work()
                self._run_jobs()
                self._memory.on_rest()
        except JSException as error:
            self._check_memory()
            self._fail(Failure(str(error).partition("\n")[0]))
        except Exception as error:
            # Whatever went wrong, the host must not be left waiting.
            self._fail(Failure(describe(error), "Error"))
        finally:
            self._context = self._dispatch = None

    def _next_work(self) -> Callable[[], object]:
        try:
            return self._inbox.get(timeout=self._timers.seconds_to_wait(host_owes_answer=self._host_owes_answer))
        except Empty:
            return lambda: self._call("fireTimer", self._timers.take_next())

    def _connect(self) -> None:
        self._context = Context()
        self._context.set_max_stack_size(limits.CALL_STACK_BYTES)
        self._context.set_memory_limit(limits.MAX_MEMORY_BYTES)
        self._context.add_callable("sendToHost", self._receive_from_script)
        prelude = _prelude()
        settings = {**self._settings, **_contract_settings(), "preludeLines": prelude.count("\n") + 1}
        self._dispatch = self._context.eval(prelude)(json.dumps(settings))

    def _call(self, command: str, *arguments: object) -> Any:
        return self._dispatch(json.dumps([command, *arguments]))

    def _run_script(self, script: Script, command: str, argument: object) -> None:
        self._scripts[script.name, script.hash] = script
        fields = {"name": script.name, "hash": script.hash, "title": script.meta.name, "code": script.code}
        if not self._call(command, fields, argument):
            return
        # Under a time limit the binding refuses calls into Python, so the messages are held until after.
        interruption = None
        self._context.set_time_limit(limits.MAX_START_SECONDS)
        try:
            self._call("runHeld")
        except JSException as error:
            interruption = str(error)
            if not interruption.startswith("InternalError: interrupted"):
                raise
        finally:
            self._context.set_time_limit(-1)
        self._call("release")
        if interruption:
            frames, place = json.loads(self._call("frames", interruption))
            self._fail(Failure(_SLOW_START, "Error", f"Error: {_SLOW_START}{frames}", self._location(place)))

    def _run_jobs(self) -> None:
        while not self._stopped and self._context.execute_pending_job():
            pass
        if not self._stopped:
            self._host_owes_answer = self._call("idle")
        for call in self._file_calls:
            self._emit(call)
        self._file_calls.clear()

    def _receive_from_script(self, text: str) -> None:
        if self._stopped:
            # The script is in a loop that cannot be interrupted. This is the chance to halt it.
            threading.Event().wait()
        try:
            self._receive(json.loads(text))
        except Exception as error:
            # Raised into the engine, it would be the script's to catch.
            self._fail(Failure(describe(error), "Error"))

    def _receive(self, fields: dict[str, Any]) -> None:
        match fields.pop("type"):
            case "agent":
                argv, after = fields.pop("argv", None), int(fields.pop("after"), 16)
                self._emit(AgentCall(**fields, argv=argv and tuple(argv), after=after))
            case "log":
                self._emit_kept(Log(fields["message"], self._location(fields.get("place"))), fields["message"])
            case "phase":
                self._emit_kept(Phase(**fields), fields["title"])
            case "warning":
                self._emit_kept(ScriptWarning(**fields), fields["text"])
            case "unknownOption":
                self._on_unknown_option(fields["option"], fields.get("place"))
            case "console":
                self._print(fields["text"])
            case "setTimer":
                self._timers.set(**fields)
            case "clearTimer":
                self._timers.clear(**fields)
            case "workflow" if fields["kind"] == "inline":
                self._emit(WorkflowCall(**fields))
            case "workflow":
                # Nested workflows are numbered as they load, and in the original a file loads later.
                self._file_calls.append(WorkflowCall(**fields))
            case "entered":
                self._emit(WorkflowEntered(script=self._entering.pop(fields["call_id"]), **fields))
            case "left":
                error = fields.pop("error")
                self._emit(WorkflowLeft(error=error and self._failure(**error), **fields))
            case "checkMemory":
                self._check_memory()
            case "finished":
                self._end(Finished(fields["result_json"]))
            case "failed":
                self._fail(self._failure(**fields["error"]))

    def _on_unknown_option(self, fields: dict[str, Any], place: dict[str, Any] | None) -> None:
        from agent_compose_runtime.workflow.script.options import UnknownOption

        option = UnknownOption(**fields)
        if self._settings["forPeople"] and option.is_mistake(claude_code=bool(self._settings["claudeCode"])):
            self._fail(self._failure(place, message=option.error(), name=MISTAKE_ERROR_NAME))
        elif (warning := option.warning()) not in self._option_warnings:
            self._option_warnings.add(warning)
            self._emit_kept(ScriptWarning(warning), warning)

    def _failure(self, place: dict[str, Any] | None = None, **fields: Any) -> Failure:
        return Failure(**fields, location=self._location(place))

    def _location(self, place: dict[str, Any] | None) -> ScriptLocation | None:
        if place is None:
            return None
        if "source" in place:
            # It is in a script that was refused, and so never loaded.
            return ScriptLocation(**place)
        return self._scripts[place["file"], place["hash"]].location(place["line"])

    def _emit_kept(self, message: Message, text: str) -> None:
        if self._logs.admits(text):
            self._emit(message)
        else:
            self._fail(Failure(f"workflow script logged {_TOO_MUCH_OUTPUT}", "Error"))

    def _print(self, text: str) -> None:
        if self._console is None:
            return
        if self._console.admits(text):
            self._emit(Console(text))
        else:
            self._console = None
            self._emit(ScriptWarning(f"console printed {_TOO_MUCH_OUTPUT}; the rest is dropped"))

    def _check_memory(self) -> None:
        if self._memory.was_exhausted():
            limit = limits.MAX_MEMORY_BYTES // limits.MIB
            self._fail(Failure(f"workflow script ran out of memory (the limit is {limit} MiB)", "Error"))

    def _emit(self, message: Message) -> None:
        if not self._stopped:
            self._deliver(message)

    def _fail(self, error: Failure) -> None:
        self._end(Failed(error))

    def _end(self, message: Finished | Failed) -> None:
        self._emit(message)
        self.stop()
