"""The Codex CLI."""

import signal

from agent_compose_runtime.providers.codex.failures import WORDING
from agent_compose_runtime.providers.codex.launch import plan
from agent_compose_runtime.providers.launch import TurnRequest
from agent_compose_runtime.providers.profile import EFFORTS, Profile
from agent_compose_runtime.providers.protocol import Decoder, Provider

_PROFILE = Profile(
    name="codex",
    npm_package="@openai/codex",
    tested_version="0.146.0",
    failure_wording=WORDING,
    efforts=EFFORTS,
    refused_effort_pattern=r"(?is)unsupported.*reasoning[._]effort|reasoning[._]effort.*(unsupported|not supported)",
    read_only_by="its sandbox",
    schema_channel="output_format",
    # The host writes the servers into Codex's own config.
    takes_mcp=False,
    loads_skills="context",
    binds_context=True,
    lost_thread_pattern="no rollout found for thread id",
    loose_schema_pattern=r"(?i)invalid[ _](json[ _])?schema|response_format|text\.format|additionalProperties",
    streams_own_events=True,
    executable_variables=("CODEX_BIN", "AGENT_COMPOSE_CODEX_BIN"),
    executable_paths=("/usr/bin/codex", "/usr/local/bin/codex"),
    searches_login_path=True,
    process_name="Codex Exec",
    # On SIGTERM it leaves the running command behind.
    stop_signal=signal.SIGINT,
)


def _decoder(profile: Profile, request: TurnRequest) -> Decoder:
    from agent_compose_runtime.providers.codex.reader import CodexReader
    from agent_compose_runtime.providers.codex.transcript import CodexTranscript

    return Decoder(CodexReader(profile, request), CodexTranscript())


PROVIDER = Provider(_PROFILE, plan, _decoder)
