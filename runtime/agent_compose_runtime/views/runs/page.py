"""A run as one HTML page. It has no script and loads nothing."""

from collections.abc import Iterator
from importlib.resources import files

from pydantic import MISSING

from agent_compose_contract.results.run_report import KeptWorktree, RunReport
from agent_compose_contract.storage.agent_activity import PromptEntry, RejectedAnswerEntry
from agent_compose_contract.storage.agent_record import AgentRecord, FailedRecord, SucceededRecord
from agent_compose_runtime.contract.models import given
from agent_compose_runtime.views import wording
from agent_compose_runtime.views.figures import by_error, by_phase
from agent_compose_runtime.views.runs.activity import AgentReports
from agent_compose_runtime.views.runs.markup import Content, Html, element
from agent_compose_runtime.views.runs.reports import time_taken
from agent_compose_runtime.views.runs.timeline import timeline
from agent_compose_runtime.views.runs.tool_calls import tool_calls
from agent_compose_runtime.views.wording import cost, duration, joined, one_line, tokens

_HEAD = Html(
    '<meta charset="utf-8"><meta name="viewport" content="width=device-width,initial-scale=1">'
    """<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">"""
)
#: A thousand answers must still make a page that a browser can open.
_LONGEST_TEXT = 20_000
_NAMED_AGENTS = 12


def run_page(report: RunReport, agents: AgentReports) -> str:
    style = Html(files(__package__).joinpath("page.css").read_text(encoding="utf-8"))
    title = one_line(joined(wording.workflow_name(report), report.run_id))
    head = element("head", "", _HEAD, element("title", "", title), element("style", "", style))
    body = element("body", "", element("main", "", _header(report), _sections(report, agents)))
    return f"<!doctype html>\n{element('html', '', head, body, lang='en').source}\n"


def _header(report: RunReport) -> Html:
    meta, error = given(report.meta), given(report.error)
    resumed = f"resumed from {report.resumed_from}" if given(report.resumed_from) else ""
    note = wording.STATE_NOTES.get(report.status)
    return element(
        "header",
        "",
        element(
            "h1",
            "",
            one_line(meta.name if meta else report.run_id),
            element("span", f"badge {report.status}", report.status),
            element("span", "badge", "dry run") if report.dry_run is True else None,
        ),
        meta and element("p", "", one_line(meta.description, 1000)),
        element("p", "quiet", joined(f"Run {report.run_id}", wording.moment(report.started_at), resumed)),
        note and element("p", "notice interrupted", note),
        error and element("pre", "notice error", _cut(_with_stack(error.message, given(error.stack)))),
        element("dl", "figures", _figures(report)),
    )


def _figures(report: RunReport) -> Iterator[Html]:
    def figure(name: str, value: str, detail: Content) -> Html:
        return element("div", "", element("dt", "", name), element("dd", "", value), element("dd", "detail", detail))

    legend = (
        element("span", "key", element("i", f"dot {status}"), words)
        for status, words in wording.tally(report.counts, dry_run=report.dry_run is True).items()
    )
    yield figure("Agents", str(report.counts.total), legend)
    worked = sum(time_taken(record, report) or 0 for record in report.agents)
    yield figure("Time", duration(report.duration_ms), f"{duration(worked)} of agents' time")
    if usage := given(report.usage):
        yield figure("Tokens", tokens(usage), wording.token_split(usage))
        if dollars := cost(usage):
            yield figure("Cost", dollars, "where providers report it")


def _sections(report: RunReport, agents: AgentReports) -> Iterator[Html]:
    command = given(report.resume_command)
    sections: dict[str, list[Html]] = {
        "Timeline": [timeline(report)] if report.agents else [],
        "Errors": [_error(message, failed) for message, failed in by_error(report.agents).items()],
        "Worktrees": [_worktree(worktree) for worktree in report.worktrees],
        "Resume": [element("pre", "command", command)] if command else [],
        "Result": [] if report.result is MISSING else [_value(report.result)],
        "Log": [_value("\n".join(report.logs))] if report.logs else [],
        "Agents": list(_agents(report, agents)),
    }
    return (element("section", "", element("h2", "", title), parts) for title, parts in sections.items() if parts)


