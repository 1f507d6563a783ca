"""What every report says of one case."""

import shlex
import textwrap

from agent_compose_conformance.catalog import Case
from agent_compose_conformance.harness.execution import Attempt
from agent_compose_conformance.reports.text import as_yaml, printable
from agent_compose_conformance.runner import Outcome, Status
from agent_compose_conformance.specification import section_for

SHOWN_MISMATCHES = 8
SHOWN_INPUT_LINES = 40
ONLY_WORDING = "Its behaviour is right, and only its wording differs. --any-wording leaves that out."
STALE_LISTING = "It passes, but is listed as a known failure. Take it off the list."


def inputs_of(case: Case) -> str:
    first, *later = ({key: value for key, value in each.items() if key != "expect"} for each in case.invocations)
    return as_yaml(first | ({"then": later} if later else {}))


def describe_attempt(attempt: Attempt) -> list[str]:
    lines = [f"ran: {shlex.join(attempt.arguments)}", ""]
    for mismatch in attempt.mismatches[:SHOWN_MISMATCHES]:
        lines += [f"at {mismatch.path}", f"  expected: {mismatch.expected}"]
        lines.append(f"  actual:   {mismatch.actual}")
    if len(attempt.mismatches) > SHOWN_MISMATCHES:
        lines.append(f"and {len(attempt.mismatches) - SHOWN_MISMATCHES} more")
    if attempt.only_wording:
        lines.append(ONLY_WORDING)
    if attempt.stderr.strip():
        tail = attempt.stderr.strip().split("\n")[-6:]
        lines += ["", "end of stderr:", *(f"  {line[:300]}" for line in tail)]
    return lines


def describe_failure(outcome: Outcome) -> str:
    if outcome.status is Status.UNEXPECTED_PASS:
        return f"{STALE_LISTING}\nlisted as: {outcome.known_reason}"
    case = outcome.case
    lines = [case.title, *describe_attempt(outcome.attempt), "", "inputs:"]
    inputs = inputs_of(case).rstrip("\n").split("\n")
    lines += [f"  {line[:300]}" for line in inputs[:SHOWN_INPUT_LINES]]
    if len(inputs) > SHOWN_INPUT_LINES:
        lines.append(f"  and {len(inputs) - SHOWN_INPUT_LINES} more lines; `show {case.id}` prints all")
    if case.spec:
        rule = section_for(case.spec)
        lines += ["", f"rule: {rule.location}", textwrap.indent(rule.text, "  ")]
    lines += ["", f"kept: {outcome.folder}" if outcome.folder else f"rerun: {outcome.rerun}"]
    return printable("\n".join(lines))


def note_on(outcome: Outcome) -> str:
    """What a case's status leaves unsaid."""
    plan = outcome.plan
    notes = [plan.not_claimed, plan.moved_to and f"on {plan.moved_to}, not codex"]
    notes.append("wording not claimed" if outcome.wording is Status.NOT_CLAIMED else None)
    return "; ".join(filter(None, notes))
