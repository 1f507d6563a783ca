"""What can keep a queued agent from starting: the token budget, and a provider that refuses everyone."""

import math
from collections import defaultdict

from agent_compose_contract.common.definitions import FailureKind
from agent_compose_contract.storage.agent_record import FailedRecord, SucceededRecord
from agent_compose_runtime.contract.command_lines import resume_command
from agent_compose_runtime.contract.models import given
from agent_compose_runtime.errors import UserError
from agent_compose_runtime.javascript import js_json
from agent_compose_runtime.javascript.js_text import number_text, utf16_length
from agent_compose_runtime.notices import Notice, Notify
from agent_compose_runtime.turns.failures import TurnError
from agent_compose_runtime.workflow.settings import RunSettings

_CHARACTERS_PER_TOKEN = 4
_REFUSALS_IN_A_ROW = 3
_REFUSALS: dict[object, FailureKind] = {"authentication": "authentication", "quota": "quota"}


class Budget:
    def __init__(self, settings: RunSettings, notify: Notify) -> None:
        self._notify = notify
        self.total = settings.token_budget
        self.spent = 0
        # A dry run has no reports, and a loop on the budget must still end.
        self._counts_reports = settings.budget_basis == "reported" and not settings.dry_run
        self._silent_providers: set[str] = set()
        self._reported = 0
        self._told_of_gap = False

    def charge(self, record: SucceededRecord | FailedRecord) -> None:
        if not self._counts_reports:
            self.spent += _estimate(record)
            self._compare_with_reports(record)
        elif usage := given(record.usage):
            self.spent += usage.input_tokens + usage.output_tokens
        elif record.status == "done":
            if self.total is not None and record.provider not in self._silent_providers:
                self._silent_providers.add(record.provider)
                self._notify(
                    Notice(f"{record.provider} reported no usage, so the budget counts an estimate for such agents")
                )
            self.spent += _estimate(record)

    def _compare_with_reports(self, record: SucceededRecord | FailedRecord) -> None:
        if usage := given(record.usage):
            self._reported += usage.input_tokens + usage.output_tokens
        if self.total is not None and self.spent < self.total < self._reported and not self._told_of_gap:
            self._told_of_gap = True
            self._notify(
                Notice(
                    f"the agents have reported {self._reported} tokens, more than the budget of "
                    f"{number_text(self.total)}, which counts an estimate of only {self.spent}; "
                    "--budget-basis reported makes it count the reports"
                )
            )

    def refusal(self) -> UserError | None:
        exhausted = self.total is not None and self.spent >= self.total
        return UserError("workflow token budget exhausted") if exhausted else None


def _estimate(record: SucceededRecord | FailedRecord) -> int:
    if isinstance(record, FailedRecord):
        return 0
    result_json = js_json.dumps("" if record.result is None else record.result)
    return math.ceil(utf16_length(result_json) / _CHARACTERS_PER_TOKEN)


class Breaker:
    """Stops a provider's agents once it has refused several in a row for its key or its quota.

    If all of those asked for one model, only that model is stopped, so that a script can fall back to another.
    """

    def __init__(self, settings: RunSettings) -> None:
        self._settings = settings
        #: The models of the agents that each provider has refused in a row.
        self._streaks: defaultdict[str, list[str]] = defaultdict(list)
        #: By provider and model, where None is every model.
        self._refusals: dict[tuple[str, str | None], TurnError] = {}

    def observe(self, record: SucceededRecord | FailedRecord) -> str | None:
        """Count an agent that ran. Returns advice for the user if that was one refusal too many."""
        # Each ACP agent has a key and a quota of its own.
        provider = given(record.acp_command) or record.provider
        streak = self._streaks[provider]
        kind = _REFUSALS.get(given(record.error.kind)) if isinstance(record, FailedRecord) else None
        if not isinstance(record, FailedRecord) or kind is None:
            streak.clear()
            return None
        streak.append(record.model)
        if len(streak) < _REFUSALS_IN_A_ROW or self.refusal(provider, record.model):
            return None
        run_id, model = self._settings.run_id, record.model if len(set(streak)) == 1 else None
        subject = f"{provider} with the model {model}" if model else provider
        cause = f"{subject} refused {len(streak)} agents in a row ({kind}: {record.error.message})"
        self._refusals[provider, model] = TurnError(f"not started, because {cause}; use --resume-run-id {run_id}", kind)
        command = resume_command(self._settings.command_line, run_id)
        return f"{cause}, so no more of its agents start. Once that is mended, resume with: {command}"

    def refusal(self, provider: str, model: str) -> TurnError | None:
        return self._refusals.get((provider, model)) or self._refusals.get((provider, None))
