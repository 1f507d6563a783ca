"""Any agent that speaks the Agent Client Protocol, version 1, on its stdin and stdout."""

import shlex

from agent_compose_runtime.errors import UserError
from agent_compose_runtime.providers.acp.failures import LOST_THREAD
from agent_compose_runtime.providers.acp.launch import plan
from agent_compose_runtime.providers.launch import TurnRequest
from agent_compose_runtime.providers.profile import EFFORTS, Profile
from agent_compose_runtime.providers.protocol import Decoder, Provider

_PROFILE = Profile(
    name="acp",
    npm_package="",
    tested_version="",
    efforts=EFFORTS,
    schema_channel="answer_tool",
    read_only_by="refusals, if it asks",
    takes_mcp_folder=False,
    takes_mcp_transport=True,
    loads_skills="context",
    lost_thread_pattern=f"^{LOST_THREAD}",
    holds_dialogue=True,
    reports_stderr=True,
    process_name="the ACP agent",
    exit_code_counts=False,
)


def _decoder(profile: Profile, request: TurnRequest) -> Decoder:
    from agent_compose_runtime.providers.acp.reader import AcpReader
    from agent_compose_runtime.providers.transcript import Transcript

    return Decoder(AcpReader(profile, request), Transcript())


#: It has no program yet.
PROVIDER = Provider(_PROFILE, plan, _decoder)


def started_by(command: str) -> Provider:
    """The provider for one agent. `command` is split into words as a shell does, but no shell runs it."""
    try:
        words = tuple(shlex.split(command))
    except ValueError as error:
        raise UserError(f"invalid ACP command: {str(error).lower()}") from None
    if not words:
        raise UserError('the provider acp needs a command, such as --acp-command "qwen --acp"')
    return PROVIDER._replace(profile=_PROFILE._replace(command=words))
