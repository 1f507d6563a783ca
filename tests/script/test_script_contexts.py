"""Contexts follow the code as in the original, whose results are in expected.json."""

import json
from pathlib import Path

import pytest
from script_host import agent_rows, run_source

CASES = Path(__file__).parent / "data" / "context-cases"
EXPECTED = json.loads((CASES / "expected.json").read_text("utf-8"))


@pytest.mark.parametrize("name", sorted(path.name for path in CASES.glob("*.js")))
def test_case_gives_the_originals_result_and_agents(name):
    run = run_source((CASES / name).read_text("utf-8"))
    assert agent_rows(run) == EXPECTED[name]["agents"]
    assert run.result == EXPECTED[name]["result"]
