"""What is left when the runtime is killed, and when it is not."""

import os
import signal

import psutil
import pytest

from support.sandbox import wait_for_exit
from support.turns import answer, opening


def watchdog_of(running):
    children = psutil.Process(running.process.pid).children()
    (watchdog,) = (child for child in children if "watchdog" in child.cmdline())
    return watchdog


def kill(running, how=os.kill):
    """Returns when the watchdog has done its work."""
    watchdog = watchdog_of(running)
    how(running.process.pid, signal.SIGKILL)
    assert running.finish().code == -signal.SIGKILL
    wait_for_exit(watchdog.pid)


@pytest.mark.parametrize("how", [os.kill, os.killpg])
def test_an_agent_its_tools_and_its_files_go(sandbox, how):
    hold = sandbox.hold_command
    sandbox.write("state/agents/mcp/config.json", {"mcp_servers": {"s": {"type": "local", "command": "serve"}}})
    # An orphan in a session of its own, and a child that dropped its environment. Both ignore the signals.
    sandbox.plan([["ignore_signals"], opening("claude", "Half"), ["sh", f"(setsid {hold} &); env -i {hold}"]])
    running = sandbox.start_prompt("claude")
    tools = [sandbox.arrival(), sandbox.arrival()]
    assert list(sandbox.tmp.iterdir())
    kill(running, how)
    assert not any(tool.is_alive() for tool in tools)
    assert not list(sandbox.tmp.iterdir())


def test_a_command_goes_although_it_dropped_its_environment(sandbox):
    script = f"trap '' TERM; ({sandbox.hold_command} &); {sandbox.hold_command}"
    running = sandbox.start_exec({"mode": "exec", "command": "env", "args": ["-i", "/bin/sh", "-c", script]})
    processes = [sandbox.arrival(), sandbox.arrival()]
    kill(running, os.killpg)
    assert not any(process.is_alive() for process in processes)


def test_our_git_goes(sandbox):
    sandbox.write("bin/git", f"#!/bin/sh\nexec {sandbox.hold_command}\n").chmod(0o755)
    running = sandbox.start_workflow("return agent('a', {isolation: 'worktree'})")
    git = sandbox.arrival()
    kill(running)
    assert not git.is_alive()


def test_the_server_of_an_agent_that_had_finished_stays(sandbox):
    sandbox.plan([["sh", f"{sandbox.hold_command} &"], *answer("codex")], [["hold", "cli"]])
    running = sandbox.start_workflow("await agent('a'); await agent('b')")
    gates = sandbox.arrivals(2)
    kill(running)
    assert (gates["helper"].is_alive(), gates["cli"].is_alive()) == (True, False)


def test_one_idle_shell_watches_holds_nothing_of_ours_and_is_reaped(sandbox):
    running = sandbox.start_workflow("return parallel([1, 2].map(() => () => agent('HOLD')))")
    agents = [sandbox.arrival(), sandbox.arrival()]
    watchdog = watchdog_of(running)
    assert watchdog.cmdline()[0] == "/bin/sh"
    held = {os.readlink(entry) for entry in os.scandir(f"/proc/{watchdog.pid}/fd")}
    streams = {os.readlink(f"/proc/{running.process.pid}/fd/{number}") for number in range(3)}
    assert len(held) == 3
    assert not held & streams
    assert not any(name.startswith(str(sandbox.state)) for name in held)
    for agent in agents:
        agent.release()
    assert running.finish().value
    assert not psutil.pid_exists(watchdog.pid)
