"""`exec`."""

import fcntl
import os
import resource
import shlex
import signal
import sys

import pytest

from support.contract import valid
from support.pacing import LATE_TIMERS, patient
from support.sandbox import READY, RUNTIME, wait_for_exit


def sh(script, **fields):
    return {"mode": "exec", "command": "sh", "args": ["-c", script], **fields}


def test_output_is_mirrored_stored_and_reported(sandbox):
    script = 'printf "$A $WORKSPACE $STATE_ROOT $RUNTIME_ROOT"; echo oops >&2; exit 3'
    outcome = sandbox.exec({"mode": "shell", "script": script, "env": {"A": 1}, "custom": [None]})
    said = f"1 {sandbox.workspace} {sandbox.state} {sandbox.root}/runtime"
    assert outcome.stdout.startswith(f"{said}__COMMAND_RESULT__")
    assert outcome.stderr.endswith("oops\ncommand exited with code 3\n")
    assert (outcome.result["stdout"], outcome.result["exitCode"], outcome.result["success"]) == (said, 3, False)
    assert sandbox.read("cell/command-result.json") == outcome.result
    assert (sandbox.root / "cell/stdout.txt").read_text() == said
    request = valid("host/exec-request", sandbox.read("cell/command-request.json"))
    assert (request["custom"], request["maxOutputBytes"], request["home"]) == ([None], 2**20, str(sandbox.home))


@pytest.mark.parametrize(
    ("request_", "message"),
    [
        ([], "command request must be an object"),
        ({"mode": []}, "command request mode must be exec or shell"),
        ({"mode": "exec"}, "command is required"),
        ({"mode": "shell", "script": ""}, "script is required"),
        (sh("", args="x"), "command args must be an array"),
        (sh("", env=[]), "command env must be an object"),
        (sh("", cwd=5), "command request: cwd should be a valid string"),
        (sh("", cwd="/no/such"), "cannot work in the folder /no/such: No such file or directory"),
        (sh("\0"), "could not start sh: embedded null byte"),
        ({"mode": "exec", "command": "no-such"}, "could not start no-such: No such file or directory"),
    ],
)
def test_a_bad_request_is_named(sandbox, request_, message):
    assert sandbox.exec(request_).error == message


def test_the_command_finds_its_stdin_at_an_end(sandbox):
    reader, writer = os.pipe()
    outcome = sandbox.start_exec(sh("cat; echo done"), stdin=reader).finish()
    os.close(reader)
    os.close(writer)
    assert outcome.result["stdout"] == "done\n"


def test_a_signal_gives_code_1(sandbox):
    assert sandbox.exec(sh("kill -9 $$")).result["exitCode"] == 1


def test_output_of_a_background_process_is_waited_for(sandbox):
    running = sandbox.start_exec(sh(f"({sandbox.hold_command}; echo late) &"))
    sandbox.arrival().release()
    assert running.finish().result["stdout"] == "late\n"


def test_a_timeout_ends_a_background_process_that_holds_the_pipe(sandbox):
    request = sh(f"trap '' TERM; setsid {sandbox.hold_command} &", timeoutMs=30)
    running = sandbox.start_exec(request, command=LATE_TIMERS)
    gates = sandbox.arrivals(2)
    gates["timer"].release()
    assert running.finish().error == "command timed out after 30ms"
    assert not gates["helper"].is_alive()


def test_cancelling_ends_a_background_process_that_holds_the_pipe(sandbox):
    running = sandbox.start_exec(sh(f"echo so far; setsid {sandbox.hold_command} & wait"))
    helper = sandbox.arrival()
    result = running.signal().finish().result
    assert (result["stdout"], result["exitCode"], result["cancelled"]) == ("so far\n", 143, True)
    assert not helper.is_alive()


def test_a_cancelled_command_may_clean_up(sandbox):
    request = sh(f"trap 'echo bye; exit 0' TERM; {sandbox.hold_command} & wait")
    running = sandbox.start_exec(request, command=patient("execution.runner", "_STOP_SECONDS"))
    sandbox.arrival()
    result = running.signal().finish().result
    assert (result["stdout"], result["exitCode"], result["success"]) == ("bye\n", 0, False)


