"""Taking an answer out of a reply."""

import json
import re
from collections.abc import Iterator, Mapping
from itertools import islice
from typing import Any, NamedTuple

from agent_compose_runtime.javascript import js_json
from agent_compose_runtime.notices import Notify

#: Each bracket in a reply could start the answer, and each try can read the rest of the reply.
_MAX_CANDIDATES = 200


class Verdict(NamedTuple):
    value: Any
    #: Completes the sentence "the answer ...". None if the answer is good.
    problem: str | None = None


def judge(reply: str, schema: Mapping[str, Any], notify: Notify, *, in_prose: bool) -> Verdict:
    """With `in_prose`, the value may stand among other text."""
    from agent_compose_runtime.answers.checking import violation

    def checked(value: object) -> Verdict:
        broken = violation(value, schema, notify)
        return Verdict(value, broken and f"does not match the schema: {broken}")

    try:
        return checked(js_json.loads(reply))
    except js_json.JsonError as error:
        verdicts = [checked(value) for value in _embedded_values(reply)] if in_prose else []
        # A model thinks aloud first, so the last good value is its answer.
        best = [verdict for verdict in verdicts if verdict.problem is None] or verdicts
        return best[-1] if best else Verdict(None, f"is not valid JSON: {error}")


def _embedded_values(reply: str) -> Iterator[object]:
    """The JSON values in prose: those that start at a bracket, and those that fill a code fence."""
    texts, end = [], 0
    for bracket in islice(
        (match.start() for match in re.finditer(r"[{\[]", reply) if match.start() >= end), _MAX_CANDIDATES
    ):
        try:
            end = json.JSONDecoder().raw_decode(reply, bracket)[1]
        except (ValueError, RecursionError):
            continue
        texts.append(reply[bracket:end])
    for text in (*texts, *re.findall(r"(?s)```\w*\n(.*?)```", reply)):
        try:
            yield js_json.loads(text)
        except js_json.JsonError:
            continue
