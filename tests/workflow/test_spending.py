"""Budgets, retries, and providers that refuse everyone."""

import shlex
from unittest.mock import Mock

import pytest

from agent_compose_runtime.providers.outcomes import Failed
from agent_compose_runtime.turns.ask import ask
from agent_compose_runtime.turns.failures import TurnError, turn_error
from agent_compose_runtime.turns.retries import RetryPolicy
from support.pacing import runtime_after
from support.turns import answer, failure

TEN = "return parallel([...Array(10).keys()].map(n => () => agent('task ' + n)))"
COUNT = 'return agent("Count", {schema: {type: "object", properties: {n: {type: "integer"}}}%s})'


def test_the_budget_is_checked_again_when_an_agents_turn_comes(sandbox):
    outcome = sandbox.workflow(TEN, "--token-budget", 1, concurrency=1)
    assert outcome.value == ["r:task 0", *[None] * 9]
    assert outcome.result["logs"][0] == "parallel branch 1 failed: workflow token budget exhausted"
    assert len(sandbox.calls) == 1


@pytest.mark.parametrize(("basis", "first", "resumed"), [("estimate", 3, 3), ("reported", 110, 0)])
def test_what_the_budget_counts(sandbox, basis, first, resumed):
    body = "await agent('SAY:😀😀😀😀'); return [budget.spent(), budget.remaining()]"
    flags = ["--token-budget", 500, "--budget-basis", basis]
    assert sandbox.workflow(body, *flags, "--run-id", "a").value == [first, 500 - first]
    assert sandbox.workflow(body, *flags, "--resume-run-id", "a").value == [resumed, 500 - resumed]


def test_a_provider_that_reports_nothing_cannot_outrun_the_budget(sandbox):
    sandbox.plan(answer("codex"))
    outcome = sandbox.workflow(TEN, "--token-budget", 3, "--budget-basis", "reported", concurrency=1)
    assert (len(sandbox.calls), len(outcome.warnings)) == (2, 1)


def test_a_run_with_no_budget_is_not_warned_about_one(sandbox):
    sandbox.plan(answer("codex"))
    outcome = sandbox.workflow('await agent("a"); return budget.spent() > 0', "--budget-basis", "reported")
    assert (outcome.value, outcome.warnings) == (True, [])


def test_an_answer_that_breaks_the_schema_is_an_error_and_is_not_cached(sandbox):
    sandbox.plan(*[answer("codex", '{"n": "one"}')] * 2, answer("codex", '{"n": 1}'))
    (record,) = sandbox.workflow(COUNT % "", "--run-id", "a").result["agents"]
    assert record["error"]["message"].endswith("does not match the schema: $.n: 'one' is not of type 'integer'")
    assert record["error"]["kind"] == "invalid_answer"
    assert sandbox.workflow(COUNT % "", "--resume-run-id", "a").value == {"n": 1}


def test_a_retry_tells_the_agent_what_was_wrong(sandbox):
    sandbox.plan(answer("codex", '{"n": "one"}'), answer("codex", '{"n": 1}'))
    outcome = sandbox.workflow(COUNT % ", retries: 1")
    assert (outcome.value, outcome.result["agents"][0]["attempts"]) == ({"n": 1}, 2)
    assert "'one' is not of type 'integer'" in sandbox.calls[1]["stdin"]
    assert sandbox.calls[1]["argv"][-2:] == ["resume", "t1"]


@pytest.mark.parametrize(
    ("message", "flags", "kind", "launches"),
    [
        ("503 Service Unavailable", [], "transient", 1),
        ("503 Service Unavailable", ["--retries", 1], "transient", 2),
        ("401 Unauthorized", ["--retries", 1], "authentication", 1),
        ("429 insufficient_quota", ["--retries", 1], "quota", 1),
        ("cannot parse line 5031", ["--retries", 1], "other", 1),
    ],
)
def test_only_transient_failures_are_retried(sandbox, message, flags, kind, launches):
    (record,) = sandbox.workflow(f"return agent('FAIL:{message}')", *flags).result["agents"]
    assert (record["error"]["kind"], len(sandbox.calls)) == (kind, launches)


def test_a_retry_can_succeed_and_the_option_beats_the_flag(sandbox):
    sandbox.plan(failure("codex", "overloaded"), failure("codex", "overloaded"), answer("codex"))
    body = "return [await agent('a', {retries: 0}).catch(error => error.message), await agent('b')]"
    assert sandbox.workflow(body, "--retries", 1).value == ["overloaded", "Done."]


