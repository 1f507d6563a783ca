"""The one turn runner, for `prompt`, `stream` and a workflow's agents."""

import re
from typing import NamedTuple

from agent_compose_contract.common.definitions import FinalTextSource, Usage
from agent_compose_runtime.context.mcp import mcp_servers, read_mcp_entries
from agent_compose_runtime.context.roots import Roots
from agent_compose_runtime.context.system_context import join_sections, read_system_context
from agent_compose_runtime.errors import UserError
from agent_compose_runtime.javascript.js_text import trim_end, well_formed
from agent_compose_runtime.output import warn
from agent_compose_runtime.process.cancellation import Cancellation
from agent_compose_runtime.providers.base import Provider, TurnRequest
from agent_compose_runtime.providers.usage import make_usage, total_usage, usage_since
from agent_compose_runtime.turns.failures import turn_error
from agent_compose_runtime.turns.launcher import Attempt, Audience, launch
from agent_compose_runtime.turns.threads import ResumeState, Thread


class Turn(NamedTuple):
    stop_reason: str
    #: Empty if the provider gave none.
    answer: str
    #: All that was written in this turn, as it was written.
    transcript: str
    stderr: str = ""
    usage: Usage | None = None
    #: False if it was cancelled before the provider had finished.
    complete: bool = True

    @property
    def tidy_transcript(self) -> str:
        return trim_end(self.transcript.replace("\r\n", "\n"))

    @property
    def final_text(self) -> str:
        return self.answer or self.tidy_transcript

    @property
    def final_text_source(self) -> FinalTextSource:
        if self.answer:
            return "provider_message"
        return "transcript_fallback" if self.final_text else "none"


def host_request(provider: type[Provider], roots: Roots, skills: tuple[str, ...] = ()) -> TurnRequest:
    """What the host left for this provider: the system context, the skills and the MCP servers."""
    context = read_system_context(roots)
    if skills:
        from agent_compose_runtime.context.skills import skill_file, skills_section

        if provider.loads_skills == "context":
            context = join_sections(context, skills_section(roots.home, skills))
        elif provider.loads_skills == "files":
            skills = tuple(str(skill_file(roots.home, skill, provider.name)) for skill in skills)
    # A config that is no JSON fails every provider, but its servers matter only to those that get them.
    entries = read_mcp_entries(roots.state)
    servers = mcp_servers(entries, roots.state) if provider.takes_mcp else {}
    return TurnRequest(roots, system_context=context, skills=skills, mcp_servers=servers)


def refuse_schema_unless_taken(provider: type[Provider]) -> None:
    if not provider.takes_schema:
        raise UserError(f"structured JSON output is not supported by {provider.name} runner")


class Conversation:
    """Turns with one provider in one session. Each resumes the one before, where the provider can."""

    def __init__(self, provider: type[Provider], request: TurnRequest, audience: Audience) -> None:
        self.provider = provider
        self._request, self._audience = request, audience
        self._state = ResumeState(provider, request.roots.session, request.system_context)
        self.thread = self._state.load()
        #: Over all its launches, failed ones too.
        self.usage: Usage | None = None
        self.launches = 0
        self._schema_made_strict = False

    def turn(self, prompt: str, cancellation: Cancellation) -> Turn:
        """Raises `TurnError` if the provider fails, but never for a cancellation."""
        if self._request.schema is not None:
            refuse_schema_unless_taken(self.provider)
        if cancellation.requested:
            return Turn("cancelled", "", "", complete=False)
        pieces: list[str] = []

        def record(text: str) -> None:
            pieces.append(text)
            self._audience.on_text(text)

        audience = self._audience._replace(on_text=record)
        while True:
            resumed = self.thread if self.provider.resumes else Thread()
            attempt, usage = self._attempt(prompt, resumed, audience, cancellation)
            if attempt.cancelled or attempt.failure is None:
                break
            if not self._mend(attempt.failure, resumed):
                raise turn_error(attempt.failure)
        outcome = attempt.outcome
        return Turn(
            stop_reason="cancelled" if attempt.cancelled else well_formed(outcome.stop_reason),
            answer=self._in_users_schema(outcome.final_text),
            transcript="".join(pieces),
            stderr=outcome.reported_stderr,
            usage=usage,
            complete=attempt.failure is None,
        )

    def _attempt(
        self, prompt: str, resumed: Thread, audience: Audience, cancellation: Cancellation
    ) -> tuple[Attempt, Usage | None]:
        request = self._request._replace(prompt=prompt, thread_id=resumed.id)
        if self._schema_made_strict and request.schema is not None:
            from agent_compose_runtime.answers.strict_form import strict_form

            request = request._replace(schema=strict_form(request.schema))
        self.launches += 1
        attempt = launch(self.provider, request, audience, cancellation)
        self.thread, usage = _after(resumed, attempt.outcome)
        self.usage = total_usage([self.usage, usage])
        try:
            self._state.store(self.thread)
        except UserError as error:
            # The answer is paid for; losing it as well would help nobody.
            warn(f"{error}; the next turn cannot resume this one")
        return attempt, usage

    def _mend(self, failure: str, resumed: Thread) -> bool:
        """Remove the cause of a failure, if it is one that we can remove. Each cause can be removed once."""
        name, lost, loose = self.provider.name, self.provider.lost_thread_pattern, self.provider.loose_schema_pattern
        if resumed.id and lost and re.search(lost, failure):
            warn(f"stored {name} thread {resumed.id} no longer exists; started a new thread")
            self.thread = Thread()
            return True
        if self._request.schema is not None and not self._schema_made_strict and loose and re.search(loose, failure):
            warn(f"{name} refused the schema; trying again with its strict form")
            self._schema_made_strict = True
            self.thread = resumed
            return True
        return False

    def _in_users_schema(self, answer: str) -> str:
        if not self._schema_made_strict or self._request.schema is None:
            return answer
        from agent_compose_runtime.answers.strict_form import loosened_answer

        return loosened_answer(answer, self._request.schema)


def _after(resumed: Thread, outcome: Provider) -> tuple[Thread, Usage | None]:
    """The thread as a launch left it, and what that launch alone used."""
    thread_id = well_formed(outcome.thread_id) or resumed.id
    before = resumed.usage if thread_id == resumed.id else None
    if not outcome.usage_is_cumulative:
        return Thread(thread_id, before), outcome.usage
    if thread_id != resumed.id:
        before = make_usage(input=0, output=0, cached=0)
    if outcome.usage is None:
        return Thread(thread_id, before), None
    # Another runtime's thread has no stored totals, so this turn's share of them is unknown.
    usage = usage_since(before, outcome.usage) if before else None
    return Thread(thread_id, outcome.usage), usage
