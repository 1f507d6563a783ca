"""Our runtime passes every case of every profile."""

import pytest
from suite_command import failures

from agent_compose_conformance.catalog import all_cases
from agent_compose_conformance.runner import Options, run_cases
from support.sampling import sample_and_rest
from support.sandbox import RUNTIME

AREAS = {}
for case in all_cases():
    AREAS.setdefault(f"{case.profile}/{case.area}", []).append(case)


# Seven, so that the sample goes round the five providers.
@pytest.mark.parametrize("cases", [part for area, cases in AREAS.items() for part in sample_and_rest(cases, 7, area)])
def test_our_runtime_conforms(cases):
    run = run_cases(cases, RUNTIME, Options())
    assert run.succeeded, failures(run)
