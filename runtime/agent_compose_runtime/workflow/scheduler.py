"""The limiter: agents and commands wait their turn, run on a pool of threads, and end in a final record."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from agent_compose_contract.common.definitions import ErrorInfo
from agent_compose_contract.storage.agent_record import FailedRecord, SucceededRecord
from agent_compose_runtime.contract.models import given
from agent_compose_runtime.errors import CancelledError
from agent_compose_runtime.notices import Notice
from agent_compose_runtime.process.cancellation import Cancellation
from agent_compose_runtime.turns.failures import TurnError
from agent_compose_runtime.workflow.admission import Breaker, Budget
from agent_compose_runtime.workflow.agent import Agent, EarlierAnswer
from agent_compose_runtime.workflow.endings import aborted, error_info
from agent_compose_runtime.workflow.input_hash import stored_hash
from agent_compose_runtime.workflow.journal import Journal
from agent_compose_runtime.workflow.lanes import Lanes
from agent_compose_runtime.workflow.places import Places
from agent_compose_runtime.workflow.script import AgentCall
from agent_compose_runtime.workflow.settings import RunSettings

if TYPE_CHECKING:
    from concurrent.futures import ThreadPoolExecutor

    from agent_compose_runtime.workflow.agent_runner import AgentRunner

_ONE_AT_A_TIME = "agents run one at a time, the default on a machine with few CPUs; --concurrency lets more run at once"


class AgentEnded(NamedTuple):
    """An agent has its final record, and that is stored."""

    agent: Agent
    record: SucceededRecord | FailedRecord


class Scheduler:
    """Its methods belong to the run's thread. Each queued agent ends in one call of `post`, on any thread."""

    def __init__(
        self,
        settings: RunSettings,
        journal: Journal,
        places: Places,
        post: Callable[[AgentEnded], None],
        cancellation: Cancellation,
    ) -> None:
        self._settings, self._journal, self._places = settings, journal, places
        self._post, self._cancellation = post, cancellation
        self.budget = Budget(settings, journal.notify)
        self._breaker = Breaker(settings)
        self.lanes = Lanes()
        self._waiting: deque[Agent] = deque()
        self._running: set[int] = set()
        self._workers: ThreadPoolExecutor | None = None
        self._skip_reason = aborted().error
        self._should_tell_of_queue = (
            settings.concurrency == 1 and settings.wanted_concurrency is None and not settings.dry_run
        )

    @property
    def waits_for_calls(self) -> bool:
        """No step is at work, but some wait in a lane for others that the script has not called."""
        return bool(self.lanes.waiting) and not (self._running or self._waiting)

    def give_up_waiting(self) -> None:
        self.lanes.give_up_replay()
        self._start_waiting()

    def submit(self, call: AgentCall, earlier: EarlierAnswer | None) -> AgentEnded | None:
        """Queue the step, unless an earlier run has its answer and it has no turn to wait for: then it has ended."""
        agent = Agent(call, stored_hash(call, dry_run=self._settings.dry_run), earlier)
        in_lane = call.worktree or call.thread
        if earlier and not in_lane:
            self._journal.agent(record := agent.cached(earlier))
            return AgentEnded(agent, record)
        self._journal.agent(agent.queued())
        (self.lanes.add if in_lane else self._waiting.append)(agent)
        self._start_waiting()
        if self._waiting and self._should_tell_of_queue:
            self._should_tell_of_queue = False
            self._journal.notify(Notice(_ONE_AT_A_TIME))
        return None

    def on_ended(self, ended: AgentEnded) -> None:
        call = ended.agent.call
        if not call.is_command:
            self.budget.charge(ended.record)
        self.lanes.leave(ended.agent)
        if call.call_id in self._running:
            self._running.remove(call.call_id)
            if advice := self._breaker.observe(ended.record):
                self._journal.notify(Notice(advice, logged=True))
                self._waiting = deque(agent for agent in self._waiting if self._admit(agent))
        self._start_waiting()

    def stop(self, reason: ErrorInfo) -> None:
        """Skip what waits, cancel what runs, and return once every record is final."""
        self._skip_reason = reason
        self._cancellation.request()
        self._waiting += self.lanes.waiting
        while self._waiting:
            agent = self._waiting.popleft()
            self._end(agent, agent.failed(reason, "skipped"))
        if self._workers:
            self._workers.shutdown()

    @cached_property
    def _runner(self) -> AgentRunner:
        # It loads all that a turn needs, which a resume may never use.
        from agent_compose_runtime.workflow.agent_runner import AgentRunner

        return AgentRunner(self._settings, self._journal, self._places)

    def _start(self, agent: Agent) -> None:
        if self._workers is None:
            from concurrent.futures import ThreadPoolExecutor

            self._workers = ThreadPoolExecutor(self._settings.concurrency)
        runner = self._runner
        self._journal.agent(agent.started())
        self._running.add(agent.call.call_id)
        self._workers.submit(self._run, runner, agent)

    def _start_waiting(self) -> None:
        for agent in self.lanes.admitted():
            if agent.earlier:
                self._reuse(agent, agent.earlier)
            else:
                self._waiting.append(agent)
        while self._waiting and len(self._running) < self._settings.concurrency:
            if self._cancellation.requested or self._journal.storage_error:
                return
            agent = self._waiting.popleft()
            if self._admit(agent):
                self._start(agent)

    def _reuse(self, agent: Agent, earlier: EarlierAnswer) -> None:
        try:
            self._runner.replay(agent.call, earlier)
        except BaseException:
            # The run ends, since what follows would build on the wrong state. `stop` makes this record final.
            self._waiting.append(agent)
            raise
        self._end(agent, agent.cached(earlier))

    def _admit(self, agent: Agent) -> bool:
        """True if it may start. Otherwise it has ended, with the reason."""
        if agent.call.is_command:
            return True
        refusal = self.budget.refusal() or self._breaker.refusal(
            agent.call.acp_command or agent.call.provider, agent.call.model
        )
        if refusal:
            self._end(agent, agent.failed(error_info(refusal)))
        return refusal is None

    def _run(self, runner: AgentRunner, agent: Agent) -> None:
        record: SucceededRecord | FailedRecord
        try:
            if self._journal.storage_error:
                # Its answer could not be kept.
                raise self._journal.storage_error
            record = agent.done(runner.answer(agent, self._cancellation))
        except CancelledError:
            record = agent.failed(self._skip_reason, "skipped")
        except BaseException as error:
            # Whatever it is, the run must not be left waiting for this agent.
            info = error_info(error)
            info.kind = given(info.kind) or "other"
            agent.turn_failed = isinstance(error, TurnError)
            record = agent.failed(info)
        self._end(agent, record)

    def _end(self, agent: Agent, record: SucceededRecord | FailedRecord) -> None:
        try:
            self._journal.agent(record)
        finally:
            self._post(AgentEnded(agent, record))
