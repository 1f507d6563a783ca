"""Opening the one conversation of `prompt` or `stream`."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from agent_compose_runtime.context.roots import Roots
from agent_compose_runtime.context.skills import skill_names
from agent_compose_runtime.process.cancellation import Cancellation
from agent_compose_runtime.providers.protocol import Provider
from agent_compose_runtime.turns.answer_format import AnswerFormat, read_output_schema
from agent_compose_runtime.turns.conversation import Conversation
from agent_compose_runtime.turns.host_request import host_request
from agent_compose_runtime.turns.listener import TurnListener


class ConversationSettings(NamedTuple):
    """What the flags of `prompt`, or a stream's `start` frame, ask for."""

    provider: Provider
    roots: Roots
    environment: Mapping[str, str]
    model: str = ""
    effort: str = ""
    read_only: bool = False
    skills: Sequence[str] = ()
    schema_file: str = ""
    schema_fallback: bool = False
    new_thread: bool = False


def open_conversation(
    settings: ConversationSettings, listener: TurnListener, cancellation: Cancellation
) -> tuple[Conversation, AnswerFormat | None]:
    profile = settings.provider.profile
    profile.check_effort(settings.effort)
    request = host_request(profile, settings.roots, listener.on_notice, cancellation, skill_names(settings.skills))
    request = request._replace(model=settings.model, effort=settings.effort, read_only=settings.read_only)
    answer_format = None
    if settings.schema_file:
        schema = cancellation.read(settings.schema_file, read_output_schema)
        answer_format = AnswerFormat.of(schema, profile, fallback=settings.schema_fallback)
        request = answer_format.applied_to(request)
    conversation = Conversation(
        settings.provider, request, settings.environment, listener, new_thread=settings.new_thread
    )
    return conversation, answer_format
