"""What every report says of a whole run."""

from collections.abc import Sequence

from agent_compose_conformance.reports.text import printable
from agent_compose_conformance.runner import Outcome, Run, Status
from agent_compose_conformance.version import suite_version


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
        "exact wording": _wording_score(run),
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


def _wording_score(run: Run) -> str:
    pinned = [outcome.wording for outcome in run.outcomes if outcome.wording]
    verdicts = [status is Status.PASSED for status in pinned if status is not Status.NOT_CLAIMED]
    return _fraction(verdicts, len(pinned) - len(verdicts)) if pinned or run.claims.exact_wording else "not claimed"
