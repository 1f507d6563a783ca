"""`usage` has one meaning, however each API and CLI splits and adds up its tokens."""

import json

import pytest

from cli_settings import shell_call
from model_apis import CACHE_READ_TOKENS, INPUT_TOKENS, OUTPUT_TOKENS, Answer, Refusal

PRICED = ("claude", "opencode", "pi")


def tokens_of(calls):
    return {
        "inputTokens": calls * INPUT_TOKENS,
        "outputTokens": calls * OUTPUT_TOKENS,
        "cachedInputTokens": calls * CACHE_READ_TOKENS,
    }


def test_usage_is_that_of_this_turn_alone(guest, model, provider):
    model.will(shell_call(provider, "true"), Answer("Done."))

    first, second, third = (guest.prompt("Go on.", "--thread=continue").result()["usage"] for _ in range(3))

    costs = [usage.pop("costUsd", None) for usage in (first, second, third)]
    assert [first, second, third] == [tokens_of(2), tokens_of(1), tokens_of(1)]
    if provider in PRICED:
        assert costs[1] > 0
        assert costs == pytest.approx([2 * costs[1], costs[1], costs[1]])
    else:
        assert costs == [None, None, None]


@pytest.mark.providers("codex", "claude")
def test_a_failed_turn_does_not_disturb_the_count(guest, model):
    model.will(Answer("One."), Refusal(401, "That key has been revoked."), Answer("Three."))
    guest.prompt("First.").result()
    guest.prompt("Second.").failure()

    assert guest.prompt("Third.").result()["usage"].items() >= tokens_of(1).items()


@pytest.mark.providers("opencode", "pi")
def test_a_model_with_no_price_has_no_cost(guest):
    assert guest.prompt("Hello.", "--model=loopback/second").result()["usage"] == tokens_of(1)


@pytest.mark.providers("pi")
def test_usage_counts_the_call_that_compacts_a_session(guest, model):
    guest.prompt("My colour is teal.").result()
    # So much in reserve that any conversation is too long.
    compaction = {"reserveTokens": 127_500, "keepRecentTokens": 1}
    guest.write("home/.pi/agent/settings.json", json.dumps({"compaction": compaction}))

    result = guest.prompt("What is my colour?").result()

    assert "[pi:compaction_end]" in result["transcript"]
    assert model.errands > 0
    assert result["usage"].items() >= tokens_of(1 + model.errands).items()


@pytest.mark.providers("claude")
def test_usage_counts_subagents(guest, model):
    task = {"description": "Look", "prompt": "Look around.", "run_in_background": False}
    model.will(Answer(tool="Agent", arguments=task), Answer("Nothing here."), Answer("Done."))

    result = guest.prompt("Delegate.").result()

    assert result["finalText"] == "Done."
    assert len(model.requests) == 3
    assert result["usage"].items() >= tokens_of(3).items()