def _error(message: str, failed: list[FailedRecord]) -> Html:
    links = [element("a", "", one_line(record.label, 60), href=f"#{record.agent_id}") for record in failed]
    more = element("span", "", f"and {len(links) - _NAMED_AGENTS} more") if len(links) > _NAMED_AGENTS else None
    names = element("p", "names", links[:_NAMED_AGENTS], more)
    return element("div", "notice error", element("pre", "", _cut(message)), names)


def _worktree(worktree: KeptWorktree) -> Html:
    commits = given(worktree.commits)
    lines = [f"{commit.id[:10]} {commit.subject}" for commit in commits or ()]
    if commits is None and isinstance(worktree.head, str):
        lines.append(f"At {worktree.head}; its commits cannot be listed.")
    text = "\n".join(filter(None, [*lines, worktree.git_status]))
    heading = element(
        "p",
        "names",
        element("a", "", given(worktree.name) or worktree.agent_id, href=f"#{worktree.agent_id}"),
        element("code", "", worktree.path),
        None if worktree.exists else element("span", "badge failed", "gone"),
    )
    return element("div", "worktree", heading, text and _value(text))


def _agents(report: RunReport, agents: AgentReports) -> Iterator[Html]:
    for title, records in by_phase((phase.title for phase in report.phases), report.agents).items():
        if records:
            yield element("h3", "", one_line(title or wording.NO_PHASE))
            yield element("div", "agents", (_agent(record, report, agents) for record in records))


def _agent(record: AgentRecord, report: RunReport, agents: AgentReports) -> Html:
    activity = agents.of(record).activity
    prompt = [_value(entry.text) for entry in activity if isinstance(entry, PromptEntry)]
    rejected = [entry for entry in activity if isinstance(entry, RejectedAnswerEntry)]
    usage, status = given(record.usage), wording.step_status(record, dry_run=report.dry_run is True)
    summary = element(
        "summary",
        "",
        element("span", "quiet", record.agent_id),
        element("span", "label", one_line(record.label)),
        element("span", "key", element("i", f"dot {wording.step_tone(record)}"), status),
        element("span", "number", duration(time_taken(record, report))),
        element("span", "number wide", tokens(usage)),
    )
    facts: dict[str, Content] = {
        "Provider": joined(record.provider, record.model, record.effort, record.agent_type),
        "Key": record.invocation_key,
        "Thread": record.provider_session_id,
        "Attempts": str(given(record.attempts) or ""),
        "Tokens": usage and joined(wording.token_split(usage), cost(usage)),
        "Command" if record.provider == "shell" else "Prompt": prompt,
        "Prompt's start": None if prompt else _value(record.prompt_preview),
        "Tool calls": tool_calls(activity),
        "Rejected": [(element("p", "quiet", f"It {entry.problem}"), _value(entry.text)) for entry in rejected],
        "Answer": _value(record.result) if isinstance(record, SucceededRecord) else None,
        "Error": _value(record.error.message) if isinstance(record, FailedRecord) else None,
    }
    rows = ((element("dt", "", name), element("dd", "", fact)) for name, fact in facts.items() if fact)
    # A browser opens the details when a link leads to something inside them.
    return element("details", "", summary, element("dl", "", rows, id=record.agent_id))


def _value(value: object) -> Html:
    return element("pre", "", _cut(wording.value_text(value)))


def _with_stack(message: str, stack: str | None) -> str:
    return stack if stack and message in stack else "\n".join(filter(None, (message, stack)))


def _cut(text: str) -> str:
    return wording.shortened(text, _LONGEST_TEXT, "--json")
