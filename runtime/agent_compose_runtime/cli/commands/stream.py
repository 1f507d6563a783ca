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
from agent_compose_runtime.streaming.session import Session, StreamSettings


def run(args: StreamArgs, environment: Mapping[str, str], cancellation: Cancellation) -> int:
    settings = StreamSettings(
        neutral_events=is_set_to(HOST.events_variable, "neutral"),
        acp_command=given(args.acp_command) or "",
        effort=given(args.effort) or "",
        read_only=args.read_only,
        schema_fallback=args.schema_fallback,
    )
    session = Session(FrameWriter(stdout.write), environment, Printer(), cancellation, settings)
    session.serve(incoming(STDIN, cancellation))
    return 0
