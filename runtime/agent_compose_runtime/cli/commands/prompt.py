"""`prompt`: one turn of an agent."""

from agent_compose_contract.cli.prompt import PromptArgs
from agent_compose_contract.results.agent_result import AgentResult
from agent_compose_runtime.context.roots import resolve_roots
from agent_compose_runtime.context.skills import skill_names
from agent_compose_runtime.contract.models import given, or_absent, to_json
from agent_compose_runtime.files.reading import read_text
from agent_compose_runtime.javascript import js_json
from agent_compose_runtime.output import AGENT_RESULT, marked, stderr, stdout, warn
from agent_compose_runtime.process.cancellation import Cancellation
from agent_compose_runtime.providers import provider_named
from agent_compose_runtime.turns.conversation import Conversation, Turn, host_request
from agent_compose_runtime.turns.launcher import Audience
from agent_compose_runtime.turns.structured import AnswerFormat, read_output_schema, repair_prompt


def run(args: PromptArgs, cancellation: Cancellation) -> int:
    provider = provider_named(args.provider)
    prompt = cancellation.read(args.message_file, lambda path: read_text(path, "--message-file"))
    roots = resolve_roots(args.state_root, args.workspace, args.home)
    request = host_request(provider, roots, skill_names(args.skill))._replace(model=given(args.model) or "")
    answer_format = None
    if schema_file := given(args.output_schema_file):
        answer_format = AnswerFormat.of(
            cancellation.read(schema_file, read_output_schema), provider, fallback=args.schema_fallback
        )
        request = answer_format.applied_to(request)

    conversation = Conversation(provider, request, Audience(stderr.write))
    turn = conversation.turn(prompt, cancellation)
    if answer_format:
        turn = _held_to_schema(turn, answer_format, conversation, prompt, cancellation)

    result = AgentResult(
        provider=provider.name,
        thread_id=conversation.thread.id,
        stop_reason=turn.stop_reason,
        final_text=turn.final_text,
        final_text_source=turn.final_text_source,
        transcript=turn.tidy_transcript,
        stderr=turn.stderr,
        usage=or_absent(conversation.usage),
    )
    stdout.write(marked(AGENT_RESULT, to_json(result)))
    return 0


def _held_to_schema(
    turn: Turn, answer_format: AnswerFormat, conversation: Conversation, prompt: str, cancellation: Cancellation
) -> Turn:
    """The turn with its answer repaired where that is possible. An answer that stays wrong is given with a warning."""
    repairs = answer_format.repairs
    while turn.complete:
        verdict = answer_format.judge(turn.final_text)
        if verdict.problem is None:
            return turn._replace(answer=js_json.dumps(verdict.value)) if answer_format.by_instruction else turn
        warn(f"the answer {verdict.problem}" + ("; asking for a repair" if repairs else ""))
        if not repairs:
            break
        repairs -= 1
        request = repair_prompt(conversation.provider, prompt, turn.final_text, verdict.problem)
        repaired = conversation.turn(request, cancellation)
        turn = repaired._replace(transcript=f"{turn.tidy_transcript}\n{repaired.transcript}")
    return turn
