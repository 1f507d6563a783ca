"""The Claude Code CLI."""

from agent_compose_runtime.providers.claude.failures import WORDING
from agent_compose_runtime.providers.claude.launch import plan
from agent_compose_runtime.providers.launch import TurnRequest
from agent_compose_runtime.providers.profile import EFFORTS, Profile
from agent_compose_runtime.providers.protocol import Decoder, Provider

_PROFILE = Profile(
    name="claude",
    npm_package="@anthropic-ai/claude-code",
    tested_version="2.1.220",
    failure_wording=WORDING,
    efforts=EFFORTS,
    read_only_by="a list of tools",
    schema_channel="own_tool",
    takes_mcp_folder=False,
    takes_mcp_transport=True,
    takes_roles=True,
    forks_threads=True,
    lost_thread_pattern="No conversation found with session ID",
    executable_variables=("CLAUDE_CODE_EXECUTABLE", "CLAUDE_CODE_PATH"),
    executable_paths=("/usr/bin/claude",),
    process_name="Claude Code process",
    exit_code_counts=False,
)


def _decoder(profile: Profile, request: TurnRequest) -> Decoder:
    from agent_compose_runtime.providers.claude.reader import ClaudeReader
    from agent_compose_runtime.providers.claude.transcript import ClaudeTranscript

    return Decoder(ClaudeReader(profile, request), ClaudeTranscript())


PROVIDER = Provider(_PROFILE, plan, _decoder)
