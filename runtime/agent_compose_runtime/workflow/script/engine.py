"""The host's handle on a running script."""

import os
import threading
from collections.abc import Callable
from contextlib import suppress

from agent_compose_contract.common.definitions import ScriptLocation
from agent_compose_runtime.workflow.script.compiler import Script
from agent_compose_runtime.workflow.script.dialects import Dialect
from agent_compose_runtime.workflow.script.interpreter import Interpreter
from agent_compose_runtime.workflow.script.limits import THREAD_STACK_BYTES
from agent_compose_runtime.workflow.script.messages import Message
from agent_compose_runtime.workflow.script.timers import Timers

_LOWEST_PRIORITY = 19


class Engine:
    """Runs one script, with its nested workflows, on a daemon thread. No method waits for it.

    `deliver` is called on that thread, in order. Its last message is one `Finished` or `Failed`,
    unless the engine is abandoned. Answers that come after that are dropped.
    """

    def __init__(
        self,
        deliver: Callable[[Message], None],
        *,
        cwd: str,
        default_provider: str,
        default_model: str,
        budget_total: float | None,
        dialect: Dialect = "agent-compose",
        skips_waits: bool = False,
        default_acp_command: str = "",
        for_people: bool = False,
    ) -> None:
        self._interpreter = Interpreter(
            deliver,
            {
                "cwd": cwd,
                "defaultProvider": default_provider,
                "defaultAcpCommand": default_acp_command,
                "defaultModel": default_model,
                "budgetTotal": budget_total,
                "claudeCode": dialect == "claude-code",
                "forPeople": for_people,
            },
            Timers(skips_waits=skips_waits),
        )
        self._thread = threading.Thread(target=self._interpreter.run, name="workflow-script", daemon=True)

    def start(self, script: Script, args_json: str | None) -> None:
        """`args_json` is None if the script was given no args."""
        self._interpreter.start(script, args_json)
        usual_size = threading.stack_size(THREAD_STACK_BYTES)
        try:
            self._thread.start()
        finally:
            threading.stack_size(usual_size)

    def resolve(self, call_id: int, value_json: str, spent: float) -> None:
        """Give an agent call its result. `spent` is the new value of `budget.spent()`."""
        self._interpreter.send("resolve", call_id, value_json, spent)

    def reject(
        self,
        call_id: int,
        message: str,
        spent: float,
        name: str = "Error",
        *,
        kind: str | None = None,
        location: ScriptLocation | None = None,
    ) -> None:
        """Fail a call with an error of the runtime. An agent that was tried has a `kind` of failure."""
        self._interpreter.send("reject", call_id, message, spent, name, kind, location and location.model_dump())

    def enter(self, call_id: int, script: Script) -> None:
        """Run `script` as the nested workflow that a `WorkflowCall` asked for."""
        self._interpreter.enter(call_id, script)

    def report_when_idle(self, token: int) -> None:
        self._interpreter.report_when_idle(token)

    def abandon(self) -> None:
        """Stop for good. A loop that never awaits cannot be interrupted, but it has no more effects."""
        # It still spins, and must not take the CPU from those who stop the agents. On Linux a thread has its own nice.
        if self._thread.is_alive() and self._thread.native_id:
            with suppress(OSError):
                os.setpriority(os.PRIO_PROCESS, self._thread.native_id, _LOWEST_PRIORITY)
        self._interpreter.stop()
