"""Finding and reading what a run starts from: its script, its args, and the scripts that it nests."""

import os
import re
import shlex
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from pydantic import MISSING

from agent_compose_runtime.context.roots import Roots, absolute
from agent_compose_runtime.errors import UserError
from agent_compose_runtime.files.reading import read_json, read_source
from agent_compose_runtime.javascript import js_json
from agent_compose_runtime.workflow.script import MAX_SCRIPT_BYTES, Dialect, Script, WorkflowCall, compile_script
from agent_compose_runtime.workflow.settings import RunSettings
from agent_compose_runtime.workflow.storage.layout import library_folder

MAX_ARGS_BYTES = 32 * 2**20
_OWN_LIBRARY = ".agent-compose/workflows"
_CLAUDE_LIBRARY = ".claude/workflows"


def read_script(path: Path, dialect: Dialect) -> Script:
    return compile_script(read_source(path, "workflow script", MAX_SCRIPT_BYTES), str(path), dialect)


def read_args(settings: RunSettings) -> object:
    """`MISSING` if none were given."""
    args: object = MISSING
    if settings.args_file and settings.args_json is not None:
        raise UserError("--args and --args-file cannot be used together")
    if settings.args_file:
        args = read_json(Path(settings.args_file), "--args-file", MAX_ARGS_BYTES)
    elif settings.args_json is not None:
        try:
            args = js_json.loads(settings.args_json)
        except js_json.JsonError as error:
            is_pair = re.match(r"[\w.-]+=", settings.args_json)
            advice = f"; did you mean --arg {shlex.quote(settings.args_json)}?" if is_pair else ""
            raise UserError(f"--args must be valid JSON: {error}{advice}") from None
    for pair in settings.arg_pairs:
        key, equals, value = pair.partition("=")
        if not key or not equals:
            advice = "; --args takes JSON" if pair.startswith(("{", "[")) else ""
            raise UserError(f"--arg must be key=value, received: {pair}{advice}")
        if args is MISSING:
            args = {}
        if not isinstance(args, dict):
            raise UserError("--arg sets a field, so the other args must be a JSON object")
        args[key] = value
    return args


def find_script(reference: str, roots: Roots) -> Path:
    """The script that a person means: by its path, or by its name in one of the workflow folders."""
    path = absolute(reference)
    if "/" in reference or os.path.isfile(path):
        if not os.path.exists(path):
            raise UserError(f"workflow script not found: {path}")
        return path
    claude_folders = _claude_libraries(roots)
    folders = [*_libraries(roots), claude_folders[0], roots.home / _OWN_LIBRARY, claude_folders[1]]
    name = reference.removesuffix(".js")
    if found := _by_file_name(name, folders) or _by_meta_name(name, claude_folders):
        return found
    known = sorted({script.stem for folder in folders for script in folder.glob("*.js")})
    hint = (
        f"the saved workflows are: {', '.join(known)}"
        if known
        else f"there is none in {_OWN_LIBRARY} or {_CLAUDE_LIBRARY}"
    )
    raise UserError(f'"{reference}" is neither a file nor a saved workflow; {hint}')


def dialect_of(script: Path) -> Dialect:
    return "claude-code" if any(folder.match(_CLAUDE_LIBRARY) for folder in script.parents) else "agent-compose"


def nested_script(call: WorkflowCall, settings: RunSettings) -> Script:
    roots, dialect = settings.roots, settings.dialect
    if call.kind == "inline":
        return compile_script(call.reference, "<inline workflow>", dialect)
    if call.kind == "path":
        path = _first_file(folder / call.reference for folder in (settings.script_file.parent, roots.workspace))
    else:
        claude_folders = _claude_libraries(roots) if dialect == "claude-code" else []
        path = _by_file_name(call.reference, [*claude_folders, *_libraries(roots)])
        path = path or _by_meta_name(call.reference, claude_folders)
    if path is None:
        raise UserError(f"nested workflow not found: {call.reference}")
    return read_script(path, dialect)


def _libraries(roots: Roots) -> list[Path]:
    return [roots.workspace / _OWN_LIBRARY, library_folder(roots.state)]


def _claude_libraries(roots: Roots) -> list[Path]:
    return [roots.workspace / _CLAUDE_LIBRARY, roots.home / _CLAUDE_LIBRARY]


def _by_file_name(name: str, folders: Iterable[Path]) -> Path | None:
    return _first_file(folder / f"{name}.js" for folder in folders)


def _by_meta_name(name: str, folders: Iterable[Path]) -> Path | None:
    """Claude Code knows a workflow by `meta.name`, whatever its file is called."""
    for folder in folders:
        for path in sorted(folder.glob("*.js")):
            with suppress(UserError):
                # Parsing is slow, and most files can be ruled out without it.
                source = read_source(path, "workflow script", MAX_SCRIPT_BYTES)
                if name in source and compile_script(source, str(path), "claude-code").meta.name == name:
                    return path
    return None


def _first_file(candidates: Iterable[Path]) -> Path | None:
    return next(filter(os.path.isfile, (absolute(str(candidate)) for candidate in candidates)), None)
