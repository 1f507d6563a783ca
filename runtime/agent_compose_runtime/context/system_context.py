"""The system context: the identity and MPI catalog that the host left, composed byte for byte as the contract says."""

import os
from pathlib import Path

from agent_compose_runtime.context.roots import HOST, Roots
from agent_compose_runtime.files.reading import UnreadableFileError, read_text
from agent_compose_runtime.javascript.js_text import trim, trim_end
from agent_compose_runtime.notices import Notice, Notify


def join_sections(*sections: str) -> str:
    return "\n\n".join(section for section in sections if section)


def read_system_context(roots: Roots, notify: Notify) -> str:
    identity = trim(_optional_text(roots.state / HOST.system_prompt_path, "agent system prompt", notify) or "")
    mpi = _mpi_block(roots.runtime, notify)
    return join_sections(HOST.identity_heading, identity, trim(mpi)) if identity else mpi


def workflow_header(label: str, phase: str, agent_type: str, isolation: str) -> str:
    optional = ((HOST.phase_line, phase), (HOST.agent_type_line, agent_type), (HOST.isolation_line, isolation))
    lines = [HOST.label_line.format(value=label), *(line.format(value=value) for line, value in optional if value)]
    return "\n".join(lines)


def _mpi_block(runtime: Path, notify: Notify) -> str:
    path = runtime / HOST.mpi_catalog_path
    if os.path.exists(path) and not os.path.isfile(path):
        notify(Notice(f"MPI catalog {path} is not a regular file", path))
        return ""
    catalog = _optional_text(path, "MPI catalog", notify)
    if catalog is None:
        return ""
    introduction = HOST.mpi_introduction.format(resources=runtime / HOST.mpi_resources_path)
    return f"{HOST.mpi_heading}\n\n{introduction}\n\n{trim_end(catalog)}\n"


def _optional_text(path: Path, role: str, notify: Notify) -> str | None:
    try:
        return read_text(path, role, notify)
    except UnreadableFileError as error:
        if not error.missing or os.path.islink(path):
            notify(Notice(str(error), path))
        return None