def test_an_abort_ends_the_wait_before_a_retry(sandbox):
    # A wait that outlasts the test's patience, and that says when it has begun.
    patched = runtime_after(
        "import os\n"
        "from agent_compose_runtime.process.cancellation import Cancellation\n"
        "from agent_compose_runtime.turns import retries\n"
        "retries._FIRST_BACKOFF_SECONDS, wait = 3600, Cancellation.wait\n"
        "Cancellation.wait = lambda self, seconds: os.write(2, b'waits %d\\n' % seconds) and wait(self, seconds)"
    )
    body = "return agent('FAIL:overloaded')"
    running = sandbox.start_workflow(body, "--retries", 1, command=patched)
    assert any(line.startswith(b"waits ") and int(line[6:]) >= 1800 for line in running.process.stderr)
    result = running.signal().finish().result
    assert (result["status"], result["agents"][0]["status"], len(sandbox.calls)) == ("aborted", "skipped", 1)


@pytest.mark.parametrize(("draw", "share"), [(max, 1), (min, 0.5)])
def test_the_wait_before_a_retry_doubles_up_to_a_minute(monkeypatch, draw, share):
    monkeypatch.setattr("random.uniform", draw)
    conversation, cancellation = Mock(), Mock()
    conversation.turn.side_effect = TurnError("overloaded", "transient")
    with pytest.raises(TurnError):
        ask(conversation, "Hello", None, RetryPolicy(retries=8), cancellation)
    waits = [call.args[0] for call in cancellation.wait.call_args_list]
    assert waits == [share * seconds for seconds in (1, 2, 4, 8, 16, 32, 60, 60)]
    assert conversation.turn.call_count == 9


def test_a_provider_that_refuses_everyone_is_not_asked_again(sandbox):
    body = "return parallel([...Array(200).keys()].map(n => () => agent('task ' + n)))"
    sandbox.plan(failure("codex", "401 Unauthorized"))
    outcome = sandbox.workflow(body, "--run-id", "a", "--model", "it's", concurrency=4)
    assert outcome.value == [None] * 200
    assert 3 <= len(sandbox.calls) <= 4 + 3
    (advice,) = outcome.warnings
    assert advice in outcome.result["logs"]

    program, *arguments = shlex.split(advice.partition("resume with: ")[2])
    assert (program, arguments[arguments.index("--model") + 1]) == ("agent-compose-runtime", "it's")
    resumed = sandbox.run(*arguments, "--dry-run", "--run-id", "b")
    assert (len(resumed.value), sandbox.stored_run("b")["resumedFrom"]) == (200, "a")


def test_other_providers_go_on_and_a_success_ends_the_streak(sandbox):
    refused = failure("codex", "401 Unauthorized")
    sandbox.plan(refused, refused, answer("codex"), refused, refused, refused, answer("pi"))
    body = "return parallel([...'ccccccc', 'p'].map(p => () => agent('a', {provider: p === 'p' ? 'pi' : 'codex'})))"
    outcome = sandbox.workflow(body, concurrency=1)
    assert outcome.value == [None, None, "Done.", None, None, None, None, "Done."]
    assert [call["name"] for call in sandbox.calls] == ["codex"] * 6 + ["pi"]


def test_an_answer_in_text_is_repaired_on_pi(sandbox):
    sandbox.plan(answer("pi", "It is one."), answer("pi", 'Here: {"n": 1}'))
    assert sandbox.workflow(COUNT % "", "--provider", "pi").value == {"n": 1}


def test_a_script_can_fall_back_from_a_refused_model(sandbox):
    call = "agent('FAIL:403 Forbidden', {model: 'big'}).catch(() => agent('a', {model: 'small'}))"
    assert (
        sandbox.workflow(f"return parallel([...Array(5)].map(() => () => {call}))", concurrency=1).value == ["r:a"] * 5
    )
    assert len(sandbox.calls) == 3 + 5


def test_refusals_of_several_models_stop_the_whole_provider(sandbox):
    sandbox.workflow("return parallel([...'abcdef'].map(model => () => agent('FAIL:401', {model})))", concurrency=1)
    assert len(sandbox.calls) == 3


def test_what_remains_of_an_overspent_budget_is_negative(sandbox):
    assert sandbox.workflow("await agent('SAY:1234567'); return budget.remaining()", "--token-budget", 1).value == -2


@pytest.mark.parametrize(
    ("message", "kind"),
    [
        ("No such file or directory: /srv/billing-service", "other"),
        ("EACCES: src/login/page.tsx", "other"),
        ("unexpected status 503 (authentication service is down)", "transient"),
        ("Invalid key. Please run /login", "authentication"),
    ],
)
def test_paths_and_stray_words_do_not_decide_the_kind(message, kind):
    assert turn_error(Failed(message)).kind == kind
