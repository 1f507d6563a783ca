"""Counts, times and groups, worked out from agents' records."""

from collections import Counter
from collections.abc import Iterable, Sequence
from datetime import datetime
from typing import NamedTuple

from agent_compose_contract.common.definitions import Usage
from agent_compose_contract.results.run_list import AgentCounts
from agent_compose_contract.results.run_report import PhaseSummary
from agent_compose_contract.storage.agent_record import AgentRecord, FailedRecord, PendingRecord
from agent_compose_runtime.contract.models import given, or_absent
from agent_compose_runtime.errors import UserError
from agent_compose_runtime.turns.usage import total_usage
from agent_compose_runtime.views.wording import STATUS_WORDS


class Span(NamedTuple):
    """In milliseconds since the epoch."""

    start: int
    end: int

    @property
    def length(self) -> int:
        return self.end - self.start


def epoch_ms(timestamp: str) -> int:
    try:
        return round(datetime.fromisoformat(timestamp).timestamp() * 1000)
    except ValueError:
        raise UserError(f"a stored time is no valid date: {timestamp}") from None


def span_of(record: AgentRecord, now: int) -> Span | None:
    """When the agent worked, if it did. One that has not ended counts until `now`."""
    started_at = given(record.started_at)
    if started_at is None:
        return None
    start = epoch_ms(started_at)
    return Span(start, max(start, now) if isinstance(record, PendingRecord) else start + record.duration_ms)


def count_agents(records: Sequence[AgentRecord]) -> AgentCounts:
    counts = Counter[str](record.status for record in records)
    return AgentCounts(total=len(records), **{status: counts[status] for status in STATUS_WORDS})


def usage_of(records: Iterable[AgentRecord]) -> Usage | None:
    return total_usage(given(record.usage) for record in records)


def by_phase(titles: Iterable[str], records: Iterable[AgentRecord]) -> dict[str, list[AgentRecord]]:
    """Announced phases keep their order. One that only agents name goes where its first agent was called."""
    groups: dict[str, list[AgentRecord]] = {}
    for record in records:
        groups.setdefault(record.phase, []).append(record)
    order = list(dict.fromkeys(titles))
    announced, position = set(order), 0
    for title in groups:
        if title in announced:
            position = max(position, order.index(title) + 1)
        else:
            order.insert(position, title)
            position += 1
    return {title: groups.get(title, []) for title in order}


def summarize_phases(titles: Iterable[str], records: Iterable[AgentRecord], now: int) -> list[PhaseSummary]:
    summaries = []
    for title, members in by_phase(titles, records).items():
        spans = [span for record in members if (span := span_of(record, now))]
        length = max(span.end for span in spans) - min(span.start for span in spans) if spans else None
        summaries.append(
            PhaseSummary(
                title=title,
                counts=count_agents(members),
                duration_ms=or_absent(length),
                usage=or_absent(usage_of(members)),
            )
        )
    return summaries


def by_error(records: Iterable[AgentRecord]) -> dict[str, list[FailedRecord]]:
    """The failed agents by message, since one cause often fails hundreds."""
    groups: dict[str, list[FailedRecord]] = {}
    for record in records:
        if isinstance(record, FailedRecord) and record.status == "error":
            groups.setdefault(record.error.message, []).append(record)
    return groups
