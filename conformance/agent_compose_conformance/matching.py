"""Compares what a case expects with what was observed, and says where they differ.

An object matches when its listed fields do, so a runtime may add fields. A list matches item by
item. Keys that start with `$` are operators; `case.schema.json` describes each.
"""

import hashlib
import json
import os
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

JsonPath = tuple[str | int, ...]
ABSENT: Any = object()
SHOWN_CHARACTERS = 400


@dataclass(frozen=True)
class Mismatch:
    path: str
    expected: str
    actual: str


def format_path(path: Sequence[str | int]) -> str:
    steps = (f".{step}" if isinstance(step, str) and step.isidentifier() else f"[{json.dumps(step)}]" for step in path)
    return "$" + "".join(steps)


def show(value: object) -> str:
    """A value as JSON on one line, without its middle if it is long."""
    if value is ABSENT:
        return "nothing"
    text = json.dumps(value, ensure_ascii=False).encode(errors="backslashreplace").decode()
    if len(text) <= SHOWN_CHARACTERS:
        return text
    half = SHOWN_CHARACTERS // 2
    return f"{text[:half]} …{len(text) - 2 * half} more… {text[-half:]}"


def same(left: object, right: object) -> bool:
    """JSON equality, in which `true` is not `1`."""
    if isinstance(left, dict) and isinstance(right, dict):
        return left.keys() == right.keys() and all(same(left[key], right[key]) for key in left)
    if isinstance(left, list) and isinstance(right, list):
        return len(left) == len(right) and all(map(same, left, right))
    return left == right and isinstance(left, bool) == isinstance(right, bool)


def _listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]


def _has_in_order(text: str, parts: str | list[str]) -> bool:
    position = 0
    for part in _listed(parts):
        position = text.find(part, position)
        if position < 0:
            return False
        position += len(part)
    return True


def _has_keys_in_order(value: dict[str, object], keys: list[str]) -> bool:
    return [key for key in value if key in keys] == keys


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()


# operator: (the types it applies to, its test, how a failure words it)
Tests = dict[str, tuple[type | tuple[type, ...], Callable[[Any, Any], object], str]]
TESTS: Tests = {
    "$contains": (str, _has_in_order, "text containing"),
    "$lacks": (str, lambda text, parts: not any(p in text for p in _listed(parts)), "text without"),
    "$startsWith": (str, str.startswith, "text starting with"),
    "$endsWith": (str, str.endswith, "text ending with"),
    "$regex": (str, lambda text, pattern: re.search(pattern, text), "text matching"),
    "$length": ((str, list, dict), lambda value, size: len(value) == size, "a length of"),
    "$keys": (dict, _has_keys_in_order, "these keys, in this order:"),
    "$atLeast": ((int, float), lambda number, bound: number >= bound, "at least"),
    "$equals": (object, same, "exactly"),
}


