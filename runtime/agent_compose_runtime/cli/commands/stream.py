"""`stream`: a conversation or a command, in frames on stdin and stdout."""

from agent_compose_contract.cli.stream import StreamArgs
from agent_compose_runtime.output import stdout
from agent_compose_runtime.process.cancellation import Cancellation
from agent_compose_runtime.streaming.frames import FrameWriter
from agent_compose_runtime.streaming.inbox import incoming
from agent_compose_runtime.streaming.session import Session

_STDIN = 0


def run(_args: StreamArgs, cancellation: Cancellation) -> int:
    Session(FrameWriter(stdout.write), cancellation).serve(incoming(_STDIN, cancellation))
    return 0
