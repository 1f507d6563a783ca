"""Reports for programs: JSON, and JUnit XML for CI systems."""

import json
from dataclasses import asdict
from xml.etree import ElementTree

from agent_compose_conformance.harness.sandbox import PROVIDERS
from agent_compose_conformance.needs import COMMANDS
from agent_compose_conformance.reports.outcomes import describe_failure, note_on
from agent_compose_conformance.reports.scores import citation
from agent_compose_conformance.reports.text import printable
from agent_compose_conformance.runner import Outcome, Run, Status
from agent_compose_conformance.specification import section_for


def _json_case(outcome: Outcome) -> dict[str, object]:
    case = outcome.case
    entry: dict[str, object] = {
        "id": case.id,
        "profile": case.profile,
        "area": case.area,
        "title": case.title,
        "rule": section_for(case.spec).location if case.spec else "",
        "status": outcome.status,
        "seconds": round(outcome.seconds, 3),
    }
    if reason := outcome.known_reason or outcome.plan.not_claimed:
        entry["reason"] = reason
    if not outcome.plan.not_claimed:
        entry["behaviour"] = Status.PASSED if outcome.behaves else Status.FAILED
    if outcome.wording:
        entry["wording"] = outcome.wording
    if outcome.plan.moved_to:
        entry["movedTo"] = outcome.plan.moved_to
    if (attempt := outcome.attempt).mismatches:
        entry |= {"mismatches": list(map(asdict, attempt.mismatches)), "arguments": attempt.arguments}
        entry |= {"stdout": attempt.stdout, "stderr": attempt.stderr, "rerun": outcome.rerun}
        entry["inputs"] = [{k: v for k, v in each.items() if k != "expect"} for each in case.invocations]
    return entry


def _tally(statuses: list[Status | None]) -> dict[str, int]:
    return {status: statuses.count(status) for status in (Status.PASSED, Status.FAILED, Status.NOT_CLAIMED)}


def render_json(run: Run) -> str:
    facts, claims = citation(run), run.claims
    behaviour: list[Status | None] = [Status.PASSED if o.behaves else Status.FAILED for o in run.claimed]
    report = {
        "suite": facts["suite"],
        "date": facts["date"],
        "runtime": run.runtime,
        "claims": {
            "providers": list(claims.providers or PROVIDERS),
            "commands": list(claims.commands or COMMANDS),
            "skip": list(claims.skip),
            "exactWording": claims.exact_wording,
        },
        "setupProblem": str(run.setup_problem) if run.setup_problem else None,
        "succeeded": run.succeeded,
        "seconds": round(run.seconds, 3),
        "counts": {status: run.count(status) for status in Status} | {"not run": run.not_run},
        "behaviour": _tally(behaviour + [Status.NOT_CLAIMED] * run.count(Status.NOT_CLAIMED)),
        "wording": _tally([outcome.wording for outcome in run.outcomes]),
        "cases": [_json_case(outcome) for outcome in run.outcomes],
    }
    return json.dumps(report, indent=2) + "\n"


def _junit_counts(outcomes: list[Outcome]) -> dict[str, str]:
    return {
        "tests": str(len(outcomes)),
        "failures": str(sum(outcome.status.fails_the_run for outcome in outcomes)),
        "skipped": str(sum(outcome.status in (Status.KNOWN_FAILURE, Status.NOT_CLAIMED) for outcome in outcomes)),
        "time": f"{sum(outcome.seconds for outcome in outcomes):.3f}",
    }


def _junit_suite(
    root: ElementTree.Element, name: str, counts: dict[str, str], facts: dict[str, str]
) -> ElementTree.Element:
    suite = ElementTree.SubElement(root, "testsuite", counts, name=name, timestamp=facts["date"])
    properties = ElementTree.SubElement(suite, "properties")
    for fact, text in facts.items():
        ElementTree.SubElement(properties, "property", name=fact, value=text)
    return suite


def render_junit(run: Run) -> str:
    """JUnit has no word for a known failure or for what is not claimed; like pytest, this calls them skipped."""
    facts = citation(run)
    root = ElementTree.Element("testsuites", _junit_counts(run.outcomes))
    if run.setup_problem and not run.outcomes:  # A CI system takes a report without cases for a pass.
        counts = {"tests": "1", "failures": "1"}
        root.attrib |= counts
        check = ElementTree.SubElement(_junit_suite(root, "setup", counts, facts), "testcase", name="setup")
        ElementTree.SubElement(check, "failure", message=facts["setup problem"])
    for (profile, area), outcomes in run.by_area().items():
        name = f"{profile}.{area}"
        suite = _junit_suite(root, name, _junit_counts(outcomes), facts)
        for outcome in outcomes:
            attributes = {"classname": name, "name": outcome.case.id, "time": f"{outcome.seconds:.3f}"}
            element = ElementTree.SubElement(suite, "testcase", attributes)
            if outcome.status.fails_the_run:
                failure = ElementTree.SubElement(element, "failure", message=outcome.case.title)
                failure.text = describe_failure(outcome)
            elif outcome.known_reason:
                reason = printable(f"known failure: {outcome.known_reason}")
                ElementTree.SubElement(element, "skipped", message=reason)
            elif outcome.plan.not_claimed:
                ElementTree.SubElement(element, "skipped", message=printable(f"not claimed: {note_on(outcome)}"))
            elif note := note_on(outcome):
                ElementTree.SubElement(element, "system-out").text = note
    ElementTree.indent(root)
    return '<?xml version="1.0" encoding="utf-8"?>\n' + ElementTree.tostring(root, "unicode") + "\n"
