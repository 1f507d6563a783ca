"""Which thread a `prompt` continues."""

import pytest

from support.sandbox import PROVIDERS
from support.turns import answer

GEMINI_STATE = "state/agents/providers/on-request/gemini.json"


@pytest.mark.parametrize("provider", PROVIDERS)
def test_the_flag_chooses_and_the_provider_has_a_default(sandbox, provider):
    sandbox.plan(answer(provider))
    for flags in ([], ["--thread=continue"], ["--thread=new"], []):
        assert sandbox.prompt(provider, "Hi", *flags).warnings == []
    resumed = [any("t1" in (word, word.partition("=")[2]) for word in call["argv"]) for call in sandbox.calls]
    assert resumed == [False, True, False, provider != "gemini"]


def test_a_new_thread_becomes_the_one_to_continue(sandbox):
    sandbox.write(GEMINI_STATE, {"threadId": "earlier"})
    sandbox.plan(answer("gemini"))
    assert sandbox.prompt("gemini").result["threadId"] == sandbox.read(GEMINI_STATE)["threadId"] == "t1"


@pytest.mark.parametrize(
    "reason", ['Invalid session identifier "gone".', "No previous sessions found for this project."]
)
def test_a_lost_gemini_thread_is_replaced(sandbox, reason):
    sandbox.write(GEMINI_STATE, {"threadId": "gone"})
    sandbox.plan([["err", f"Error resuming session: {reason}\n"], ["exit", 42]], answer("gemini"))
    outcome = sandbox.prompt("gemini", "Hi", "--thread=continue")
    assert outcome.warnings == ["stored gemini thread gone no longer exists; started a new thread"]
    assert outcome.result["threadId"] == "t1"
    assert ["--resume" in call["argv"] for call in sandbox.calls] == [True, False]


def test_a_repair_that_finds_its_thread_gone_repeats_the_task(sandbox):
    lost = [["err", "Error resuming session: Invalid session identifier\n"], ["exit", 42]]
    sandbox.plan(answer("gemini", "eight"), lost, answer("gemini", '{"n": 8}'))
    flags = ["--schema-fallback", "--output-schema-file", sandbox.write("schema.json", {"type": "object"})]
    assert sandbox.prompt("gemini", "Count the legs.", *flags).result["finalText"] == '{"n":8}'
    assert ["Count the legs." in call["stdin"] for call in sandbox.calls] == [True, False, True]
    assert "Your last answer was:\neight" in sandbox.calls[-1]["stdin"]


def test_another_choice_is_refused(sandbox):
    error = sandbox.prompt("codex", "Hi", "--thread=old").error
    assert error.endswith("thread should be 'new' or 'continue'")
    assert sandbox.calls == []


@pytest.mark.parametrize(
    ("damage", "is_resumed", "ending"),
    [
        ({"threadId": 7}, False, "threadId should be a valid string; started a new thread"),
        ({"threadStatus": ["refused"]}, False, "should be 'unanswered' or 'refused'; started a new thread"),
        ({"threadUsage": {}}, True, "threadUsage.inputTokens is required; the usage of its next turn is unknown"),
    ],
)
def test_damaged_resume_state_is_named_and_costs_only_what_it_must(sandbox, damage, is_resumed, ending):
    sandbox.write(GEMINI_STATE, {"threadId": "t1"} | damage)
    sandbox.plan(answer("gemini"))
    [warning] = sandbox.prompt("gemini", "Hi", "--thread=continue").warnings
    assert warning.endswith(ending)
    assert any("resume" in word for word in sandbox.calls[-1]["argv"]) == is_resumed
