"""A thread keeps what the API refused, so resuming it can fail for ever."""

import pytest

from support.turns import answer, failure

REFUSAL = "400 An item of the input was rejected"


def resumed(sandbox):
    return ["t1" in call["argv"] for call in sandbox.calls]


@pytest.mark.parametrize("provider", ["codex", "claude", "opencode", "pi"])
def test_a_thread_that_never_completed_a_turn_is_given_up(sandbox, provider):
    sandbox.plan(failure(provider, REFUSAL), answer(provider, thread="t2"))
    assert "--thread new" not in sandbox.prompt(provider).error

    second = sandbox.prompt(provider)

    assert (second.result["threadId"], resumed(sandbox)) == ("t2", [False, False])
    assert second.warnings == [f"{provider} thread t1 was refused before it completed a turn; started a new thread"]


@pytest.mark.parametrize(
    ("causes", "resumptions"),
    [
        (["503 Service Unavailable", "401 Unauthorized"], [False, True, True]),
        (["401 Unauthorized", REFUSAL], [False, True, False]),
        (["Words that nobody knows"] * 2, [False, True, False]),
    ],
)
def test_other_failures_keep_the_thread_until_one_is_a_refusal(sandbox, causes, resumptions):
    sandbox.plan(*(failure("codex", cause) for cause in causes), answer("codex"))

    assert [sandbox.prompt().code for _ in range(3)] == [1, 1, 0]
    assert resumed(sandbox) == resumptions


@pytest.mark.parametrize("stored_by_another_runtime", [False, True])
def test_an_older_thread_is_kept_and_the_error_says_how_to_leave_it(sandbox, stored_by_another_runtime):
    if stored_by_another_runtime:
        sandbox.write("state/agents/providers/claude.json", {"provider": "claude", "threadId": "t1"})
    else:
        sandbox.plan(failure("claude", "Overloaded"), answer("claude"))
        assert [sandbox.prompt("claude").code for _ in range(2)] == [1, 0]
    sandbox.plan(failure("claude", REFUSAL))

    errors = [sandbox.prompt("claude").error for _ in range(2)]

    assert errors == [f"{REFUSAL} (if thread t1 keeps failing, start afresh with prompt --thread new)"] * 2
    assert resumed(sandbox)[-2:] == [True, True]
