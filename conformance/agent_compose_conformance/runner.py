"""Runs a selection of cases side by side, and turns each attempt into an outcome."""

import glob
import os
import shlex
import shutil
import signal
import tempfile
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from enum import StrEnum
from pathlib import Path

from agent_compose_conformance.catalog import Case
from agent_compose_conformance.claims import Claims, Plan
from agent_compose_conformance.errors import UsageError
from agent_compose_conformance.harness.execution import Attempt, Setting, run_case
from agent_compose_conformance.harness.preflight import SetupProblem, check_setup
from agent_compose_conformance.harness.sandbox import path_without_providers
from agent_compose_conformance.matching import Mismatch
from agent_compose_conformance.own_cases import OWN_PROFILE

DEFAULT_TIMEOUT_SECONDS = 30.0
WAKE_SECONDS = 0.5


class Status(StrEnum):
    PASSED = "passed"
    FAILED = "failed"
    KNOWN_FAILURE = "known failure"
    UNEXPECTED_PASS = "unexpected pass"
    NOT_CLAIMED = "not claimed"

    @property
    def fails_the_run(self) -> bool:
        return self in (Status.FAILED, Status.UNEXPECTED_PASS)


@dataclass(frozen=True)
class Outcome:
    plan: Plan
    attempt: Attempt
    seconds: float
    known_reason: str | None
    rerun: str
    folder: Path | None

    @property
    def case(self) -> Case:
        return self.plan.case

    @property
    def behaves(self) -> bool:
        return not self.plan.not_claimed and (self.attempt.only_wording or not self.attempt.mismatches)

    @property
    def wording(self) -> Status | None:
        """None if the case pins no message. Wording that was never reached is not right."""
        if self.plan.exact_wording is None:
            return None
        if not self.plan.exact_wording:
            return Status.NOT_CLAIMED
        return Status.FAILED if self.attempt.mismatches else Status.PASSED

    @property
    def status(self) -> Status:
        if self.plan.not_claimed:
            return Status.NOT_CLAIMED
        if self.attempt.mismatches:
            return Status.KNOWN_FAILURE if self.known_reason else Status.FAILED
        return Status.UNEXPECTED_PASS if self.known_reason else Status.PASSED


@dataclass(frozen=True)
class Options:
    jobs: int = 2
    timeout: float = DEFAULT_TIMEOUT_SECONDS
    fail_fast: bool = False
    keep: Path | None = None
    known_failures: Mapping[str, str] = field(default_factory=dict)
    claims: Claims = field(default_factory=Claims)
    own_folders: Sequence[Path] = ()
    check_setup: bool = False


@dataclass(frozen=True)
class Run:
    runtime: str
    outcomes: list[Outcome]
    not_run: int
    seconds: float
    claims: Claims
    started: datetime
    setup_problem: SetupProblem | None

    @property
    def claimed(self) -> list[Outcome]:
        return [outcome for outcome in self.outcomes if not outcome.plan.not_claimed]

    @property
    def succeeded(self) -> bool:
        return not self.not_run and not any(o.status.fails_the_run for o in self.outcomes)

    def count(self, status: Status) -> int:
        return sum(outcome.status is status for outcome in self.outcomes)

    def by_area(self) -> dict[tuple[str, str], list[Outcome]]:
        """Outcomes by profile and area."""
        areas: dict[tuple[str, str], list[Outcome]] = {}
        for outcome in self.outcomes:
            areas.setdefault((outcome.case.profile, outcome.case.area), []).append(outcome)
        return areas


def resolve_runtime(command: str, option: str = "--runtime") -> list[str]:
    """Split the command, and make its paths absolute: each case runs in a folder of its own."""
    try:
        words = [os.path.expanduser(word) for word in shlex.split(command)]
    except ValueError as error:
        raise UsageError(f"cannot read {option} {command!r}: {error}") from error
    program = shutil.which(words[0]) if words else None
    if program is None:
        raise UsageError(f"{option} {command!r} does not start with a program that can be run")
    arguments = [
        os.path.abspath(word) if os.path.isfile(word) or ("/" in word and os.path.isdir(word)) else word
        for word in words[1:]
    ]
    return [os.path.abspath(program), *arguments]


