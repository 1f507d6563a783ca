"""Finding and reading a run's script, and the scripts that it nests."""

import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from agent_compose_runtime.context.roots import Roots, absolute
from agent_compose_runtime.errors import UserError
from agent_compose_runtime.files.reading import read_source
from agent_compose_runtime.workflow.script import MAX_SCRIPT_BYTES, Dialect, Script, WorkflowCall, compile_script
from agent_compose_runtime.workflow.settings import RunSettings
from agent_compose_runtime.workflow.storage.layout import library_folder

_OWN_LIBRARY = ".agent-compose/workflows"
_CLAUDE_LIBRARY = ".claude/workflows"


def read_script(path: Path, dialect: Dialect) -> Script:
    return compile_script(read_source(path, "workflow script", MAX_SCRIPT_BYTES), str(path), dialect)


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
