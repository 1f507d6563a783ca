"""The Pi coding agent's CLI."""

from agent_compose_runtime.providers.launch import TurnRequest
from agent_compose_runtime.providers.pi.failures import WORDING
from agent_compose_runtime.providers.pi.launch import plan
from agent_compose_runtime.providers.profile import EFFORTS, Profile
from agent_compose_runtime.providers.protocol import Decoder, Provider

_PROFILE = Profile(
    name="pi",
    npm_package="@earendil-works/pi-coding-agent",
    tested_version="0.82.1",
    failure_wording=WORDING,
    efforts=EFFORTS,
    schema_channel="answer_tool",
    read_only_by="a list of tools",
    loads_skills="files",
    forks_threads=True,
    reports_stderr=True,
)


def _decoder(profile: Profile, request: TurnRequest) -> Decoder:
    from agent_compose_runtime.providers.pi.reader import PiReader
    from agent_compose_runtime.providers.pi.transcript import PiTranscript

    return Decoder(PiReader(profile, request), PiTranscript())


PROVIDER = Provider(_PROFILE, plan, _decoder)
