"""A script's `meta` export. Its fields, and the order in which they are checked, come from the schema."""

import re
from typing import Any

from agent_compose_contract.workflow.meta import WorkflowMeta
from agent_compose_runtime.contract.models import read_model
from agent_compose_runtime.contract.schemas import load_schema
from agent_compose_runtime.errors import UserError
from agent_compose_runtime.javascript.js_text import trim
from agent_compose_runtime.workflow.script.dialects import Dialect
from agent_compose_runtime.workflow.script.errors import ScriptError
from agent_compose_runtime.workflow.script.literals import Path, literal_value, path_text
from agent_compose_runtime.workflow.script.syntax import Node

_SCHEMA = "workflow/meta"
_ROOT = ("meta",)
_TYPE_WORDING = {"string": "a non-empty string", "array": "an array", "object": "a plain object"}


def read_meta(program: Node, dialect: Dialect) -> WorkflowMeta:
    literal = _exported_literal(program)
    value = literal_value(literal, _ROOT)
    if dialect == "claude-code" and isinstance(value, dict):
        value = {name: field for name, field in value.items() if name in load_schema(_SCHEMA)["properties"]}
    try:
        # The model has the last word: it also counts U+0085 as blank.
        return read_model(WorkflowMeta, _fitted(value, load_schema(_SCHEMA), _ROOT), "meta")
    except UserError as error:
        raise ScriptError(re.sub("^meta: ", "meta.", str(error)), literal.range[0]) from None


def _exported_literal(program: Node) -> Node:
    first = program.body[0] if program.body else program
    export = first.declaration if first.type == "ExportNamedDeclaration" else None
    match export.declarations if export and export.kind == "const" else []:
        case [only] if only.id.name == "meta":
            return only.init
        case [_]:
            problem = "first statement must export const meta"
        case []:
            problem = "first statement must be export const meta = {...}"
        case _:
            problem = "meta export must declare only meta"
    raise ScriptError(f"workflow {problem}", first.range[0])


def _fitted(value: object, schema: dict[str, Any], path: Path) -> object:
    """What `schema` describes of `value`. A misfit is refused in the words that clients match on."""
    if "$ref" in schema:
        schema = load_schema(_SCHEMA)["$defs"][schema["$ref"].removeprefix("#/$defs/")]
    match schema["type"], value:
        case "string", str(text) if trim(text):
            return text
        case "array", list(items):
            return [_fitted(item, schema["items"], (*path, index)) for index, item in enumerate(items)]
        case "object", dict(fields):
            known = {
                name: _fitted(fields.get(name), field_schema, (*path, name))
                for name, field_schema in schema["properties"].items()
                if name in fields or name in schema["required"]
            }
            unknown = [name for name in fields if name not in known]
            if unknown and schema.get("additionalProperties") is False:
                raise UserError(f"unsupported workflow meta field: {unknown[0]}")
            return known
    if path == _ROOT:
        raise UserError("workflow meta must be a plain object literal")
    raise UserError(f"{path_text(path)} must be {_TYPE_WORDING[schema['type']]}")
