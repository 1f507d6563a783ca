"""`stream`: a conversation or a command, in frames on stdin and stdout."""

from collections.abc import Mapping

from agent_compose_contract.cli.stream import StreamArgs
from agent_compose_runtime.cli.printer import Printer
from agent_compose_runtime.cli.streams import STDIN, stdout
from agent_compose_runtime.cli.variables import is_set_to
from agent_compose_runtime.context.roots import HOST
from agent_compose_runtime.contract.models import given
from agent_compose_runtime.process.cancellation import Cancellation
from agent_compose_runtime.streaming.frames import FrameWriter
from agent_compose_runtime.streaming.inbox import incoming
from agent_compose_runtime.streaming.session import Session


def run(args: StreamArgs, environment: Mapping[str, str], cancellation: Cancellation) -> int:
    neutral = is_set_to(HOST.events_variable, "neutral")
    session = Session(
        FrameWriter(stdout.write),
        environment,
        Printer(),
        cancellation,
        neutral_events=neutral,
        acp_command=given(args.acp_command) or "",
    )
    session.serve(incoming(STDIN, cancellation))
    return 0
