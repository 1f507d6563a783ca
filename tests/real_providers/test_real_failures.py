"""What a user is told when the model's API fails, and how the failure is classified."""

import json
import socket

import pytest

from model_apis import Answer, Refusal

OUT_OF_QUOTA = "You exceeded your current quota, please check your plan and billing details."

OPENAI = {
    "bad-key": Refusal(401, "Incorrect API key provided: dummy.", "invalid_api_key"),
    "rate-limit": Refusal(429, "Rate limit reached on tokens per min (TPM).", "rate_limit_exceeded"),
    "no-quota": Refusal(429, OUT_OF_QUOTA, "insufficient_quota"),
    "500": Refusal(500, "The server had an error while processing your request.", "server_error"),
    "503": Refusal(503, "The engine is currently overloaded.", "server_error"),
    "529": Refusal(529, "Overloaded", "overloaded_error"),
    "bad-request": Refusal(400, "Unknown parameter: 'colour'.", "invalid_request_error"),
}
REFUSALS = {
    # Codex 0.146 words an `insufficient_quota` 429 exactly like a rate limit.
    "codex": {**OPENAI, "no-quota": Refusal(429, "The usage limit has been reached", "usage_limit_reached")},
    "claude": {
        **OPENAI,
        "bad-key": Refusal(401, "invalid x-api-key", "authentication_error"),
        "rate-limit": Refusal(429, "This request would exceed your rate limit.", "rate_limit_error"),
        "no-quota": Refusal(400, "Your credit balance is too low to access the API.", "invalid_request_error"),
    },
    "gemini": {
        "bad-key": Refusal(400, "API key not valid. Please pass a valid API key.", "INVALID_ARGUMENT"),
        "rate-limit": Refusal(
            429, f"{OUT_OF_QUOTA}\n* Quota exceeded, limit: 2\nPlease retry in 1.2s.", "RESOURCE_EXHAUSTED"
        ),
        "no-quota": Refusal(429, f"{OUT_OF_QUOTA}\n* Quota exceeded, limit: 0", "RESOURCE_EXHAUSTED"),
        "500": Refusal(500, "An internal error has occurred.", "INTERNAL"),
        "503": Refusal(503, "The model is overloaded. Please try again later.", "UNAVAILABLE"),
        "529": Refusal(529, "Overloaded", "UNAVAILABLE"),
        "bad-request": Refusal(400, "Unknown name 'colour'.", "INVALID_ARGUMENT"),
    },
    "opencode": OPENAI,
    "pi": OPENAI,
}
KINDS = {
    "bad-key": "authentication",
    "rate-limit": "transient",
    "no-quota": "quota",
    "500": "transient",
    "503": "transient",
    "529": "transient",
    "bad-request": "other",
}


def error_of_an_agent(guest):
    result = guest.workflow('return await agent("Hello.")')
    assert result["status"] == "failed"
    [agent] = result["agents"]
    return agent["error"]


def test_a_401_is_one_clear_line(guest, model):
    model.will(Refusal(401, "That key has been revoked.", "authentication_error"))

    line = guest.prompt("Hello.").failure()

    assert "That key has been revoked." in line
    assert "{" not in line


@pytest.mark.providers("codex", "claude", "opencode", "pi")
def test_a_failed_turn_keeps_its_thread(guest, model):
    model.will(Refusal(401, "That key has been revoked.", "authentication_error"))
    guest.prompt("My colour is teal.").failure()
    thread = json.loads(guest.resume_file.read_text())["threadId"]
    model.will(Answer("Back again."))

    result = guest.prompt("Try again.").result()

    assert (result["threadId"], result["finalText"]) == (thread, "Back again.")


@pytest.mark.providers("gemini")
def test_a_prompt_beyond_the_context_window_fails(guest, model):
    assert "context window" in guest.prompt("word " * 1_000_000).failure()
    assert model.requests == []


@pytest.mark.parametrize("cause", KINDS)
def test_a_refusal_is_classified(guest, model, provider, cause):
    model.will(REFUSALS[provider][cause])

    error = error_of_an_agent(guest)

    assert error["kind"] == KINDS[cause], error["message"]
    assert "unknown error" not in error["message"]


# OpenCode backs off for over a minute first, and no setting shortens that.
@pytest.mark.providers("codex", "claude", "gemini", "pi")
def test_a_refused_connection_is_transient(guest, model):
    model.stop()
    # Bound but not listening, so that no other test's server gets the port.
    with socket.socket() as placeholder:
        placeholder.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        placeholder.bind(model.server_address)
        error = error_of_an_agent(guest)

    assert error["kind"] == "transient", error["message"]
