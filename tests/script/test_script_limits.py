"""Scripts that are too big, too deep or endless end in a message."""

import os
import subprocess
import sys
import threading
from pathlib import Path
from queue import SimpleQueue

import pytest
from script_host import GUARD_SECONDS, META, make_engine, run_body

from agent_compose_runtime.workflow.script import (
    MAX_SCRIPT_BYTES,
    Console,
    ScriptError,
    ScriptWarning,
    compile_script,
    limits,
)


def in_own_process(code, *arguments):
    """For scripts that leave a thread behind, or the process's peak memory high."""
    path = os.pathsep.join([str(Path(__file__).parent), *sys.path])
    done = subprocess.run(
        [sys.executable, "-W", "ignore", "-c", f"import sys\nfrom script_host import *\n{code}", *arguments],
        env={"PYTHONPATH": path},
        capture_output=True,
        text=True,
        timeout=GUARD_SECONDS,
    )
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout.strip()


def test_script_size():
    body = 'return "%s".length'
    room = MAX_SCRIPT_BYTES - len(META + body % "")
    assert run_body(body % ("x" * room)).result == room
    with pytest.raises(ScriptError, match="larger than 2 MiB"):
        run_body(body % ("é" + "x" * (room - 1)))


def test_number_of_blocks():
    assert run_body("let n = 1;" + "{;}" * limits.MAX_BLOCKS + "return n").result == 1
    with pytest.raises(ScriptError, match="more than 40000 blocks"):
        run_body("{;}" * (limits.MAX_BLOCKS + 1))


NESTINGS = {
    "arrays": lambda n: "return " + "[" * n + "1" + "][0]" * n,
    "callbacks": lambda n: 'return await phase("a", async () => {' * n + "return 1" + "})" * n,
    "templates": lambda n: "return +" + "`${" * n + "1" + "}`" * n,
    "sums": lambda n: "return 1" + " + 0" * 4 * n,
    "calls": lambda n: "return 1" + " .valueOf()" * 4 * n,
    "branches": lambda n: "if (0); else " * 4 * n + "return 1",
}


@pytest.mark.parametrize("nesting", NESTINGS.values(), ids=NESTINGS)
def test_script_nesting(nesting):
    usual = sys.getrecursionlimit()
    assert run_body(nesting(100)).result == 1
    with pytest.raises(ScriptError, match=r"^workflow script is nested too deeply$"):
        run_body(nesting(2500))
    assert sys.getrecursionlimit() == usual


@pytest.mark.parametrize(
    ("use", "what"),
    [
        ("return value", "workflow result"),
        ('return agent("a", { schema: value })', "workflow agent schema"),
        ('return workflow("inner", value)', "nested workflow args"),
    ],
)
def test_value_nesting(use, what):
    body = "let value = 1; for (let i = 0; i < args; i++) value = { wide: [0].length, value };" + use
    files = {"inner": META + "return 1"}
    assert run_body(body, args="128", files=files).result
    for depth in ("129", "100000"):
        error = run_body("await null;" + body, args=depth, files=files).error
        assert error.message == f"{what} is nested more than 128 levels deep"


def nested(level):
    return f"await null; let value = 1; for (let i = 0; i < args; i++) value = {level};"


LEVELS = ["({ value })", "[value]", "({ __proto__: null, value })"]


@pytest.mark.parametrize("level", LEVELS)
def test_nesting_of_a_logged_value(level):
    body = nested(level) + "log(value); return 1"
    assert run_body(body, args="5000").logs[0].count("]" if level == "[value]" else "}") == 5000
    for depth in ("5001", "200000"):
        assert run_body(body, args=depth).error.message == "the value of log() is nested more than 5000 levels deep"


@pytest.mark.parametrize("level", [*LEVELS, "new Set([value])"])
def test_console_leaves_out_a_value_that_is_too_deep(level):
    run = run_body(nested(level) + 'console.log("a %o", value, value, "b"); return 1', args="200000")
    note = "[this value is nested more than 5000 levels deep]"
    assert (run.of(Console), run.result) == ([Console(f"a {note} {note} b")], 1)


@pytest.mark.parametrize(
    ("level", "use", "message"),
    [
        ("({ value })", 'agent("a", { provider: value })', "workflow agent provider is nested more than 5000"),
        ("[value]", 'agent("a", { provider: value })', "workflow agent provider is nested more than 5000"),
        ("new Set([value])", 'workflow("inner", value)', "nested workflow args is nested more than 128"),
    ],
)
def test_other_ways_out_for_a_deep_value(level, use, message):
    run = run_body(nested(level) + f"return {use}", args="200000", files={"inner": META + "return 1"})
    assert run.error.message == f"{message} levels deep"


@pytest.mark.parametrize(
    "body",
    [
        "function f() { f() } f()",
        "async function f() { await f() } await f()",
        "async function* f() { yield* f() } for await (const x of f());",
        'await null; JSON.parse("[".repeat(1e6))',
    ],
)
def test_endless_recursion(body):
    error = run_body("\n" + body).error
    assert error.message == "RangeError: Maximum call stack size exceeded"
    assert "test.js:2" in error.stack


