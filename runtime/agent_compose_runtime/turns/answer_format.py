"""How a schema is put to a provider."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

from agent_compose_runtime.context.system_context import join_sections
from agent_compose_runtime.errors import UserError
from agent_compose_runtime.files.reading import read_json
from agent_compose_runtime.javascript import js_json
from agent_compose_runtime.providers.answer_tool import TOOL
from agent_compose_runtime.providers.launch import TurnRequest
from agent_compose_runtime.providers.profile import Profile, SchemaChannel

#: How often a wrong answer is sent back, apart from retries, where nothing but our check holds the model to the schema.
_REPAIRS = 2

_IN_TEXT = "final message must be one JSON value that is valid against this JSON Schema, with no other text:"
_BY_INSTRUCTION = f"## Output Format\n\nYour {_IN_TEXT}"
# The schema stands here too: a CLI may leave rules out of the tool, or be set up to hide the tool.
_BY_TOOL = (
    f"## Output Format\n\nGive your final answer by calling the tool whose name ends in `{TOOL}`."
    f" Only if you have no such tool, your {_IN_TEXT}"
)


class AnswerFormat(NamedTuple):
    schema: Mapping[str, Any]
    channel: SchemaChannel

    @classmethod
    def of(cls, schema: Mapping[str, Any], profile: Profile, *, fallback: bool) -> "AnswerFormat":
        """`fallback` does without our answer tool."""
        channel = profile.schema_channel
        return cls(schema, "instruction" if fallback and channel == "answer_tool" else channel)

    @property
    def by_instruction(self) -> bool:
        """The provider cannot enforce the schema, so it is told about it, and may wrap its answer in prose."""
        return self.channel in ("answer_tool", "instruction")

    @property
    def repairs(self) -> int:
        return _REPAIRS if self.by_instruction else 0

    def applied_to(self, request: TurnRequest) -> TurnRequest:
        if not self.by_instruction:
            return request._replace(schema=self.schema)
        by_tool = self.channel == "answer_tool"
        instructions = _BY_TOOL if by_tool else _BY_INSTRUCTION
        context = join_sections(request.system_context, instructions, js_json.dumps(self.schema))
        return request._replace(system_context=context, schema=self.schema if by_tool else None)


def read_output_schema(path: Path) -> dict[str, Any]:
    schema = read_json(path, "--output-schema-file")
    if not isinstance(schema, dict):
        raise UserError(f"--output-schema-file must contain a JSON object: {path}")
    return schema
