"""`prompt`: one turn of an agent."""

from collections.abc import Callable, Mapping

from agent_compose_contract.cli.prompt import PromptArgs
from agent_compose_contract.results.agent_result import AgentResult
from agent_compose_runtime.cli.printer import Printer
from agent_compose_runtime.cli.streams import AGENT_RESULT, marked, stdout, warn
from agent_compose_runtime.cli.variables import is_set_to
from agent_compose_runtime.context.roots import HOST, resolve_roots
from agent_compose_runtime.contract.models import given, or_absent, to_json
from agent_compose_runtime.files.reading import read_text
from agent_compose_runtime.notices import Notice
from agent_compose_runtime.process.cancellation import Cancellation
from agent_compose_runtime.providers import provider_for
from agent_compose_runtime.turns.ask import ask
from agent_compose_runtime.turns.conversation import Conversation
from agent_compose_runtime.turns.listener import TurnListener
from agent_compose_runtime.turns.opening import ConversationSettings, open_conversation
from agent_compose_runtime.turns.retries import RetryPolicy


def run(args: PromptArgs, environment: Mapping[str, str], cancellation: Cancellation) -> int:
    if is_set_to(HOST.output_variable, "frames"):
        _run_in_frames(args, environment, cancellation)
    else:
        result = _take_turn(args, environment, TurnListener(Printer()), cancellation)
        stdout.write(marked(AGENT_RESULT, to_json(result)))
    return 0


def _run_in_frames(args: PromptArgs, environment: Mapping[str, str], cancellation: Cancellation) -> None:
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
    args: PromptArgs,
    environment: Mapping[str, str],
    listener: TurnListener,
    cancellation: Cancellation,
    on_open: Callable[[Conversation], None] = lambda _conversation: None,
) -> AgentResult:
    provider, thread = provider_for(args.provider, given(args.acp_command) or ""), given(args.thread)
    settings = ConversationSettings(
        provider,
        resolve_roots(environment, given(args.state_root), given(args.workspace), given(args.home)),
        environment,
        model=given(args.model) or "",
        effort=given(args.effort) or "",
        read_only=args.read_only,
        skills=args.skill,
        schema_file=given(args.output_schema_file) or "",
        schema_fallback=args.schema_fallback,
        new_thread=thread == "new" if thread else not provider.profile.continues_by_default,
    )
    prompt = cancellation.read(args.message_file, lambda path: read_text(path, "--message-file", warn))
    conversation, answer_format = open_conversation(settings, listener, cancellation)
    on_open(conversation)
    answer = ask(conversation, prompt, answer_format, RetryPolicy(), cancellation)
    if answer.problem:
        warn(Notice(f"the answer {answer.complaint}"))
    return AgentResult(
        provider=conversation.profile.name,
        thread_id=conversation.thread.id,
        stop_reason=answer.turn.stop_reason,
        final_text=answer.turn.final_text,
        final_text_source=answer.turn.final_text_source,
        transcript=answer.turn.tidy_transcript,
        stderr=answer.turn.stderr,
        usage=or_absent(conversation.usage),
    )
