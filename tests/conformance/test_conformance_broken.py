"""The suite can fail: it catches each planted fault, and passes no command that does nothing."""

import shutil
import sys
from importlib.util import find_spec
from pathlib import Path

import pytest

from agent_compose_conformance.catalog import all_cases, read_yaml, select_cases
from agent_compose_conformance.runner import Options, Status, resolve_runtime, run_cases

FAULTS = read_yaml(Path(__file__).with_name("broken_runtimes.yaml"))


@pytest.fixture
def package(tmp_path):
    """A copy of our runtime, which Python starts when given the folder around it."""
    copy = shutil.copytree(Path(find_spec("agent_compose_runtime").origin).parent, tmp_path / "agent_compose_runtime")
    shutil.copy(copy / "__main__.py", tmp_path)
    return copy


def run_copy(package, case_id):
    (outcome,) = run_cases(select_cases("all", [case_id]), [sys.executable, str(package.parent)], Options()).outcomes
    return outcome


def test_there_are_enough_faults():
    assert len(FAULTS) >= 25


def test_a_copy_with_no_fault_passes(package):
    assert run_copy(package, "core/workflow/output/completed").attempt.mismatches == []


@pytest.mark.parametrize("name", FAULTS)
def test_a_planted_fault_is_caught(package, name):
    fault = FAULTS[name]
    source = (package / fault["file"]).read_text(encoding="utf-8")
    assert source.count(fault["find"]) == 1, f"the code has moved: update {name} in broken_runtimes.yaml"
    (package / fault["file"]).write_text(source.replace(fault["find"], fault["put"]), encoding="utf-8")

    attempt = run_copy(package, fault["case"]).attempt

    assert fault["at"] in [mismatch.path for mismatch in attempt.mismatches], attempt
    assert "Traceback" not in attempt.stderr


@pytest.mark.parametrize("command", ["true", "false"])
def test_a_command_that_only_exits_passes_no_case(command):
    run = run_cases(all_cases(), resolve_runtime(command), Options())

    assert len(run.outcomes) == len(all_cases())
    assert [outcome.case.id for outcome in run.outcomes if outcome.status is not Status.FAILED] == []
