"""The guest install and its launcher, as the host uses them. These tests need Node and the package index."""

import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import psutil
import pytest

from support.sandbox import READY, ROOT
from support.turns import opening

#: The host starts the command by name, under a login shell.
BY_NAME = ["sh", "-lc", 'PATH="$GUEST_PATH" exec agent-compose-runtime "$@"', "sh"]


def install(prefix, *options, **variables):
    environment = os.environ | {"PYTHON": os.environ.get("PYTHON", sys.executable), "PYTHONHOME": "/nowhere"}
    subprocess.run(["sh", ROOT / "runtime/guest/install.sh", *options, prefix], env=environment | variables, check=True)


@pytest.fixture(scope="module")
def prefix(tmp_path_factory):
    prefix = tmp_path_factory.mktemp("guest prefix")
    (prefix / "bin").mkdir()
    (prefix / "bin/agent-compose-runtime").write_text("the original")
    install(prefix, "--no-launcher")
    shutil.copy(prefix / "bin/agent-compose-runtime", prefix / "bin/without-launcher", follow_symlinks=False)
    # As on Arch, a link to the folder comes first on the host's PATH.
    (prefix / "sbin").symlink_to("bin")
    install(prefix, HOST_PATH=f"{prefix}/sbin:{prefix}/bin")
    return prefix


@pytest.fixture
def guest(sandbox, prefix):
    node = shutil.which("node")
    assert node, "these tests need node on PATH"
    (sandbox.bin / "node").symlink_to(os.path.realpath(node))
    sandbox.env |= {"GUEST_PATH": f"{prefix}/bin:{sandbox.env['PATH']}", READY: str(sandbox.root / "run/ready")}
    return sandbox


def held_prompt(guest):
    guest.plan([opening("codex", "Half"), ["hold", "cli"]])
    running = guest.start_prompt(command=BY_NAME)
    return running, guest.arrival()


def test_the_man_page_is_there_and_the_original_is_kept(prefix):
    assert "workflow" in (prefix / "share/man/man1/agent-compose-runtime.1").read_text()
    assert (prefix / "bin/agent-compose-runtime.original").read_text() == "the original"


@pytest.mark.parametrize("launcher", [True, False])
def test_the_users_python_variables_reach_children_and_harm_nothing(guest, prefix, launcher):
    shadow = guest.write("shadow/json.py", "raise SystemExit('shadowed')").parent
    guest.write("pydantic.py", "raise SystemExit('shadowed')")
    guest.env |= {"PYTHONPATH": str(shadow), "PYTHONHOME": "/nowhere"}
    command = BY_NAME if launcher else [prefix / "bin/without-launcher"]
    result = guest.start_exec({"mode": "exec", "command": "env"}, command=command).finish().result
    variables = dict(line.split("=", 1) for line in result["stdout"].splitlines())
    assert (variables["PYTHONPATH"], variables["PYTHONHOME"]) == (str(shadow), "/nowhere")
    assert not variables.keys() & {"LC_CTYPE", READY, "AGENT_COMPOSE_INTERNAL_LAUNCHER_FD"}


def test_the_hosts_graceful_stop_gets_the_cancelled_result(guest):
    guest.env["EXECUTION_ID"] = "e1"
    running, cli = held_prompt(guest)
    ready = Path(guest.env[READY])
    process = Path("/proc", ready.read_text())
    assert b"EXECUTION_ID=e1" in (process / "environ").read_bytes().split(b"\0")
    assert b"agent-compose-runtime" in (process / "cmdline").read_bytes()
    assert (process / "exe").readlink().name in ("node", "nodejs")
    assert ready.stat().st_mode & 0o777 == 0o600

    os.kill(int(process.name), signal.SIGTERM)
    result = running.finish().result
    assert (result["stopReason"], result["finalText"]) == ("cancelled", "Half")
    assert (cli.is_alive(), ready.exists()) == (False, False)


def test_the_runtime_ends_when_the_launcher_is_killed(guest):
    running, cli = held_prompt(guest)
    # The pipes close only when the runtime, which holds them too, has ended.
    outcome = running.signal(signal.SIGKILL).finish()
    assert '"stopReason":"cancelled"' in outcome.stdout
    assert not cli.is_alive()


def test_the_agent_ends_when_the_runtime_is_killed_behind_the_launcher(guest):
    running, cli = held_prompt(guest)
    (runtime,) = psutil.Process(running.process.pid).children()
    runtime.kill()
    assert running.finish().code == 128 + signal.SIGKILL
    cli.wait_until_gone()


def test_stdin_and_the_exit_code_pass_through(guest):
    frames = guest.start("stream", command=BY_NAME).finish(b'{"v":1,"seq":0,"type":"eof"}\n').frames
    assert [frame["stopReason"] for frame in frames] == ["eof"]
    assert guest.run("nope", command=BY_NAME).error == "unknown command 'nope'"