@contextmanager
def _stop_signals_handled() -> Iterator[None]:
    """Each unwinds as Ctrl-C does, which kills what the running cases have started.

    One that is ignored here, as under nohup, gets a handler that does nothing. A runtime would
    inherit the ignoring, and then fail the cases that send it that signal.
    """
    earlier = {number: signal.getsignal(number) for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)}
    for number, handler in earlier.items():
        signal.signal(number, (lambda *_: None) if handler == signal.SIG_IGN else signal.default_int_handler)
    try:
        yield
    finally:
        for number, handler in earlier.items():
            signal.signal(number, handler)


@contextmanager
def prepared(runtime: list[str], timeout: float) -> Iterator[tuple[Path, Setting]]:
    """A scratch folder, and the setting in which cases run below it."""
    with (
        _stop_signals_handled(),
        tempfile.TemporaryDirectory(prefix="conformance-", ignore_cleanup_errors=True) as name,
    ):
        scratch = Path(name).resolve()
        yield scratch, Setting(runtime, path_without_providers(scratch), timeout)


def run_cases(
    cases: Sequence[Case],
    runtime: list[str],
    options: Options,
    on_outcome: Callable[[Outcome], None] = lambda _: None,
    on_problem: Callable[[SetupProblem], None] = lambda _: None,
) -> Run:
    started, date = time.monotonic(), datetime.now(UTC)
    plans = [options.claims.plan(case) for case in cases]
    problem = None
    outcomes: dict[str, Outcome] = {}
    with prepared(runtime, options.timeout) as (scratch, setting), ThreadPoolExecutor(options.jobs) as pool:
        if options.check_setup:
            claimed = [plan.case for plan in plans if not plan.not_claimed]
            problem = check_setup(claimed, scratch, setting, "exec" not in options.claims.other_commands)
        if problem:
            on_problem(problem)
            # With a list of known failures, the cause may be in the runtime, and on that list.
            plans = [] if problem.stops_the_run and not options.known_failures else plans
        try:
            futures = [pool.submit(_run_one, plan, scratch, setting, options) for plan in plans]
            for outcome in _as_they_end(futures):
                outcomes[outcome.case.id] = outcome
                on_outcome(outcome)
                if options.fail_fast and outcome.status.fails_the_run:
                    break
        finally:
            setting.stop.set()
            pool.shutdown(cancel_futures=True)
    ordered = [outcomes[case.id] for case in cases if case.id in outcomes]
    seconds = time.monotonic() - started
    return Run(shlex.join(runtime), ordered, len(cases) - len(ordered), seconds, options.claims, date, problem)


def _as_they_end(futures: list[Future[Outcome]]) -> Iterator[Outcome]:
    """It wakes now and then: a signal that the kernel gave to a worker does not interrupt this thread's wait."""
    while futures:
        done, _ = wait(futures, WAKE_SECONDS, FIRST_COMPLETED)
        yield from (future.result() for future in futures if future in done)
        futures = [future for future in futures if future not in done]


def _run_one(plan: Plan, scratch: Path, setting: Setting, options: Options) -> Outcome:
    if plan.not_claimed:
        return Outcome(plan, Attempt([]), 0.0, None, "", None)
    case, started = plan.case, time.monotonic()
    parent = options.keep.resolve() if options.keep else scratch
    root = Path(tempfile.mkdtemp(prefix=case.id.rpartition("/")[2] + "-", dir=parent))
    try:
        attempt = run_case(case, root, replace(setting, exact_wording=plan.exact_wording is not False))
    except (OSError, RecursionError) as error:
        # A runtime can delete or wreck its case's folder. That fails this case, not the run.
        attempt = Attempt([Mismatch("case folder", "files that can be read", str(error))])
    if not options.keep:
        shutil.rmtree(root, ignore_errors=True)
    rerun = ["agent-compose-conformance", "run", "--runtime", shlex.join(setting.runtime)]
    if case.profile == OWN_PROFILE:
        rerun += [word for folder in options.own_folders for word in ("--cases", str(folder))]
    rerun += [*options.claims.flags(), "--case", glob.escape(case.id), "--keep", "kept-cases"]
    return Outcome(
        plan,
        attempt,
        time.monotonic() - started,
        options.known_failures.get(case.id),
        shlex.join(rerun),
        root if options.keep else None,
    )
