"""A script's `export const meta = {...}`, read without running anything."""

from pydantic import ValidationError

from agent_compose_contract.workflow.meta import WorkflowMeta
from agent_compose_runtime.contract.schemas import load_schema
from agent_compose_runtime.javascript.js_json import MAX_DEPTH
from agent_compose_runtime.javascript.js_text import number_text, trim, well_formed
from agent_compose_runtime.workflow.script.errors import ScriptError
from agent_compose_runtime.workflow.script.syntax import Node

_RESERVED_KEYS = ("__proto__", "constructor", "prototype")


def read_meta(program: Node) -> WorkflowMeta:
    literal = _meta_literal(program)
    fields = _evaluate(literal, "meta", depth=0)
    try:
        return WorkflowMeta.model_validate(_checked(fields))
    except ScriptError as error:
        raise ScriptError(str(error), literal.range[0]) from None
    except ValidationError as error:
        # The model's idea of white space is slightly wider than JavaScript's.
        problem = error.errors()[0]
        raise ScriptError(f"meta.{problem['loc'][0]}: {problem['msg']}", literal.range[0]) from None


def _meta_literal(program: Node) -> Node:
    first = program.body[0] if program.body else None
    start = first.range[0] if first else 0
    declaration = first.declaration if first and first.type == "ExportNamedDeclaration" else None
    if declaration is None or declaration.kind != "const":
        raise ScriptError("workflow first statement must be export const meta = {...}", start)
    if len(declaration.declarations) != 1:
        raise ScriptError("workflow meta export must declare only meta", start)
    if declaration.declarations[0].id.name != "meta":
        raise ScriptError("workflow first statement must export const meta", start)
    return declaration.declarations[0].init


def _evaluate(node: Node, where: str, depth: int) -> object:
    if node.type in ("ArrayExpression", "ObjectExpression"):
        if depth == MAX_DEPTH:
            raise ScriptError(f"workflow meta is nested more than {MAX_DEPTH} levels deep", node.range[0])
        return (_array if node.type == "ArrayExpression" else _object)(node, where, depth + 1)
    if node.type == "Literal" and node.regex is None and node.bigint is None:
        return node.value
    if node.type == "TemplateLiteral" and not node.expressions:
        return node.quasis[0].value.cooked
    if node.type == "UnaryExpression" and node.operator == "-" and _is_number(node.argument):
        return -node.argument.value
    raise ScriptError(f"{where} must be a static literal", node.range[0])


def _is_number(node: Node) -> bool:
    return node.type == "Literal" and node.bigint is None and type(node.value) in (int, float)


def _array(node: Node, where: str, depth: int) -> list[object]:
    items = []
    for index, element in enumerate(node.elements):
        if element is None:
            raise ScriptError(f"{where} must not contain sparse arrays", node.range[0])
        if element.type == "SpreadElement":
            raise ScriptError(f"{where} must not contain array spread", element.range[0])
        items.append(_evaluate(element, f"{where}[{index}]", depth))
    return items


def _object(node: Node, where: str, depth: int) -> dict[str, object]:
    fields = {}
    for member in node.properties:
        if member.type == "SpreadElement":
            raise ScriptError(f"{where} must not contain object spread", member.range[0])
        if member.computed or member.method or member.kind != "init":
            raise ScriptError(f"{where} must contain only plain object properties", member.range[0])
        key = _key_text(member.key)
        if key in _RESERVED_KEYS:
            raise ScriptError(f"{where} contains reserved key: {key}", member.range[0])
        fields[key] = _evaluate(member.value, f"{where}.{key}", depth)
    return fields


def _key_text(key: Node) -> str:
    if key.type == "Identifier":
        return str(key.name)
    if isinstance(key.value, str):
        return key.value
    return number_text(key.value) if _is_number(key) and key.value < 1e308 else str(key.raw)


def _checked(fields: object) -> dict[str, object]:
    """The model would refuse the same values, but the wording here is part of the protocol."""
    if not isinstance(fields, dict):
        raise ScriptError("workflow meta must be a plain object literal")
    meta = _texts(fields, "meta", required=("name", "description"), optional=("whenToUse",))
    if "phases" in fields:
        if not isinstance(fields["phases"], list):
            raise ScriptError("meta.phases must be an array")
        meta["phases"] = [_phase(phase, f"meta.phases[{i}]") for i, phase in enumerate(fields["phases"])]
    for key in fields:
        if key not in load_schema("workflow/meta")["properties"]:
            raise ScriptError(f"unsupported workflow meta field: {key}")
    return meta


def _phase(fields: object, where: str) -> dict[str, object]:
    if not isinstance(fields, dict):
        raise ScriptError(f"{where} must be a plain object")
    return _texts(fields, where, required=("title",), optional=("detail", "model"))


def _texts(
    fields: dict[str, object], where: str, *, required: tuple[str, ...], optional: tuple[str, ...]
) -> dict[str, object]:
    texts: dict[str, object] = {}
    for key in (*required, *(key for key in optional if key in fields)):
        value = fields.get(key)
        if not isinstance(value, str) or not trim(value):
            raise ScriptError(f"{where}.{key} must be a non-empty string")
        texts[key] = well_formed(value)
    return texts
