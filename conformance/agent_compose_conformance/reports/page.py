"""The HTML report: one file, with no script, that loads nothing."""

import html
import shlex
from pathlib import Path

from agent_compose_conformance.reports.outcomes import ONLY_WORDING, STALE_LISTING, inputs_of, note_on
from agent_compose_conformance.reports.scores import citation, score, summarize
from agent_compose_conformance.reports.text import printable
from agent_compose_conformance.runner import Outcome, Run, Status
from agent_compose_conformance.specification import section_for

STYLE_FILE = Path(__file__).with_name("page.css")
POLICY = "default-src 'none'; style-src 'unsafe-inline'"


def _text(text: str) -> str:
    return html.escape(printable(text))


def _tone(outcomes: list[Outcome]) -> str:
    if any(outcome.status.fails_the_run for outcome in outcomes):
        return "bad"
    if all(outcome.plan.not_claimed for outcome in outcomes):
        return "faint"
    return "known" if any(outcome.known_reason for outcome in outcomes) else "good"


def _opened(outcomes: list[Outcome]) -> str:
    return " open" if _tone(outcomes) == "bad" else ""


def _folded(label: str, text: str, state: str = "") -> str:
    if not text:
        return ""
    return f'<details class="extra"{state}><summary>{_text(label)}</summary><pre>\n{_text(text)}</pre></details>'


def _explanation(outcome: Outcome) -> str:
    attempt, rule = outcome.attempt, section_for(outcome.case.spec)
    parts = []
    if outcome.known_reason:
        parts.append(f"<p>Listed as known: {_text(outcome.known_reason)}</p>")
    if outcome.status is Status.UNEXPECTED_PASS:
        parts.append(f"<p>{STALE_LISTING}</p>")
    if attempt.only_wording:
        parts.append(f"<p>{ONLY_WORDING}</p>")
    if not attempt.mismatches:
        return "".join(parts) + (f"<p>Rule: <code>{_text(rule.location)}</code></p>" if outcome.case.spec else "")
    rows = "".join(
        f"<tr><td>{_text(m.path)}</td><td>{_text(m.expected)}</td><td>{_text(m.actual)}</td></tr>"
        for m in attempt.mismatches[:50]
    )
    parts += [
        f'<table class="diff"><tr><th>At</th><th>Expected</th><th>Actual</th></tr>{rows}</table>',
        _folded("Inputs", inputs_of(outcome.case), " open"),
        _folded(f"Rule: {rule.location}", rule.text if outcome.case.spec else ""),
        _folded("Arguments", shlex.join(attempt.arguments)),
        _folded("stdout", attempt.stdout),
        _folded("stderr", attempt.stderr),
        f'<p>Run it again and keep its folder:</p><pre class="command">{_text(outcome.rerun)}</pre>',
    ]
    return "".join(parts)


def _case(outcome: Outcome) -> str:
    note = f" ({_text(text)})" if (text := note_on(outcome)) else ""
    return (
        f'<details class="case"{_opened([outcome])}><summary>'
        f'<span class="status {_tone([outcome])}">{outcome.status}</span> '
        f"{_text(outcome.case.title)}{note} <code>{_text(outcome.case.id)}</code></summary>"
        f"<div>{_explanation(outcome)}</div></details>"
    )


def _area(profile: str, area: str, outcomes: list[Outcome]) -> str:
    failures_first = sorted(outcomes, key=lambda outcome: not outcome.status.fails_the_run)
    return (
        f'<details class="area" id="{profile}-{_text(area)}"{_opened(outcomes)}>'
        f"<summary>{profile} / {_text(area)} "
        f'<span class="{_tone(outcomes)}">{score(outcomes)}</span></summary>'
        f"{''.join(map(_case, failures_first))}</details>"
    )


def _scores(run: Run) -> str:
    """An area to a row: there are too many for one row to fit."""
    areas = run.by_area()
    profiles = list(dict.fromkeys(profile for profile, _ in areas))
    rows = ["<th>area</th>" + "".join(f"<th>{profile}</th>" for profile in profiles)]
    for name in sorted({area for _, area in areas}):
        row = f"<th>{_text(name)}</th>"
        for profile in profiles:
            found = areas.get((profile, name), [])
            link = f'<a class="{_tone(found)}" href="#{profile}-{_text(name)}">{score(found)}</a>'
            row += f"<td>{link if found else ''}</td>"
        rows.append(row)
    totals = ([outcome for outcome in run.outcomes if outcome.case.profile == profile] for profile in profiles)
    rows.append("<th>all</th>" + "".join(f'<th class="{_tone(every)}">{score(every)}</th>' for every in totals))
    return f'<table class="scores">{"".join(f"<tr>{row}</tr>" for row in rows)}</table>' if areas else ""


def _facts(run: Run) -> str:
    rows = (f"<dt>{name}</dt><dd>{_text(text)}</dd>" for name, text in citation(run).items())
    return f'<dl class="facts">{"".join(rows)}</dl>'


def render_html(run: Run) -> str:
    verdict, tone = ("passed", "good") if run.succeeded else ("failed", "bad")
    if run.succeeded and any(Status.NOT_CLAIMED in (o.status, o.wording) for o in run.outcomes):
        verdict = "passed in what is claimed"
    areas = "\n".join(_area(*key, outcomes) for key, outcomes in run.by_area().items())
    return f"""<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="{POLICY}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Conformance run {verdict}</title>
<style>{STYLE_FILE.read_text(encoding="utf-8")}</style>
</head>
<body>
<h1>Conformance run <span class="{tone}">{verdict}</span></h1>
<p>{summarize(run)}</p>
<div class="overview">{_facts(run)}{_scores(run)}</div>
{areas}
</body>
</html>
"""
