"""The words that every report uses for a failure and for a run."""

import json
import re
import shlex
import textwrap
from collections.abc import Sequence
from typing import Any

import yaml

from agent_compose_conformance.catalog import Case
from agent_compose_conformance.harness.execution import Attempt
from agent_compose_conformance.runner import Outcome, Run, Status
from agent_compose_conformance.specification import section_for
from agent_compose_conformance.version import suite_version

SHOWN_MISMATCHES = 8
SHOWN_INPUT_LINES = 40
ONLY_WORDING = "Its behaviour is right, and only its wording differs. --any-wording leaves that out."
STALE_LISTING = "It passes, but is listed as a known failure. Take it off the list."

_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


def printable(text: str) -> str:
    """A runtime's output must not steer a terminal, or make XML invalid."""
    return _UNPRINTABLE.sub(lambda found: ascii(found[0])[1:-1], text)


class _Dumper(yaml.SafeDumper):
    """Writes a text of several lines as a block, so that a script looks like one."""

    def represent_scalar(self, tag: str, value: Any, style: str | None = None) -> yaml.ScalarNode:
        return super().represent_scalar(tag, value, "|" if "\n" in value else style)


def as_yaml(value: object, *, for_reading: bool = True) -> str:
    """What is not for reading is for a file, and keeps to ASCII: YAML takes some other characters for line ends."""
    # The round trip parts the objects that YAML would otherwise write as aliases.
    plain = json.loads(json.dumps(value))
    return yaml.dump(plain, Dumper=_Dumper, sort_keys=False, allow_unicode=for_reading, width=110)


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


def _claimed(names: Sequence[str], others: Sequence[str]) -> str:
    return f"{', '.join(names)} (not claimed: {', '.join(others)})" if others else "all"


def citation(run: Run) -> dict[str, str]:
    """All that a reader needs in order to know what a score is of."""
    claims = run.claims
    facts = {
        "suite": suite_version(),
        "date": run.started.strftime("%Y-%m-%dT%H:%M:%SZ"),
        "runtime": run.runtime,
        "providers": _claimed(claims.providers, claims.other_providers),
        "commands": _claimed(claims.commands, claims.other_commands),
        "skipped": ", ".join(claims.skip),
        "behaviour": _fraction([outcome.behaves for outcome in run.claimed], run.count(Status.NOT_CLAIMED)),
        "exact wording": wording_score(run),
        "setup problem": str(run.setup_problem or ""),
    }
    return {name: printable(text) for name, text in facts.items() if text}


def summarize(run: Run) -> str:
    counts = {
        "passed": run.count(Status.PASSED),
        "failed": run.count(Status.FAILED),
        "failed as listed": run.count(Status.KNOWN_FAILURE),
        "passed although listed": run.count(Status.UNEXPECTED_PASS),
        "not claimed": run.count(Status.NOT_CLAIMED),
        "not run": run.not_run,
    }
    parts = [f"{count} {label}" for label, count in counts.items() if count or label == "passed"]
    return f"{', '.join(parts)} in {run.seconds:.1f} s"


def _fraction(verdicts: list[bool], not_claimed: int) -> str:
    if not_claimed and not verdicts:
        return f"{not_claimed} not claimed"
    return f"{sum(verdicts)}/{len(verdicts)}" + (f", {not_claimed} not claimed" if not_claimed else "")


def score(outcomes: list[Outcome]) -> str:
    """Listing a failure as known does not make it a pass."""
    verdicts = [not outcome.attempt.mismatches for outcome in outcomes if not outcome.plan.not_claimed]
    return _fraction(verdicts, len(outcomes) - len(verdicts))


def wording_score(run: Run) -> str:
    pinned = [outcome.wording for outcome in run.outcomes if outcome.wording]
    verdicts = [status is Status.PASSED for status in pinned if status is not Status.NOT_CLAIMED]
    return _fraction(verdicts, len(pinned) - len(verdicts)) if pinned or run.claims.exact_wording else "not claimed"
