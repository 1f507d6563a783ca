"""What a script's body must not contain: other code, the clock and chance."""

from agent_compose_runtime.workflow.script.dialects import Dialect
from agent_compose_runtime.workflow.script.errors import ScriptError
from agent_compose_runtime.workflow.script.limits import MAX_BLOCKS
from agent_compose_runtime.workflow.script.syntax import Node, walk

_FORBIDDEN_METHODS = {"Date": "now", "Math": "random"}
_BLOCKS = {
    "BlockStatement",
    "CatchClause",
    "ClassBody",
    "ClassDeclaration",
    "ClassExpression",
    "ForInStatement",
    "ForOfStatement",
    "ForStatement",
    "IfStatement",
    "SwitchStatement",
}


def check_body(statements: list[Node], dialect: Dialect) -> None:
    blocks = 0
    for statement in statements:
        for node in walk(statement):
            blocks += node.type in _BLOCKS
            if blocks > MAX_BLOCKS:
                raise ScriptError(f"workflow script has more than {MAX_BLOCKS} blocks", node.range[0])
            # Claude Code refuses the clock and chance only when a script gets to them.
            if feature := _other_code(node) or (dialect != "claude-code" and _clock_or_chance(node)):
                raise ScriptError(f"workflow scripts must not use {feature}", node.range[0])
            if node.type.startswith("Export"):
                raise ScriptError("workflow scripts must export only meta", node.range[0], "SyntaxError")
            if node.type == "MetaProperty" and node.meta.name == "import":
                raise ScriptError("workflow scripts must not use import.meta", node.range[0], "SyntaxError")


def _other_code(node: Node) -> str | None:
    if node.type in ("ImportDeclaration", "ImportExpression"):
        return "import"
    return "require" if node.type == "CallExpression" and _identifier(node.callee) == "require" else None


def _clock_or_chance(node: Node) -> str | None:
    if node.type == "NewExpression" and _identifier(node.callee) == "Date":
        return "new Date()"
    if node.type != "CallExpression":
        return None
    callee = node.callee
    if callee.type == "MemberExpression" and (owner := _identifier(callee.object)) in _FORBIDDEN_METHODS:
        method = _constant_text(callee.property) if callee.computed else _identifier(callee.property)
        if method == _FORBIDDEN_METHODS[owner]:
            return f"{owner}.{method}()"
    return None


def _identifier(node: Node) -> str:
    return node.name if node.type == "Identifier" else ""


def _constant_text(expression: Node) -> str | None:
    """The value of string literals joined by `+`."""
    parts = []
    for node in walk(expression):
        if node.type == "Literal" and isinstance(node.value, str):
            parts.append(node.value)
        elif node.type != "BinaryExpression" or node.operator != "+":
            return None
    return "".join(parts)
