"""How OpenCode reports a failure: its error events, and its own words."""

from __future__ import annotations

from typing import TYPE_CHECKING

from agent_compose_runtime.providers.cli_events import CliEvent
from agent_compose_runtime.providers.outcomes import Failed, Wording

if TYPE_CHECKING:
    from agent_compose_contract.common.definitions import FailureKind

#: All its processes share one SQLite file, which each creates if it finds none.
DATABASE_RACE = r"database (table )?is locked|SQLITE_BUSY|Failed query:\s+(CREATE|ALTER|DROP|PRAGMA|INSERT INTO .?migr)"

WORDING: Wording = (
    ("transient", rf"{DATABASE_RACE}|Response decompression failed|typo in the url or port"),
    # Its own gateway answers 401 for an unknown model, and for an empty account.
    ("other", r"Model \S+ (is )?not supported|Model not found|ModelError"),
    ("quota", r"Free usage exceeded|CreditsError|(Monthly|User)LimitError"),
)

#: By the error's `name`. An `APIError` or an `UnknownError` can be anything.
_KINDS: dict[str, FailureKind] = {
    "ProviderAuthError": "authentication",
    **dict.fromkeys(("ContextOverflowError", "ContentFilterError", "MessageOutputLengthError"), "other"),
    **dict.fromkeys(("MessageAbortedError", "StructuredOutputError"), "other"),
}


def failure_of(event: CliEvent) -> Failed:
    error = event.child("error")
    name, status = error.text("name"), int(error.number("data", "statusCode"))
    said = error.text("data", "message") or error.text("message") or event.text("error") or event.text("message")
    message = f"opencode reported an error: {f'{status} ' if status else ''}{said or name or 'unknown'}"
    if name in ("ContextOverflowError", "ContentFilterError"):
        status = 400
    # Only the body has the API's code for the error. A proxy's page is no evidence.
    body = error.text("data", "responseBody")
    evidence = f"{message}\n{body}" if body.lstrip().startswith(("{", "[")) else ""
    failure = Failed(message, _KINDS.get(name), status=status or None, evidence=evidence)
    # It calls any error in mid-stream retryable. That passes unless its words say otherwise, as a 429 does.
    return failure._replace(status=429) if not status and error.get("data", "isRetryable") is True else failure
