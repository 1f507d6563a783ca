"""The patterns of JSON Schema, which are JavaScript's. Python's differ, and cannot be interrupted."""

import json
import time
from collections import defaultdict
from functools import cached_property
from typing import Any

_MATCH_SECONDS = 0.5
_PATTERN_SECONDS = 1.0
#: Once all patterns together have used this, each has only `_SPARE_SECONDS`, which is enough for a sound one.
_TOTAL_SECONDS = 2.0
_SPARE_SECONDS = 0.02
#: Granted with each text and each of its characters, so that a long answer alone uses nothing up.
_TEXT_SECONDS, _CHARACTER_SECONDS = 1e-4, 1e-6
_MEMORY_BYTES = 256 * 1024 * 1024
_COMPILE = """
const known = new Map()
function compiled(pattern) {
  if (!known.has(pattern)) {
    try { known.set(pattern, new RegExp(pattern, "u")) } catch { known.set(pattern, new RegExp(pattern)) }
  }
  return known.get(pattern)
}
(request => {
  const [pattern, text] = JSON.parse(request)
  return text === null ? compiled(pattern).unicode : compiled(pattern).test(text)
})"""


class PatternError(ValueError):
    """The pattern is not valid, or backtracks without end."""


class Patterns:
    """Matches that share one allowance of CPU time. An instance belongs to one thread."""

    def __init__(self) -> None:
        self._spent: defaultdict[str, float] = defaultdict(float)
        self._total = 0.0

    def search(self, pattern: str, text: str) -> bool:
        allowance = _PATTERN_SECONDS if self._total < _TOTAL_SECONDS else _SPARE_SECONDS
        if self._spent[pattern] >= allowance:
            raise PatternError(f"the pattern {pattern} takes too long")
        grant, start = _TEXT_SECONDS + len(text) * _CHARACTER_SECONDS, time.thread_time()
        try:
            return self._ask(pattern, text, min(allowance + grant, _MATCH_SECONDS))
        finally:
            excess = time.thread_time() - start - grant
            self._spent[pattern] += excess
            self._total += excess

    def suits_unicode_mode(self, pattern: str) -> bool:
        """Whether it is valid with the `u` flag. Providers know no other way to read one."""
        try:
            return self._ask(pattern, None, _MATCH_SECONDS)
        except PatternError:
            return False

    @cached_property
    def _engine(self) -> tuple[Any, Any]:
        from _quickjs import Context

        context = Context()
        context.set_memory_limit(_MEMORY_BYTES)
        return context, context.eval(_COMPILE)

    def _ask(self, pattern: str, text: str | None, seconds: float) -> bool:
        from _quickjs import JSException

        context, function = self._engine
        context.set_time_limit(seconds)
        try:
            # As JSON, because the binding cannot pass half a surrogate pair.
            return bool(function(json.dumps([pattern, text])))
        except JSException as error:
            cause = "is not valid in JavaScript" if str(error).startswith("SyntaxError") else "takes too long"
            raise PatternError(f"the pattern {pattern} {cause}") from None
