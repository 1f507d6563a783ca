"""JavaScript source as an ESTree. No other module imports the parser."""

import re
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NoReturn, TypeAlias

import esprima
from esprima.messages import Messages
from esprima.parser import Parser
from esprima.validation import validate_program

from agent_compose_runtime.workflow.script.errors import ScriptError
from agent_compose_runtime.workflow.script.limits import PARSER_FRAMES

#: An ESTree node. `range` counts Python characters, and a field that it lacks reads as None.
Node: TypeAlias = Any

LINE_BREAK = re.compile(r"\r\n|[\n\r\u2028\u2029]")

# The next edition adds `await using`, whose hidden awaits would lose the context.
_EDITION = 2025
_OPTIONS = {"ecmaVersion": _EDITION, "sourceType": "module", "positionEncoding": "scalar", "range": True}
_RECURSION_LIMIT_LOCK = threading.Lock()


class _WorkflowParser(Parser):  # type: ignore[misc]
    """The grammar of a module, with `return` allowed at the top."""

    def tolerateError(self, message: str, *values: object) -> None:
        if message != Messages.IllegalReturn:
            super().tolerateError(message, *values)

    def parseGroupExpression(self) -> Node:
        # The library lets `(a,)` pass for the parameters of an arrow that never comes.
        group = super().parseGroupExpression()
        if group.type == "ArrowParameterPlaceHolder" and not self.match("=>"):
            self.throwUnexpectedToken(self.lookahead)
        return group

    def parseModule(self) -> Node:
        try:
            return super().parseModule()
        except AssertionError:
            # The library asserts what it should report, as for `${a,}`.
            self.throwUnexpectedToken(self.lookahead)


def parse(source: str) -> Node:
    try:
        with _deep_recursion():
            program = _WorkflowParser(source, _OPTIONS).parseModule()
            validate_program(program, _report, _EDITION)
    except esprima.Error as error:
        _refuse(error.message.partition(": ")[2], error.index)
    except RecursionError:
        raise ScriptError("workflow script is nested too deeply") from None
    return program


def _report(message: str, node: Node) -> None:
    if message != Messages.IllegalReturn:
        _refuse(message, node.range[0] if node.range else 0)


def _refuse(message: str, offset: int) -> NoReturn:
    raise ScriptError(message, offset, "SyntaxError") from None


@contextmanager
def _deep_recursion() -> Iterator[None]:
    with _RECURSION_LIMIT_LOCK:
        usual = sys.getrecursionlimit()
        sys.setrecursionlimit(PARSER_FRAMES)
        try:
            yield
        finally:
            sys.setrecursionlimit(usual)


def children(node: Node) -> list[Node]:
    found: list[Node] = []
    for value in vars(node).values():
        if isinstance(value, esprima.nodes.Node):
            found.append(value)
        elif isinstance(value, list):
            found.extend(item for item in value if isinstance(item, esprima.nodes.Node))
    return found


def walk(root: Node) -> Iterator[Node]:
    """Every node, parents first. It does not recurse, since a long `a + b + ...` is a deep tree."""
    pending = [root]
    while pending:
        node = pending.pop()
        yield node
        pending.extend(reversed(children(node)))


def position(source: str, offset: int) -> tuple[int, int]:
    """The line and column of `offset`, both from 1."""
    lines = LINE_BREAK.split(source[:offset])
    return len(lines), len(lines[-1]) + 1