def test_recursion_may_go_as_deep_as_in_node():
    assert run_body("const sum = (n) => n && n + sum(n - 1); return sum(10000)").result == 50005000


@pytest.mark.parametrize(
    "body",
    [
        "const all = []; for (;;) all.push({})",
        "for (globalThis.list = null; ; ) list = { list }",
        'const all = []; for (;;) all.push("x".repeat(1e6))',
        "async function f() { await null; await f() } await f()",
        "return parallel([() => { const all = []; for (;;) all.push({}) }])",
    ],
)
def test_endless_allocation(body):
    code = (
        "from agent_compose_runtime.workflow.script import limits\n"
        "limits.MAX_MEMORY_BYTES = 100 * limits.MIB\n"
        "print(run_body('await null;' + sys.argv[1]).error.message)"
    )
    assert in_own_process(code, body) == "workflow script ran out of memory (the limit is 100 MiB)"


@pytest.mark.parametrize(
    ("ending", "message"),
    [
        ("throw null", "null"),
        ("await new Promise(() => {})", "nothing can settle"),
        ("const f = () => f() + 1; f()", "stack"),
        ("const all = []; for (;;) all.push({})", "ran out of memory"),
    ],
)
def test_the_hosts_memory_is_not_the_scripts(ending, message):
    code = (
        "from agent_compose_runtime.workflow.script import Engine, limits\n"
        "limits.MAX_MEMORY_BYTES = 100 * limits.MIB\n"
        "transcripts, resolve = [], Engine.resolve\n"
        "def resolve_after_much_talk(*arguments):\n"
        "    transcripts.append(b'x' * 120 * limits.MIB)\n"
        "    resolve(*arguments)\n"
        "Engine.resolve = resolve_after_much_talk\n"
        "print(run_body('await agent(`a`);' + sys.argv[1]).error.message)"
    )
    assert message in in_own_process(code, ending)


@pytest.mark.parametrize("ending", ["throw null", "await new Promise(() => {})"])
def test_nor_is_what_the_host_takes_while_the_script_runs(ending):
    code = (
        "import threading\n"
        "from agent_compose_runtime.workflow.script import interpreter, limits\n"
        "limits.MAX_MEMORY_BYTES = 100 * limits.MIB\n"
        "def talk(*_):\n"
        "    agent = threading.Thread(target=lambda: b'x' * 120 * limits.MIB)\n"
        "    agent.start(), agent.join()\n"
        "interpreter.Interpreter._print = talk\n"
        "print(run_body('await null; console.log(1);' + sys.argv[1]).error.message)"
    )
    assert "memory" not in in_own_process(code, ending)


@pytest.mark.parametrize(
    "spin", ["for (;;) try { for (;;); } catch {}", 'await workflow("inner").catch(() => {}); return 1']
)
def test_spinning_before_the_first_await(spin):
    run = run_body(f'log("before")\n{spin}', files={"inner": META + "for (;;);"})
    assert "ran for more than 3 s before its first await" in run.error.message
    assert run.logs == ["before"]


def test_endless_logging():
    code = "print(run_body(sys.argv[1]).error.message)"
    body = 'await null; for (;;) try { log("x".repeat(1e6)) } catch {}'
    assert in_own_process(code, body) == "workflow script logged more than 250000 lines or 64 MiB"


def test_too_much_console_output_is_dropped(monkeypatch):
    monkeypatch.setattr(limits, "MAX_OUTPUT_LINES", 3)
    run = run_body("for (let i = 0; i < 9; i++) console.log(i); return 1")
    assert (run.result, len(run.of(Console)), len(run.of(ScriptWarning))) == (1, 3, 1)


@pytest.mark.parametrize(
    "spin", ["for (;;);", "for (;;) await null", 'for (;;) try { log("x") } catch {}', "for (;;) [{}, {}]"]
)
def test_process_exits_cleanly_after_abandoning_a_spinning_script(spin):
    code = (
        "inbox = SimpleQueue(); engine = make_engine(inbox.put)\n"
        "engine.start(compile_script(META + sys.argv[1], 'test.js'), 'null')\n"
        "print(inbox.get().message); engine.abandon()"
    )
    assert in_own_process(code, f'await null; log("spinning"); {spin}') == "spinning"


def test_abandoned_script_gets_no_more_answers():
    inbox = SimpleQueue()
    engine = make_engine(inbox.put)
    before = set(threading.enumerate())
    engine.start(compile_script(META + 'try { await agent("a") } catch {} log("on"); return 1', "test.js"), "null")
    (thread,) = set(threading.enumerate()) - before
    call = inbox.get(timeout=GUARD_SECONDS)
    engine.abandon()
    engine.reject(call.call_id, "workflow aborted", 0)
    thread.join(GUARD_SECONDS)
    assert not thread.is_alive()
    assert inbox.empty()
