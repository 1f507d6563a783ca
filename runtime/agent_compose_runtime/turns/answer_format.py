"""How a schema is put to a provider."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

from agent_compose_runtime.context.system_context import join_sections
from agent_compose_runtime.errors import UserError
from agent_compose_runtime.files.reading import read_json
from agent_compose_runtime.javascript import js_json
from agent_compose_runtime.providers.launch import TurnRequest
from agent_compose_runtime.providers.profile import Profile

#: How often an answer is sent back when the schema was only an instruction.
_FALLBACK_REPAIRS = 2

_INSTRUCTIONS = (
    "## Output Format\n\n"
    "Your final message must be one JSON value that is valid against this JSON Schema, with no other text:"
)


class AnswerFormat(NamedTuple):
    schema: Mapping[str, Any]
    #: The provider cannot enforce the schema, so it is told about it, and may wrap its answer in prose.
    by_instruction: bool

    @classmethod
    def of(cls, schema: Mapping[str, Any], profile: Profile, *, fallback: bool) -> "AnswerFormat":
        return cls(schema, by_instruction=fallback and not profile.takes_schema)

    @property
    def repairs(self) -> int:
        return _FALLBACK_REPAIRS if self.by_instruction else 0

    def applied_to(self, request: TurnRequest) -> TurnRequest:
        if not self.by_instruction:
            return request._replace(schema=self.schema)
        context = join_sections(request.system_context, _INSTRUCTIONS, js_json.dumps(self.schema))
        return request._replace(system_context=context)


def read_output_schema(path: Path) -> dict[str, Any]:
    schema = read_json(path, "--output-schema-file")
    if not isinstance(schema, dict):
        raise UserError(f"--output-schema-file must contain a JSON object: {path}")
    return schema
