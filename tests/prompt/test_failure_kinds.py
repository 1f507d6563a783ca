"""The kind of a failure: by fields first, by the provider's own words second, and by shared words last."""

import json

import pytest
import yaml

from agent_compose_runtime.providers import PROVIDERS
from agent_compose_runtime.providers.outcomes import Failed
from agent_compose_runtime.turns.failures import turn_error
from support.readers import Reading
from support.sandbox import DATA
from support.turns import failure

MESSAGES = yaml.safe_load((DATA / "failure-messages.yaml").read_bytes())


def kind_of(provider, *events, **ending):
    return turn_error(Reading(provider, *events, **ending).outcome, PROVIDERS[provider].profile.failure_wording).kind


@pytest.mark.parametrize(
    ("provider", "source"),
    [*((name, name) for name in MESSAGES if name != "vendors"), ("opencode", "vendors"), ("pi", "vendors")],
)
def test_each_message_gets_its_kind(provider, source):
    expected = {message: kind for kind, messages in MESSAGES[source].items() for message in messages}

    given = {message: kind_of(provider, failure(provider, message)[-1][1].rstrip("\n")) for message in expected}

    assert given == expected


@pytest.mark.parametrize(
    ("error", "status", "text", "kind"),
    [
        ("rate_limit", 429, "Words that nobody knows", "transient"),
        ("rate_limit", 429, "You've hit your weekly limit", "quota"),
        ("billing_error", 400, "Words that nobody knows", "quota"),
        ("authentication_failed", None, "Words that nobody knows", "authentication"),
        ("authentication_failed", 401, "Authentication error · This may be a temporary network issue", "transient"),
        ("server_error", None, "Words that nobody knows", "transient"),
        ("server_error", 503, "API Error: the usage limit service has an invalid API key", "transient"),
        ("invalid_request", None, "The tool called timeout is unavailable", "other"),
        ("invalid_request", 400, "Your ANTHROPIC_API_KEY belongs to a disabled organization", "authentication"),
    ],
)
def test_claudes_fields_go_before_its_words(error, status, text, kind):
    said = {"type": "assistant", "error": error, "message": {"content": text}}
    result = {"type": "result", "subtype": "success", "is_error": True, "api_error_status": status, "result": text}

    assert kind_of("claude", said, result) == kind


@pytest.mark.parametrize(
    ("name", "data", "kind"),
    [
        ("ProviderAuthError", {}, "authentication"),
        ("ContextOverflowError", {"message": "Rate limit: too many tokens"}, "other"),
        ("APIError", {"isRetryable": True}, "transient"),
        ("APIError", {"isRetryable": True, "message": "Insufficient balance"}, "quota"),
        ("APIError", {"statusCode": 429}, "transient"),
        (
            "APIError",
            {"statusCode": 429, "responseBody": json.dumps({"error": {"code": "insufficient_quota"}})},
            "quota",
        ),
        ("APIError", {"statusCode": 429, "responseBody": "<html>See our usage limits</html>"}, "transient"),
        ("APIError", {"statusCode": 400, "message": "Unknown parameter: timeout, status 401"}, "other"),
    ],
)
def test_opencodes_fields_go_before_its_words(name, data, kind):
    assert kind_of("opencode", {"type": "error", "error": {"name": name, "data": {"message": "No.", **data}}}) == kind


@pytest.mark.parametrize(
    ("provider", "stderr", "code", "kind"),
    [
        ("gemini", "Words that nobody knows", 41, "authentication"),
        ("codex", "ERROR rmcp::transport: HTTP status 401 Unauthorized\nthread 'main' panicked", 101, "other"),
        ("gemini", "[Routing] failed: status 401", -9, "other"),
        ("pi", "No API key found for agent-compose.", 1, "authentication"),
        ("opencode", "Error: Unexpected error\n\ndatabase is locked", 1, "transient"),
    ],
)
def test_an_exit_is_judged_only_by_the_stderr_that_explains_it(provider, stderr, code, kind):
    assert kind_of(provider, stderr=stderr, code=code) == kind


@pytest.mark.parametrize(
    ("message", "refused"),
    [
        ('{"detail": "Words that nobody knows"}', True),
        ("API Error: 400 Words that nobody knows", True),
        ("Prompt is too long", True),
        ("An image in the conversation could not be processed", True),
        ("400 Your credit balance is too low", False),
        ("404 No such model", False),
        ("Words that nobody knows", False),
    ],
)
def test_what_counts_as_a_refusal_of_the_threads_content(message, refused):
    assert turn_error(Failed(message)).refused == refused
