"""Our runtime passes every case of every profile."""

import sys

import pytest

from agent_compose_conformance.catalog import all_cases, select_cases
from agent_compose_conformance.reports.wording import describe_failure
from agent_compose_conformance.runner import Options, run_cases


@pytest.mark.parametrize("area", sorted({f"{case.profile}/{case.area}" for case in all_cases()}))
def test_our_runtime_conforms(area):
    run = run_cases(select_cases("all", [f"{area}/*"]), [sys.executable, "-m", "agent_compose_runtime"], Options())

    failures = [f"{o.case.id}\n{describe_failure(o)}" for o in run.outcomes if o.status.fails_the_run]
    assert run.succeeded, "\n\n".join(failures)
