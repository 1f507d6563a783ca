"""Checking an answer against the user's JSON Schema. Import this module late: jsonschema loads slowly.

A value passes a keyword, fails it, or is in doubt because the keyword cannot be applied. Only a sure failure is a
violation. Doubt has to be a result of its own: counted as a pass, it would become a failure under `not`, `oneOf` and
`if`. jsonschema has no such result, and matches keys with Python's patterns, so it applies only the simple keywords.
"""

import re
import time
from collections.abc import Hashable, Iterable
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, NamedTuple

from jsonschema import Draft202012Validator

from agent_compose_runtime.answers.keywords import BOUNDS, TYPE_OF_KEYWORD, Schema, identity, type_of
from agent_compose_runtime.answers.normal_form import NOTHING, SKIPPED, Node, normal_form
from agent_compose_runtime.errors import CancelledError
from agent_compose_runtime.javascript.js_regex import PatternError, Patterns
from agent_compose_runtime.notices import Notice, Notify
from agent_compose_runtime.process.cancellation import Cancellation

_MAX_VIOLATION_LENGTH = 300
#: CPU time that a check gets even after a cancellation, so that an answer that has just come in is not lost.
_GRACE_SECONDS = 0.25
_SIMPLE = {
    *("type", "const", "required", "dependentRequired", *BOUNDS),
    *("minLength", "maxLength", "minItems", "maxItems", "minProperties", "maxProperties"),
}
_LIBRARY = Draft202012Validator({})
#: The skipped keywords that might have covered a property or an item.
_MAY_EVALUATE = (
    *("$ref", "$dynamicRef", "allOf", "anyOf", "oneOf", "if", "then", "else", "dependentSchemas"),
    *("properties", "patternProperties", "additionalProperties", "prefixItems", "items", "contains"),
)

Key = str | int


class _Failure(NamedTuple):
    message: str
    path: tuple[Key, ...] = ()
    keyword: str = ""


@dataclass(slots=True)
class _Result:
    failure: _Failure | None = None
    in_doubt: bool = False
    #: The properties or items that some keyword covered, surely or perhaps. `unevaluated*` takes the others.
    covered: set[Key] = field(default_factory=set)
    perhaps_covered: set[Key] = field(default_factory=set)

    @property
    def passed(self) -> bool:
        return self.failure is None and not self.in_doubt

    def fail(self, message: str, keyword: str = "") -> None:
        self.failure = self.failure or _Failure(message, (), keyword)

    def add(self, other: "_Result", *, surely: bool = True) -> None:
        """Take in the result of another schema for the same value, which applies surely or perhaps."""
        self.failure = self.failure or (other.failure if surely else None)
        self.in_doubt |= not other.passed
        self.cover(other, surely=surely)

    def cover(self, other: "_Result", *, surely: bool) -> None:
        (self.covered if surely else self.perhaps_covered).update(other.covered)
        self.perhaps_covered |= other.perhaps_covered

    def add_part(self, key: Key, part: "_Result", *, surely: bool = True) -> None:
        if part.failure and surely and not self.failure:
            self.failure = part.failure._replace(path=(key, *part.failure.path))
        self.in_doubt |= not part.passed
        (self.covered if surely else self.perhaps_covered).add(key)


