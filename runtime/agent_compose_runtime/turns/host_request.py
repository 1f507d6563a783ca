"""The part of a request that the host leaves in files."""

import os
from collections.abc import Mapping
from functools import cache
from pathlib import Path

from agent_compose_runtime.context.mcp import Server, mcp_servers, read_mcp_entries
from agent_compose_runtime.context.roots import HOST, Roots, runtime_root
from agent_compose_runtime.context.system_context import join_sections, read_system_context
from agent_compose_runtime.notices import Notice, Notify
from agent_compose_runtime.process.cancellation import Cancellation
from agent_compose_runtime.providers.launch import TurnRequest
from agent_compose_runtime.providers.profile import Profile


def host_request(
    profile: Profile, roots: Roots, notify: Notify, cancellation: Cancellation, skills: tuple[str, ...] = ()
) -> TurnRequest:
    """The system context, the skills and the MCP servers, as this provider takes them."""
    paths = [path for path in _host_files(roots.state) if not _is_absent(path)]
    paths += [roots.home / HOST.skills_path / skill / HOST.skill_file for skill in skills]
    if not paths:
        # Each of a run's agents looks again, and reading what is not there takes three times the system calls.
        return TurnRequest(roots)
    return cancellation.reading(paths, lambda: _read(profile, roots, notify, skills))


@cache
def _host_files(state: Path) -> tuple[Path, ...]:
    return state / HOST.system_prompt_path, state / HOST.mcp_config_path, runtime_root(state) / HOST.mpi_catalog_path


def _is_absent(path: Path) -> bool:
    """A file that is out of reach, or a broken link, is not: its reader has a warning to give."""
    try:
        os.lstat(path)
    except OSError as error:
        return isinstance(error, FileNotFoundError)
    return False


def _read(profile: Profile, roots: Roots, notify: Notify, skills: tuple[str, ...]) -> TurnRequest:
    context = read_system_context(roots, notify)
    if skills:
        from agent_compose_runtime.context.skills import skill_file, skills_section

        if profile.loads_skills == "context":
            context = join_sections(context, skills_section(roots.home, skills, notify))
        elif profile.loads_skills == "files":
            skills = tuple(str(skill_file(roots.home, skill, profile.name)) for skill in skills)
    # A config that is no JSON fails every provider, but its servers matter only to those that get them.
    entries = read_mcp_entries(roots.state, notify)
    servers = mcp_servers(entries, roots.state, notify) if profile.takes_mcp else {}
    _warn_of_fields_not_taken(profile, servers, roots.state / HOST.mcp_config_path, notify)
    return TurnRequest(roots, system_context=context, skills=skills, mcp_servers=servers)


def _warn_of_fields_not_taken(profile: Profile, servers: Mapping[str, Server], path: Path, notify: Notify) -> None:
    for name, server in servers.items():
        source = f"MCP config {path}: mcp_servers.{name}"
        if server.type == "local" and server.cwd and not profile.takes_mcp_folder:
            notify(Notice(f"{source}: cwd is ignored, since {profile.name} starts every server in the workspace", path))
        elif server.type == "remote" and server.transport == "sse" and not profile.takes_mcp_transport:
            notify(Notice(f"{source}: transport is ignored, since {profile.name} tries HTTP first, and then SSE", path))
