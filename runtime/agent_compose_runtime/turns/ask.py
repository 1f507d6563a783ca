"""The one loop of retries and repairs, for `prompt`, `stream` and a workflow's agents."""

import random
from typing import TYPE_CHECKING, NamedTuple

from agent_compose_runtime.context.system_context import join_sections
from agent_compose_runtime.errors import CancelledError, UserError
from agent_compose_runtime.javascript import js_json
from agent_compose_runtime.notices import Notice, Notify
from agent_compose_runtime.process.cancellation import Cancellation
from agent_compose_runtime.providers import agent_events
from agent_compose_runtime.turns.answer_format import AnswerFormat
from agent_compose_runtime.turns.conversation import Conversation, Turn
from agent_compose_runtime.turns.failures import TurnError

if TYPE_CHECKING:
    from agent_compose_runtime.answers.extraction import Verdict

_FIRST_BACKOFF_SECONDS = 1.0
_LONGEST_BACKOFF_SECONDS = 60.0


class RetryPolicy(NamedTuple):
    #: Further tries after a transient failure, or after a wrong answer once the format's own repairs are used up.
    retries: int = 0
    #: Names the agent in warnings, where there are several.
    label: str = ""


class Answer(NamedTuple):
    #: Its transcript spans the repairs too.
    turn: Turn
    #: The final text, or with a schema its value. It means nothing after a cancellation, or with a `problem`.
    value: object
    #: How it breaks the schema. It completes the sentence "the answer ...".
    problem: str | None = None
    #: Why the turn that should have repaired it failed.
    repair_failure: UserError | None = None

    @property
    def complaint(self) -> str:
        """The problem, and what became of its repair."""
        return (
            f"{self.problem}; its repair failed: {self.repair_failure}" if self.repair_failure else self.problem or ""
        )


def ask(
    conversation: Conversation,
    prompt: str,
    answer_format: AnswerFormat | None,
    policy: RetryPolicy,
    cancellation: Cancellation,
) -> Answer:
    """Ask until the answer is good, or until trying again cannot help or is not allowed.

    Raises `UserError` only if there is no answer at all. One that stays wrong is returned with its `problem`.
    """
    listener, retries = conversation.listener, _Retries(conversation, policy, cancellation)
    repairs = answer_format.repairs if answer_format else 0
    message, afresh, last_chance = prompt, prompt, False
    rejected: Answer | None = None
    while True:
        try:
            turn = retries.turn(message, afresh)
        except UserError as error:
            if rejected is None:
                raise
            return rejected._replace(repair_failure=error)
        # A search of the transcript could take what a tool printed for the answer.
        reply = turn.answer if answer_format and answer_format.by_instruction else turn.final_text
        if rejected:
            turn = turn._replace(transcript=f"{rejected.turn.tidy_transcript}\n{turn.transcript}")
            if not (turn.complete and turn.answer):
                # What was paid for says more than a repair that was cut short, or is silent.
                turn = turn._replace(answer=rejected.turn.answer)
        if answer_format is None or not turn.complete:
            return Answer(turn, reply)
        try:
            verdict = _judged(turn, reply, answer_format, listener.warn_once, cancellation)
        except CancelledError:
            return Answer(turn._replace(stop_reason="cancelled", complete=False), reply)
        if verdict.problem is None:
            is_rewritten = answer_format.by_instruction or not _is_json(reply)
            bare = turn._replace(answer=js_json.dumps(verdict.value)) if is_rewritten else turn
            return Answer(bare, verdict.value)
        listener.on_rejected_answer(reply, verdict.problem)
        if last_chance and rejected and not verdict.has_value:
            # The wrong value says more than the excuse that followed it.
            return rejected._replace(turn=turn._replace(answer=rejected.turn.answer))
        is_first, rejected = rejected is None, Answer(turn, None, verdict.problem)
        if repairs or retries.take():
            repairs = max(repairs - 1, 0)
            whose = f" of {policy.label}" if policy.label else ""
            listener.on_notice(Notice(f"the answer{whose} {verdict.problem}; asking for a repair"))
        elif is_first and verdict.has_value:
            # A CLI that enforces schemas lets some rules slip. This is as quiet as its own corrections are.
            last_chance = True
        else:
            return rejected
        message = f"Your last answer {verdict.problem}\nAnswer again with only the corrected JSON."
        # An agent that has lost its thread would otherwise make up an answer to a task that it never saw.
        afresh = join_sections(prompt, f"Your last answer was:\n{reply}", message)


def _judged(
    turn: Turn, reply: str, answer_format: AnswerFormat, notify: Notify, cancellation: Cancellation
) -> "Verdict":
    from agent_compose_runtime.answers.extraction import Verdict, judge

    if turn.problem:
        return Verdict(None, turn.problem)
    in_prose = reply == turn.answer and not turn.in_other_form
    return judge(reply, answer_format.schema, notify, cancellation, in_prose=in_prose)


def _is_json(text: str) -> bool:
    try:
        js_json.loads(text)
    except js_json.JsonError:
        return False
    return True


class _Retries:
    def __init__(self, conversation: Conversation, policy: RetryPolicy, cancellation: Cancellation) -> None:
        self._conversation, self._policy, self._cancellation = conversation, policy, cancellation
        self._used = 0
        self._backoff = _FIRST_BACKOFF_SECONDS

    def take(self) -> bool:
        """Use up one retry. False if none is left."""
        self._used += 1
        return self._used <= self._policy.retries

    def turn(self, message: str, afresh: str) -> Turn:
        while True:
            try:
                return self._conversation.turn(message, self._cancellation, afresh)
            except TurnError as error:
                if error.kind != "transient" or not self.take():
                    raise
                self._back_off(error)

    def _back_off(self, error: TurnError) -> None:
        # Jitter, so that agents that hit a rate limit together do not come back together.
        pause = self._backoff * random.uniform(0.5, 1)
        self._backoff = min(2 * self._backoff, _LONGEST_BACKOFF_SECONDS)
        self._conversation.report(agent_events.retry(str(error), self._used, self._policy.retries))
        subject = self._policy.label or "the turn"
        self._conversation.listener.on_notice(Notice(f"{subject} failed, and tries again in {pause:.1f} s: {error}"))
        self._cancellation.wait(pause)
