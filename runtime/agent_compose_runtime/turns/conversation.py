"""Turns with one provider in one thread, for `prompt`, `stream` and a workflow's agents."""

from __future__ import annotations

import random
import re
from collections.abc import Mapping
from typing import TYPE_CHECKING

from agent_compose_runtime.context.system_context import join_sections
from agent_compose_runtime.errors import UserError
from agent_compose_runtime.javascript.js_text import well_formed
from agent_compose_runtime.notices import Notice
from agent_compose_runtime.process.cancellation import Cancellation
from agent_compose_runtime.providers.launch import TurnRequest
from agent_compose_runtime.providers.outcomes import Answered, Failed
from agent_compose_runtime.providers.protocol import Provider
from agent_compose_runtime.providers.replies import was_said
from agent_compose_runtime.turns.adapted_request import AdaptedRequest
from agent_compose_runtime.turns.failures import TurnError, turn_error
from agent_compose_runtime.turns.launcher import launch
from agent_compose_runtime.turns.listener import Happening, TurnListener
from agent_compose_runtime.turns.threads import Inheritance, Thread, ThreadFile, hide_threads_from_git
from agent_compose_runtime.turns.turn import Turn

if TYPE_CHECKING:
    from agent_compose_contract.common.definitions import Usage
    from agent_compose_contract.events.agent_event import AgentEvent
    from agent_compose_runtime.turns.output_reader import Attempt

#: The CLIs' stop reasons for a reply that ended before the model had finished it.
_CUT_SHORT = ("length", "max_tokens", "model_context_window_exceeded", "unknown")
_MAX_FALSE_STARTS = 6
_FALSE_START_SECONDS = 0.25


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
        self._provider, self._environment = provider, environment
        self._adapted = AdaptedRequest(provider.profile, request)
        hide_threads_from_git(provider.profile, request.roots)
        self._thread_file = ThreadFile(provider.profile, request.roots.session, request.system_context)
        self.thread = Thread() if new_thread else self._thread_file.load(listener.on_notice)
        self._inheritance = inheritance
        self._thread_to_fork = self.thread.id if inheritance and self.profile.forks_threads else None
        #: What each launch used, failed ones too. None where the provider did not say.
        self.launches: list[Usage | None] = []

    @property
    def usage(self) -> Usage | None:
        from agent_compose_runtime.turns.usage import total_usage

        return total_usage(self.launches)

    def turn(self, prompt: str, cancellation: Cancellation, without_thread: str = "") -> Turn:
        """Raises `TurnError` if the provider fails, but never for a cancellation.

        `without_thread` takes the place of `prompt` if there turns out to be no thread to resume.
        """
        if cancellation.requested:
            return Turn("cancelled", complete=False)
        try:
            self._leave_refused_thread()
            return self._turn_of(self._attempts(prompt, without_thread or prompt, cancellation))
        finally:
            self.listener.on_turn_end()

    def report(self, event: AgentEvent) -> None:
        """Tell the listener an event of the runtime's own."""
        self.listener.on_output([Happening(event)])

    def _leave_refused_thread(self) -> None:
        if self.thread.status == "refused":
            refused = f"{self.profile.name} thread {self.thread.id}"
            self.listener.on_notice(Notice(f"{refused} was refused before it completed a turn; started a new thread"))
            self.thread = Thread()

    def _attempts(self, prompt: str, without_thread: str, cancellation: Cancellation) -> list[Attempt]:
        """Launch until there is an answer or a cancellation, for as long as the cause of a failure can be removed."""
        attempts: list[Attempt] = []
        false_starts = 0
        while True:
            resumed = self.thread
            attempts.append(self._launch(prompt if resumed.id else without_thread, resumed, cancellation))
            outcome = attempts[-1].outcome
            if attempts[-1].cancelled or isinstance(outcome, Answered):
                return attempts
            if outcome.false_start and false_starts < _MAX_FALSE_STARTS:
                false_starts += 1
                self.listener.on_notice(Notice(f"{self.profile.name} failed at start-up, and starts again"))
                # Jitter, so that those who lost a race do not run it again.
                if cancellation.wait(random.uniform(0, _FALSE_START_SECONDS * false_starts)):
                    return attempts
            elif not self._remove_cause(outcome, resumed):
                raise self._give_up(outcome, resumed)

    def _turn_of(self, attempts: list[Attempt]) -> Turn:
        from agent_compose_contract.events.agent_event import TextDelta

        last = attempts[-1]
        outcome = last.outcome
        stop_reason = outcome.stop_reason if isinstance(outcome, Answered) and not last.cancelled else "cancelled"
        if stop_reason in _CUT_SHORT:
            self.listener.on_notice(Notice(f"the reply of {self.profile.name} may be incomplete: {stop_reason}"))
        turn = Turn(
            stop_reason=well_formed(stop_reason),
            answer=outcome.text,
            transcript=[piece for attempt in attempts for piece in attempt.transcript],
            has_notices=any(attempt.has_notices for attempt in attempts),
            stderr=last.stderr,
            complete=isinstance(outcome, Answered),
            problem=outcome.doubt if isinstance(outcome, Answered) else None,
        )
        # The instructions for an answer in text have the user's own schema.
        turn = turn if last.passed_over_tool else self._adapted.in_users_schema(turn)
        if turn.complete and not was_said(outcome.text, last.said):
            # Such as an answer that was a tool's input. A host that logs only text must not lose it.
            self.report(TextDelta(kind="text_delta", text=f"\n\n{turn.answer}" if last.said else turn.answer))
        return turn

    def _give_up(self, failure: Failed, resumed: Thread) -> TurnError:
        from agent_compose_contract.events.agent_event import ErrorEvent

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
        request = self._adapted.request._replace(prompt=prompt, thread_id=resumed.id, forks_thread=forks)
        self.launches.append(None)
        attempt = launch(self._provider, request, self._environment, self.listener, cancellation)
        from agent_compose_runtime.turns.usage import usage_field

        resumed = self._thread_file.with_totals(resumed, self.listener.on_notice)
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
        name, lost = self.profile.name, self.profile.lost_thread_pattern
        if resumed.id and lost and re.search(lost, failure.message):
            self.listener.on_notice(Notice(f"stored {name} thread {resumed.id} no longer exists; started a new thread"))
            self.thread = Thread()
            return True
        if notice := self._adapted.ease(failure.message):
            self.listener.on_notice(notice)
            self.thread = resumed
        return notice is not None
