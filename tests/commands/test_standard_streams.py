"""A stdout that cannot be written, and a reader of stderr that lags or stalls."""

import fcntl
import os
import pty
import subprocess
import termios
import threading
import tracemalloc
from concurrent.futures import ThreadPoolExecutor

import pytest

from agent_compose_runtime.cli.backlog import Backlog
from agent_compose_runtime.cli.outlet import Outlet
from support.sandbox import PATIENCE, Outcome
from support.turns import opening

START = b'{"v":1,"seq":0,"type":"start","provider":"codex","stateRoot":"state","workspace":"workspace"}\n'
MESSAGE = b'{"v":1,"seq":1,"type":"human_message","message":"Hello"}\n'
TRUE = {"mode": "exec", "command": "true"}
COMMANDS = {
    "prompt": lambda sandbox, **options: sandbox.start_prompt(**options),
    "workflow": lambda sandbox, **options: sandbox.start_workflow("return 1", **options),
    "exec": lambda sandbox, **options: sandbox.start_exec(TRUE, **options),
    "stream": lambda sandbox, **options: sandbox.start("stream", **options),
    "runs": lambda sandbox, **options: sandbox.start("runs", "list", "--json", "--state-root", "state", **options),
    "help": lambda sandbox, **options: sandbox.start("--help", **options),
}
#: More than a pipe holds, and than the backlog keeps in memory.
FLOOD = "".join(f"line {number} {'é' * 50}\n" for number in range(20_000))


def ending(running, stdin=None):
    errors = running.process.communicate(stdin, timeout=PATIENCE)[1]
    return Outcome(running.process.returncode, "", errors.decode())


@pytest.mark.parametrize("command", COMMANDS)
def test_a_result_that_does_not_fit_on_the_disk_is_a_failure(sandbox, command):
    with open("/dev/full", "wb") as full:
        outcome = ending(COMMANDS[command](sandbox, stdout=full), START)
    assert outcome.error == "could not write to stdout: No space left on device"


def test_a_closed_stdout_is_a_failure_and_the_run_is_stored(sandbox):
    running = sandbox.start_workflow("return 1", "--run-id", "r", preexec_fn=lambda: os.close(1))
    assert ending(running).error == "could not write to stdout: Bad file descriptor"
    assert sandbox.stored_run("r")["result"] == 1


def test_a_stderr_that_cannot_be_written_is_no_failure(sandbox):
    with open("/dev/full", "wb") as full:
        assert sandbox.start_workflow("return agent('a')", stderr=full).process.wait(PATIENCE) == 0


def stopped_unread(running):
    """Signal it, and read no stderr until it has gone."""
    running.signal()
    output = running.process.stdout.read()
    return Outcome(running.process.wait(PATIENCE), output.decode(), "")


@pytest.mark.parametrize("command", ["prompt", "stream"])
def test_a_turn_is_cancelled_although_nobody_reads_stderr(sandbox, command):
    # Each warning quotes a name, so these fill stderr also for a stream, whose transcript does not go there.
    sandbox.write("state/agents/mcp/config.json", {f"{number}{'x' * 1000}": 1 for number in range(200)})
    sandbox.plan([opening("codex", FLOOD[:200_000]), ["hold", "cli"]])
    running = COMMANDS[command](sandbox, bufsize=0)
    running.process.stdin.write(START + MESSAGE)
    if command == "stream":
        assert any(b"line 0" in line for line in open(running.process.stdout.fileno(), "rb", closefd=False))  # noqa: SIM115
    sandbox.arrival()
    outcome = stopped_unread(running)
    assert outcome.code == 0
    assert '"stopReason":"cancelled"' in outcome.stdout.splitlines()[-1]


@pytest.mark.parametrize("on_terminal", [False, True], ids=["pipe", "stopped terminal"])
def test_a_run_stores_its_answers_and_is_aborted_although_nobody_reads_stderr(sandbox, on_terminal):
    body = "log('l'.repeat(200000)); await agent('SAY:' + 'a'.repeat(200000)); await agent('HOLD')"
    controller, terminal = pty.openpty()
    termios.tcflow(terminal, termios.TCOOFF)
    sandbox.env["TERM"] = "xterm"
    errors = terminal if on_terminal else subprocess.PIPE
    running = sandbox.start_workflow(body, "--run-id", "r", "--progress", stderr=errors)
    sandbox.arrival()
    assert [record["status"] for record in sandbox.stored_records("r")] == ["done", "running"]
    assert stopped_unread(running).result["status"] == "aborted"
    os.close(terminal)
    os.close(controller)


def test_a_reader_that_comes_late_gets_every_line_in_order(sandbox):
    body = "for (let n = 0; n < 300; n++) log(n + 'é'.repeat(5000)); return agent('a')"
    running = sandbox.start_workflow(body, "--run-id", "r")
    assert b'"status":"completed"' in running.process.stdout.readline()
    outcome = running.finish()
    assert outcome.code == 0
    events = [line.partition("__WORKFLOW_EVENT__")[2] for line in outcome.stderr.splitlines() if line != "r:a"]
    assert events == (sandbox.run_folder("r") / "events.jsonl").read_text().splitlines()


def test_on_one_pipe_the_result_follows_the_events(sandbox):
    body = "for (let n = 0; n < 100; n++) log('x'.repeat(5000)); await agent('HOLD'); return 1"
    running = sandbox.start_workflow(body, stderr=subprocess.STDOUT)
    sandbox.arrival().release()
    *_, last_event, result = running.process.communicate(timeout=PATIENCE)[0].splitlines()
    assert last_event.startswith(b'__WORKFLOW_EVENT__{"type":"workflow_complete"')
    assert result.startswith(b"__WORKFLOW_RESULT__")


def test_a_command_is_held_back_by_stderr_and_still_cancelled(sandbox):
    script = "head -c 33554432 /dev/zero >&2 & timeout 0.5 tail --pid=$! -f /dev/null; " + sandbox.hold_command
    running = sandbox.start_exec({"mode": "exec", "command": "sh", "args": ["-c", script], "maxOutputBytes": 1})
    sandbox.arrival()
    stored = (sandbox.root / "cell/stderr.txt").stat().st_size
    assert stored < fcntl.fcntl(running.process.stderr, fcntl.F_GETPIPE_SZ) + 2**20
    assert stopped_unread(running).result["cancelled"]


def test_a_backlog_keeps_its_order_and_little_in_memory():
    backlog, pieces = Backlog(), range(256)
    tracemalloc.start()
    for number in pieces:
        backlog.add(bytes([number]) * 2**16)
    held = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert held < 2**22
    taken = [backlog.take()]
    backlog.add(b"last")
    while backlog:
        taken.append(backlog.take())
    assert b"".join(taken) == b"".join(bytes([number]) * 2**16 for number in pieces) + b"last"


def test_with_no_room_for_a_backlog_the_writer_waits_and_nothing_is_lost(monkeypatch):
    monkeypatch.setattr("tempfile.TemporaryFile", lambda **_: open("/dev/full", "r+b", buffering=0))  # noqa: SIM115
    reader, writer = os.pipe()
    outlet, data, is_waiting = Outlet(writer), FLOOD.encode(), threading.Event()
    with open(reader, "rb") as pipe, open(writer, "wb"), ThreadPoolExecutor() as pool:
        received = pool.submit(lambda: is_waiting.wait(PATIENCE) and pipe.read(3 * len(data)))
        for _ in range(3):
            outlet.write(data, give_up=is_waiting.set)
        assert received.result(PATIENCE) == 3 * data
