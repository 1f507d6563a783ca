"""A failed turn: one readable line, and the kind of failure, which decides whether trying again can help."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from agent_compose_runtime.errors import UserError
from agent_compose_runtime.providers.cli_events import parse_event
from agent_compose_runtime.providers.outcomes import Failed, Wording

if TYPE_CHECKING:
    from agent_compose_contract.common.definitions import FailureKind

_MAX_MESSAGE_LENGTH = 2000
_MAX_JUDGED_LENGTH = 32_000
#: Colours and stack traces.
_NOISE = r"\x1b\[[0-9;]*[A-Za-z]|(?m:^[ \t]+at .*$)"


class TurnError(UserError):
    """The provider ran, and gave no usable answer."""

    def __init__(self, message: str, kind: FailureKind, *, refused: bool = False) -> None:
        super().__init__(message)
        self.kind: FailureKind = kind
        #: The API would not take what it was sent, which the thread now holds.
        self.refused = refused


def turn_error(failure: Failed, own_wording: Wording = ()) -> TurnError:
    """The error for what a provider said about its failure."""
    from agent_compose_runtime.turns.failure_kinds import failure_kind, refuses_content

    report = _ends(re.sub(_NOISE, "", failure.evidence or failure.message), _MAX_JUDGED_LENGTH)
    # The line has the text of a JSON body without its escapes, and the report has the error's code.
    words = f"{_one_line(report)}\n{report}"
    kind = failure.kind or failure_kind(words, own_wording, failure.status)
    refused = kind == "other" and refuses_content(words, failure.status)
    return TurnError(_one_line(failure.message), kind, refused=refused)


def _one_line(report: str) -> str:
    return _ends(" ".join(re.sub(_NOISE, "", _without_json_body(report)).split()), _MAX_MESSAGE_LENGTH)


def _ends(text: str, length: int) -> str:
    return text if len(text) <= length else f"{text[: length // 2]} ... {text[-length // 2 :]}"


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
