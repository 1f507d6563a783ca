"""Gemini's own words for a failure."""

from agent_compose_runtime.providers.outcomes import Wording

WORDING: Wording = (
    # These classes are its judgement of details in the API's answer that it does not print.
    ("quota", r"TerminalQuotaError"),
    ("transient", r"RetryableQuotaError"),
    (
        "authentication",
        r"exited with code 41\b|set an Auth method|must specify (the GEMINI_API_KEY|either)|Failed to (login|sign in)"
        r"|IneligibleTierError|ValidationRequiredError|requires setting the GOOGLE_CLOUD_PROJECT",
    ),
    (
        "transient",
        r"Invalid stream:|Model stream ended with(out a finish| malformed| unexpected)|Incomplete JSON segment"
        r"|returned (an empty|reasoning thoughts)",
    ),
)
