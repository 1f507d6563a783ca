"""How a run, a nested run or an agent ends, and when."""

import time
from dataclasses import dataclass
from typing import Literal, TypedDict

from agent_compose_contract.common.definitions import ErrorInfo
from agent_compose_runtime.contract.models import or_absent, timestamp
from agent_compose_runtime.errors import CancelledError, describe
from agent_compose_runtime.turns.failures import TurnError
from agent_compose_runtime.workflow.script import Failure, ScriptError


@dataclass(frozen=True)
class Completion:
    result: object


@dataclass(frozen=True)
class Stop:
    status: Literal["failed", "aborted"]
    error: ErrorInfo


Ending = Completion | Stop


def aborted() -> Stop:
    return Stop("aborted", _runtime_error("workflow aborted", "WorkflowAbortError"))


def stopped_by(error: Exception) -> Stop:
    return aborted() if isinstance(error, CancelledError) else Stop("failed", error_info(error))


def script_failure(failure: Failure) -> Stop:
    return Stop(
        "failed",
        ErrorInfo(
            message=failure.message,
            name=or_absent(failure.name),
            stack=or_absent(failure.stack),
            location=or_absent(failure.location),
        ),
    )


def error_info(error: BaseException) -> ErrorInfo:
    if isinstance(error, ScriptError):
        info = _runtime_error(str(error), error.name, error.stack)
        info.location = or_absent(error.location)
        return info
    info = _runtime_error(describe(error), "Error")
    if isinstance(error, TurnError):
        info.kind = error.kind
    return info


def _runtime_error(message: str, name: str, stack: str | None = None) -> ErrorInfo:
    return ErrorInfo(message=message, name=name, stack=stack or f"{name}: {message}")


class EndTimes(TypedDict):
    completed_at: str
    duration_ms: int


class Stopwatch:
    def __init__(self) -> None:
        self.started_at = timestamp()
        self._start = time.monotonic()

    def stop(self) -> EndTimes:
        return {"completed_at": timestamp(), "duration_ms": round((time.monotonic() - self._start) * 1000)}
