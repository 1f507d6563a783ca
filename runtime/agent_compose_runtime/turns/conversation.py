"""Turns with one provider in one thread, for `prompt`, `stream` and a workflow's agents."""

import random
import re
from collections.abc import Mapping
from typing import Any, NamedTuple

from agent_compose_contract.common.definitions import FinalTextSource, Usage
from agent_compose_contract.events.agent_event import AgentEvent, ErrorEvent
from agent_compose_runtime.answers.adapted import Adapted
from agent_compose_runtime.context.system_context import join_sections
from agent_compose_runtime.errors import UserError
from agent_compose_runtime.javascript.js_json import JsonError
from agent_compose_runtime.javascript.js_text import trim_end, well_formed
from agent_compose_runtime.notices import Notice
from agent_compose_runtime.process.cancellation import Cancellation
from agent_compose_runtime.providers.launch import TurnRequest, effort_warning
from agent_compose_runtime.providers.outcomes import Answered, Failed
from agent_compose_runtime.providers.profile import Profile
from agent_compose_runtime.providers.protocol import Provider
from agent_compose_runtime.turns.failures import TurnError, turn_error
from agent_compose_runtime.turns.launcher import launch
from agent_compose_runtime.turns.listener import Happening, TurnListener
from agent_compose_runtime.turns.output_reader import Attempt
from agent_compose_runtime.turns.threads import Inheritance, Thread, ThreadFile, hide_threads_from_git
from agent_compose_runtime.turns.usage import total_usage, usage_field

#: The CLIs' stop reasons for a reply that ended before the model had finished it.
_CUT_SHORT = ("length", "max_tokens", "model_context_window_exceeded", "unknown")
_MAX_FALSE_STARTS = 6
_FALSE_START_SECONDS = 0.25


class Turn(NamedTuple):
    stop_reason: str
    #: Empty if the provider gave none.
    answer: str
    #: All that was written in this turn, as it was written.
    transcript: str
    stderr: str = ""
    #: False if it was cancelled before the provider had finished.
    complete: bool = True
    #: Why the answer could not be mapped back to the user's schema. It completes the sentence "the answer ...".
    problem: str | None = None
    #: The model was given another form of the schema, so a value that stands in prose could be in that form.
    in_other_form: bool = False
    #: The transcript holds notices of the CLI.
    has_notices: bool = False

    @property
    def stand_in(self) -> str:
        """The transcript stands in for a missing answer, if it is all the agent's own."""
        return "" if self.has_notices else self.transcript

    @property
    def tidy_transcript(self) -> str:
        return trim_end(self.transcript.replace("\r\n", "\n"))

    @property
    def final_text(self) -> str:
        return self.answer or (self.stand_in and self.tidy_transcript)

    @property
    def final_text_source(self) -> FinalTextSource:
        if self.answer:
            return "provider_message"
        return "transcript_fallback" if self.final_text else "none"


def refuse_schema_unless_taken(profile: Profile) -> None:
    if not (profile.takes_schema or profile.needs_answer_tool):
        raise UserError(f"structured JSON output is not supported by {profile.name} runner")


