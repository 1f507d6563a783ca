"""What can keep a queued agent from starting: the token budget, and a provider that refuses everyone."""

import math
from collections import Counter

from agent_compose_contract.storage.agent_record import FailedRecord, SucceededRecord
from agent_compose_runtime.providers.failures import TurnError
from agent_compose_runtime.wire import js_json
from agent_compose_runtime.wire.errors import UserError
from agent_compose_runtime.wire.js_text import utf16_length
from agent_compose_runtime.wire.models import given
from agent_compose_runtime.wire.output import warn
from agent_compose_runtime.workflow.settings import RunSettings, resume_command

_CHARACTERS_PER_TOKEN = 4
_REFUSALS_IN_A_ROW = 3


class Budget:
    def __init__(self, settings: RunSettings) -> None:
        self.total = given(settings.args.token_budget)
        self.spent = 0
        # A dry run has no reports, and a loop on the budget must still end.
        self._counts_reports = settings.args.budget_basis == "reported" and not settings.args.dry_run
        self._silent_providers: set[str] = set()

    def charge(self, record: SucceededRecord | FailedRecord) -> None:
        if not self._counts_reports:
            self.spent += _estimate(record)
        elif usage := given(record.usage):
            self.spent += usage.input_tokens + usage.output_tokens
        elif record.status == "done":
            if record.provider not in self._silent_providers:
                self._silent_providers.add(record.provider)
                warn(f"{record.provider} reported no usage, so the budget counts an estimate for such agents")
            self.spent += _estimate(record)

    def refusal(self) -> UserError | None:
        exhausted = self.total is not None and self.spent >= self.total
        return UserError("workflow token budget exhausted") if exhausted else None


def _estimate(record: SucceededRecord | FailedRecord) -> int:
    if isinstance(record, FailedRecord):
        return 0
    result_json = js_json.dumps("" if record.result is None else record.result)
    return math.ceil(utf16_length(result_json) / _CHARACTERS_PER_TOKEN)


class Breaker:
    """Stops a provider's agents once it has refused several in a row for its key or its quota."""

    def __init__(self, settings: RunSettings) -> None:
        self._settings = settings
        self._streaks: Counter[str] = Counter()
        self._refusals: dict[str, TurnError] = {}

    def observe(self, record: SucceededRecord | FailedRecord) -> str | None:
        """Count an agent that ran. Returns advice for the user if that was one refusal too many."""
        provider = record.provider
        kind = given(record.error.kind) if isinstance(record, FailedRecord) else None
        if not isinstance(record, FailedRecord) or kind not in ("authentication", "quota"):
            self._streaks[provider] = 0
            return None
        self._streaks[provider] += 1
        if self._streaks[provider] < _REFUSALS_IN_A_ROW or provider in self._refusals:
            return None
        run_id = self._settings.run_id
        cause = f"{provider} refused {_REFUSALS_IN_A_ROW} agents in a row ({kind}: {record.error.message})"
        self._refusals[provider] = TurnError(f"not started, because {cause}; use --resume-run-id {run_id}", kind)
        command = resume_command(self._settings.command_line, run_id)
        return f"{cause}, so no more of its agents start. Once that is mended, resume with: {command}"

    def refusal(self, provider: str) -> TurnError | None:
        return self._refusals.get(provider)
