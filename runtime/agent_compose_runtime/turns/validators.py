"""The validators that every turn needs. Built at their first use, they would delay the result of a short turn."""

import threading

from agent_compose_contract.common.definitions import Usage
from agent_compose_contract.events.agent_event import TextDelta, UsageEvent
from agent_compose_contract.results.agent_result import AgentResult
from agent_compose_contract.storage.provider_state import ThreadState

_LOCK = threading.Lock()


def build_validators() -> None:
    with _LOCK:
        for model in (TextDelta, UsageEvent, Usage, ThreadState, AgentResult):
            # It does nothing once the model is built.
            model.model_rebuild()
