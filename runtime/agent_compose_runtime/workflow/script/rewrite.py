"""The source changes that let the context follow a script across `await`.

Each place where a function can be suspended goes through a hook of prelude/context.js, and so does each
`throw`, and each maker of promises, for prelude/order.js. Text is only ever inserted, and holds no line break, so
every line keeps its number.
"""

import json
from dataclasses import dataclass
from itertools import count

from agent_compose_runtime.workflow.script.syntax import LINE_BREAK, Node, children

_FUNCTIONS = ("ArrowFunctionExpression", "FunctionDeclaration", "FunctionExpression")
_ENDED_BY_SEMICOLON = (
    "ExpressionStatement",
    "PropertyDefinition",
    "ReturnStatement",
    "ThrowStatement",
    "VariableDeclaration",
)
_LOOPS_WITH_HEAD = ("ForStatement", "ForInStatement", "ForOfStatement")


@dataclass(frozen=True, slots=True)
class _Insertion:
    offset: int
    text: str
    closes_expression: bool = False


@dataclass(frozen=True, slots=True)
class _Visit:
    node: Node
    parent: Node
    #: The innermost function around the node, or None for the script's own body.
    function: Node
    #: Where the node starts, with its labels.
    start: int


def rewrite(source: str, program: Node) -> str:
    """An expression for a function that takes the hooks, and gives the script's body as an async function."""
    hooks = next(name for n in count() if (name := f"$context{n or ''}") not in source)
    body_start = program.body[0].range[1]
    parts = [f"{hooks}=>async()=>{{", "\n" * len(LINE_BREAK.findall(source, 0, body_start))]
    copied = body_start
    for insertion in _Rewriter(source, hooks).insertions(program):
        parts += (source[copied : insertion.offset], insertion.text)
        copied = insertion.offset
    return "".join([*parts, source[copied:], "\n}"])


