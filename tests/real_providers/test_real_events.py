"""The neutral events of a real turn."""

import json

from cli_settings import shell_call
from model_apis import CACHE_READ_TOKENS, INPUT_TOKENS, OUTPUT_TOKENS, Answer

KINDS = ("text_delta", "tool_call", "tool_result", "usage")
COUNTS = ("inputTokens", "cachedTokens", "cacheWriteTokens", "outputTokens")


def test_a_turn_with_a_tool_and_then_a_plain_one(guest, model, provider):
    guest.environment["AGENT_COMPOSE_RUNTIME_OUTPUT"] = "frames"
    model.will(shell_call(provider, "echo answer_42 | tr _ -"), Answer("It is 42."))

    for calls in (2, 1):
        finished = guest.prompt("Work it out.")
        assert finished.code == 0, finished.stderr
        *frames, result = map(json.loads, finished.stdout.splitlines())
        events = [frame["event"] for frame in frames if frame["type"] == "agent_event"]
        of_kind = {kind: [event for event in events if event["kind"] == kind] for kind in KINDS}

        assert "".join(event["text"] for event in of_kind["text_delta"]) == result["finalText"] == "It is 42."
        assert len(of_kind["tool_result"]) == calls - 1
        for outcome in of_kind["tool_result"]:
            call = of_kind["tool_call"][0]
            assert {event["id"] for event in of_kind["tool_call"]} == {outcome["id"]}
            assert events.index(call) < events.index(outcome)
            assert call["toolKind"] == "execute" and "echo answer_42" in call["command"]
            assert outcome["ok"] and "answer-42" in outcome["output"]

        used = {name: sum(event.get(name, 0) for event in of_kind["usage"]) for name in COUNTS}
        tokens_in = used["inputTokens"] + used["cachedTokens"] + used["cacheWriteTokens"]
        assert tokens_in == result["usage"]["inputTokens"] == calls * INPUT_TOKENS
        assert used["cachedTokens"] == result["usage"]["cachedInputTokens"] == calls * CACHE_READ_TOKENS
        assert used["outputTokens"] == result["usage"]["outputTokens"] == calls * OUTPUT_TOKENS
