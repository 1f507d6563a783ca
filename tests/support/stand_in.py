"""Stands in for any provider CLI. It records how it was started, then plays the test's steps.

Without steps it is a Codex that obeys its prompt, line by line: `SAY:text`, `FAIL:message`, `RUN:shell command` and
`HOLD`. Otherwise it answers `r:` and the prompt.
"""

import fcntl
import json
import os
import signal
import sys
import termios

FOLDER = os.path.dirname(os.environ["STAND_IN_LOG"]) if "STAND_IN_LOG" in os.environ else None


def hold(port, name):
    """Tell the test that we are here, and wait until it lets go."""
    import socket

    gate = socket.create_connection(("127.0.0.1", int(port)))
    gate.sendall(json.dumps(name).encode() + b"\n")
    gate.recv(1)
    gate.close()


def write(descriptor, data):
    with open(descriptor, "wb", closefd=False) as stream:
        stream.write(data.encode("utf-8", "surrogateescape"))


def named_files():
    paths = [*sys.argv[2:], os.environ.get("OPENCODE_CONFIG", "")]
    if "--profile" in sys.argv:
        paths.append(f"{os.environ['HOME']}/.codex/{sys.argv[sys.argv.index('--profile') + 1]}.config.toml")
    for path in filter(os.path.isfile, paths):
        with open(path, encoding="utf-8") as file:
            yield path, {"text": file.read(), "mode": os.stat(path).st_mode & 0o777}


def planned_steps():
    """The steps of this launch; the last launch of the plan repeats."""
    if not os.path.exists(f"{FOLDER}/plan.json"):
        return None
    with open(f"{FOLDER}/plan.json", "r+") as file:
        fcntl.flock(file, fcntl.LOCK_EX)
        launches = json.load(file)
        file.seek(0)
        file.truncate()
        json.dump(launches[1:] or launches, file)
    return launches[0]


def record(prompt):
    with open("/proc/self/environ", "rb") as file:
        environment = dict(os.fsdecode(entry).split("=", 1) for entry in file.read().split(b"\0") if entry)
    call = {"name": sys.argv[1], "argv": sys.argv[2:], "stdin": prompt, "cwd": os.getcwd(), "env": environment}
    with open(os.environ["STAND_IN_LOG"], "a") as log:
        fcntl.flock(log, fcntl.LOCK_EX)
        log.write(json.dumps(call | {"files": dict(named_files())}) + "\n")


def obedient_steps(prompt):
    def event(**fields):
        return ["out", json.dumps(fields) + "\n"]

    yield event(type="thread.started", thread_id="t1")
    answer = f"r:{prompt}"
    for order, _, rest in (line.partition(":") for line in prompt.split("\n")):
        if order == "SAY":
            answer = rest
        elif order == "RUN":
            os.chdir(sys.argv[sys.argv.index("--cd") + 1])
            yield ["sh", rest]
        elif order == "HOLD":
            yield ["hold", prompt]
        elif order == "FAIL":
            yield from (event(type="turn.failed", error={"message": rest}), ["exit", 1])
    yield event(type="item.completed", item={"id": "i1", "type": "agent_message", "text": answer})
    yield event(type="turn.completed", usage={"input_tokens": 100, "cached_input_tokens": 40, "output_tokens": 10})


def main():
    if sys.argv[1] == "--hold":
        return hold(*sys.argv[2:])
    steps = planned_steps()
    if steps is None and sys.argv[2:4] == ["mcp", "list"]:
        return write(1, "[]")
    if not steps or not any(step == ["read"] or step == ["skip_stdin"] for step in steps):
        steps = [["read"], *(steps or [["obey"]])]
    prompt = ""

    def play(step, argument=None):
        nonlocal prompt
        if step in ("read", "skip_stdin"):
            prompt = sys.stdin.buffer.read().decode() if step == "read" else ""
            record(prompt)
        elif step == "obey":
            for inner in obedient_steps(prompt):
                play(*inner)
        elif step in ("out", "err"):
            write(1 if step == "out" else 2, argument)
        elif step == "drain":
            # Two pipes have no order, so wait until the runtime has taken all of stderr.
            while any(fcntl.ioctl(2, termios.FIONREAD, bytes(4))):
                os.sched_yield()
        elif step == "sh":
            os.system(argument)
        elif step == "hold":
            hold(os.environ["STAND_IN_GATE"], argument)
        elif step == "ignore_signals":
            for number in (signal.SIGINT, signal.SIGTERM):
                signal.signal(number, signal.SIG_IGN)
        elif step == "exit":
            sys.exit(argument)

    signal.signal(signal.SIGINT, signal.SIG_DFL)
    for step in steps:
        play(*step)
    return None


main()
