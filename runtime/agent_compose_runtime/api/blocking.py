"""The calls that wait for their result. `agent_compose_runtime.aio` has their twins."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Unpack

from agent_compose_contract.events.agent_event import AgentEvent
from agent_compose_contract.events.workflow_event import WorkflowEvent
from agent_compose_contract.results.agent_result import AgentResult
from agent_compose_contract.results.command_result import CommandResult
from agent_compose_contract.results.run_list import RunList
from agent_compose_contract.results.run_report import RunReport
from agent_compose_contract.results.workflow_result import WorkflowResult
from agent_compose_contract.stream.output_frame import ChunkFrame
from agent_compose_runtime.api import calls
from agent_compose_runtime.api.job import run_blocking
from agent_compose_runtime.api.options import CommandOptions, PromptOptions, RuntimeOptions, StrPath, WorkflowOptions


def prompt(
    text: str,
    *,
    provider: str,
    on_event: Callable[[AgentEvent], object] | None = None,
    **options: Unpack[PromptOptions],
) -> AgentResult:
    """Run one turn of an agent. Raises `AgentComposeError` if it fails."""
    return run_blocking(partial(calls.prompt, text, provider, options), on_event)


def run_workflow(
    script: StrPath, *, on_event: Callable[[WorkflowEvent], object] | None = None, **options: Unpack[WorkflowOptions]
) -> WorkflowResult:
    """Run a workflow, from its path or its source. One that failed is a result too, so look at `status`."""
    return run_blocking(partial(calls.run_workflow, script, options), on_event)


def run_command(
    program: str | Sequence[StrPath],
    *,
    on_event: Callable[[ChunkFrame], object] | None = None,
    **options: Unpack[CommandOptions],
) -> CommandResult:
    """Run a list of words as a program, or a text with `bash -lc`. Any exit code is a result, so look at `success`."""
    return run_blocking(partial(calls.run_command, program, options), on_event)


def list_runs(**options: Unpack[RuntimeOptions]) -> RunList:
    """The stored workflow runs."""
    return run_blocking(partial(calls.list_runs, options))


def read_run(run_id: str, **options: Unpack[RuntimeOptions]) -> RunReport:
    """One stored run, also while it is going."""
    return run_blocking(partial(calls.read_run, run_id, options))
