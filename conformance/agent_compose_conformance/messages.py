"""The runtime's own errors and warnings, whose exact words are scored apart from behaviour.

An expectation is *wording* where its text is one of the specification's messages, or a part of one. Any other text is
behaviour, so a message that is missing here makes a case stricter, never looser.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from typing import Any

from agent_compose_conformance.catalog import Invocation
from agent_compose_conformance.specification import sections

#: The operator that stands in for a message's exact words.
ANY_WORDS = "$anyWords"
MESSAGE_COLUMNS = ("Message", "Warning", "stderr has")
#: The messages that the specification gives outside those columns.
MESSAGES_IN_PROSE = (
    "<type> frame in command mode requires request object",
    "MPI catalog <path> is not a regular file",
    "claude execution failed",
    "codex turn failed",
    "command exited with code <code>",
    "command frames are not supported after interactive start",
    "command timed out after <timeoutMs>ms",
    "could not read MPI catalog <path>: <cause>",
    "could not read agent system prompt <path>: <cause>",
    "could not remove clean worktree <path>: <cause>",
    "error: required option '<option>' not specified",
    "expected a finite number, received: <value>",
    "human_message frame requires message",
    "interactive stream is not supported for provider gemini",
    "nested workflow depth exceeded",
    "nested workflow not found: <ref>",
    "parallel branch <index> failed: <message>",
    "parallel() requires an array of functions; use () => agent(...)",
    "phase title must be a non-empty string",
    "pi completed without emitting a session id",
    "pipeline item <index> failed: <message>",
    "pipeline() requires an item array and one or more stage functions",
    "provider is required; expected one of: <names>",
    "skill metadata missing for <skill>",
    "stream has already been started",
    "stream has not been started",
    "structured JSON output is not supported by <provider> runner",
    'unsupported provider "<name>"; expected one of: <names>',
    "workflow agent structured result is not valid JSON: <cause>",
    "workflow agent timed out after <timeoutMs>ms",
    "workflow name must match <id pattern>",
    "workflow result must be JSON-serializable; did you forget to await agent(), parallel(), or pipeline()?",
    "workflow scripts must not use <construct>",
    "workflow worktree isolation requires a git workspace",
    "workflow() requires a name, path, or WorkflowRef",
)
#: A shorter piece of a message, or one word such as `JSON`, names a cause. That is behaviour.
SHORTEST_PIECE = 12

_VARIABLE = re.compile(r"<([\w ]+)>")
_TEXT_OPERATORS = ("$contains", "$startsWith", "$endsWith")
_PATTERN_OPERATORS = ("$anyOf", "$includes", "$unordered", "$every", "$last")


@dataclass(frozen=True)
class Message:
    fixed_parts: tuple[str, ...]
    pattern: re.Pattern[str]

    def has_piece(self, text: str) -> bool:
        head = self.fixed_parts[0]
        goes_on = len(self.fixed_parts) > 1 and len(head) >= SHORTEST_PIECE and text.startswith(head)
        is_phrase = len(text) >= SHORTEST_PIECE and " " in text
        return goes_on or (is_phrase and any(text in part for part in self.fixed_parts))


def _in_tables() -> Iterator[str]:
    for section in sections().values():
        for table in re.findall(r"(?m)(?:^\|.*\n?)+", section.text):
            heads, _, *rows = ([cell.strip() for cell in line.split("|")] for line in table.splitlines())
            for row in rows:
                cells = " ".join(cell for head, cell in zip(heads, row, strict=False) if head in MESSAGE_COLUMNS)
                yield from (text for text in re.findall("`(.*?)`", cells) if " " in text)


def _message(template: str) -> Message:
    parts = _VARIABLE.split(template)
    # A `<message>` is someone else's: a script's or a provider's.
    variables = ["(?P<quoted>.*)" if name == "message" else ".+" for name in parts[1::2]]
    pattern = "".join(re.escape(fixed) + rest for fixed, rest in zip(parts[::2], [*variables, ""], strict=True))
    return Message(tuple(parts[::2]), re.compile(pattern))


@cache
def messages() -> tuple[Message, ...]:
    return tuple(map(_message, (*_in_tables(), *MESSAGES_IN_PROSE)))


@cache
def is_message(text: str) -> bool:
    return any(message.pattern.fullmatch(text) for message in messages())


def _is_wording(text: str) -> bool:
    return is_message(text) or any(message.has_piece(text) for message in messages())


def _quoted(line: str) -> str:
    """What a message passes on, unless that is a message too."""
    found = (message.pattern.fullmatch(line) for message in messages())
    text = next((match["quoted"] for match in found if match and "quoted" in match.groupdict()), "")
    return "" if is_message(text) else text


def _lines_in_any_words(text: str) -> str:
    lines = (
        rf"(?=.*\S).*{re.escape(_quoted(line))}.*" if is_message(line) else re.escape(line) for line in text.split("\n")
    )
    return r"\A" + "\n".join(lines) + r"\Z"


def _loosened(pattern: Any) -> Any:
    if isinstance(pattern, list):
        return [_loosened(item) for item in pattern]
    if isinstance(pattern, str) and any(map(is_message, pattern.split("\n"))):
        return {"$regex": _lines_in_any_words(pattern), ANY_WORDS: pattern}
    if not isinstance(pattern, dict):
        return pattern
    loose: dict[str, Any] = {}
    for key, value in pattern.items():
        parts = value if isinstance(value, list) else [value]
        if key in _TEXT_OPERATORS and (words := [part for part in parts if _is_wording(part)]):
            loose[ANY_WORDS] = "\n".join(words)
            if kept := list(filter(None, (_quoted(part) if part in words else part for part in parts))):
                loose.setdefault("$contains", kept)
        else:
            loose[key] = _loosened(value) if key in _PATTERN_OPERATORS or not key.startswith("$") else value
    return loose


def behaviour_of(expected: dict[str, Any]) -> dict[str, Any]:
    """The expectation with any words in place of each message's. What a provider is sent stays exact."""
    loose = {part: pattern if part == "calls" else _loosened(pattern) for part, pattern in expected.items()}
    return loose | ({"either": list(map(behaviour_of, expected["either"]))} if "either" in expected else {})


def expectations_of(invocation: Invocation) -> list[dict[str, Any]]:
    steps = (step[name] for step in invocation.get("steps", []) for name in ("wait", "check") if name in step)
    return [invocation["expect"], *steps]


def texts_in(value: Any) -> Iterator[str]:
    """Every string in a JSON value, but no key."""
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list | tuple):
        for item in value.values() if isinstance(value, dict) else value:
            yield from texts_in(item)


def could_be_reworded(actual: str, pinned: str, invocation: Invocation) -> bool:
    """Whether the text can be that message in other words.

    A script often returns an error where it would have returned an answer, so a text is not one if a stand-in or the
    case supplied it. Nor is it if it is another of the specification's messages, which would be another error.
    """
    text = actual.strip()
    if pinned in actual:
        return True
    inputs = texts_in({name: value for name, value in invocation.items() if name not in ("expect", "steps")})
    is_supplied = text.startswith("r:") or any(text in each for each in inputs)
    others = [message for message in messages() if message.pattern.fullmatch(text)]
    is_another = others and not any(m.pattern.fullmatch(pinned) or m.has_piece(pinned) for m in others)
    return not (is_supplied or is_another)
