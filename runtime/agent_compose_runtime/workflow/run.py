"""A workflow run: one loop that serves the script's messages until the run has its one ending."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from queue import SimpleQueue
from typing import TYPE_CHECKING

from agent_compose_contract.common.definitions import ErrorInfo
from agent_compose_contract.results.workflow_result import WorkflowResult
from agent_compose_contract.storage.agent_record import SucceededRecord
from agent_compose_runtime.contract.models import given
from agent_compose_runtime.errors import UserError
from agent_compose_runtime.javascript import js_json
from agent_compose_runtime.javascript.hashes import content_hash
from agent_compose_runtime.notices import Notice
from agent_compose_runtime.process.cancellation import Cancellation
from agent_compose_runtime.providers import provider_named
from agent_compose_runtime.workflow import script as messages
from agent_compose_runtime.workflow.args import read_args
from agent_compose_runtime.workflow.casting import Casting
from agent_compose_runtime.workflow.endings import Completion, Ending, Stop, error_info, script_failure, stopped_by
from agent_compose_runtime.workflow.journal import Journal
from agent_compose_runtime.workflow.nested import NestedRuns
from agent_compose_runtime.workflow.places import Places
from agent_compose_runtime.workflow.scheduler import AgentEnded, Scheduler
from agent_compose_runtime.workflow.script import AgentCall, Engine, Message, Script, ScriptError, WorkflowCall
from agent_compose_runtime.workflow.settings import RunSettings
from agent_compose_runtime.workflow.sources import nested_script, read_script
from agent_compose_runtime.workflow.storage.records import exit_code
from agent_compose_runtime.workflow.worktrees.checkouts import Worktrees

if TYPE_CHECKING:
    from agent_compose_runtime.workflow.resume.answers import ResumeCache


def run_workflow(settings: RunSettings, journal: Journal, cancellation: Cancellation) -> WorkflowResult:
    """Whatever goes wrong is in the result. When this returns, no agent runs and every record is final."""
    with cancellation.narrowed() as ending_early:
        return journal.close(_Run(settings, journal, ending_early).run())


class _Run:
    def __init__(self, settings: RunSettings, journal: Journal, cancellation: Cancellation) -> None:
        self._settings, self._journal, self._cancellation = settings, journal, cancellation
        self._inbox: SimpleQueue[Message | AgentEnded | None] = SimpleQueue()
        self._worktrees = Worktrees(settings, journal.log, journal.notify, cancellation)
        self._places = Places(settings.roots.workspace, journal, self._worktrees)
        self._scheduler = Scheduler(settings, journal, self._places, self._inbox.put, cancellation)
        self._nested = NestedRuns(journal)
        self._casting = Casting(settings, journal.notify)
        self._resume: ResumeCache | None = None
        #: A bit for the number of each step that another has followed.
        self._followed = 0
        self._messages_handled = 0
        #: What the script has yet to be told of the steps that have ended, in order.
        self._answers: list[Callable[[], None]] = []

    def run(self) -> Ending:
        try:
            self._check()
            engine, script = self._start_script()
            try:
                self._open_resumed_run(script)
                self._journal.start(script.meta)
                ending = self._serve(engine)
            finally:
                engine.abandon()
        except Exception as error:
            ending = stopped_by(error)
        if isinstance(ending, Stop):
            skipped = Stop(ending.status, _skip_reason(ending))
            self._scheduler.stop(skipped.error)
            self._nested.stop(skipped)
        self._wind_up(ending)
        return ending

    def _wind_up(self, ending: Ending) -> None:
        self._places.close(completed=isinstance(ending, Completion))
        records = self._journal.records
        if isinstance(ending, Completion) or ending.status == "failed":
            self._journal.failed_gates = [
                record.agent_id for record in records if exit_code(record) and not self._followed >> record.index & 1
            ]
        if self._resume and (warning := self._resume.staleness.warning(records)):
            self._journal.notify(warning)

    def _check(self) -> None:
        self._cancellation.check()
        if self._journal.storage_error:
            raise self._journal.storage_error

    def _start_script(self) -> tuple[Engine, Script]:
        """It has no effect until its messages are served, so it runs while the run gets ready."""
        journal, race = self._journal, self._cancellation.race
        args = race(lambda: read_args(self._settings))
        try:
            script = race(lambda: read_script(self._settings.script_file, self._settings.dialect))
            journal.meta, journal.script_hash = script.meta, script.hash
            engine = self._make_engine()
            engine.start(script, args.json_text)
        finally:
            journal.args_hash = content_hash(js_json.dumps(args.value, sort_keys=True))
        return engine, script

    def _make_engine(self) -> Engine:
        return Engine(
            self._inbox.put,
            cwd=str(self._settings.roots.workspace),
            default_provider=provider_named(self._settings.provider).profile.name,
            default_acp_command=self._settings.acp_command,
            default_model=self._settings.model,
            budget_total=self._scheduler.budget.total,
            dialect=self._settings.dialect,
            skips_waits=self._settings.dry_run,
            for_people=self._settings.for_people,
        )

    def _open_resumed_run(self, script: Script) -> None:
        if self._settings.resume_run_id:
            from agent_compose_runtime.workflow.resume.answers import ResumeCache

            self._resume = cache = self._cancellation.race(
                lambda: ResumeCache(self._settings, script.hash, self._worktrees, self._journal.notify)
            )
            self._journal.generation, self._scheduler.lanes.history = cache.generation, cache.history

    def _serve(self, engine: Engine) -> Ending:
        with self._cancellation.calling(lambda: self._inbox.put(None)):
            while True:
                self._check()
                # The stored answers for a burst of calls go together, since waking the engine for each is slow.
                if self._inbox.empty():
                    self._tell_answers()
                message = self._inbox.get()
                # Again, so that the script never gets a result that was not stored.
                self._check()
                if isinstance(message, messages.Finished | messages.Failed):
                    return _ending(message)
                if isinstance(message, messages.Idle) and message.token != self._messages_handled:
                    continue
                self._handle(message, engine)
                self._messages_handled += 1
                if self._scheduler.waits_for_calls:
                    self._tell_answers()
                    engine.report_when_idle(self._messages_handled)

    def _tell_answers(self) -> None:
        for answer in self._answers:
            answer()
        self._answers.clear()

    def _handle(self, message: Message | AgentEnded | None, engine: Engine) -> None:
        match message:
            case AgentCall():
                message = self._casting.cast(message)
                self._followed |= message.after
                if cached := self._scheduler.submit(message, self._resume.find(message) if self._resume else None):
                    self._check()
                    self._on_ended(cached, engine)
            case AgentEnded():
                self._on_ended(message, engine)
                self._tell_answers()
            case messages.Idle():
                self._scheduler.give_up_waiting()
            case WorkflowCall():
                self._tell_answers()
                self._enter_nested(message, engine)
            case messages.WorkflowEntered():
                self._nested.enter(message)
            case messages.WorkflowLeft(call_id):
                self._nested.leave(call_id, _ending(message))
            case messages.Log(text, location):
                self._journal.log(text, location)
            case messages.Phase(title):
                self._journal.phase(title)
            case messages.Console(text):
                self._journal.observer.on_console(text)
            case messages.ScriptWarning(text):
                self._journal.notify(Notice(text))

    def _on_ended(self, ended: AgentEnded, engine: Engine) -> None:
        agent, record = ended
        if self._resume:
            self._resume.staleness.note_ending(agent.call, record)
        self._scheduler.on_ended(ended)
        call_id, spent = agent.call.call_id, self._scheduler.budget.spent
        if isinstance(record, SucceededRecord):
            self._answers.append(partial(engine.resolve, call_id, js_json.dumps(record.result), spent))
        else:
            kind = given(record.error.kind)
            # A missing CLI or a bad option is no failure of the agent, which a dialect would turn into null.
            kind = None if kind == "other" and not agent.turn_failed else kind
            self._answers.append(partial(engine.reject, call_id, record.error.message, spent, kind=kind))

    def _enter_nested(self, call: WorkflowCall, engine: Engine) -> None:
        try:
            script = self._cancellation.race(lambda: nested_script(call, self._settings))
        except UserError as error:
            name, location = (error.name, error.location) if isinstance(error, ScriptError) else ("Error", None)
            engine.reject(call.call_id, str(error), self._scheduler.budget.spent, name, location=location)
        else:
            engine.enter(call.call_id, script)


def _ending(message: messages.Finished | messages.Failed | messages.WorkflowLeft) -> Ending:
    if not isinstance(message, messages.Finished) and message.error:
        return script_failure(message.error)
    assert not isinstance(message, messages.Failed) and message.result_json is not None
    return Completion(js_json.loads(message.result_json))


def _skip_reason(ending: Stop) -> ErrorInfo:
    if ending.status == "aborted":
        return ending.error
    return error_info(UserError(f"workflow failed before this ended: {ending.error.message[:200]}"))
