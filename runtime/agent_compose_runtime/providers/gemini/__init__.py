"""The Gemini CLI."""

from agent_compose_runtime.providers.gemini.failures import WORDING
from agent_compose_runtime.providers.gemini.launch import plan, settings_edit
from agent_compose_runtime.providers.launch import TurnRequest
from agent_compose_runtime.providers.profile import EFFORTS, Profile
from agent_compose_runtime.providers.protocol import Decoder, Provider

_PROFILE = Profile(
    name="gemini",
    npm_package="@google/gemini-cli",
    tested_version="0.53.0",
    efforts=EFFORTS,
    refused_effort_pattern=r"(?i)thinking[ _]?(level|budget)[^\n]*(not supported|invalid)",
    schema_channel="answer_tool",
    read_only_by="a policy",
    takes_mcp_transport=True,
    failure_wording=WORDING,
    loads_skills="context",
    continues_by_default=False,
    lost_thread_pattern="Error resuming session: (Invalid session identifier|No previous sessions found)",
    drops_unread_output=True,
)


def _decoder(profile: Profile, request: TurnRequest) -> Decoder:
    from agent_compose_runtime.providers.gemini.reader import GeminiReader
    from agent_compose_runtime.providers.gemini.transcript import GeminiTranscript

    return Decoder(GeminiReader(profile, request), GeminiTranscript())


PROVIDER = Provider(_PROFILE, plan, _decoder, settings_edit)
