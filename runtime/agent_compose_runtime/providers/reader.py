"""A reader turns one launch's output into agent events, and ends in one outcome. It does no I/O."""

import re
from abc import ABC, abstractmethod

from pydantic import MISSING

from agent_compose_contract.events.agent_event import StepEnd, StepStart, StopReason
from agent_compose_runtime.contract.models import given, or_absent
from agent_compose_runtime.notices import Notice
from agent_compose_runtime.providers.cli_events import CliEvent
from agent_compose_runtime.providers.items import Items, Stderr
from agent_compose_runtime.providers.launch import TurnRequest
from agent_compose_runtime.providers.outcomes import Answered, CliExit, Failed, Outcome, Unfinished
from agent_compose_runtime.providers.profile import Profile


class Reader(ABC):
    def __init__(self, profile: Profile, request: TurnRequest) -> None:
        self._profile, self._request = profile, request
        #: The number of the model call, if the CLI marks those.
        self._step: int | MISSING = MISSING

    def start(self) -> Items:
        """How a dialogue opens."""
        yield from ()

    def cancel(self) -> Items:
        """How a dialogue is broken off. It may be called more than once."""
        yield from ()

    @abstractmethod
    def feed(self, event: CliEvent) -> Items: ...

    def feed_stray_line(self, text: str) -> Items:
        """A line of stdout that is no event."""
        yield Notice(f"{self._profile.name} wrote a line that is no event: {text[:500]}")

    def feed_stderr(self, text: str) -> Items:
        yield Stderr(text)

    def flush(self) -> Items:
        """What is known only once no more output will come."""
        yield from ()

    @property
    @abstractmethod
    def is_over(self) -> bool:
        """The turn's last event has come, so the CLI should exit soon."""

    @property
    def patience(self) -> float | None:
        """How many seconds the CLI may go on as it is before it is ended, or None for no limit."""
        return self._profile.exit_seconds if self.is_over else None

    @abstractmethod
    def verdict(self) -> Answered | Failed | Unfinished:
        """How the turn went, by the output alone."""

    def finish(self, ending: CliExit) -> Outcome:
        verdict, profile = self.verdict(), self._profile
        if isinstance(verdict, Failed):
            return verdict
        if not self._accepts(ending):
            how = f"code {ending.code}" if ending.code >= 0 else f"signal {-ending.code}"
            cause = f"{profile.process_name or profile.name} exited with {how}"
        elif isinstance(verdict, Unfinished):
            cause = verdict.cause or f"{profile.name} exited before the turn was complete"
        else:
            return verdict
        details = ending.diagnostics.strip()
        # An MCP server's refusal, or whatever a CLI had logged when it was killed, is not why the turn failed.
        telling = re.sub(r"(?im)^.*\br?mcp(\b|_).*$", "", details) if ending.code >= 0 else ""
        message = f"{cause}: {details}" if details else cause
        return Failed(message, text=verdict.text, evidence=f"{cause}: {telling}")

    def _accepts(self, ending: CliExit) -> bool:
        if self.is_over and ending.overstayed:
            return True
        # An answer that came after a cancellation does not count: the agent's tools had been killed under it.
        return not ending.cancelled and (ending.code == 0 or (self.is_over and not self._profile.exit_code_counts))

    def _start_step(self) -> StepStart:
        self._step = (given(self._step) or 0) + 1
        return StepStart(kind="step_start", step=self._step)

    def _end_step(self, own_reason: str, reasons: dict[str, StopReason]) -> StepEnd:
        return StepEnd(
            kind="step_end",
            step=self._step,
            stop_reason=or_absent(reasons.get(own_reason)),
            raw_stop_reason=own_reason or MISSING,
        )
