"""Finding what looks like JSON in a reply, and how each piece stands in the prose. It takes linear time."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from agent_compose_runtime.javascript import js_json

#: How much of the prose on either side of a value is looked at.
_CONTEXT = 200
_SCALAR = r'"(?:[^"\\\n]|\\.)*+"|-?\d++(?:\.\d++)?+(?:[eE][+-]?\d++)?+|true|false|null'
_START = re.compile(
    rf"""(?P<fence>^[ \t]*+(?P<marks>`{{3,}}+|~{{3,}}+)[ \t]*+(?!json)(?=[a-z])[^`\n]*+\n)
    | (?:^ | \b(?:answer|result)(?:\ is:?|:)[*]*+ | \bhere(?:'s|\ is)[^:\n]{{0,80}}+:)
      [ \t]*+(?P<scalar>{_SCALAR})(?=\.?[ \t\r]*+$)
    | \{{ | \[[\s\[]*+""",
    re.VERBOSE | re.MULTILINE | re.IGNORECASE,
)
#: JSON, whole or broken, as opposed to `{name}`, `[a link]`, `[x]` or `[0, 1)`.
_OPENS_JSON = re.compile(
    r"""\{\s*+(?:["'“}]|/[/*]|\.\.\.|[\w$]++\s*+:|\Z)
    | \[(?![\w.-]++,\ ?[\w.-]++\))[\s\[]*+(?:["'“{\]]|/[/*]|(?:-?\d[\d.eE+-]*+|true|false|null)\s*+(?:[,\]]|\Z)|\Z)""",
    re.VERBOSE,
)
_TOKEN = re.compile(r'"(?:[^"\\]|\\.?)*+"?|[\[\]{}]', re.DOTALL)
#: What stands around a part of a bigger value, whose own brackets were lost or closed too early.
_PART_BEFORE = ('":', '",', "],", "},")
_PART_AFTER = re.compile(r"""\s*+(?:[\]}]|,\s*+(?:["{\[\d]|\.\.\.|…|```|\Z))""")
_CHECKBOX_BEFORE = re.compile(r"(?:^|\n)[ \t>]*(?:[-*+]|\d+[.)])?[ \t]*\Z")
_CITES = re.compile(r"(?i)\b(?:see|sources?|ref(?:erence)?s?|citations?|footnotes?)\W*\Z")
_OPENING_MARK = re.compile(r"(?i)(?:```json|<(?:answer|json|output|result)>)\Z")
_LEAD_IN = re.compile(r"(?i)(?:[:\uff1a]|\b(?:answer|result|json|output) is|\bhere (?:it is|you go))\Z")
_NOT_FINAL = re.compile(
    r"(?i)\b(?:draft(?: \d| answer)?|example|placeholder|(?:example|format|shape|structure) would be"
    r"|would look like(?: this)?|for instance|e\.g\.)\W*(?:json\s*)?\Z"
)
#: A line that breaks off in mid-sentence. A code fence is none.
_UNFINISHED_LINE = re.compile(r" [a-z]++[ \t]*+\r?\n\Z")
_NEW_SENTENCE = re.compile(r"\.? +[A-Z]")
_NUMBERS = re.compile(r"\[[\d, ]+\]")
_FENCE_BEFORE = re.compile(r"(?:^|\n)[ \t]*+(?:```|~~~)[^\n]*+\Z")
_NAMES_THE_ANSWER = re.compile(r"(?i)\b(?:answer|result|json|here)(?: is| it is| you go)?[\W_]*+\Z")
_LABEL = re.compile(r"(?im)^(?!.*\bhere(?:'s| is)\b).*[:\uff1a]\Z")
_GIVES_UP = re.compile(r"(?i)\bI(?: cannot| can['\u2019]t| could not| couldn['\u2019]t|(?: am| was|'m) unable)\b")
_LINE_END = re.compile(r"[ \t\r`*]*+(?:</\w+>)?[ \t\r]*+(?:\n|\Z)")


class Piece(NamedTuple):
    text: str
    #: Where it ends in the reply.
    end: int
    #: Put forward as an answer, by a line of its own or a lead-in. Otherwise a sentence only mentions it.
    offered: bool
    value: Any = None
    #: Why it is no whole JSON value, if it is none.
    error: str | None = None

    @property
    def is_common_in_prose(self) -> bool:
        """As `42`, `[]` and `[1, 2]` are."""
        return self.error is None and (self.text[0] not in "[{" or '"' not in self.text)


def pieces(reply: str) -> Iterator[Piece]:
    position = 0
    while match := _START.search(reply, position):
        position, piece = match.end(), None
        if match["fence"]:
            # Code in another language, unless all of it is JSON.
            closing = re.compile(rf"^[ \t]*+{match['marks'][:3]}|\Z", re.MULTILINE).search(reply, position)
            assert closing
            piece = _parsed(reply[position : closing.start()].strip(), closing.end(), offered=True)
            position = closing.end()
            if piece.error:
                piece = piece._replace(offered=False) if _OPENS_JSON.match(piece.text) else None
        elif match["scalar"]:
            before = reply[max(0, match.start() - _CONTEXT) : match.start()]
            ends_a_sentence = _UNFINISHED_LINE.search(before) and not _LEAD_IN.search(before.rstrip())
            stands_alone = match[0].strip() == match["scalar"]
            is_mentioned = stands_alone and (ends_a_sentence or _NOT_FINAL.search(before))
            piece = _parsed(match["scalar"], position, offered=not is_mentioned)
            piece = None if piece.error else piece
        elif _OPENS_JSON.match(reply, match.start()):
            position, piece = _bracketed(reply, match.start())
        if piece:
            yield piece


def may_be_quoted(piece: Piece, reply: str) -> bool:
    """Whether a value such as `1` or `[]` may be what a command printed, although it stands on a line of its own."""
    if not piece.is_common_in_prose:
        return False
    start = reply.rindex(piece.text, 0, piece.end)
    before, after = reply[:start].rstrip()[-_CONTEXT:], reply[piece.end :].strip(" \t\r\n`~*.")
    if _GIVES_UP.search(after):
        return True
    lead = _FENCE_BEFORE.sub("", before).rstrip(" \t\r\n`*")
    if not lead or _NAMES_THE_ANSWER.search(before) or _NAMES_THE_ANSWER.search(lead):
        return False
    # As on one line, any label may lead to a list, but `Exit code:` does not lead to an answer.
    return bool(after) or (piece.text[0] not in "[{" and bool(_LABEL.search(lead)))


def _bracketed(reply: str, start: int) -> tuple[int, Piece | None]:
    """Where the bracket closes, and what it holds unless that is plainly prose."""
    depth = 0
    for token in _TOKEN.finditer(reply, start):
        depth += (token[0] in "[{") - (token[0] in "]}")
        if depth == 0:
            break
    else:
        return len(reply), Piece(reply[start:], len(reply), offered=True, error="it is cut off")
    end = token.end()
    before, after = reply[max(0, start - _CONTEXT) : start], reply[end : end + _CONTEXT]
    piece = _parsed(reply[start:end], end, offered=False)
    if _is_markup(piece, before, after):
        return end, None
    is_part = _PART_AFTER.match(after) or before.rstrip().endswith(_PART_BEFORE)
    if is_part and piece.is_common_in_prose:
        return end, piece
    if is_part and not piece.error:
        piece = piece._replace(error="it is only a part of a value")
    return end, piece._replace(offered=_is_offered(piece, before, after))


def _parsed(text: str, end: int, *, offered: bool) -> Piece:
    try:
        return Piece(text, end, offered, js_json.loads(text))
    except js_json.JsonError as error:
        return Piece(text, end, offered, error=str(error))


def _is_markup(piece: Piece, before: str, after: str) -> bool:
    """`string[]`, `row["id"]`, `${…}`, a link, a checkbox or a citation."""
    if piece.text[0] == "{":
        return before.endswith("$")
    is_index = re.search(r"[A-Za-z0-9_)>\]]\Z", before[-1:]) and not _OPENING_MARK.search(before)
    is_checkbox = piece.text == "[ ]" and _CHECKBOX_BEFORE.search(before) and not _LINE_END.match(after)
    is_citation = _NUMBERS.fullmatch(piece.text) and _CITES.search(before)
    return bool(is_index or is_checkbox or is_citation or after.startswith("("))


def _is_offered(piece: Piece, before: str, after: str) -> bool:
    if _NOT_FINAL.search(before):
        return False
    lead = _OPENING_MARK.sub("", before.rpartition("\n")[2].rstrip()).rstrip(" \t`*")
    ends_line = bool(_LINE_END.match(after))
    if piece.is_common_in_prose:
        if not lead:
            return ends_line
        may_be_citation = _NUMBERS.fullmatch(piece.text) and "," not in piece.text
        return bool(_LEAD_IN.search(lead)) and not may_be_citation and not after.strip(" \t\r\n`*.")
    if not lead:
        return ends_line or not before.strip() or bool(_NEW_SENTENCE.match(after))
    return bool(_LEAD_IN.search(lead)) or (ends_line and lead.endswith((".", "!", "。")))
