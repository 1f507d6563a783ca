"""Reports for programs: JSON, and JUnit XML for CI systems."""

import json
from dataclasses import asdict
from xml.etree import ElementTree

from agent_compose_conformance.reports.wording import describe_failure, printable
from agent_compose_conformance.runner import Outcome, Run, Status
from agent_compose_conformance.specification import section_for


def _json_case(outcome: Outcome) -> dict[str, object]:
    case = outcome.case
    entry: dict[str, object] = {
        "id": case.id,
        "profile": case.profile,
        "area": case.area,
        "title": case.title,
        "rule": section_for(case.spec).location,
        "status": outcome.status,
        "seconds": round(outcome.seconds, 3),
    }
    if outcome.known_reason:
        entry["reason"] = outcome.known_reason
    if outcome.attempt.mismatches:
        entry |= asdict(outcome.attempt) | {"rerun": outcome.rerun}
    return entry


def render_json(run: Run) -> str:
    report = {
        "runtime": run.runtime,
        "succeeded": run.succeeded,
        "seconds": round(run.seconds, 3),
        "counts": {status: run.count(status) for status in Status} | {"not run": run.not_run},
        "cases": [_json_case(outcome) for outcome in run.outcomes],
    }
    return json.dumps(report, indent=2) + "\n"


def _junit_counts(outcomes: list[Outcome]) -> dict[str, str]:
    return {
        "tests": str(len(outcomes)),
        "failures": str(sum(outcome.status.fails_the_run for outcome in outcomes)),
        "skipped": str(sum(outcome.status is Status.KNOWN_FAILURE for outcome in outcomes)),
        "time": f"{sum(outcome.seconds for outcome in outcomes):.3f}",
    }


def render_junit(run: Run) -> str:
    """JUnit has no word for a known failure; like pytest, this calls it skipped."""
    root = ElementTree.Element("testsuites", _junit_counts(run.outcomes))
    for (profile, area), outcomes in run.by_area().items():
        name = f"{profile}.{area}"
        suite = ElementTree.SubElement(root, "testsuite", _junit_counts(outcomes), name=name)
        for outcome in outcomes:
            attributes = {"classname": name, "name": outcome.case.id, "time": f"{outcome.seconds:.3f}"}
            element = ElementTree.SubElement(suite, "testcase", attributes)
            if outcome.status.fails_the_run:
                failure = ElementTree.SubElement(element, "failure", message=outcome.case.title)
                failure.text = describe_failure(outcome)
            elif outcome.known_reason:
                reason = printable(f"known failure: {outcome.known_reason}")
                ElementTree.SubElement(element, "skipped", message=reason)
    ElementTree.indent(root)
    return '<?xml version="1.0" encoding="utf-8"?>\n' + ElementTree.tostring(root, "unicode") + "\n"
