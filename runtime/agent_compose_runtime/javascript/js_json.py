"""`JSON.parse` and `JSON.stringify`, byte for byte.

Python's own writer differs in numbers, key order and lone surrogates, and each would change a hash.
"""

import json
import math
import re
from collections.abc import Iterator, Mapping
from json.encoder import encode_basestring as _quoted
from typing import Any

from agent_compose_runtime.javascript.js_text import number_text, utf16_units

#: How deep a user's value may nest. Everything that walks one is recursive.
MAX_DEPTH = 128

_PIECE_LENGTH = 2**16
_PIECE_ITEMS = 100
_MAX_EXACT_INTEGER = 2**53
#: Below it, Python writes an exponent.
_MIN_PLAIN_FRACTION = 1e-4
_MAX_ARRAY_INDEX = 2**32 - 2
_CONTAINERS = {dict, list}
_SURROGATES = re.compile("[\ud800-\udfff]+")


class JsonError(ValueError):
    """The text is not JSON, or nests too deeply. The message gives the line and column if there is one."""


class _ForeignConstantError(Exception):
    """NaN or Infinity, which Python's parser would take."""


def _refuse_constant(_word: str) -> None:
    raise _ForeignConstantError


def _parse_number(text: str) -> int | float:
    # JavaScript has one kind of number, so 1.0 is the integer 1.
    value = float(text)
    return int(value) if value.is_integer() and abs(value) <= _MAX_EXACT_INTEGER else value


_DECODER = json.JSONDecoder(parse_constant=_refuse_constant, parse_float=_parse_number, parse_int=_parse_number)
_ENCODERS = {
    sort_keys: json.JSONEncoder(ensure_ascii=False, check_circular=False, separators=(",", ":"), sort_keys=sort_keys)
    for sort_keys in (False, True)
}


def loads(text: str, max_depth: int = MAX_DEPTH) -> Any:
    too_deep = f"nested more than {max_depth} levels deep"
    try:
        value = _decode(text)
    except json.JSONDecodeError as error:
        cause = error.msg.removesuffix(" at")
        raise JsonError(f"{cause} at line {error.lineno}, column {error.colno}") from None
    except RecursionError:
        raise JsonError(too_deep) from None
    if len(text) > 2 * max_depth and _depth(value) > max_depth:
        raise JsonError(too_deep)
    return value


def _decode(text: str) -> Any:
    try:
        return _DECODER.decode(text)
    except _ForeignConstantError:
        word = next(match for match in re.finditer(r'"(?:[^"\\]|\\.)*+"|(NaN|-?Infinity)', text) if match[1])
        raise json.JSONDecodeError(f"{word[0]} is not a JSON value", text, word.start()) from None


def _depth(value: Any) -> int:
    depth, level = 0, [value] if type(value) in _CONTAINERS else []
    while level:
        depth += 1
        level = [
            child
            for item in level
            for child in (item.values() if type(item) is dict else item)
            if type(child) in _CONTAINERS
        ]
    return depth


def dumps(value: object, *, indent: bool = False, sort_keys: bool = False) -> str:
    """Compact, or indented by 2. Integer-like keys come first even when sorted, as in any JavaScript object."""
    # Python's writer is several times as fast, unless it has to indent.
    if not indent and _is_written_alike(value, sort_keys):
        text = _ENCODERS[sort_keys].encode(value)
    else:
        text = _text(value, "\n" if indent else "", sort_keys)
    return text if text.isascii() else _SURROGATES.sub(_escape_lone_surrogates, text)


def pieces(fields: Mapping[str, object]) -> Iterator[str]:
    """An object's compact JSON, in order. A long text is cut only before a line break, so that no word is."""
    yield "{"
    for number, key in enumerate(_ordered_keys(fields, sort_keys=False)):
        yield f"{',' if number else ''}{dumps(key)}:"
        if isinstance(value := fields[key], str):
            yield from _pieces_of_text(value)
        elif isinstance(value, list):
            yield from _pieces_of_list(value)
        else:
            yield dumps(value)
    yield "}"


