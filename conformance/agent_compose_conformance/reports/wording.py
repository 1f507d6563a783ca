"""The words that every report uses for a failure and for a run."""

import re
import shlex
import textwrap

from agent_compose_conformance.runner import Outcome, Run, Status
from agent_compose_conformance.specification import section_for

SHOWN_MISMATCHES = 8
STALE_LISTING = "It passes, but is listed as a known failure. Take it off the list."

_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


def printable(text: str) -> str:
    """A runtime's output must not steer a terminal, or make XML invalid."""
    return _UNPRINTABLE.sub(lambda found: ascii(found[0])[1:-1], text)


def describe_failure(outcome: Outcome) -> str:
    if outcome.status is Status.UNEXPECTED_PASS:
        return f"{STALE_LISTING}\nlisted as: {outcome.known_reason}"
    attempt, rule = outcome.attempt, section_for(outcome.case.spec)
    lines = [outcome.case.title, f"ran: {shlex.join(attempt.arguments)}", ""]
    for mismatch in attempt.mismatches[:SHOWN_MISMATCHES]:
        lines += [f"at {mismatch.path}", f"  expected: {mismatch.expected}"]
        lines.append(f"  actual:   {mismatch.actual}")
    if len(attempt.mismatches) > SHOWN_MISMATCHES:
        lines.append(f"and {len(attempt.mismatches) - SHOWN_MISMATCHES} more")
    if attempt.stderr.strip():
        tail = attempt.stderr.strip().split("\n")[-6:]
        lines += ["", "end of stderr:", *(f"  {line[:300]}" for line in tail)]
    lines += ["", f"rule: {rule.location}", textwrap.indent(rule.text, "  "), ""]
    lines.append(f"kept: {outcome.folder}" if outcome.folder else f"rerun: {outcome.rerun}")
    return printable("\n".join(lines))


def summarize(run: Run) -> str:
    counts = {
        "passed": run.count(Status.PASSED),
        "failed": run.count(Status.FAILED),
        "failed as listed": run.count(Status.KNOWN_FAILURE),
        "passed although listed": run.count(Status.UNEXPECTED_PASS),
        "not run": run.not_run,
    }
    parts = [f"{count} {label}" for label, count in counts.items() if count or label == "passed"]
    return f"{', '.join(parts)} in {run.seconds:.1f} s"


def score(outcomes: list[Outcome]) -> str:
    """Listing a failure as known does not make it a pass."""
    return f"{sum(not outcome.attempt.mismatches for outcome in outcomes)}/{len(outcomes)}"
