"""The OpenCode CLI."""

from agent_compose_runtime.providers.launch import TurnRequest
from agent_compose_runtime.providers.opencode.failures import WORDING
from agent_compose_runtime.providers.opencode.launch import plan, settings_edit
from agent_compose_runtime.providers.profile import EFFORTS, Profile
from agent_compose_runtime.providers.protocol import Decoder, Provider

_PROFILE = Profile(
    name="opencode",
    npm_package="opencode-ai",
    tested_version="1.19.5",
    failure_wording=WORDING,
    efforts=EFFORTS,
    schema_channel="answer_tool",
    read_only_by="permissions",
    forks_threads=True,
    lost_thread_pattern="Session not found",
    # It has no closing event: a step that looks like the last can be followed by another.
    exit_seconds=5.0,
)


def _decoder(profile: Profile, request: TurnRequest) -> Decoder:
    from agent_compose_runtime.providers.opencode.reader import OpenCodeReader
    from agent_compose_runtime.providers.opencode.transcript import OpenCodeTranscript

    return Decoder(OpenCodeReader(profile, request), OpenCodeTranscript())


PROVIDER = Provider(_PROFILE, plan, _decoder, settings_edit)
