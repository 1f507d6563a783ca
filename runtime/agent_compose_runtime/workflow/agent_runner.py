"""Getting one agent's answer: its worktree, its turns, its time limit and its retries."""

import random
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from agent_compose_runtime.context.system_context import join_sections, workflow_header
from agent_compose_runtime.errors import UserError
from agent_compose_runtime.javascript import js_json
from agent_compose_runtime.javascript.js_text import number_text
from agent_compose_runtime.output import note, warn
from agent_compose_runtime.process.cancellation import Cancellation, CancelledError
from agent_compose_runtime.providers import PROVIDERS
from agent_compose_runtime.turns.conversation import Conversation, host_request, refuse_schema_unless_taken
from agent_compose_runtime.turns.failures import TurnError
from agent_compose_runtime.turns.launcher import Audience
from agent_compose_runtime.turns.structured import AnswerFormat, repair_prompt
from agent_compose_runtime.workflow.agent import Agent
from agent_compose_runtime.workflow.script import AgentCall
from agent_compose_runtime.workflow.settings import RunSettings
from agent_compose_runtime.workflow.storage.layout import RunFolder
from agent_compose_runtime.workflow.worktrees.checkouts import Worktrees

_FIRST_BACKOFF_SECONDS = 1.0
_LONGEST_BACKOFF_SECONDS = 60.0


class AgentRunner:
    def __init__(self, settings: RunSettings, worktrees: Worktrees) -> None:
        self._settings, self._worktrees = settings, worktrees
        self._folder = RunFolder.of(settings.roots.state, settings.run_id)

    def answer(self, agent: Agent, cancellation: Cancellation) -> object:
        """The agent's result. Raises `CancelledError` if the run ends first, and `UserError` if the agent fails."""
        call = agent.call
        answer_format = self._answer_format(call)
        if self._settings.args.dry_run:
            from agent_compose_runtime.answers.placeholders import placeholder

            return placeholder(call.label, answer_format.schema if answer_format else None)
        with self._workspace(agent, cancellation) as workspace, cancellation.narrowed(call.timeout_ms) as limit:
            try:
                return self._converse(agent, workspace, answer_format, limit)
            except CancelledError:
                if limit.timed_out:
                    raise UserError(f"workflow agent timed out after {number_text(call.timeout_ms or 0)}ms") from None
                raise

    def _answer_format(self, call: AgentCall) -> AnswerFormat | None:
        if call.schema_json is None:
            return None
        schema, provider = js_json.loads(call.schema_json), PROVIDERS[call.provider]
        if not isinstance(schema, dict):
            raise UserError("outputSchema must be a plain JSON object")
        answer_format = AnswerFormat.of(schema, provider, fallback=self._settings.args.schema_fallback)
        if not answer_format.by_instruction:
            refuse_schema_unless_taken(provider)
        return answer_format

    @contextmanager
    def _workspace(self, agent: Agent, cancellation: Cancellation) -> Iterator[Path]:
        if not agent.call.isolation:
            yield self._settings.roots.workspace
            return
        agent.worktree = self._worktrees.add(agent.id, cancellation)
        succeeded = False
        try:
            yield agent.worktree.workspace
            succeeded = True
        finally:
            self._worktrees.settle(agent.worktree, succeeded=succeeded)

    def _converse(
        self, agent: Agent, workspace: Path, answer_format: AnswerFormat | None, cancellation: Cancellation
    ) -> object:
        call, provider = agent.call, PROVIDERS[agent.call.provider]
        roots = self._settings.roots._replace(workspace=workspace, session=self._folder.session_root(agent.id))
        request = host_request(provider, roots)
        header = workflow_header(call.label, call.phase, call.agent_type, call.isolation)
        context = join_sections(header, request.system_context)
        request = request._replace(system_context=context, model=call.model, effort=call.effort)
        if answer_format:
            request = answer_format.applied_to(request)
        transcript = _WholeLines()
        conversation = Conversation(provider, request, Audience(transcript.write))
        retries = self._settings.args.retries if call.retries is None else call.retries
        try:
            return _persist(conversation, call, answer_format, retries, transcript, cancellation)
        finally:
            agent.thread_id, agent.usage = conversation.thread.id, conversation.usage
            agent.attempts = conversation.launches


class _WholeLines:
    """An agent's transcript on stderr, a line at a time, so that it mixes with neither events nor other agents."""

    def __init__(self) -> None:
        self._partial: list[str] = []

    def write(self, text: str) -> None:
        lines, newline, rest = text.rpartition("\n")
        if newline:
            self._partial += (lines, newline)
            self.flush()
        if rest:
            self._partial.append(rest)

    def flush(self) -> None:
        if self._partial:
            note("".join(self._partial))
            self._partial.clear()


def _persist(
    conversation: Conversation,
    call: AgentCall,
    answer_format: AnswerFormat | None,
    retries: int,
    transcript: _WholeLines,
    cancellation: Cancellation,
) -> object:
    """Ask until the answer is good, or until trying again cannot help or is not allowed."""
    prompt, backoff = call.prompt, _FIRST_BACKOFF_SECONDS
    repairs = answer_format.repairs if answer_format else 0
    while True:
        try:
            try:
                turn = conversation.turn(prompt, cancellation)
            finally:
                transcript.flush()
        except TurnError as error:
            if error.kind != "transient" or not retries:
                raise
            # Jitter, so that agents that hit a rate limit together do not come back together.
            pause = backoff * random.uniform(0.5, 1)
            warn(f"{call.label} failed, and tries again in {pause:.1f} s: {error}")
            retries, backoff = retries - 1, min(2 * backoff, _LONGEST_BACKOFF_SECONDS)
            cancellation.wait(pause)
            continue
        if not turn.complete:
            raise CancelledError
        if answer_format is None:
            return turn.final_text
        verdict = answer_format.judge(turn.final_text)
        if verdict.problem is None:
            return verdict.value
        if not repairs and not retries:
            raise TurnError(f"workflow agent structured result {verdict.problem}", "invalid_answer")
        warn(f"the answer of {call.label} {verdict.problem}; asking for a repair")
        repairs, retries = (repairs - 1, retries) if repairs else (0, retries - 1)
        prompt = repair_prompt(conversation.provider, call.prompt, turn.final_text, verdict.problem)
