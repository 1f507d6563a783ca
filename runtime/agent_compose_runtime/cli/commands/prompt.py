"""`prompt`: one turn of an agent. The models are imported late: they load while the provider works."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any

from agent_compose_runtime.cli.printer import Printer
from agent_compose_runtime.cli.streams import AGENT_RESULT, stdout, warn, write_result
from agent_compose_runtime.cli.variables import is_set_to
from agent_compose_runtime.context.roots import HOST, resolve_roots
from agent_compose_runtime.files.reading import read_text
from agent_compose_runtime.notices import Notice
from agent_compose_runtime.process.cancellation import Cancellation
from agent_compose_runtime.providers import provider_for
from agent_compose_runtime.turns.ask import ask
from agent_compose_runtime.turns.conversation import Conversation
from agent_compose_runtime.turns.listener import TurnListener
from agent_compose_runtime.turns.opening import ConversationSettings, open_conversation
from agent_compose_runtime.turns.retries import RetryPolicy
from agent_compose_runtime.turns.turn import Turn

if TYPE_CHECKING:
    from agent_compose_contract.results.agent_result import AgentResult


def run(args: Mapping[str, Any], environment: Mapping[str, str], cancellation: Cancellation) -> int:
    if is_set_to(HOST.output_variable, "frames"):
        _run_in_frames(args, environment, cancellation)
    else:
        result = _take_turn(args, environment, TurnListener(Printer()), cancellation)
        write_result(AGENT_RESULT, result.model_dump())
    return 0


def _run_in_frames(args: Mapping[str, Any], environment: Mapping[str, str], cancellation: Cancellation) -> None:
    from agent_compose_contract.stream.output_frame import AgentResultFrame, StartedFrame, TurnCompletedFrame
    from agent_compose_runtime.streaming.frames import FrameWriter
    from agent_compose_runtime.streaming.listeners import NeutralFrames

    frames = FrameWriter(stdout.write)

    def announce(conversation: Conversation) -> None:
        frames.send(StartedFrame, "started", provider=conversation.profile.name, thread_id=conversation.thread.id)

    try:
        result = _take_turn(args, environment, NeutralFrames(Printer(), frames), cancellation, announce)
    except Exception as error:
        frames.send_error("prompt_failed", error)
        raise
    frames.send(TurnCompletedFrame, "agent_turn_completed", **dict(result))
    frames.send(AgentResultFrame, "result", **dict(result))


def _take_turn(
    args: Mapping[str, Any],
    environment: Mapping[str, str],
    listener: TurnListener,
    cancellation: Cancellation,
    on_open: Callable[[Conversation], None] = lambda _conversation: None,
) -> AgentResult:
    provider, thread = provider_for(args["provider"], args.get("acpCommand", "")), args.get("thread")
    settings = ConversationSettings(
        provider,
        resolve_roots(environment, args.get("stateRoot"), args.get("workspace"), args.get("home")),
        environment,
        model=args.get("model", ""),
        effort=args.get("effort", ""),
        read_only=args["readOnly"],
        skills=args["skill"],
        schema_file=args.get("outputSchemaFile", ""),
        schema_fallback=args["schemaFallback"],
        new_thread=thread == "new" if thread else not provider.profile.continues_by_default,
    )
    prompt = cancellation.read(args["messageFile"], lambda path: read_text(path, "--message-file", warn))
    conversation, answer_format = open_conversation(settings, listener, cancellation)
    on_open(conversation)
    answer = ask(conversation, prompt, answer_format, RetryPolicy(), cancellation)
    if answer.problem:
        warn(Notice(f"the answer {answer.complaint}"))
    return _result(conversation, answer.turn)


def _result(conversation: Conversation, turn: Turn) -> AgentResult:
    from agent_compose_contract.results.agent_result import AgentResult
    from agent_compose_runtime.contract.models import or_absent

    return AgentResult(
        provider=conversation.profile.name,
        thread_id=conversation.thread.id,
        stop_reason=turn.stop_reason,
        final_text=turn.final_text,
        final_text_source=turn.final_text_source,
        transcript=turn.tidy_transcript,
        stderr=turn.stderr,
        usage=or_absent(conversation.usage),
    )
