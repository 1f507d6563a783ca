"""The HTML report: one file, with no script, that loads nothing."""

import html
import shlex
from pathlib import Path

from agent_compose_conformance.reports.wording import STALE_LISTING, printable, score, summarize
from agent_compose_conformance.runner import Outcome, Run, Status
from agent_compose_conformance.specification import section_for

STYLE_FILE = Path(__file__).with_name("page.css")
POLICY = "default-src 'none'; style-src 'unsafe-inline'"


def _text(text: str) -> str:
    return html.escape(printable(text))


def _tone(outcomes: list[Outcome]) -> str:
    if any(outcome.status.fails_the_run for outcome in outcomes):
        return "bad"
    return "known" if any(outcome.known_reason for outcome in outcomes) else "good"


def _opened(outcomes: list[Outcome]) -> str:
    return " open" if _tone(outcomes) == "bad" else ""


def _folded(label: str, text: str) -> str:
    if not text:
        return ""
    return f'<details class="extra"><summary>{_text(label)}</summary><pre>\n{_text(text)}</pre></details>'


def _explanation(outcome: Outcome) -> str:
    attempt, rule = outcome.attempt, section_for(outcome.case.spec)
    parts = []
    if outcome.known_reason:
        parts.append(f"<p>Listed as known: {_text(outcome.known_reason)}</p>")
    if outcome.status is Status.UNEXPECTED_PASS:
        parts.append(f"<p>{STALE_LISTING}</p>")
    if not attempt.mismatches:
        return "".join(parts) + f"<p>Rule: <code>{_text(rule.location)}</code></p>"
    rows = "".join(
        f"<tr><td>{_text(m.path)}</td><td>{_text(m.expected)}</td><td>{_text(m.actual)}</td></tr>"
        for m in attempt.mismatches[:50]
    )
    parts += [
        f'<table class="diff"><tr><th>At</th><th>Expected</th><th>Actual</th></tr>{rows}</table>',
        _folded(f"Rule: {rule.location}", rule.text),
        _folded("Arguments", shlex.join(attempt.arguments)),
        _folded("stdout", attempt.stdout),
        _folded("stderr", attempt.stderr),
        f'<p>Run it again and keep its folder:</p><pre class="command">{_text(outcome.rerun)}</pre>',
    ]
    return "".join(parts)


def _case(outcome: Outcome) -> str:
    return (
        f'<details class="case"{_opened([outcome])}><summary>'
        f'<span class="status {_tone([outcome])}">{outcome.status}</span> '
        f"{_text(outcome.case.title)} <code>{_text(outcome.case.id)}</code></summary>"
        f"<div>{_explanation(outcome)}</div></details>"
    )


def _area(profile: str, area: str, outcomes: list[Outcome]) -> str:
    failures_first = sorted(outcomes, key=lambda outcome: not outcome.status.fails_the_run)
    return (
        f'<details class="area" id="{profile}-{area}"{_opened(outcomes)}><summary>{profile} / {area} '
        f'<span class="{_tone(outcomes)}">{score(outcomes)}</span></summary>'
        f"{''.join(map(_case, failures_first))}</details>"
    )


def _scores(run: Run) -> str:
    areas = run.by_area()
    names = sorted({area for _, area in areas})
    rows = ["<th></th>" + "".join(f"<th>{name}</th>" for name in names) + "<th>all</th>"]
    for profile in dict.fromkeys(profile for profile, _ in areas):
        row = f"<th>{profile}</th>"
        for name in names:
            found = areas.get((profile, name), [])
            link = f'<a class="{_tone(found)}" href="#{profile}-{name}">{score(found)}</a>'
            row += f"<td>{link if found else ''}</td>"
        every = [outcome for outcome in run.outcomes if outcome.case.profile == profile]
        rows.append(f'{row}<td class="{_tone(every)}">{score(every)}</td>')
    return f'<div class="scores"><table>{"".join(f"<tr>{row}</tr>" for row in rows)}</table></div>'


def render_html(run: Run) -> str:
    verdict, tone = ("passed", "good") if run.succeeded else ("failed", "bad")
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
<p><code>{_text(run.runtime)}</code></p>
<p>{summarize(run)}</p>
{_scores(run)}
{areas}
</body>
</html>
"""
