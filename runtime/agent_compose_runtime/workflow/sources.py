"""Finding and reading what a run starts from: its script, its args, and the scripts that it nests."""

import os
from pathlib import Path

from agent_compose_runtime.context.roots import Roots, absolute
from agent_compose_runtime.errors import UserError
from agent_compose_runtime.files.reading import read_json, read_source
from agent_compose_runtime.workflow.script import MAX_SCRIPT_BYTES, Script, WorkflowCall, compile_script
from agent_compose_runtime.workflow.storage.layout import library_folder

MAX_ARGS_BYTES = 32 * 2**20
_WORKSPACE_LIBRARY = ".agent-compose/workflows"


def read_script(path: Path) -> Script:
    return compile_script(read_source(path, "workflow script", MAX_SCRIPT_BYTES), str(path))


def read_args(path: str) -> object:
    return read_json(Path(path), "--args-file", MAX_ARGS_BYTES) if path else None


def nested_script(call: WorkflowCall, caller: Path, roots: Roots) -> Script:
    if call.kind == "inline":
        return compile_script(call.reference, "<inline workflow>")
    if call.kind == "path":
        candidates = [folder / call.reference for folder in (caller.parent, roots.workspace)]
    else:
        libraries = (roots.workspace / _WORKSPACE_LIBRARY, library_folder(roots.state))
        candidates = [folder / f"{call.reference}.js" for folder in libraries]
    for candidate in candidates:
        if os.path.isfile(path := absolute(str(candidate))):
            return read_script(path)
    raise UserError(f"nested workflow not found: {call.reference}")
