"""Lasting settings from the environment."""

import pytest

from agent_compose_runtime.cli.parser import parse
from support.turns import answer

RETRIES, BASIS = "AGENT_COMPOSE_RUNTIME_RETRIES", "AGENT_COMPOSE_RUNTIME_BUDGET_BASIS"
REUSE = "AGENT_COMPOSE_RUNTIME_REUSE_AFTER_EDIT"
WORKFLOW = ["workflow", "--script-file", "s"]
COUNT = 'return agent("Count.", { schema: { type: "number" } })'


def test_a_variable_acts_as_its_flag_and_is_kept_for_a_resume(sandbox):
    sandbox.env[RETRIES] = "1"
    sandbox.plan(answer("codex", "Seven."), answer("codex", "7"))
    assert sandbox.workflow(COUNT, "--run-id", "r").value == 7
    assert "--retries 1" in " ".join(sandbox.stored_run("r")["commandLine"])


def test_the_flag_wins_even_where_it_gives_the_default(sandbox):
    sandbox.env |= {RETRIES: "not even a number", REUSE: "1"}
    sandbox.plan(answer("codex", "Seven."), answer("codex", "7"))
    outcome = sandbox.workflow(COUNT, "--run-id", "r", "--retries", "0", "--no-reuse-after-edit")
    assert outcome.result["status"] == "failed"
    assert "--no-reuse-after-edit --retries 0" in " ".join(sandbox.stored_run("r")["commandLine"])


@pytest.mark.parametrize(("text", "value"), [("1", True), (" TRUE ", True), ("0", False), ("off", False), ("", None)])
def test_a_switch_takes_the_usual_words(monkeypatch, text, value):
    monkeypatch.setenv(REUSE, text)
    assert parse(WORKFLOW).from_variables.get("reuseAfterEdit") is value


def test_a_dry_run_is_no_lasting_setting(monkeypatch):
    monkeypatch.setenv("AGENT_COMPOSE_RUNTIME_DRY_RUN", "1")
    assert "dryRun" not in parse(WORKFLOW).from_variables


@pytest.mark.parametrize(
    ("variable", "text", "problem"),
    [
        (RETRIES, "many", "expected a finite number, received: many"),
        (RETRIES, "-1", "retries should be greater than or equal to 0"),
        (BASIS, "guess", "budgetBasis should be 'estimate' or 'reported'"),
        (REUSE, "perhaps", "expected 1, 0, true or false, received: perhaps"),
    ],
)
def test_a_bad_value_names_its_variable(sandbox, variable, text, problem):
    sandbox.env[variable] = text
    assert sandbox.run(*WORKFLOW).error == f"invalid {variable}: {problem}"
