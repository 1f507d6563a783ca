"""Runs a selection of cases side by side, and turns each attempt into an outcome."""

import os
import shlex
import shutil
import signal
import tempfile
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import contextmanager
from dataclasses import dataclass, field
from enum import StrEnum
from pathlib import Path

from agent_compose_conformance.catalog import Case
from agent_compose_conformance.errors import UsageError
from agent_compose_conformance.harness.execution import Attempt, Setting, run_case
from agent_compose_conformance.harness.sandbox import path_without_providers
from agent_compose_conformance.matching import Mismatch

DEFAULT_TIMEOUT_SECONDS = 30.0


class Status(StrEnum):
    PASSED = "passed"
    FAILED = "failed"
    KNOWN_FAILURE = "known failure"
    UNEXPECTED_PASS = "unexpected pass"

    @property
    def fails_the_run(self) -> bool:
        return self in (Status.FAILED, Status.UNEXPECTED_PASS)


@dataclass(frozen=True)
class Outcome:
    case: Case
    attempt: Attempt
    seconds: float
    known_reason: str | None
    rerun: str
    folder: Path | None

    @property
    def status(self) -> Status:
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


@dataclass(frozen=True)
class Run:
    runtime: str
    outcomes: list[Outcome]
    not_run: int
    seconds: float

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


def resolve_runtime(command: str) -> list[str]:
    """Split the command, and make its paths absolute: each case runs in a folder of its own."""
    try:
        words = shlex.split(command)
    except ValueError as error:
        raise UsageError(f"cannot read --runtime {command!r}: {error}") from error
    program = shutil.which(os.path.expanduser(words[0])) if words else None
    if program is None:
        raise UsageError(f"--runtime {command!r} does not start with a program that can be run")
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


def run_cases(
    cases: Sequence[Case],
    runtime: list[str],
    options: Options,
    on_outcome: Callable[[Outcome], None] = lambda _: None,
) -> Run:
    started = time.monotonic()
    outcomes: dict[str, Outcome] = {}
    with (
        _stop_signals_handled(),
        tempfile.TemporaryDirectory(prefix="conformance-", ignore_cleanup_errors=True) as name,
        ThreadPoolExecutor(options.jobs) as pool,
    ):
        scratch = Path(name).resolve()
        setting = Setting(runtime, path_without_providers(scratch), options.timeout)
        try:
            futures = [pool.submit(_run_one, case, scratch, setting, options) for case in cases]
            for future in as_completed(futures):
                outcome = future.result()
                outcomes[outcome.case.id] = outcome
                on_outcome(outcome)
                if options.fail_fast and outcome.status.fails_the_run:
                    break
        finally:
            setting.stop.set()
            pool.shutdown(cancel_futures=True)
    ordered = [outcomes[case.id] for case in cases if case.id in outcomes]
    seconds = time.monotonic() - started
    return Run(shlex.join(runtime), ordered, len(cases) - len(ordered), seconds)


def _run_one(case: Case, scratch: Path, setting: Setting, options: Options) -> Outcome:
    started = time.monotonic()
    parent = options.keep.resolve() if options.keep else scratch
    root = Path(tempfile.mkdtemp(prefix=case.id.rpartition("/")[2] + "-", dir=parent))
    try:
        attempt = run_case(case, root, setting)
    except (OSError, RecursionError) as error:
        # A runtime can delete or wreck its case's folder. That fails this case, not the run.
        attempt = Attempt([Mismatch("case folder", "files that can be read", str(error))])
    if not options.keep:
        shutil.rmtree(root, ignore_errors=True)
    rerun = ["agent-compose-conformance", "run", "--runtime", shlex.join(setting.runtime)]
    rerun += ["--case", case.id, "--keep", "kept-cases"]
    return Outcome(
        case,
        attempt,
        time.monotonic() - started,
        options.known_failures.get(case.id),
        shlex.join(rerun),
        root if options.keep else None,
    )