class Matcher:
    """Matches against one observation, which `$same` can refer back to."""

    def __init__(self, observation: Mapping[str, Any], more_tests: Tests | None = None) -> None:
        self._observation = observation
        self._tests = TESTS | (more_tests or {})

    def mismatches(self, expected: Mapping[str, Any]) -> list[Mismatch]:
        return [
            mismatch
            for key, value in expected.items()
            for mismatch in self._compare(value, self._observation[key], (key,))
        ]

    def _matches(self, expected: Any, actual: Any) -> bool:
        return next(self._compare(expected, actual, ()), None) is None

    def _compare(self, expected: Any, actual: Any, path: JsonPath) -> Iterator[Mismatch]:
        if isinstance(expected, dict):
            yield from self._compare_object(expected, actual, path)
        elif isinstance(expected, list) and isinstance(actual, list):
            if len(expected) != len(actual):
                wanted, got = (f"{len(items)} items: {show(items)}" for items in (expected, actual))
                yield Mismatch(format_path(path), wanted, got)
                return
            for index, (item, other) in enumerate(zip(expected, actual, strict=True)):
                yield from self._compare(item, other, (*path, index))
        elif not same(expected, actual):
            yield _difference(expected, actual, path)

    def _compare_object(self, expected: dict[str, Any], actual: Any, path: JsonPath) -> Iterator[Mismatch]:
        fields = {key: value for key, value in expected.items() if not key.startswith("$")}
        if (fields or not expected) and not isinstance(actual, dict):
            yield Mismatch(format_path(path), f"an object with {show(expected)}", show(actual))
            return
        for key, value in expected.items():
            if key in fields:
                yield from self._compare(value, actual.get(key, ABSENT), (*path, key))
            else:
                yield from self._apply(key, value, actual, path)

    def _apply(self, operator: str, operand: Any, actual: Any, path: JsonPath) -> Iterator[Mismatch]:
        if operator == "$every" and isinstance(actual, list):
            for index, item in enumerate(actual):
                yield from self._compare(operand, item, (*path, index))
        elif operator == "$last" and isinstance(actual, list) and actual:
            yield from self._compare(operand, actual[-1], (*path, len(actual) - 1))
        else:
            holds, wanted = self._judge(operator, operand, actual)
            if not holds:
                shown = _show_unwanted(actual, operand) if operator == "$lacks" else show(actual)
                yield Mismatch(format_path(path), wanted, shown)

    def _judge(self, operator: str, operand: Any, actual: Any) -> tuple[bool, str]:
        if operator in self._tests:
            types, test, wording = self._tests[operator]
            holds = isinstance(actual, types) and bool(test(actual, operand))
            return holds, f"{wording} {show(operand)}"
        match operator:
            case "$absent":
                return (actual is ABSENT) == operand, "nothing" if operand else "any value"
            case "$anyOf":
                return any(self._matches(o, actual) for o in operand), f"one of {show(operand)}"
            case "$sha256" | "$hash":
                wanted = ("sha256:" if operator == "$hash" else "") + _digest(operand)
                return actual == wanted, f"{show(wanted)}, the hash of {show(operand)}"
            case "$same":
                other = self._look_up(operand)
                return other is not ABSENT and same(actual, other), f"$.{operand}, {show(other)}"
            case "$includes":
                holds = isinstance(actual, list) and self._includes(operand, actual)
                return holds, f"a list with, in this order, {show(operand)}"
            case "$unordered":
                return self._judge_unordered(operand, actual)
            case "$every" | "$last":
                return False, "a list with items"
        raise ValueError(f"unknown operator {operator}")

    def _includes(self, expected: list[Any], actual: list[Any]) -> bool:
        remaining = iter(actual)
        return all(any(self._matches(wanted, item) for item in remaining) for wanted in expected)

    def _judge_unordered(self, expected: list[Any], actual: Any) -> tuple[bool, str]:
        if not isinstance(actual, list) or len(actual) != len(expected):
            return False, f"{len(expected)} items, in any order: {show(expected)}"
        taken_by: dict[int, Any] = {}

        def place(wanted: Any, tried: set[int]) -> bool:
            """A loose pattern gives its item up to a stricter one, if it can have another."""
            for index in sorted(range(len(actual)), key=taken_by.__contains__):
                if index not in tried and self._matches(wanted, actual[index]):
                    tried.add(index)
                    if index not in taken_by or place(taken_by[index], tried):
                        taken_by[index] = wanted
                        return True
            return False

        for wanted in expected:
            if not place(wanted, set()):
                return False, f"a list with {show(wanted)}"
        return True, ""

    def _look_up(self, dotted: str) -> Any:
        value: Any = self._observation
        try:
            for step in dotted.split("."):
                value = value[int(step) if isinstance(value, list) else step]
        except (LookupError, TypeError, ValueError):
            return ABSENT
        return value


def _show_unwanted(actual: object, parts: str | list[str]) -> str:
    """A long text is shown from just before the part that it should lack."""
    start = max(actual.find(part) for part in _listed(parts)) - 40 if isinstance(actual, str) else 0
    return f"from character {start}: {show(str(actual)[start:])}" if start > SHOWN_CHARACTERS // 4 else show(actual)


def _difference(expected: object, actual: object, path: JsonPath) -> Mismatch:
    """Long texts are shown from just before the place where they part."""
    if isinstance(expected, str) and isinstance(actual, str):
        start = len(os.path.commonprefix([expected, actual])) - 40  # noqa: RUF071 (texts, not paths)
        if start > SHOWN_CHARACTERS // 4:
            note = f"from character {start}: "
            wanted, got = note + show(expected[start:]), note + show(actual[start:])
            return Mismatch(format_path(path), wanted, got)
    return Mismatch(format_path(path), show(expected), show(actual))