class Checker:
    """Checks the values of one answer, on one thread. They share the time that patterns may take."""

    def __init__(self, schema: Schema, notify: Notify, cancellation: Cancellation | None = None) -> None:
        self._form, self._notify = normal_form(schema), notify
        self._cancellation = cancellation or Cancellation()
        self._started = time.thread_time()
        self._patterns = Patterns()
        self._told: set[str] = set()
        self._enums: dict[int, set[Hashable]] = {}
        self._known: dict[tuple[str, int], _Result] = {}

    def violation(self, value: object, node: Node | None = None) -> str | None:
        """The most telling way in which `value` breaks the schema, with its JSON path. Raises `CancelledError`.

        `node` is a part of the schema's normal form, by default its root.
        """
        for flaw in self._form.flaws:
            self._tell(flaw)
        self._known = {}
        failure = self._check(value, self._form.root if node is None else node).failure
        if failure is None:
            return None
        message, half = failure.message, _MAX_VIOLATION_LENGTH // 2
        if len(message) > _MAX_VIOLATION_LENGTH:
            message = f"{message[:half]} ... {message[-half:]}"
        return f"${''.join(map(_step, failure.path))}: {message}"

    def _stop_if_cancelled(self) -> None:
        if self._cancellation.requested and time.thread_time() - self._started >= _GRACE_SECONDS:
            raise CancelledError

    def _tell(self, flaw: str) -> None:
        if flaw not in self._told:
            self._told.add(flaw)
            self._notify(Notice(f"the answer was not checked against {flaw}", logged=True))

    def _check(self, value: Any, node: Node) -> _Result:
        self._stop_if_cancelled()
        result, kind = _Result(), type_of(value)
        if node is NOTHING:
            result.fail(f"{value!r} is not allowed here", "type")
        for keyword in sorted(node, key=lambda keyword: keyword != "type"):
            if not result.failure and TYPE_OF_KEYWORD.get(keyword, kind) == kind:
                self._assert(result, value, keyword, node)
        if kind == "object" and not result.failure:
            self._check_properties(result, value, node)
        elif kind == "array" and not result.failure:
            self._check_items(result, value, node)
        if "$ref" in node and not result.failure:
            result.add(self._referred(value, node["$ref"]))
        for inner in node.get("allOf", ()):
            result.add(self._check(value, inner))
        for keyword in ("anyOf", "oneOf"):
            if keyword in node and not result.failure:
                _choose(result, value, keyword, [self._check(value, branch) for branch in node[keyword]])
        if not result.failure:
            self._check_conditions(result, value, node)
        rest = node.get({"object": "unevaluatedProperties", "array": "unevaluatedItems"}.get(kind, ""))
        if rest is not None and not result.failure:
            for key in _keys(value):
                if key not in result.covered:
                    self._check_rest(result, value, key, rest, surely=key not in result.perhaps_covered)
        return result

    def _assert(self, result: _Result, value: Any, keyword: str, node: Node) -> None:
        held = node[keyword]
        if keyword in _SIMPLE:
            for error in _LIBRARY.VALIDATORS[keyword](_LIBRARY, held, value, node):
                result.fail(error.message, keyword)
        elif keyword == "enum":
            if id(held) not in self._enums:
                self._enums[id(held)] = set(map(identity, held))
            if identity(value) not in self._enums[id(held)]:
                result.fail(f"{value!r} is not one of {held!r}", "const" if len(held) == 1 else keyword)
        elif keyword == "pattern":
            found = self._search(held, value)
            result.in_doubt |= found is None
            if found is False:
                result.fail(f"{value!r} does not match {held!r}")
        elif keyword == "multipleOf":
            # As decimals, since in binary 0.07 is no multiple of 0.01.
            if abs(value) == float("inf") or Fraction(repr(value)) % Fraction(repr(held)):
                result.fail(f"{value!r} is not a multiple of {held!r}")
        elif keyword == "uniqueItems" and held:
            first: dict[Hashable, int] = {}
            for index, item in enumerate(value):
                if (earlier := first.setdefault(identity(item), index)) != index:
                    result.fail(f"the items must be unique, but item {index} repeats item {earlier}: {item!r}")
                    break
        elif keyword == SKIPPED:
            kind = type_of(value)
            skipped = [name for name in held if TYPE_OF_KEYWORD.get(name, kind) == kind]
            result.in_doubt |= bool(skipped)
            if any(name in _MAY_EVALUATE for name in skipped):
                result.perhaps_covered.update(_keys(value))

    def _search(self, pattern: str, text: str) -> bool | None:
        self._stop_if_cancelled()
        try:
            return self._patterns.search(pattern, text)
        except PatternError as error:
            self._tell(f"a pattern: {error}")
            return None

    def _referred(self, value: object, reference: str) -> _Result:
        # Remembered, because unions that recur would take exponential time.
        if (key := (reference, id(value))) not in self._known:
            try:
                self._known[key] = self._check(value, self._form.definitions[reference])
            except RecursionError:
                self._tell("a $ref: it nests too deeply")
                self._known[key] = _Result(in_doubt=True, perhaps_covered=set(_keys(value)))
        return self._known[key]

    def _check_properties(self, result: _Result, value: dict[str, Any], node: Node) -> None:
        properties = node.get("properties", {})
        for name, item in value.items():
            matches: list[bool | None] = [name in properties]
            if name in properties:
                result.add_part(name, self._check(item, properties[name]))
            for pattern, inner in node.get("patternProperties", {}).items():
                matches.append(found := self._search(pattern, name))
                if found is not False:
                    result.add_part(name, self._check(item, inner), surely=bool(found))
            if "additionalProperties" in node and True not in matches:
                self._check_rest(result, value, name, node["additionalProperties"], surely=None not in matches)
            if "propertyNames" in node:
                result.add(self._check(name, node["propertyNames"]))
        for name, inner in node.get("dependentSchemas", {}).items():
            if name in value:
                result.add(self._check(value, inner))

    def _check_items(self, result: _Result, value: list[Any], node: Node) -> None:
        leading = node.get("prefixItems", ())
        for index, item in enumerate(value):
            if index < len(leading):
                result.add_part(index, self._check(item, leading[index]))
            elif "items" in node:
                self._check_rest(result, value, index, node["items"], surely=True)
        if "contains" not in node:
            return
        found = [self._check(item, node["contains"]) for item in value]
        sure: set[Key] = {index for index, each in enumerate(found) if each.passed}
        possible: set[Key] = {index for index, each in enumerate(found) if not each.failure}
        result.cover(_Result(covered=sure, perhaps_covered=possible), surely=True)
        least = node.get("minContains", 0 if "minContains" in node.get(SKIPPED, ()) else 1)
        most = node.get("maxContains", len(value))
        if len(possible) < least or len(sure) > most:
            bound = f"at most {most}" if len(sure) > most else f"at least {least}"
            result.fail(f"{bound} of the items must match the schema in 'contains', but {len(sure)} do")
        result.in_doubt |= len(sure) < least or len(possible) > most

    def _check_rest(self, result: _Result, value: Any, key: Key, rest: Node, *, surely: bool) -> None:
        if rest is NOTHING and surely:
            what = "properties" if isinstance(key, str) else "items"
            result.fail(f"Additional {what} are not allowed ({key!r} was unexpected)")
        result.add_part(key, self._check(value[key], rest), surely=surely)
        result.covered.add(key)

    def _check_conditions(self, result: _Result, value: object, node: Node) -> None:
        if "not" in node:
            forbidden = self._check(value, node["not"])
            if forbidden.passed:
                result.fail(f"{value!r} should not be valid under {node['not']!r}")
            result.in_doubt |= not forbidden.failure
        if "if" not in node:
            return
        condition = self._check(value, node["if"])
        if condition.failure:
            result.add(self._check(value, node.get("else", {})))
            return
        result.cover(condition, surely=condition.passed)
        then = self._check(value, node.get("then", {}))
        if condition.passed:
            result.add(then)
            return
        otherwise = self._check(value, node.get("else", {}))
        result.add(then, surely=bool(otherwise.failure))
        result.add(otherwise, surely=bool(then.failure))


def _choose(result: _Result, value: object, keyword: str, branches: list[_Result]) -> None:
    possible = [branch for branch in branches if not branch.failure]
    sure = sum(branch.passed for branch in possible)
    for branch in possible:
        result.cover(branch, surely=branch.passed)
    result.in_doubt |= not sure or (keyword == "oneOf" and len(possible) > 1)
    if keyword == "oneOf" and sure > 1:
        result.fail(f"{value!r} is valid under more than one of the schemas in 'oneOf'")
    elif not possible:
        # A branch for another type, or with another tag, is not the one that was meant.
        failures = [branch.failure for branch in branches if branch.failure]
        meant = [each for each in failures if (each.keyword, len(each.path)) not in (("type", 0), ("const", 1))]
        if len(meant) == 1:
            result.failure = meant[0]
        result.fail(f"{value!r} is not valid under any of the given schemas")


def _keys(value: object) -> Iterable[Key]:
    return value if isinstance(value, dict) else range(len(value) if isinstance(value, list) else 0)


def _step(key: Key) -> str:
    return f".{key}" if isinstance(key, str) and re.fullmatch(r"[A-Za-z][A-Za-z0-9_]*", key) else f"[{key!r}]"
