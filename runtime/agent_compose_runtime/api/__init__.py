"""The public API behind `agent_compose_runtime`: a client of the contract that starts a runtime for each call."""

from agent_compose_runtime.api.blocking import list_runs, prompt, read_run, run_command, run_workflow
from agent_compose_runtime.api.failures import AgentComposeError
from agent_compose_runtime.api.output import read_events, read_output

__all__ = [
    "AgentComposeError",
    "list_runs",
    "prompt",
    "read_events",
    "read_output",
    "read_run",
    "run_command",
    "run_workflow",
]
