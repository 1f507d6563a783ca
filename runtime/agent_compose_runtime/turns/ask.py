"""The one loop of retries and repairs, for `prompt`, `stream` and a workflow's agents."""

import itertools
from typing import NamedTuple

from agent_compose_runtime.context.system_context import join_sections
from agent_compose_runtime.errors import CancelledError, UserError
from agent_compose_runtime.javascript import js_json
from agent_compose_runtime.notices import Notice
from agent_compose_runtime.process.cancellation import Cancellation
from agent_compose_runtime.turns.answer_format import AnswerFormat
from agent_compose_runtime.turns.conversation import Conversation
from agent_compose_runtime.turns.listener import TurnListener
from agent_compose_runtime.turns.retries import Retries, RetryPolicy
from agent_compose_runtime.turns.turn import Turn


class Answer(NamedTuple):
    #: Its transcript spans the repairs too.
    turn: Turn
    #: The final text, or with a schema its value. It means nothing after a cancellation, or with a `problem`.
    value: object
    #: How it breaks the schema. It completes the sentence "the answer ...".
    problem: str | None = None
    #: It holds one JSON value, although a wrong one.
    has_value: bool = False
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
    listener, retries = conversation.listener, Retries(conversation, policy, cancellation)
    turn = retries.turn(prompt)
    if answer_format is None:
        return Answer(turn, turn.final_text)
    best = latest = _judged(turn, answer_format, listener, cancellation)
    for repairs_done in itertools.count():
        if latest.problem is None:
            break
        if repairs_done < answer_format.repairs or retries.take():
            whose = f" of {policy.label}" if policy.label else ""
            listener.on_notice(Notice(f"the answer{whose} {latest.problem}; asking for a repair"))
        # A CLI that enforces schemas lets some rules slip. So a value gets one repair, as quiet as the CLI's own.
        elif repairs_done or not latest.has_value:
            break
        message = f"Your last answer {latest.problem}\nAnswer again with only the corrected JSON."
        # An agent that has lost its thread would otherwise make up an answer to a task that it never saw.
        with_task = join_sections(prompt, f"Your last answer was:\n{latest.turn.answer}", message)
        try:
            turn = retries.turn(message, with_task)
        except UserError as error:
            return best._replace(repair_failure=error)
        latest = _judged(turn, answer_format, listener, cancellation)
        best = _after_repair(best, latest)
    return best


def _judged(turn: Turn, answer_format: AnswerFormat, listener: TurnListener, cancellation: Cancellation) -> Answer:
    from agent_compose_runtime.answers.extraction import judge

    if not turn.complete:
        return Answer(turn, None)
    if turn.problem:
        listener.on_rejected_answer(turn.answer, turn.problem)
        return Answer(turn, None, turn.problem, has_value=True)
    # A search of the transcript could take what a tool printed for the answer.
    reply = turn.answer if answer_format.by_instruction else turn.final_text
    in_prose = bool(turn.answer) and not turn.in_other_form
    try:
        verdict = judge(reply, answer_format.schema, listener.warn_once, cancellation, in_prose=in_prose)
    except CancelledError:
        return Answer(turn.cancelled(), None)
    if verdict.problem:
        listener.on_rejected_answer(reply, verdict.problem)
        return Answer(turn, None, verdict.problem, verdict.has_value)
    if answer_format.by_instruction or not _is_json(reply):
        turn = turn._replace(answer=js_json.dumps(verdict.value))
    return Answer(turn, verdict.value)


def _after_repair(earlier: Answer, repair: Answer) -> Answer:
    """What was paid for says more than a repair that was cut short or is silent, and a value more than an excuse."""
    turn = repair.turn._replace(transcript=[earlier.turn.tidy_transcript, "\n", *repair.turn.transcript])
    with_earlier_answer = turn._replace(answer=earlier.turn.answer)
    if not turn.complete:
        return repair._replace(turn=with_earlier_answer)
    if repair.problem and (not turn.answer or (earlier.has_value and not repair.has_value)):
        return earlier._replace(turn=with_earlier_answer)
    return repair._replace(turn=turn)


def _is_json(text: str) -> bool:
    try:
        js_json.loads(text)
    except js_json.JsonError:
        return False
    return True
