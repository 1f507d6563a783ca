"""Pi's own words for a failure. Most of its messages are the API's, with the status in front."""

from agent_compose_runtime.providers.outcomes import Wording

WORDING: Wording = (
    ("other", r"Provider (finish_reason:|stopped with:) (sensitive|safety|recitation|prohibited)"),
    (
        "transient",
        r"Provider (finish_reason:|stopped with:) (error|network_error|malformed_response)|WebSocket (closed|error)"
        r"|websocket.connection.limit|did not get a response|pending stream has been canceled|retry delay"
        r"|response has no body|No response body|Invalid Codex (SSE|WebSocket) JSON|Could not parse Anthropic SSE",
    ),
    ("authentication", r"Failed to extract accountId|No account ID in token|Failed to refresh OAuth token"),
)
