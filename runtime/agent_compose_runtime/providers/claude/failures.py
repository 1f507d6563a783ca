"""How Claude reports a failure: its result's fields, and its own words."""

from agent_compose_runtime.providers.cli_events import CliEvent
from agent_compose_runtime.providers.outcomes import Failed, Wording

WORDING: Wording = (
    ("other", r"^Prompt is too long|not available with the Claude|unavailable for your plan|output token maximum"),
    (
        "transient",
        r"temporarily limiting requests|temporary network issue|another Claude Code process is refreshing"
        r"|spend limit unavailable|response above may be incomplete|response stalled|stopped arriving|went to sleep"
        r"|system sleep|was asleep|No response from API|empty or malformed response|usually temporary"
        r"|Can't reach the API|No internet route|Couldn't connect through|all upstreams failed|response ended before",
    ),
    (
        "quota",
        r"You've (hit|reached) your|out of (extra )?usage|seat type doesn't include|usage allocation has been disabled"
        r"|requires usage credits|(usage credits|extra usage) (is |are )?required|service is disabled for your org"
        r"|(hour|session|opus|sonnet) limit reached|exceeds your \w+'s budget",
    ),
    (
        "authentication",
        r"Not logged in|run /login|login (expired|again)|Fix external|disabled organization|organization has disabled"
        r"|apiKeyHelper|account is on hold|Could not refresh your login|Could not resolve authentication"
        r"|OAuth authentication is currently not|Gateway refused the request|gateway sign-in",
    ),
)

#: An assistant message's `error` stands for a status, where the result has none.
_STATUSES = {
    **dict.fromkeys(("invalid_request", "max_output_tokens"), 400),
    **dict.fromkeys(("authentication_failed", "cloud_credential_error"), 401),
    "billing_error": 402,
    **dict.fromkeys(("oauth_org_not_allowed", "account_on_hold", "verification_required"), 403),
    "model_not_found": 404,
    "rate_limit": 429,
    "server_error": 500,
    "overloaded": 529,
}
#: A Stop hook runs only once the model has answered.
_WHOLE_ENDINGS = ("", "completed", "stop_hook_prevented")


def failure_of(result: CliEvent, *, api_error: str, blocked: bool) -> Failed | None:
    """`api_error` is that of the round's last message. `blocked` says that a hook kept the prompt from the model."""
    said, ending = result.text("result"), result.text("terminal_reason")
    if result.text("subtype") != "success" or result.get("is_error") is True or api_error:
        status = int(result.number("api_error_status"))
        message = said or "; ".join(result.texts("errors")) or str(status or "claude execution failed")
        if api_error == "billing_error":
            return Failed(message, "quota")
        return Failed(message, status=status or _STATUSES.get(api_error))
    if "structured_output" in result.fields:
        return None
    if blocked or (ran_as_command(result) and said.startswith("Unknown ")):
        return Failed(f"claude did not ask the model: {said}", "other")
    if result.text("stop_reason") == "refusal":
        return Failed(f"claude's model refused to answer: {said}".removesuffix(": "), "other", status=400)
    if ending not in _WHOLE_ENDINGS:
        return Failed(f"claude stopped before the turn was complete: {ending}", "other")
    return None


def ran_as_command(result: CliEvent) -> bool:
    """It takes a prompt such as `/context` for a command of its own."""
    return result.get("num_turns") == 0 and not result.text("stop_reason")
