"""Codex's own words for a failure. Its events have no field for the cause."""

from agent_compose_runtime.providers.outcomes import Wording

WORDING: Wording = (
    # It reports a reply that the API ended on purpose as a stream that broke.
    ("other", r"Incomplete response returned, reason: (max_output_tokens|content_filter)|rollout token budget"),
    ("transient", r"Error while reading the server response|agent loop died|^timeout waiting for child"),
    ("quota", r"You've hit your|You hit your"),
    ("authentication", r"access token could not be refreshed|sign in again|Missing environment variable: `"),
)
