"""Taking the answer out of a reply. Where it is not clear which value is meant, there is none, and a repair is due."""

import math
import re
from typing import Any, NamedTuple

from agent_compose_runtime.answers.adapted import unwrapped
from agent_compose_runtime.answers.checking import Checker
from agent_compose_runtime.answers.embedded import Piece, may_be_quoted, pieces
from agent_compose_runtime.answers.keywords import Schema, identity, type_of
from agent_compose_runtime.javascript import js_json
from agent_compose_runtime.notices import Notify
from agent_compose_runtime.process.cancellation import Cancellation

#: Some models write their thoughts, drafts and all, in front of the reply. The opening tag may be in their prompt.
_THOUGHTS = re.compile(r"\s*<(think|thinking)>.*?(?:</\1>|\Z)|.*?^</think>", re.DOTALL | re.MULTILINE)
_TAKES_BACK = re.compile(
    r"(?im)(?:^|[.!?] )[ \t*_(-]*+(?:(?:no|but|hmm|oh|note:),? )?(?:(?:wait|actually|correction|edit)[,:.!*—-]|oops"
    r"|actually (?:there|it|that|the|i)\b|\w++ should actually be|sorry,? i mean|my (?:mistake|bad)"
    r"|scratch that|on second thought|i was wrong|i (?:miscounted|misread|made a mistake)"
    r"|let me (?:recount|correct|fix)|i (?:was unable to|could not|couldn't) (?:finish|complete)"
    r"|(?:ignore|disregard) (?:that|the above)"
    r"|(?:that|this|the above)(?:'s| is| was) (?:wrong|incorrect|not right))"
)
_MISMATCH = "does not match the schema"
_TOO_LARGE = "it holds a number beyond 1.79e308, which cannot be stored"


class Verdict(NamedTuple):
    value: Any
    #: Completes the sentence "the answer ...". None if the answer is good.
    problem: str | None = None

    @property
    def has_value(self) -> bool:
        """The reply holds one JSON value, right or wrong."""
        return self.problem is None or self.problem.startswith(_MISMATCH)


def judge(
    reply: str, schema: Schema, notify: Notify, cancellation: Cancellation | None = None, *, in_prose: bool
) -> Verdict:
    """`in_prose` allows text around the value. Raises `CancelledError`."""
    checker = Checker(schema, notify, cancellation)
    try:
        value = js_json.loads(reply)
    except js_json.JsonError as error:
        found = _in_prose(reply, checker) if in_prose else None
        if found is None or found.problem:
            return found or Verdict(None, f"is not valid JSON: {error}")
        value = found.value
    broken = _TOO_LARGE if _holds_infinity(value) else checker.violation(value)
    return Verdict(value, broken and f"{_MISMATCH}: {broken}")


def _holds_infinity(value: object) -> bool:
    """Such as `1e999`. It would pass for a number, and then be written as null."""
    if isinstance(value, dict | list):
        return any(map(_holds_infinity, value.values() if isinstance(value, dict) else value))
    return isinstance(value, float) and math.isinf(value)


def takes_back(afterword: str, tool_input: str) -> bool:
    """Whether what a model said after it had submitted an answer withdraws that, or puts another forward."""
    if _TAKES_BACK.search(afterword):
        return True
    offered = [piece.value for piece in pieces(afterword) if piece.offered and not piece.error]
    try:
        submitted = js_json.loads(tool_input)
    except js_json.JsonError:
        return False
    forms = (submitted, unwrapped(submitted))
    return any(_is_akin(value, form) and identity(value) != identity(form) for value in offered for form in forms)


def _in_prose(reply: str, checker: Checker) -> Verdict | None:
    """The one value that the reply puts forward, not yet checked. None if it puts none forward."""
    reply = reply.removeprefix("\ufeff")
    if thoughts := _THOUGHTS.match(reply):
        reply = reply[thoughts.end() :]
    found = list(pieces(reply))
    # A number on a line of its own, or a `[]`, is more likely prose than a wrong answer.
    telling = [piece for piece in found if not piece.is_common_in_prose or checker.violation(piece.value) is None]
    offered = [piece for piece in telling if piece.offered] or [piece for piece in found if piece.offered]
    if not offered:
        return None
    answer = offered[-1]
    if answer.error:
        return Verdict(None, f"is not valid JSON: {answer.error}")
    meaning = identity(answer.value)
    others = (piece for piece in telling if piece.error or identity(piece.value) != meaning)
    if rival := next((piece for piece in others if _competes(piece, answer, checker)), None):
        unclear = "holds more than one JSON value, so it is not clear which one is meant"
        return Verdict(None, f"is not valid JSON: {rival.error}" if rival.error else unclear)
    if _TAKES_BACK.search(reply[answer.end :]):
        return Verdict(None, "takes back the JSON value that it gave")
    return None if may_be_quoted(answer, reply) else Verdict(answer.value)


def _competes(other: Piece, answer: Piece, checker: Checker) -> bool:
    """Whether `other` could be what was meant, or a correction of `answer`."""
    if other.end < answer.end and not other.offered:
        return False
    if not other.offered and re.fullmatch(r"\[\d+\]", other.text) and not answer.is_common_in_prose:
        return False
    if other.error:
        return other.offered or _shares_a_name(other, answer)
    return _is_akin(other.value, answer.value) or checker.violation(other.value) is None


def _is_akin(one: Any, other: Any) -> bool:
    return type_of(one) == type_of(other) and (not isinstance(one, dict) or not one.keys().isdisjoint(other))


def _shares_a_name(broken: Piece, answer: Piece) -> bool:
    if isinstance(answer.value, dict):
        return any(name in answer.value for name in re.findall(r"\w+", broken.text))
    return isinstance(answer.value, list) and broken.text[0] == "["