def test_a_stalled_reader_holds_the_command_back(sandbox):
    # The command writes until its pipe has stayed full for a while, says how far it got, and waits.
    flood = (
        "import os, select\nos.set_blocking(1, False)\nsent = 0\n"
        "while sent < 2**26 and select.select([], [1], [], 0.5)[1]: sent += os.write(1, b'x' * 4096)\n"
        "open('sent', 'w').write(str(sent))"
    )
    running = sandbox.start_exec(sh(f"{shlex.join([sys.executable, '-c', flood])}; {sandbox.hold_command}"))
    helper = sandbox.arrival()
    sent = int((sandbox.workspace / "sent").read_text())
    assert fcntl.fcntl(running.process.stdout, fcntl.F_GETPIPE_SZ) <= sent < 2**22
    running.signal()
    helper.wait_until_gone()
    assert running.finish().stdout.index("__COMMAND_RESULT__") == sent


def test_the_command_finishes_when_the_reader_has_gone(sandbox):
    reader, writer = os.pipe()
    os.close(reader)
    running = sandbox.start_exec(sh("head -c 3000000 /dev/zero; echo end >&2"), stdout=writer)
    os.close(writer)
    assert running.process.communicate()[1] == b"end\nerror: could not write to stdout: Broken pipe\n"
    assert running.process.returncode == 1
    assert (sandbox.root / "cell/stdout.txt").stat().st_size == 3_000_000
    assert sandbox.read("cell/command-result.json")["success"]


def test_an_inner_runtime_leaves_the_outer_one_stoppable(sandbox):
    ready = sandbox.root / "ready"
    sandbox.env[READY] = str(ready)
    inner = shlex.join([*RUNTIME, "exec", "--request-file", str(sandbox.write("inner/request.json", sh("true")))])
    running = sandbox.start_exec(sh(f"{inner} >/dev/null && {sandbox.hold_command}"))
    sandbox.arrival()
    assert ready.read_text() == str(running.process.pid)
    assert running.signal().finish().result["cancelled"]


def test_a_character_stays_whole_across_chunks_and_streams(sandbox):
    running = sandbox.start_exec(sh(rf"printf 'a\342\202'; printf e >&2; {sandbox.hold_command}; printf '\254'"))
    assert running.process.stderr.read(1) == b"e"
    sandbox.arrival().release()
    result = running.finish().result
    assert (result["stdout"], sorted(result["output"])) == ("a€", ["a", "e", "€"])


@pytest.mark.parametrize(("limit", "kept"), [(1, "a"), (3.9, "a"), (4, "a€"), (7, "a€"), (8, "a€😀"), (0.5, "a€😀")])
def test_the_cut_falls_before_a_character(sandbox, limit, kept):
    result = sandbox.exec(sh("printf a€😀", maxOutputBytes=limit)).result
    assert (result["stdout"], result["output"], result["stdoutTruncated"]) == (kept, kept, kept != "a€😀")


def test_bytes_that_are_no_text_are_mirrored_as_they_are(sandbox):
    outcome = sandbox.exec(sh(r"printf '\377\0\342'"))
    assert outcome.stdout.encode(errors="surrogateescape").startswith(b"\xff\0\xe2__COMMAND_RESULT__")
    assert outcome.result["stdout"] == "\ufffd\0\ufffd"


def test_the_request_file_keeps_its_mode(sandbox):
    request = sandbox.write("cell/command-request.json", "")
    request.chmod(0o600)
    assert sandbox.exec(sh("true")).result["success"]
    assert request.stat().st_mode & 0o777 == 0o600


def test_a_slow_reader_does_not_turn_a_finished_command_into_a_timeout(sandbox):
    request = sh(f"echo $$ > pid; {sandbox.hold_command}; head -c 100000 /dev/zero", timeoutMs=30)
    running = sandbox.start_exec(request, command=LATE_TIMERS)
    gates = sandbox.arrivals(2)
    gates["helper"].release()
    wait_for_exit(sandbox.read("workspace/pid"))
    gates["timer"].release()
    assert sandbox.arrival().name == "time is up"
    assert running.finish().result["success"]


def test_a_script_without_an_interpreter_line_runs(sandbox):
    sandbox.write("bin/plain", 'echo "$1"').chmod(0o755)
    assert sandbox.exec({"mode": "exec", "command": "plain", "args": ["a b"]}).result["stdout"] == "a b\n"


def test_what_a_parent_left_in_the_process_is_undone(sandbox):
    def odd_parent():
        signal.signal(signal.SIGCHLD, signal.SIG_IGN)
        signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGTERM])
        resource.setrlimit(resource.RLIMIT_NOFILE, (100, 1000))

    running = sandbox.start_exec(sh(f"ulimit -n; {sandbox.hold_command}"), preexec_fn=odd_parent)
    sandbox.arrival()
    result = running.signal().finish().result
    assert (result["stdout"], result["exitCode"]) == ("1000\n", 143)
