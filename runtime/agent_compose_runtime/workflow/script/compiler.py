"""From a workflow's source to what the engine runs."""

import re
from dataclasses import dataclass, field

from agent_compose_contract.common.definitions import ScriptLocation
from agent_compose_contract.workflow.meta import WorkflowMeta
from agent_compose_runtime.javascript.hashes import content_hash
from agent_compose_runtime.javascript.js_text import to_utf8
from agent_compose_runtime.workflow.script import syntax
from agent_compose_runtime.workflow.script.checks import check_body
from agent_compose_runtime.workflow.script.dialects import Dialect
from agent_compose_runtime.workflow.script.errors import ScriptError
from agent_compose_runtime.workflow.script.limits import MAX_SCRIPT_BYTES, MIB
from agent_compose_runtime.workflow.script.meta import read_meta
from agent_compose_runtime.workflow.script.rewrite import rewrite

_SHOWN_CHARACTERS = 200


@dataclass(frozen=True, slots=True)
class Script:
    """A script that passed the static checks. `name` is what stacks call it."""

    name: str
    hash: str
    meta: WorkflowMeta
    code: str = field(repr=False)
    lines: list[str] = field(repr=False)

    def location(self, line: int) -> ScriptLocation:
        return _location(self.name, self.lines, line)


def compile_script(source: str, name: str, dialect: Dialect = "agent-compose") -> Script:
    """Check `source` without running any of it, or raise `ScriptError`."""
    if len(to_utf8(source)) > MAX_SCRIPT_BYTES:
        raise ScriptError(
            f"workflow script is larger than {MAX_SCRIPT_BYTES // MIB} MiB; pass its data as args instead"
        )
    # JavaScript reads CR as LF even in templates, but the engine's line count would miss a lone one.
    text = re.sub(r"\r\n?", "\n", source.removeprefix("\ufeff"))
    try:
        program = syntax.parse(text)
        meta = read_meta(program, dialect)
        check_body(program.body[1:], dialect)
    except ScriptError as error:
        raise _placed(error, text, name) from None
    return Script(name, content_hash(source), meta, rewrite(text, program), syntax.LINE_BREAK.split(text))


def _placed(error: ScriptError, text: str, name: str) -> ScriptError:
    if error.offset is None:
        return error
    line, column = syntax.position(text, error.offset)
    if error.name == "SyntaxError":
        error = ScriptError(f"{error} (line {line}, column {column})", error.offset, error.name)
    error.stack = f"{error.name}: {error}\n    at {name}:{line}:{column}"
    error.location = _location(name, syntax.LINE_BREAK.split(text), line)
    return error


def _location(name: str, lines: list[str], line: int) -> ScriptLocation:
    line = min(line, len(lines))
    return ScriptLocation(file=name, line=line, source=lines[line - 1].strip()[:_SHOWN_CHARACTERS])
