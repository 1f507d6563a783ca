"""The part of a request that the host leaves in files."""

from agent_compose_runtime.context.mcp import mcp_servers, read_mcp_entries
from agent_compose_runtime.context.roots import Roots
from agent_compose_runtime.context.system_context import join_sections, read_system_context
from agent_compose_runtime.notices import Notify
from agent_compose_runtime.providers.launch import TurnRequest
from agent_compose_runtime.providers.profile import Profile


def host_request(profile: Profile, roots: Roots, notify: Notify, skills: tuple[str, ...] = ()) -> TurnRequest:
    """The system context, the skills and the MCP servers, as this provider takes them."""
    context = read_system_context(roots, notify)
    if skills:
        from agent_compose_runtime.context.skills import skill_file, skills_section

        if profile.loads_skills == "context":
            context = join_sections(context, skills_section(roots.home, skills, notify))
        elif profile.loads_skills == "files":
            skills = tuple(str(skill_file(roots.home, skill, profile.name)) for skill in skills)
    # A config that is no JSON fails every provider, but its servers matter only to those that get them.
    entries = read_mcp_entries(roots.state)
    servers = mcp_servers(entries, roots.state, notify) if profile.takes_mcp else {}
    return TurnRequest(roots, system_context=context, skills=skills, mcp_servers=servers)
