"""The kind of a failure: by its HTTP status first, by the provider's own words second, and by shared words last.

Three `authentication` or `quota` failures stop a provider's agents, so only a status or a whole phrase gives those.
"""

import re
from collections.abc import Iterator

from agent_compose_contract.common.definitions import FailureKind
from agent_compose_runtime.providers.outcomes import Wording
from agent_compose_runtime.turns import api_wording

#: The statuses that APIs also send for a failure of each kind. Words cannot overrule any other status.
_AMBIGUOUS_STATUSES: dict[FailureKind, tuple[int, ...]] = {
    "transient": (401, 402, 403, 429),
    "quota": (400, 401, 403, 429),
    "authentication": (400, 429),
    "other": (401, 403, 429, 500),
}
#: A number is a status only where one is announced: elsewhere it may be a count, a port or a line.
_STATUS = (
    r"(?:^|error:? ?\(?|failed: |rejected \(|(?:status|code|http)(?:_?code)?[\\\"']*:? ?[\\\"']*)"
    r"([45]\d\d)(?![\w/-]|[.,]\d)"
    r"|\b([45]\d\d) (?:bad request|unauthorized|payment required|forbidden|not found|too many requests)"
)
_PATH = r"(?<![\w.~:/-])[~.]{0,2}/[\w.~-]+/[\w.~/-]*"


def failure_kind(report: str, own_wording: Wording, status: int | None = None) -> FailureKind:
    """`status` is the one that the CLI gave in a field. Without it, the report may name one."""
    status = status or _status_in(report)
    # A folder may have any name.
    words = re.sub(_PATH, "", report).replace("\u2019", "'")
    if status is None:
        return next(_kinds_in(words, (*own_wording, *api_wording.PHRASES, *api_wording.HINTS)), "other")
    usual = _usual_kind(status)
    kinds = _kinds_in(words, (*own_wording, *api_wording.PHRASES))
    return next((kind for kind in kinds if kind == usual or status in _AMBIGUOUS_STATUSES[kind]), usual)


def refuses_content(report: str, status: int | None = None) -> bool:
    """Whether a failure of the kind `other` is the API's refusal of what it was sent."""
    status = status or _status_in(report)
    return status in (400, 413, 422) or bool(re.search(api_wording.REFUSAL, report, re.IGNORECASE))


def _status_in(report: str) -> int | None:
    found = re.search(_STATUS, report, re.IGNORECASE)
    return int(found[1] or found[2]) if found else None


def _usual_kind(status: int) -> FailureKind:
    if status in (401, 403):
        return "authentication"
    if status == 402:
        return "quota"
    # 424 is Bedrock's for a stream that broke; 498 and 499 are Groq's and Google's for a lack of capacity.
    passing = status in (408, 424, 425, 429, 498, 499) or (status >= 500 and status not in (501, 505))
    return "transient" if passing else "other"


def _kinds_in(words: str, wording: Wording) -> Iterator[FailureKind]:
    return (kind for kind, pattern in wording if re.search(pattern, words, re.IGNORECASE))
