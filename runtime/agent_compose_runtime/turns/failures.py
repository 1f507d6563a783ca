"""A failed turn: one readable line, and the kind of failure, which decides whether trying again can help."""

import re

from agent_compose_contract.common.definitions import FailureKind
from agent_compose_runtime.errors import UserError
from agent_compose_runtime.providers.cli_events import parse_event
from agent_compose_runtime.providers.outcomes import Failed

_MAX_MESSAGE_LENGTH = 2000
# A status code stands alone: it is no part of a port, a version, an id or a path.
_STATUS = r"(?<![\w.:/-])(?:{})(?![\w/-]|\.\d)"
# A folder may be called `billing` or `login`.
_PATH = r"(?<![\w.~:/-])[\w.~:/-]*\w/[\w.~/-]*"

#: The first match wins.
_KINDS: tuple[tuple[FailureKind, str], ...] = (
    # A spent quota and a passing rate limit are both HTTP 429, and often both speak of quota and billing.
    ("quota", r"TerminalQuotaError|\blimit: 0\b|per[_ ]?day|daily quota"),
    ("transient", r"RetryableQuotaError|rate_limit_exceeded|(retry|try again) in [\d.]+m?s\b"),
    (
        "quota",
        _STATUS.format("402") + r"|insufficient[_ ](quota|credit|balance|funds)|exceeded your current quota"
        r"|quota (is |has been )?(exceeded|exhausted)|exhausted your .{0,20}(quota|capacity)|usage[_ ]limit"
        r"|credit balance|hit your .{0,20}limit|billing|out of credits",
    ),
    # A status says more than the words around it.
    ("authentication", _STATUS.format("401|403")),
    ("transient", r"(^|error:|failed:|status) ?(50[0234]|529)\b"),
    (
        "authentication",
        r"unauthori[sz]ed|unauthenticated|authenticat(e|ion)|not logged in|/login"
        r"|(invalid|incorrect|missing|no)[_ ](x-)?api[_ -]key|api[_ ]key (is )?(not valid|invalid|missing)"
        r"|(?<!/)auth method",
    ),
    # A refused request stays refused, whatever numbers and words its explanation holds.
    ("other", r"(error:|failed:|status) (400|404|413|422)\b|invalid_request_error|INVALID_ARGUMENT"),
    (
        "transient",
        _STATUS.format("408|429|50[0234]|529") + r"|rate[_ -]?limit|too many requests|overloaded|high demand"
        r"|at capacity|unavailable|internal (server )?error|bad gateway|timed? ?out|stream disconnected"
        r"|error sending request|connection (error|reset|refused|closed)|(unable to|cannot) connect|fetch failed"
        r"|socket hang up|ECONN(RESET|REFUSED)|ETIMEDOUT|EAI_AGAIN",
    ),
)


class TurnError(UserError):
    """The provider ran, and gave no usable answer."""

    def __init__(self, message: str, kind: FailureKind) -> None:
        super().__init__(message)
        self.kind: FailureKind = kind


def turn_error(failure: Failed) -> TurnError:
    """The error for what a provider said about its failure."""
    report = failure.message
    line = _one_line(report)
    # The line has the status out of a JSON body, and the report has the error's code.
    words = re.sub(_PATH, "", f"{line}\n{report}")
    kinds = (kind for kind, pattern in _KINDS if re.search(pattern, words, re.IGNORECASE))
    return TurnError(line, failure.kind or next(kinds, "other"))


def _one_line(report: str) -> str:
    plain = re.sub(r"\x1b\[[0-9;]*[A-Za-z]|(?m:^\s+at .*$)", "", _without_json_body(report))
    line = " ".join(plain.split())
    half = _MAX_MESSAGE_LENGTH // 2
    return line if len(line) <= _MAX_MESSAGE_LENGTH else f"{line[:half]} ... {line[-half:]}"


def _without_json_body(report: str) -> str:
    """Providers pass an API's whole response on. Keep its status and its message."""
    before, opening, rest = report.partition("{")
    inside, closing, after = rest.rpartition("}")
    body = parse_event(opening + inside + closing)
    if body is None:
        return report
    error = body.child("error") if body.child("error").fields else body
    if not error.text("message"):
        return report
    status = str(error.number("code") or "")
    lead = f"{status} " if status not in before else ""
    return f"{before}{lead}{_without_json_body(error.text('message'))}{after}"
