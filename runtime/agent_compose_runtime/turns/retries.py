"""Taking a turn again after a transient failure."""

import random
from typing import NamedTuple

from agent_compose_runtime.notices import Notice
from agent_compose_runtime.process.cancellation import Cancellation
from agent_compose_runtime.turns.conversation import Conversation
from agent_compose_runtime.turns.failures import TurnError
from agent_compose_runtime.turns.turn import Turn

_FIRST_BACKOFF_SECONDS = 1.0
_LONGEST_BACKOFF_SECONDS = 60.0


class RetryPolicy(NamedTuple):
    #: Further tries after a transient failure, or after a wrong answer once the format's own repairs are used up.
    retries: int = 0
    #: Names the agent in warnings, where there are several.
    label: str = ""


class Retries:
    def __init__(self, conversation: Conversation, policy: RetryPolicy, cancellation: Cancellation) -> None:
        self._conversation, self._policy, self._cancellation = conversation, policy, cancellation
        self._used = 0
        self._backoff = _FIRST_BACKOFF_SECONDS

    def take(self) -> bool:
        """Use up one retry. False if none is left."""
        self._used += 1
        return self._used <= self._policy.retries

    def turn(self, message: str, without_thread: str = "") -> Turn:
        while True:
            try:
                return self._conversation.turn(message, self._cancellation, without_thread)
            except TurnError as error:
                if error.kind != "transient" or not self.take():
                    raise
                self._back_off(error)

    def _back_off(self, error: TurnError) -> None:
        from agent_compose_runtime.providers import agent_events

        # Jitter, so that agents that hit a rate limit together do not come back together.
        pause = self._backoff * random.uniform(0.5, 1)
        self._backoff = min(2 * self._backoff, _LONGEST_BACKOFF_SECONDS)
        self._conversation.report(agent_events.retry(str(error), self._used, self._policy.retries))
        subject = self._policy.label or "the turn"
        self._conversation.listener.on_notice(Notice(f"{subject} failed, and tries again in {pause:.1f} s: {error}"))
        self._cancellation.wait(pause)
