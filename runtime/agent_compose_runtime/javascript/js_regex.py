"""The patterns of JSON Schema, which are JavaScript's. Python's differ, and cannot be interrupted."""

import json

from _quickjs import Context, JSException

_CPU_SECONDS = 0.5
_TEST = """([pattern, text]) => {
  try { return new RegExp(pattern, "u").test(text) } catch { return new RegExp(pattern).test(text) }
}"""


class PatternError(ValueError):
    """The pattern is not valid, or backtracks without end."""


def search(pattern: str, text: str) -> bool:
    # A context belongs to one thread, and a new one costs less than a millisecond.
    context = Context()
    context.set_time_limit(_CPU_SECONDS)
    try:
        return bool(context.eval(f"({_TEST})({json.dumps([pattern, text])})"))
    except JSException as error:
        cause = "takes too long" if "interrupted" in str(error) else "is not valid"
        raise PatternError(f"the pattern {pattern} {cause}") from None
