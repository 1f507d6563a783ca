"""Getting one step's answer: an agent's conversation or a command, in its place and within its time limit."""

from collections.abc import Mapping
from contextlib import closing
from pathlib import Path

from agent_compose_runtime.context.roots import HOST
from agent_compose_runtime.context.system_context import join_sections, workflow_header
from agent_compose_runtime.contract.models import given
from agent_compose_runtime.errors import CancelledError, UserError
from agent_compose_runtime.javascript import js_json
from agent_compose_runtime.javascript.js_text import number_text
from agent_compose_runtime.process.cancellation import Cancellation
from agent_compose_runtime.process.environment import without_repository
from agent_compose_runtime.providers import PROVIDERS, provider_for
from agent_compose_runtime.turns.answer_format import AnswerFormat
from agent_compose_runtime.turns.ask import ask
from agent_compose_runtime.turns.conversation import Conversation
from agent_compose_runtime.turns.failures import TurnError
from agent_compose_runtime.turns.host_request import host_request
from agent_compose_runtime.turns.retries import RetryPolicy
from agent_compose_runtime.workflow.agent import Agent, EarlierAnswer
from agent_compose_runtime.workflow.agent_listener import AgentListener
from agent_compose_runtime.workflow.journal import Journal
from agent_compose_runtime.workflow.named_threads import NamedThread, Session
from agent_compose_runtime.workflow.places import Places
from agent_compose_runtime.workflow.script import AgentCall
from agent_compose_runtime.workflow.settings import RunSettings
from agent_compose_runtime.workflow.storage.activity_log import ActivityLog
from agent_compose_runtime.workflow.storage.layout import RunFolder


class AgentRunner:
    def __init__(self, settings: RunSettings, journal: Journal, places: Places) -> None:
        self._settings, self._journal, self._places = settings, journal, places
        self._folder = RunFolder.of(settings.roots.state, settings.run_id)
        self._threads: dict[str, NamedThread] = {}

    def answer(self, agent: Agent, cancellation: Cancellation) -> object:
        """The step's result. Raises `CancelledError` if the run ends first, and `UserError` if the step fails."""
        call, notify = agent.call, self._journal.notify
        with closing(ActivityLog(self._folder.activity_file(agent.id), call.prompt, notify)) as activity:
            if self._settings.dry_run:
                self._places.rehearse(agent)
            if call.is_command:
                return self._run_command(agent, cancellation)
            answer_format = self._answer_format(call)
            if self._settings.dry_run:
                from agent_compose_runtime.answers.placeholders import placeholder

                return placeholder(call.label, answer_format.schema if answer_format else None, notify)
            listener = AgentListener(self._journal.observer, agent.id, activity, notify)

            def work(workspace: Path) -> object:
                with cancellation.narrowed(call.timeout_ms) as limit:
                    conversation = self._open(agent, workspace, answer_format, listener, cancellation)
                    result = self._ask(agent, conversation, answer_format, limit)
                if call.thread:
                    self._thread(call).add(call, result, self._session(agent, workspace), ran_now=True)
                return result

            return self._places.do(agent, work)

    def replay(self, call: AgentCall, earlier: EarlierAnswer) -> None:
        """Have the step's named worktree and thread as they were after it."""
        record = earlier.record
        if call.thread:
            root, folder = earlier.session_root, given(record.thread_folder)
            session = Session(root, folder) if root and folder else None
            self._thread(call).add(call, record.result, session, ran_now=False)
        if (state := given(record.worktree_state)) and not (call.read_only or self._settings.dry_run):
            self._places.restore(call.worktree, state)

    def _run_command(self, agent: Agent, cancellation: Cancellation) -> object:
        from agent_compose_runtime.workflow.shell import placeholder_result, run_shell

        if self._settings.dry_run:
            return placeholder_result()
        artifacts, environment = self._folder.record_file(agent.id).parent, self._environment(agent.call)

        def work(workspace: Path) -> object:
            roots = self._settings.roots._replace(workspace=workspace)
            return run_shell(agent.call, roots, artifacts, environment, cancellation)

        return self._places.do(agent, work)

    def _thread(self, call: AgentCall) -> NamedThread:
        return self._threads.setdefault(call.thread, NamedThread(call))

    def _session(self, agent: Agent, workspace: Path) -> Session:
        return Session(self._folder.session_root(agent.id), str(workspace))

    def _answer_format(self, call: AgentCall) -> AnswerFormat | None:
        if call.schema_json is None:
            return None
        schema, profile = js_json.loads(call.schema_json), PROVIDERS[call.provider].profile
        if not isinstance(schema, dict):
            raise UserError("outputSchema must be a plain JSON object")
        return AnswerFormat.of(schema, profile, fallback=self._settings.schema_fallback)

    def _open(
        self,
        agent: Agent,
        workspace: Path,
        answer_format: AnswerFormat | None,
        listener: AgentListener,
        cancellation: Cancellation,
    ) -> Conversation:
        call, provider = agent.call, provider_for(agent.call.provider, agent.call.acp_command)
        roots = self._settings.roots._replace(workspace=workspace, session=self._folder.session_root(agent.id))
        request = host_request(provider.profile, roots, listener.on_notice, cancellation)
        named, inheritance = call, None
        if call.thread:
            thread, agent.thread_folder = self._thread(call), str(workspace)
            named, inheritance = thread.first, thread.hand_on(provider.profile, self._session(agent, workspace))
        header = workflow_header(named.label, named.phase, call.agent_type, "worktree" * call.is_apart)
        context = join_sections(header, call.role.prompt if call.role else "", request.system_context)
        request = request._replace(
            system_context=context, model=call.model, effort=call.effort, read_only=call.read_only
        )
        if call.role:
            request = request._replace(tools=call.role.tools, denied_tools=call.role.denied_tools)
        if answer_format:
            request = answer_format.applied_to(request)
        return Conversation(provider, request, self._environment(call), listener, inheritance=inheritance)

    def _environment(self, call: AgentCall) -> Mapping[str, str]:
        environment = self._settings.environment
        if call.is_apart:
            environment = without_repository(environment)
        if call.is_command or call.model == self._settings.model:
            return environment
        # The host resolved the run's model, not this one.
        return {name: value for name, value in environment.items() if name != HOST.resolved_model_variable}

    def _ask(
        self, agent: Agent, conversation: Conversation, answer_format: AnswerFormat | None, limit: Cancellation
    ) -> object:
        call = agent.call
        policy = RetryPolicy(self._settings.retries if call.retries is None else call.retries, call.label)
        try:
            answer = ask(conversation, call.prompt, answer_format, policy, limit)
        finally:
            agent.thread_id, agent.usage = conversation.thread.id, conversation.usage
            agent.attempts = len(conversation.launches)
        if not answer.turn.complete:
            if limit.timed_out:
                raise TurnError(f"workflow agent timed out after {number_text(call.timeout_ms or 0)}ms", "other")
            raise CancelledError
        if answer.problem:
            # A refused repair is a refusal like any other, which the breaker must see.
            kind = answer.repair_failure.kind if isinstance(answer.repair_failure, TurnError) else "invalid_answer"
            raise TurnError(f"workflow agent structured result {answer.complaint}", kind)
        return answer.value
