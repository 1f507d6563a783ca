"""The timeline on a run's page: a band for each phase, and in it a bar for each agent."""

from collections.abc import Iterator, Sequence
from itertools import count

from agent_compose_contract.results.run_report import PhaseSummary, RunReport
from agent_compose_contract.storage.agent_record import AgentRecord, FailedRecord, PendingRecord
from agent_compose_runtime.views import wording
from agent_compose_runtime.views.figures import Span, by_phase, epoch_ms, span_of
from agent_compose_runtime.views.runs.markup import Html, element
from agent_compose_runtime.views.runs.reports import end_of, time_taken
from agent_compose_runtime.views.wording import STATUS_WORDS, cost, duration, joined, one_line, tokens

_SECOND, _MINUTE, _HOUR = 1000, 60_000, 3_600_000
_TICK_STEPS = [
    *(1, 2, 5, 10, 20, 50, 100, 200, 500),
    *(multiple * unit for unit in (_SECOND, _MINUTE) for multiple in (1, 2, 5, 10, 15, 30)),
    *(multiple * _HOUR for multiple in (1, 2, 3, 6, 12)),
]
_MOST_TICKS = 8
#: A tick's label needs about this share of the axis.
_LABEL_ROOM = 0.05
#: Start and duration come from two clocks, so an agent may seem to overlap its successor by this much.
_ROUNDING_MS = 2


def timeline(report: RunReport) -> Html:
    end = end_of(report)
    groups = by_phase((phase.title for phase in report.phases), report.agents)
    spans = {record.agent_id: span for record in report.agents if (span := span_of(record, end))}
    start = min([epoch_ms(report.started_at), *(span.start for span in spans.values())])
    whole = Span(start, max([start + 1, end, *(span.end for span in spans.values())]))
    step = _tick_step(whole.length)
    ticks = (
        element("span", "", _tick_label(at), style=f"left:{_share(at, whole)}")
        for at in range(0, max(1, round(whole.length * (1 - _LABEL_ROOM))), step)
    )
    axis = element("div", "band axis", element("div", ""), element("div", "ticks", ticks))
    bands = (_band(report, phase, groups[phase.title], spans, whole) for phase in report.phases)
    return element("div", "timeline", axis, bands, style=f"--step:{_share(step, whole)}")


def pack_lanes(spans: Sequence[Span]) -> list[int]:
    """A lane for each span, such that none in a lane overlap, in as few lanes as that takes."""
    lanes = [0] * len(spans)
    busy_until: dict[int, int] = {}
    for index, span in sorted(enumerate(spans), key=lambda entry: entry[1]):
        lanes[index] = next(lane for lane in count() if busy_until.get(lane, span.start) <= span.start + _ROUNDING_MS)
        busy_until[lanes[index]] = span.end
    return lanes


def _band(
    report: RunReport, phase: PhaseSummary, records: list[AgentRecord], spans: dict[str, Span], whole: Span
) -> Html:
    used, tally = tokens(phase.usage), wording.tally(phase.counts, dry_run=report.dry_run is True)
    heading = element(
        "div",
        "phase",
        element("h3", "", one_line(phase.title or wording.NO_PHASE, 80)),
        element("p", "", ", ".join(tally.values()) or "no agents"),
        element("p", "", joined(duration(phase.duration_ms), used and f"{used} tokens", cost(phase.usage))),
    )
    started = [record for record in records if record.agent_id in spans]
    lanes = pack_lanes([_claim(record, spans[record.agent_id]) for record in started])
    bars = (
        _bar(report, record, spans[record.agent_id], lane, whole) for record, lane in zip(started, lanes, strict=True)
    )
    track = element(
        "div",
        "track",
        _unstarted(report, [record for record in records if record.agent_id not in spans]),
        element("div", "lanes", bars, style=f"--lanes:{max(lanes) + 1}") if lanes else None,
    )
    return element("div", "band", heading, track)


def _claim(record: AgentRecord, span: Span) -> Span:
    """An agent that never ended keeps its lane, or those that started at the last moment would hide each other."""
    return Span(span.start, span.end + _HOUR) if isinstance(record, PendingRecord) else span


def _bar(report: RunReport, record: AgentRecord, span: Span, lane: int, whole: Span) -> Html:
    place = f"left:{_share(span.start - whole.start, whole)};width:{_share(span.length, whole)};--lane:{lane}"
    label = element("span", "", one_line(record.label, 80))
    return element("a", f"bar {wording.step_tone(record)}", label, style=place, **_link(report, record))


def _unstarted(report: RunReport, records: list[AgentRecord]) -> Iterator[Html]:
    """Cached and refused agents took no time, so each is a dot, off the time axis."""
    for status, word in STATUS_WORDS.items():
        dots = [element("a", f"dot {status}", **_link(report, record)) for record in records if record.status == status]
        if dots:
            caption = "reused from an earlier run" if status == "cached" else f"{word} without starting"
            yield element("div", "dots", dots, element("span", "", caption))


def _link(report: RunReport, record: AgentRecord) -> dict[str, str]:
    used, status = tokens(record.usage), wording.step_status(record, dry_run=report.dry_run is True)
    facts = joined(status, duration(time_taken(record, report)), used and f"{used} tokens")
    problem = f"\n{one_line(record.error.message)}" if isinstance(record, FailedRecord) else ""
    return {"href": f"#{record.agent_id}", "title": f"{record.agent_id} {one_line(record.label)}\n{facts}{problem}"}


def _share(milliseconds: int, whole: Span) -> str:
    return f"{100 * milliseconds / whole.length:.3f}%"


def _tick_step(length: int) -> int:
    days = 24 * _HOUR * (length // (24 * _HOUR * _MOST_TICKS) + 1)
    return next((step for step in _TICK_STEPS if length <= step * _MOST_TICKS), days)


def _tick_label(milliseconds: int) -> str:
    if milliseconds < _MINUTE:
        return f"{milliseconds / _SECOND:g}s" if milliseconds else "0"
    return duration(milliseconds).removesuffix(" 00s").removesuffix(" 00m")
