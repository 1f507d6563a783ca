"""Answers that must follow a schema: asking for one, finding it in the reply, and having it repaired."""

import json
import re
from collections.abc import Iterator, Mapping
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

from agent_compose_runtime.context.system_context import join_sections
from agent_compose_runtime.errors import UserError
from agent_compose_runtime.files.reading import read_json
from agent_compose_runtime.javascript import js_json
from agent_compose_runtime.providers.base import Provider, TurnRequest

#: How often an answer is sent back when the schema was only an instruction.
FALLBACK_REPAIRS = 2

_INSTRUCTIONS = (
    "## Output Format\n\n"
    "Your final message must be one JSON value that is valid against this JSON Schema, with no other text:"
)
#: Each bracket in a reply could start the answer, and each try can read the rest of the reply.
_MAX_CANDIDATES = 200


class Verdict(NamedTuple):
    value: Any
    #: Completes the sentence "the answer ...". None if the answer is good.
    problem: str | None = None


class AnswerFormat(NamedTuple):
    schema: Mapping[str, Any]
    #: The provider cannot enforce the schema, so it is told about it, and may wrap its answer in prose.
    by_instruction: bool

    @classmethod
    def of(cls, schema: Mapping[str, Any], provider: type[Provider], *, fallback: bool) -> "AnswerFormat":
        return cls(schema, by_instruction=fallback and not provider.takes_schema)

    @property
    def repairs(self) -> int:
        return FALLBACK_REPAIRS if self.by_instruction else 0

    def applied_to(self, request: TurnRequest) -> TurnRequest:
        if not self.by_instruction:
            return request._replace(schema=self.schema)
        context = join_sections(request.system_context, _INSTRUCTIONS, js_json.dumps(self.schema))
        return request._replace(system_context=context)

    def judge(self, reply: str) -> Verdict:
        try:
            return self._checked(js_json.loads(reply))
        except js_json.JsonError as error:
            verdicts = [self._checked(value) for value in _embedded_values(reply)] if self.by_instruction else []
            # A model thinks aloud first, so the last good value is its answer.
            best = [verdict for verdict in verdicts if verdict.problem is None] or verdicts
            return best[-1] if best else Verdict(None, f"is not valid JSON: {error}")

    def _checked(self, value: object) -> Verdict:
        from agent_compose_runtime.answers.checking import violation

        broken = violation(value, self.schema)
        return Verdict(value, broken and f"does not match the schema: {broken}")


def repair_prompt(provider: type[Provider], prompt: str, reply: str, problem: str) -> str:
    """Tell the agent what was wrong. One that cannot resume is also reminded of its task and its answer."""
    request = f"Your last answer {problem}\nAnswer again with only the corrected JSON."
    return request if provider.resumes else join_sections(prompt, f"Your last answer was:\n{reply}", request)


def read_output_schema(path: Path) -> dict[str, Any]:
    schema = read_json(path, "--output-schema-file")
    if not isinstance(schema, dict):
        raise UserError(f"--output-schema-file must contain a JSON object: {path}")
    return schema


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
