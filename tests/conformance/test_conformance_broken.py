"""The suite can fail: it catches each planted fault, and passes no command that does nothing."""

import sys

import broken_runtimes
import pytest
from broken_runtimes import FAULTS

from agent_compose_conformance.catalog import all_cases, select_cases
from agent_compose_conformance.runner import Options, Status, resolve_runtime, run_cases
from support.sampling import sample_and_rest
from support.sandbox import RUNTIME

ONE_FAULT_FOR_EACH_CASE = {(fault.wrap, fault.case): name for name, fault in FAULTS.items()}.values()


def run_wrapped(name, switch):
    command = [sys.executable, "-I", "-S", broken_runtimes.__file__, name, switch, *RUNTIME]
    (outcome,) = run_cases(select_cases("all", [FAULTS[name].case]), command, Options()).outcomes
    return outcome.attempt


def test_there_are_enough_faults():
    assert len(FAULTS) >= 31


@pytest.mark.sampled
@pytest.mark.parametrize("name", ONE_FAULT_FOR_EACH_CASE)
def test_the_wrapper_passes_with_the_fault_off(name):
    assert run_wrapped(name, "off").mismatches == []


@pytest.mark.sampled
@pytest.mark.parametrize("name", FAULTS)
def test_a_planted_fault_is_caught(name):
    attempt = run_wrapped(name, "on")

    assert FAULTS[name].at in [mismatch.path for mismatch in attempt.mismatches], attempt
    assert "Traceback" not in attempt.stderr


@pytest.mark.parametrize("command", ["true", "false"])
@pytest.mark.parametrize("cases", sample_and_rest(all_cases(), 7))
def test_a_command_that_only_exits_passes_no_case(command, cases):
    run = run_cases(cases, resolve_runtime(command), Options())

    assert len(run.outcomes) == len(cases)
    assert [outcome.case.id for outcome in run.outcomes if outcome.status is not Status.FAILED] == []
