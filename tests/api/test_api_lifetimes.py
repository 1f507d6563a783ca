"""Calls at once, calls that are stopped, and what is left after them."""

import asyncio
import gc
import json
import shlex
import signal
import sys
import threading

import psutil
import pytest

from agent_compose_runtime import AgentComposeError, aio, prompt, run_command, run_workflow
from agent_compose_runtime.api import child
from support.contract import SCHEMAS
from support.sandbox import META, PATIENCE, RUNTIME

HELD = META + "return agent('HOLD')"
CALLER = f"""
import signal, sys, agent_compose_runtime as runtime
# A shell starts its background jobs, perhaps these tests, with SIGINT ignored.
signal.signal(signal.SIGINT, signal.default_int_handler)
runtime.run_workflow({HELD!r}, run_id="held", state_root="state", workspace="workspace", shared_folder=sys.argv[1])
"""


def leftovers():
    # Earlier tests' garbage may hold descriptors.
    gc.collect()
    process = psutil.Process()
    return process.num_fds(), process.children(recursive=True)


def assert_stopped_gracefully(sandbox, agent):
    assert not agent.is_alive()
    assert sandbox.stored_run("held")["status"] == "aborted"


def test_two_workflows_run_at_once_with_their_environments_and_events_apart(sandbox, roots):
    script = META + "log(args); return agent(`HOLD\\nSAY:${args}`)"
    events = {"one": [], "two": []}

    def run(name):
        async def on_event(event):
            events[name].append(event)

        return aio.run_workflow(script, args=name, run_id=name, env={"TEAM": name}, on_event=on_event, **roots)

    async def both():
        runs = asyncio.gather(run("one"), run("two"))
        for agent in [await asyncio.to_thread(sandbox.arrival) for _ in events]:
            agent.release()
        return await runs, await aio.list_runs(state_root=sandbox.state)

    results, listing = asyncio.run(both())
    assert [result.result for result in results] == sorted(run.run_id for run in listing.runs) == ["one", "two"]
    assert {call["stdin"][-3:]: call["env"]["TEAM"] for call in sandbox.calls} == {"one": "one", "two": "two"}
    for name, own in events.items():
        assert (len(own), own[1].message, {event.run_id for event in own}) == (5, name, {name})


@pytest.mark.parametrize(
    "command",
    [None, ["sh", "-c", '"$@"; exit', "wrapper", *RUNTIME]],
    ids=["direct", "behind a wrapper that passes no signal on"],
)
def test_a_cancelled_task_ends_once_its_run_has_stopped(sandbox, roots, command):
    async def cancel():
        task = asyncio.create_task(aio.run_workflow(HELD, run_id="held", command=command, **roots))
        agent = await asyncio.to_thread(sandbox.arrival)
        for _ in range(2):
            task.cancel()
            await asyncio.sleep(0)
        with pytest.raises(asyncio.CancelledError):
            await task
        assert_stopped_gracefully(sandbox, agent)
        assert set(psutil.Process().children()) <= earlier_children
        assert list(sandbox.tmp.iterdir()) == []

    earlier_children = set(psutil.Process().children())
    asyncio.run(cancel())


@pytest.mark.parametrize("run", [run_workflow, lambda *given, **named: asyncio.run(aio.run_workflow(*given, **named))])
def test_an_exception_in_on_event_stops_the_run_and_propagates(sandbox, roots, run):
    agents = []

    def on_event(event):
        if event.type == "agent_start":
            agents.append(sandbox.arrival())
            raise OSError("the caller's own")

    with pytest.raises(OSError, match="the caller's own"):
        run(HELD, run_id="held", on_event=on_event, **roots)
    assert_stopped_gracefully(sandbox, *agents)


def test_ctrl_c_stops_the_run_and_leaves_nothing(sandbox):
    caller = sandbox.start(sandbox.tmp, command=[sys.executable, "-c", CALLER])
    agent = sandbox.arrival()
    (runtime,) = psutil.Process(caller.process.pid).children()
    _, stderr = caller.signal(signal.SIGINT).process.communicate(timeout=PATIENCE)
    assert stderr.endswith(b"KeyboardInterrupt\n")
    assert_stopped_gracefully(sandbox, agent)
    assert (runtime.is_running(), list(sandbox.tmp.iterdir())) == (False, [])


def test_the_agents_of_a_killed_caller_are_stopped(sandbox):
    caller = sandbox.start(sandbox.tmp, command=[sys.executable, "-c", CALLER])
    agent = sandbox.arrival()
    caller.signal(signal.SIGKILL)
    agent.wait_until_gone()


def test_a_runtime_that_will_not_stop_is_killed_with_its_children(sandbox, roots, monkeypatch):
    monkeypatch.setattr(child, "_WIND_UP_SECONDS", 0.05)
    monkeypatch.setattr(child, "_STOP_SECONDS", 0.05)
    command = ["sh", "-c", f"trap '' TERM; setsid {sandbox.hold_command} & wait"]

    async def cancel():
        task = asyncio.create_task(aio.prompt("a", provider="codex", command=command))
        helper = await asyncio.to_thread(sandbox.arrival)
        task.cancel()
        await asyncio.wait([task])
        assert (task.cancelled(), helper.is_alive()) == (True, False)

    asyncio.run(cancel())


def test_a_hundred_calls_leak_no_descriptor_process_or_thread(roots):
    line = "__AGENT_RESULT__" + json.dumps(SCHEMAS["results/agent-result"]["examples"][0])
    answers, fails = ["sh", "-c", f"printf %s {shlex.quote(line)}"], ["false"]
    before, threads_before = leftovers(), set(threading.enumerate())
    # Kept, so that nothing is closed only because it was collected.
    kept = [run_command(["true"], **roots), asyncio.run(aio.run_command(["true"], on_event=print, **roots))]
    for _ in range(25):
        kept.append(prompt("a", provider="codex", command=answers))
        kept.append(asyncio.run(aio.prompt("a", provider="codex", command=answers, via_stdin=True)))
        for command in (fails, ["/nowhere"]):
            with pytest.raises(AgentComposeError) as raised:
                prompt("a", provider="codex", command=command)
            kept.append(raised)
    assert leftovers() == before
    for thread in set(threading.enumerate()) - threads_before:
        thread.join(PATIENCE)
        assert not thread.is_alive()
