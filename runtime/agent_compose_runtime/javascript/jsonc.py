"""Settings files in JSON with comments: reading one, and changing a member while every other byte stays."""

import json
import re
from dataclasses import dataclass
from typing import Any

from agent_compose_runtime.javascript import js_json

_STRING = r'"(?:[^"\\\n]|\\.)*+"'
_COMMENT = r"(//[^\n]*|/\*(?s:.*?)\*/)"
_TOKEN = rf'{_STRING}|[{{}}\[\],:]|[^\s{{}}\[\],:"]+'


@dataclass(frozen=True)
class _Member:
    key: str
    start: int
    value_start: int
    end: int
    #: The place of the comma that goes with it: the one after it, or for the last member the one before.
    comma: int | None


def loads(text: str) -> Any:
    """Comments and trailing commas are allowed. Raises `JsonError` with the line and column in `text`."""
    return js_json.loads(_blanked(rf"{_STRING}|(,)(?=\s*[}}\]])", _without_comments(text)))


def with_member(text: str, path: list[str], value: object) -> str:
    """Valid `text` with the member at `path` set to `value`. The objects that lead to it must exist."""
    opening, members = _object_at(text, path[:-1])
    indent = "\n" + "  " * len(path)
    written = js_json.dumps(value, indent=True).replace("\n", indent)
    if member := members.get(path[-1]):
        return text[: member.value_start] + written + text[member.end :]
    after = "," if members else indent[:-2]
    return f"{text[: opening + 1]}{indent}{js_json.dumps(path[-1])}: {written}{after}{text[opening + 1 :]}"


def without_member(text: str, path: list[str]) -> str:
    """Valid `text` without the member at `path`, however often its key is repeated."""
    while member := _object_at(text, path[:-1])[1].get(path[-1]):
        text = _cut(text, member)
    return text


def _cut(text: str, member: _Member) -> str:
    comma = member.comma
    start = member.start
    # Its line goes with it, unless something follows there, which a comment on the line before would swallow.
    if re.compile(r",?[ \t]*\r?\n").match(text, member.end):
        start = len(text[:start].rstrip(" \t").removesuffix("\n").removesuffix("\r"))
    cuts = [(start, member.end), *([(comma, comma + 1)] if comma else [])]
    for cut_start, cut_end in sorted(cuts, reverse=True):
        text = text[:cut_start] + text[cut_end:]
    return text


def _blanked(pattern: str, text: str) -> str:
    """Spaces in place of what the pattern's group matches, so that every position stays."""
    return re.sub(pattern, lambda match: re.sub("[^\n]", " ", match[0]) if match[1] else match[0], text)


def _without_comments(text: str) -> str:
    return _blanked(f"{_STRING}|{_COMMENT}", text)


def _object_at(text: str, path: list[str]) -> tuple[int, dict[str, _Member]]:
    bare = _without_comments(text)
    opening = bare.index("{")
    for key in path:
        opening = _members(bare, opening)[key].value_start
    return opening, _members(bare, opening)


def _members(bare: str, opening: int) -> dict[str, _Member]:
    members: dict[str, _Member] = {}
    tokens: list[re.Match[str]] = []
    depth, comma = 0, None
    for token in re.compile(_TOKEN).finditer(bare, opening + 1):
        if depth or token[0] not in (",", "}"):
            depth += (token[0] in ("{", "[")) - (token[0] in ("}", "]"))
            tokens.append(token)
            continue
        if tokens:
            key, comma = json.loads(tokens[0][0]), token.start() if token[0] == "," else comma
            members[key] = _Member(key, tokens[0].start(), tokens[2].start(), tokens[-1].end(), comma)
            tokens = []
        if token[0] == "}":
            break
    return members
