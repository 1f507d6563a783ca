"""The value of a JavaScript literal, worked out without running it."""

import math
from collections.abc import Iterator
from typing import Any

from agent_compose_runtime.javascript.js_json import MAX_DEPTH
from agent_compose_runtime.javascript.js_text import number_text, well_formed
from agent_compose_runtime.workflow.script.errors import ScriptError
from agent_compose_runtime.workflow.script.syntax import Node

#: A variable's name, then the keys and indexes that lead to a value inside it.
Path = tuple[str | int, ...]

_RESERVED_KEYS = ("__proto__", "constructor", "prototype")


def path_text(path: Path) -> str:
    """As JavaScript would write it, such as `meta.phases[0].title`."""
    return "".join(f"[{step}]" if isinstance(step, int) else f".{step}" for step in path).removeprefix(".")


def literal_value(node: Node, path: Path) -> Any:
    """Raises `ScriptError` at the first part that is not plain data."""
    match node.type:
        case "ObjectExpression" | "ArrayExpression":
            if len(path) > MAX_DEPTH:
                raise ScriptError(f"workflow {path[0]} is nested more than {MAX_DEPTH} levels deep", node.range[0])
            values = {step: literal_value(child, (*path, step)) for step, child in _members(node, path)}
            return values if node.type == "ObjectExpression" else list(values.values())
        case "TemplateLiteral" if not node.expressions:
            return well_formed(node.quasis[0].value.cooked)
        case "UnaryExpression" if node.operator == "-" and _is_number(node.argument):
            return -node.argument.value
        case "Literal" if not (node.regex or node.bigint):
            return well_formed(node.value) if isinstance(node.value, str) else node.value
    raise _refusal(path, "must be a static literal", node)


def _members(container: Node, path: Path) -> Iterator[tuple[str | int, Node]]:
    """Each index or key with its value's node. It is lazy, so that an earlier member's fault is found first."""
    is_array = container.type == "ArrayExpression"
    members = container.elements if is_array else container.properties
    if None in members:
        raise _refusal(path, "must not contain sparse arrays", container)
    for index, member in enumerate(members):
        if member.type == "SpreadElement":
            raise _refusal(path, f"must not contain {'array' if is_array else 'object'} spread", member)
        if is_array:
            yield index, member
        elif member.computed or member.method or member.kind != "init":
            raise _refusal(path, "must contain only plain object properties", member)
        elif (key := _key_text(member.key)) in _RESERVED_KEYS:
            raise _refusal(path, f"contains reserved key: {key}", member)
        else:
            yield key, member.value


def _key_text(key: Node) -> str:
    if _is_number(key) and math.isfinite(key.value):
        return number_text(key.value)
    text: str = key.value if isinstance(key.value, str) else key.name or key.raw
    return text


def _is_number(node: Node) -> bool:
    return node.type == "Literal" and type(node.value) in (int, float) and not node.bigint


def _refusal(path: Path, fault: str, node: Node) -> ScriptError:
    return ScriptError(f"{path_text(path)} {fault}", node.range[0])