class _Rewriter:
    def __init__(self, source: str, hooks: str) -> None:
        self._source = source
        self._hooks = hooks

    def insertions(self, program: Node) -> list[_Insertion]:
        """In the order of the text. At one offset, an inner node closes before an outer one."""
        found: list[_Insertion] = []
        pending: list[_Visit | _Insertion] = [
            _Visit(statement, program, None, statement.range[0]) for statement in reversed(program.body[1:])
        ]
        pending += self._declared_tasks(program.body[1:])
        while pending:
            step = pending.pop()
            if isinstance(step, _Visit):
                pending.extend(reversed(self._steps(step)))
            elif step.text != ";" or _ends_in_hook(found, step.offset):
                found.append(step)
        return sorted(found, key=lambda insertion: insertion.offset)

    def _steps(self, visit: _Visit) -> list[_Visit | _Insertion]:
        node = visit.node
        function = node if node.type in _FUNCTIONS else visit.function
        operand, hook = self._operand(node, function)
        steps: list[_Visit | _Insertion] = []
        for child in children(node):
            inner = _Visit(child, node, function, visit.start if node.type == "LabeledStatement" else child.range[0])
            if child is operand:
                # The space is for `await"s"`, and the second bracket for `await (a, b)`.
                start, end = child.range
                steps += (_Insertion(start, f" {hook}(("), inner, _Insertion(end, "))", True))
            else:
                steps.append(inner)

        end = node.range[1]
        if node.type == "YieldExpression" and hook and operand is None:
            steps.append(_Insertion(end, f" {hook}()", True))
        elif node.type == "ForOfStatement" and hook:
            before, after = self._loop_guard()
            steps = [_Insertion(visit.start, before), *steps, _Insertion(end, after)]
        elif self._relies_on_line_break(visit):
            steps.append(_Insertion(end, ";"))
        return self._with_promises_watched(visit, steps)

    def _with_promises_watched(self, visit: _Visit, steps: list[_Visit | _Insertion]) -> list[_Visit | _Insertion]:
        node, hooks = visit.node, self._hooks
        start, end = node.range
        match node.type:
            case "BlockStatement" | "StaticBlock":
                return [*self._declared_tasks(node.body), *steps]
            case "ClassBody" if any(map(_is_async_method, node.body)):
                watching = f"static{{{hooks}.methods(this);{hooks}.methods(this.prototype)}}"
                return [_Insertion(start + 1, watching), *steps]
            case "ObjectExpression" if any(map(_is_async_method, node.properties)):
                hook, more = "methods", ""
            case "NewExpression" if node.callee.name == "Promise":
                hook, more = "made", ""
            case "ArrowFunctionExpression" | "FunctionExpression" if _is_task(node) and not _is_method(visit):
                hook, more = "task", _inferred_name(visit)
            case _:
                return steps
        if visit.parent.type == "NewExpression" and visit.parent.callee is node:
            return steps
        return [_Insertion(start, f" {hooks}.{hook}(("), *steps, _Insertion(end, f"){more})", True)]

    def _declared_tasks(self, statements: list[Node]) -> list[_Insertion]:
        """A declaration is hoisted, so its function is replaced before the first statement that is no directive."""
        names = [node.id.name for node in statements if node.type == "FunctionDeclaration" and _is_task(node)]
        if not names:
            return []
        first = next(node for node in statements if not _is_lone_literal(node))
        return [_Insertion(first.range[0], "".join(f";{name}={self._hooks}.task({name});" for name in names))]

    def _operand(self, node: Node, function: Node) -> tuple[Node, str | None]:
        """The child of `node` that goes through a hook, and that hook."""
        if node.type == "ThrowStatement":
            return node.argument, f"{self._hooks}.thrown"
        if function is not None and not function.isAsync:
            return None, None
        match node.type:
            case "AwaitExpression":
                return node.argument, f"{self._hooks}.wait"
            case "YieldExpression":
                return node.argument, f"{self._hooks}.{'iterate' if node.delegate else 'wait'}"
            case "ReturnStatement":
                return node.argument, f"{self._hooks}.{'wait' if function and function.generator else 'give'}"
            case "ArrowFunctionExpression" if node.expression:
                return node.body, f"{self._hooks}.give"
            case "ForOfStatement" if node.allowAwait:
                return node.right, f"{self._hooks}Loop.over"
        return None, None

    def _loop_guard(self) -> tuple[str, str]:
        """The text around a `for await`, which waits for its iterator to close when the body throws."""
        loop, error = f"{self._hooks}Loop", f"{self._hooks}Error"
        return (
            f"{{const {loop}={self._hooks}.loop();try{{",
            f"}}catch({error}){{if({loop}.closing)try{{await {self._hooks}.wait({loop}.closing)}}catch{{}}"
            f"throw {error}}}}}",
        )

    def _relies_on_line_break(self, visit: _Visit) -> bool:
        node, parent = visit.node, visit.parent
        in_loop_head = parent.type in _LOOPS_WITH_HEAD and node is not parent.body
        return node.type in _ENDED_BY_SEMICOLON and not in_loop_head and self._source[node.range[1] - 1] != ";"


def _is_task(function: Node) -> bool:
    return bool(function.isAsync and not function.generator)


def _is_async_method(member: Node) -> bool:
    return (member.type == "MethodDefinition" or bool(member.method)) and _is_task(member.value)


def _is_method(visit: _Visit) -> bool:
    return visit.parent.value is visit.node and _is_async_method(visit.parent)


def _is_lone_literal(statement: Node) -> bool:
    return bool(statement.type == "ExpressionStatement" and statement.expression.type == "Literal")


def _inferred_name(visit: _Visit) -> str:
    """As a further argument. A function inside a call gets no name from its variable or property."""
    parent = visit.parent
    target = parent.id or parent.left or (None if parent.computed else parent.key)
    name = target.name if target and parent.type not in ("BinaryExpression", "LogicalExpression") else None
    return f",{json.dumps(name)}" if name else ""


def _ends_in_hook(found: list[_Insertion], offset: int) -> bool:
    """Then a next line that starts with `(` or `[` would continue the hook's call, as it would not `i++`."""
    return bool(found) and found[-1].closes_expression and found[-1].offset == offset