class Conversation:
    """Each turn resumes the one before. The first resumes the stored thread, unless `new_thread`."""

    def __init__(
        self,
        provider: Provider,
        request: TurnRequest,
        environment: Mapping[str, str],
        listener: TurnListener,
        *,
        new_thread: bool = False,
        inheritance: Inheritance | None = None,
    ) -> None:
        if request.read_only:
            provider.profile.check_read_only()
        self.profile, self.listener = provider.profile, listener
        self._provider, self._request, self._environment = provider, request, environment
        hide_threads_from_git(provider.profile, request.roots)
        self._thread_file = ThreadFile(provider.profile, request.roots.session, request.system_context)
        self.thread = Thread() if new_thread else self._thread_file.load(listener.on_notice)
        self._inheritance = inheritance
        self._thread_to_fork = self.thread.id if inheritance and self.profile.forks_threads else None
        #: What each launch used, failed ones too. None where the provider did not say.
        self.launches: list[Usage | None] = []
        self._adapted = None if request.schema is None else _first_form(request.schema, self.profile)
        self._schema_made_strict = False

    @property
    def usage(self) -> Usage | None:
        return total_usage(self.launches)

    def turn(self, prompt: str, cancellation: Cancellation, afresh: str = "") -> Turn:
        """Raises `TurnError` if the provider fails, but never for a cancellation.

        `afresh` takes the place of `prompt` if there turns out to be no thread to resume.
        """
        if self._request.schema is not None:
            refuse_schema_unless_taken(self.profile)
        if cancellation.requested:
            return Turn("cancelled", "", "", complete=False)
        try:
            return self._launch_until_judged(prompt, afresh or prompt, cancellation)
        finally:
            self.listener.on_turn_end()

    def report(self, event: AgentEvent) -> None:
        """Tell the listener an event of the runtime's own."""
        self.listener.on_output([Happening(event)])

    def _launch_until_judged(self, prompt: str, afresh: str, cancellation: Cancellation) -> Turn:
        if self.thread.status == "refused":
            refused = f"{self.profile.name} thread {self.thread.id}"
            self.listener.on_notice(Notice(f"{refused} was refused before it completed a turn; started a new thread"))
            self.thread = Thread()
        transcript, has_notices, false_starts = "", False, 0
        while True:
            resumed = self.thread
            attempt = self._launch(prompt if resumed.id else afresh, resumed, cancellation)
            outcome, transcript = attempt.outcome, transcript + attempt.transcript
            has_notices |= attempt.has_notices
            if attempt.cancelled or isinstance(outcome, Answered):
                break
            if outcome.false_start and false_starts < _MAX_FALSE_STARTS:
                false_starts += 1
                self.listener.on_notice(Notice(f"{self.profile.name} failed at start-up, and starts again"))
                # Jitter, so that those who lost a race do not run it again.
                cancellation.wait(random.uniform(0, _FALSE_START_SECONDS * false_starts))
                if cancellation.requested:
                    break
            elif not self._remove_cause(outcome, resumed):
                raise self._give_up(outcome, resumed)
        stop_reason = outcome.stop_reason if isinstance(outcome, Answered) and not attempt.cancelled else "cancelled"
        if stop_reason in _CUT_SHORT:
            self.listener.on_notice(Notice(f"the reply of {self.profile.name} may be incomplete: {stop_reason}"))
        turn = Turn(
            stop_reason=well_formed(stop_reason),
            answer=outcome.text,
            transcript=transcript,
            stderr=attempt.stderr,
            complete=isinstance(outcome, Answered),
            has_notices=has_notices,
        )
        # The instructions for an answer in text have the user's own schema.
        return turn if attempt.passed_over_tool else self._in_users_schema(turn)

    def _give_up(self, failure: Failed, resumed: Thread) -> TurnError:
        error = turn_error(failure, self.profile.failure_wording)
        if (thread := self.thread.failed(error, was_resumed=bool(resumed.id))) != self.thread:
            self._keep(thread)
        elif resumed.id and error.refused:
            advice = f"if thread {resumed.id} keeps failing, start afresh with prompt --thread new"
            error = TurnError(f"{error} ({advice})", error.kind, refused=True)
        retryable = error.kind == "transient"
        self.report(
            ErrorEvent(kind="error", severity="fatal", message=str(error), code=error.kind, retryable=retryable)
        )
        return error

    def _keep(self, thread: Thread) -> None:
        self.thread = thread
        try:
            self._thread_file.store(thread)
        except UserError as error:
            # The answer is paid for; losing it as well would help nobody.
            self.listener.on_notice(Notice(f"{error}; the next turn cannot resume this one"))

    def _launch(self, prompt: str, resumed: Thread, cancellation: Cancellation) -> Attempt:
        if self._inheritance and not resumed.id:
            self.listener.on_notice(self._inheritance.notice)
            prompt = join_sections(self._inheritance.recap, prompt)
        forks = bool(resumed.id) and resumed.id == self._thread_to_fork
        request = self._request._replace(prompt=prompt, thread_id=resumed.id, forks_thread=forks)
        if self._adapted:
            request = request._replace(schema=self._adapted.schema)
        self.launches.append(None)
        attempt = launch(self._provider, request, self._environment, self.listener, cancellation)
        if forks and attempt.thread_id:
            # A fork's running totals start from its parent's.
            resumed = resumed._replace(id=attempt.thread_id)
        thread, gained = resumed.after(attempt.thread_id, attempt.running_totals)
        self.launches[-1] = usage_field(gained) if gained else attempt.usage
        self._keep(thread.answered() if isinstance(attempt.outcome, Answered) else thread)
        if gained:
            self.report(gained)
        return attempt

    def _remove_cause(self, failure: Failed, resumed: Thread) -> bool:
        """True if the failure's cause is one that we can remove, and now is. Each can be removed once."""
        name, lost, loose = self.profile.name, self.profile.lost_thread_pattern, self.profile.loose_schema_pattern
        if resumed.id and lost and re.search(lost, failure.message):
            self.listener.on_notice(Notice(f"stored {name} thread {resumed.id} no longer exists; started a new thread"))
            self.thread = Thread()
            return True
        schema = self._request.schema
        if schema is not None and not self._schema_made_strict and loose and re.search(loose, failure.message):
            from agent_compose_runtime.answers.strict_form import strict_form

            self.listener.on_notice(Notice(f"{name} refused the schema; trying again with its strict form"))
            self._adapted, self._schema_made_strict = strict_form(schema), True
            self.thread = resumed
            return True
        effort, refused = self._request.effort, self.profile.refused_effort_pattern
        if effort and refused and re.search(refused, failure.message):
            lower = ("", *self.profile.efforts)[self.profile.efforts.index(effort)]
            self.listener.on_notice(Notice(effort_warning(self._request.model or f"{name}'s model", effort, lower)))
            self._request, self.thread = self._request._replace(effort=lower), resumed
            return True
        return False

    def _in_users_schema(self, turn: Turn) -> Turn:
        if self._adapted is None or self._adapted.decode is None:
            return turn
        try:
            return turn._replace(answer=self._adapted.restore(turn.answer), in_other_form=True)
        except JsonError as error:
            return turn._replace(problem=f"holds JSON text that is not valid: {error}")


def _first_form(schema: Mapping[str, Any], profile: Profile) -> Adapted:
    if not (profile.answers_by_tool or profile.needs_answer_tool):
        return Adapted(schema)
    from agent_compose_runtime.answers.tool_input import tool_input_form

    return tool_input_form(schema)