def _pieces_of_text(text: str) -> Iterator[str]:
    # Its writer is five times as fast as Python's. A result is made from a model, so it is loaded by now.
    from pydantic_core import PydanticSerializationError, to_json

    yield '"'
    start = 0
    while start < len(text):
        end = text.find("\n", start + _PIECE_LENGTH)
        end = len(text) if end < 0 else end
        try:
            quoted = to_json(text[start:end]).decode()
        except PydanticSerializationError:
            # Half of a surrogate pair.
            quoted = dumps(text[start:end])
        yield quoted[1:-1]
        start = end
    yield '"'


def _pieces_of_list(items: list[object]) -> Iterator[str]:
    yield "["
    for start in range(0, len(items), _PIECE_ITEMS):
        yield ("," if start else "") + dumps(items[start : start + _PIECE_ITEMS])[1:-1]
    yield "]"


def _is_written_alike(value: object, sort_keys: bool) -> bool:
    """Whether Python is sure to write its numbers, and to order its keys, as JavaScript does."""
    keys: set[str] = set()
    values: list[Any] = [value]
    for item in values:
        kind = type(item)
        if kind is str or kind is bool or item is None:
            continue
        if kind is dict:
            keys.update(item)
            values += item.values()
        elif kind is list:
            values += item
        elif kind is int:
            if abs(item) > _MAX_EXACT_INTEGER:
                return False
        elif kind is not float or item.is_integer() or not _MIN_PLAIN_FRACTION <= abs(item) < math.inf:
            return False
    return not any(map(str.isdigit, keys)) and (not sort_keys or all(map(str.isascii, keys)))


def _text(value: object, newline: str, sort_keys: bool) -> str:
    inner = newline and newline + "  "
    if isinstance(value, dict):
        colon, members = ": " if newline else ":", []
        for key in _ordered_keys(value, sort_keys):
            # Most values are strings, and saving the call for them halves the time.
            item = value[key]
            members.append(
                f"{_quoted(key)}{colon}{_quoted(item) if type(item) is str else _text(item, inner, sort_keys)}"
            )
        return f"{{{inner}{(',' + inner).join(members)}{newline}}}" if value else "{}"
    if isinstance(value, list | tuple):
        items = [_text(item, inner, sort_keys) for item in value]
        return f"[{inner}{(',' + inner).join(items)}{newline}]" if value else "[]"
    return _quoted(value) if isinstance(value, str) else _scalar(value)


def _scalar(value: object) -> str:
    if value is None:
        return "null"
    if isinstance(value, bool):
        return "true" if value else "false"
    if isinstance(value, int) and abs(value) <= _MAX_EXACT_INTEGER:
        return str(value)
    if isinstance(value, int | float):
        return number_text(value) if math.isfinite(value) else "null"
    raise TypeError(f"{type(value).__name__} is not a JSON value")


def _ordered_keys(mapping: Mapping[str, object], sort_keys: bool) -> list[str]:
    keys = sorted(mapping, key=utf16_units) if sort_keys else list(mapping)
    if indexes := {key for key in filter(str.isdigit, keys) if _is_array_index(key)}:
        return sorted(indexes, key=int) + [key for key in keys if key not in indexes]
    return keys


def _is_array_index(digits: str) -> bool:
    canonical = digits.isascii() and len(digits) <= 10 and str(int(digits)) == digits
    return canonical and int(digits) <= _MAX_ARRAY_INDEX


def _escape_lone_surrogates(run: re.Match[str]) -> str:
    # Halves from two provider deltas may stand side by side; they are one character.
    joined = utf16_units(run[0]).decode("utf-16-be", "surrogatepass")
    return "".join(char if ord(char) > 0xFFFF else f"\\u{ord(char):04x}" for char in joined)
