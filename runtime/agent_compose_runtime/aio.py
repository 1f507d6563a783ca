"""The API for asyncio. `on_event` may be a coroutine function. A cancelled task ends once its runtime has stopped."""

import asyncio
import inspect
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import Any, Unpack

from agent_compose_contract.events.agent_event import AgentEvent
from agent_compose_contract.events.workflow_event import WorkflowEvent
from agent_compose_contract.results.agent_result import AgentResult
from agent_compose_contract.results.command_result import CommandResult
from agent_compose_contract.results.run_list import RunList
from agent_compose_contract.results.run_report import RunReport
from agent_compose_contract.results.workflow_result import WorkflowResult
from agent_compose_contract.stream.output_frame import ChunkFrame
from agent_compose_runtime.api import calls
from agent_compose_runtime.api.failures import AgentComposeError
from agent_compose_runtime.api.job import Caller, Job, Returned
from agent_compose_runtime.api.options import CommandOptions, PromptOptions, RuntimeOptions, StrPath, WorkflowOptions
from agent_compose_runtime.api.output import Event

__all__ = ["AgentComposeError", "list_runs", "prompt", "read_run", "run_command", "run_workflow"]


async def prompt(
    text: str,
    *,
    provider: str,
    on_event: Callable[[AgentEvent], object] | None = None,
    **options: Unpack[PromptOptions],
) -> AgentResult:
    """Run one turn of an agent. Raises `AgentComposeError` if it fails."""
    return await _run(partial(calls.prompt, text, provider, options), on_event)


async def run_workflow(
    script: StrPath, *, on_event: Callable[[WorkflowEvent], object] | None = None, **options: Unpack[WorkflowOptions]
) -> WorkflowResult:
    """Run a workflow, from its path or its source. One that failed is a result too, so look at `status`."""
    return await _run(partial(calls.run_workflow, script, options), on_event)


async def run_command(
    program: str | Sequence[StrPath],
    *,
    on_event: Callable[[ChunkFrame], object] | None = None,
    **options: Unpack[CommandOptions],
) -> CommandResult:
    """Run a list of words as a program, or a text with `bash -lc`. Any exit code is a result, so look at `success`."""
    return await _run(partial(calls.run_command, program, options), on_event)


async def list_runs(**options: Unpack[RuntimeOptions]) -> RunList:
    """The stored workflow runs."""
    return await _run(partial(calls.list_runs, options))


async def read_run(run_id: str, **options: Unpack[RuntimeOptions]) -> RunReport:
    """One stored run, also while it is going."""
    return await _run(partial(calls.read_run, run_id, options))


async def _run(call: Callable[[Caller], Returned], on_event: Callable[[Any], object] | None = None) -> Returned:
    events: asyncio.Queue[Event | None] = asyncio.Queue()
    loop = asyncio.get_running_loop()

    def deliver(event: Event | None) -> None:
        # The loop may have been closed.
        with suppress(RuntimeError):
            loop.call_soon_threadsafe(events.put_nowait, event)

    job = Job(call, deliver, with_events=on_event is not None)
    try:
        job.start()
        while (event := await events.get()) is not None and on_event is not None:
            if inspect.isawaitable(handling := on_event(event)):
                await handling
    except (Exception, asyncio.CancelledError):
        # The stop takes a bounded time, and a second cancellation must not leave the runtime behind.
        while job.stop():
            with suppress(asyncio.CancelledError):
                await events.get()
        raise
    finally:
        job.stop()
    return job.outcome.result()
