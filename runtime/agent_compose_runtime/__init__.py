"""Run coding agents, workflows and commands from Python. `agent_compose_runtime.aio` has the same for asyncio.

The names in `__all__` are the public API. The other modules are the command `agent-compose-runtime`, and may change.
"""

from importlib import import_module
from typing import TYPE_CHECKING

__version__ = "0.1.0"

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

if TYPE_CHECKING:
    from agent_compose_runtime.api import (
        AgentComposeError,
        list_runs,
        prompt,
        read_events,
        read_output,
        read_run,
        run_command,
        run_workflow,
    )
else:
    # The command starts through this module too, and must not pay for the API's imports.
    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"{__name__}.api"), name)

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
