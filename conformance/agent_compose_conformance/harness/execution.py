"""One case from start to verdict: lay out, run, interact, compare, validate, clean up."""

import json
import shutil
import signal
import subprocess
import time
from collections.abc import Callable, Mapping
from contextlib import nullcontext
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from threading import Event
from typing import Any

from agent_compose_conformance.catalog import Case, Invocation
from agent_compose_conformance.harness.observation import Observation
from agent_compose_conformance.harness.process import (
    OUTPUT_LIMIT_BYTES,
    FloodError,
    RuntimeProcess,
    on_one_cpu,
)
from agent_compose_conformance.harness.sandbox import Sandbox
from agent_compose_conformance.matching import Matcher, Mismatch, Tests
from agent_compose_conformance.messages import ANY_WORDS, behaviour_of, could_be_reworded
from agent_compose_conformance.validation.evidence import Evidence, check_evidence
from agent_compose_conformance.validation.output import result_line

EXCERPT_CHARACTERS = 4000
SETTLE_SECONDS = 1.0
DYING_SECONDS = 2.0

#: Is shown what each invocation did, once it has ended.
Watcher = Callable[[Mapping[str, Any]], None]


@dataclass(frozen=True)
class Setting:
    """What all cases of one run share."""

    runtime: list[str]
    search_path: str
    timeout: float
    stop: Event = field(default_factory=Event)
    exact_wording: bool = True


@dataclass(frozen=True)
class Attempt:
    """The invocation that decided a case. The case passed if it has no mismatch."""

    mismatches: list[Mismatch]
    arguments: list[str] = field(default_factory=list)
    stdout: str = ""
    stderr: str = ""
    #: The runtime did the right thing, and the mismatches are all in the words of its messages.
    only_wording: bool = False


class CaseFailedError(Exception):
    def __init__(self, *mismatches: Mismatch) -> None:
        self.mismatches = list(mismatches)


def run_case(case: Case, root: Path, setting: Setting, watch: Watcher = lambda _: None) -> Attempt:
    for program in case.requires:
        if not shutil.which(program, path=setting.search_path):
            return Attempt([Mismatch("prerequisite", f"{program} on PATH", "not found")])
    sandbox = Sandbox(root, setting.runtime, setting.search_path)
    attempt = Attempt([])
    reworded = None
    for number, invocation in enumerate(case.invocations, 1):
        attempt = _invoke(invocation, sandbox, setting, watch)
        if attempt.mismatches and len(case.invocations) > 1:
            placed = [replace(m, path=f"{m.path} (run {number})") for m in attempt.mismatches]
            attempt = replace(attempt, mismatches=placed)
        if attempt.only_wording:
            reworded = reworded or attempt
        elif attempt.mismatches:
            return attempt
    return reworded or attempt


def _excerpt(data: bytearray) -> str:
    half = EXCERPT_CHARACTERS // 2
    if len(data) > EXCERPT_CHARACTERS:
        data = data[:half] + f"\n… {len(data) - 2 * half} more bytes …\n".encode() + data[-half:]
    return data.decode(errors="replace")


def _invoke(invocation: Invocation, sandbox: Sandbox, setting: Setting, watch: Watcher) -> Attempt:
    arguments = sandbox.arguments(invocation)
    environment = sandbox.environment(invocation.get("env", {}))
    try:
        sandbox.lay_out(invocation)
        if "setup" in invocation:
            command = ["sh", "-ec", sandbox.expand(invocation["setup"])]
            subprocess.run(command, cwd=sandbox.root, env=environment, capture_output=True, check=True)
        earlier_calls = len(list((sandbox.standin / "calls").iterdir()))
        with on_one_cpu() if invocation.get("oneCpu") else nullcontext():
            process = RuntimeProcess([*setting.runtime, *arguments], sandbox.root, environment)
    except subprocess.CalledProcessError as error:
        actual = error.stderr.decode(errors="replace").strip()
        return Attempt([Mismatch("setup", "the case's setup to work", actual)], arguments)
    except (OSError, ValueError) as error:
        return Attempt([Mismatch("setup", "the case to start", str(error))], arguments)
    session = _Session(invocation, sandbox, process, setting, earlier_calls)
    try:
        mismatches = session.judge(watch)
    except CaseFailedError as failure:
        mismatches = failure.mismatches
    except FloodError as flood:
        mismatches = [Mismatch(f"$.{flood}", f"at most {OUTPUT_LIMIT_BYTES} bytes", "a flood")]
    finally:
        process.destroy(sandbox.root)
    for stream, data in process.output.items():
        (sandbox.root / f"last-{stream}.txt").write_bytes(data[: 1 << 20])
    stdout, stderr = (_excerpt(data) for data in process.output.values())
    only_wording = bool(session.reworded and not mismatches)
    return Attempt(mismatches or session.reworded, arguments, stdout, stderr, only_wording)


class _Session:
    """One running invocation, and the steps that a case takes with it."""

    def __init__(
        self, invocation: Invocation, sandbox: Sandbox, process: RuntimeProcess, setting: Setting, earlier_calls: int
    ) -> None:
        self.reworded: list[Mismatch] = []
        self._invocation = invocation
        self._exact_wording = setting.exact_wording
        self._sandbox = sandbox
        self._process = process
        self._stop = setting.stop
        self._earlier_calls = earlier_calls
        self._limit_to(setting.timeout)

    def judge(self, watch: Watcher) -> list[Mismatch]:
        """The mismatches of behaviour. Those of wording alone gather in `reworded`."""
        invocation = self._invocation
        for frame in self._sandbox.expand(invocation.get("stdin", [])):
            self._send(frame)
        if "steps" not in invocation:
            self._process.close("stdin")
        for step in self._sandbox.expand(invocation.get("steps", [])):
            ((name, value),) = step.items()
            self._take_step(name, value)
        if not self._pump_until(lambda: False):
            self._require_exit()
        expected = self._sandbox.expand(invocation["expect"])
        if "survivors" in expected:
            self._let_the_killed_die(expected["survivors"])
        watch(self._observe(expected))
        return self._behaviour_mismatches(expected) + self._contract_mismatches(invocation)

    def _limit_to(self, seconds: float) -> None:
        self._limit = seconds
        self._deadline = time.monotonic() + seconds

    def _pump_until(self, condition: Callable[[], bool]) -> bool:
        """False if the runtime ended, or time ran out, with the condition still unmet."""
        while not condition():
            if self._process.exit_code is not None:
                self._process.drain()
                return condition()
            if time.monotonic() > self._deadline or self._stop.is_set():
                return False
            self._process.pump()
        return True

    def _require_exit(self) -> None:
        if self._process.exit_code is None:
            expected = f"an exit within {self._limit:g} s"
            raise CaseFailedError(Mismatch("$.exitCode", expected, "still running; killed"))

    def _mismatches(self, expected: dict[str, Any]) -> list[Mismatch]:
        if "either" in expected:
            shared = {part: pattern for part, pattern in expected.items() if part != "either"}
            # The outcome that came nearest is the one to report.
            return min((self._mismatches(shared | outcome) for outcome in expected["either"]), key=len)
        tests: Tests = {ANY_WORDS: (str, partial(could_be_reworded, invocation=self._invocation), "in any words,")}
        return Matcher(self._observe(expected), tests).mismatches(expected)

    def _observe(self, expected: dict[str, Any]) -> Observation:
        return Observation(self._sandbox, self._process, self._earlier_calls, expected.get("files", {}))

    def _behaviour_mismatches(self, expected: dict[str, Any]) -> list[Mismatch]:
        exact = self._mismatches(expected)
        if not exact:
            return []
        behaviour = self._mismatches(behaviour_of(expected))
        if not self._exact_wording:
            return behaviour
        if behaviour:
            return exact
        self.reworded += exact
        return []

    def _send(self, frame: object) -> None:
        line = frame if isinstance(frame, str) else json.dumps(frame, ensure_ascii=False)
        self._process.send(line.encode() + b"\n")

    def _take_step(self, name: str, value: Any) -> None:
        match name:
            case "send":
                self._send(value)
            case "close":
                self._process.close(value)
            case "pause":
                self._process.paused.add(value)
            case "resume":
                self._process.paused.discard(value)
            case "signal":
                self._process.signal(signal.Signals[value])
            case "open":
                (self._sandbox.standin / "gates" / value).mkdir(exist_ok=True)
            case "within":
                self._limit_to(value)
            case "settle":
                self._settle(self._sandbox.root / value)
            case "wait" | "check":
                awaited = value if self._exact_wording else behaviour_of(value)
                if name == "wait" and self._pump_until(lambda: not self._mismatches(awaited)):
                    return
                if found := self._behaviour_mismatches(value):
                    note = " (while running)"
                    raise CaseFailedError(*(replace(m, path=m.path + note) for m in found))
                if name == "wait":  # Its time went on waiting for the exact words.
                    self._limit_to(self._limit)

    def _settle(self, path: Path) -> None:
        """Wait until a file has stopped growing: the only sign that its writer is held back."""
        last_size, since = -1, time.monotonic()

        def is_still() -> bool:
            nonlocal last_size, since
            size = path.stat().st_size if path.exists() else 0
            if size != last_size or size == 0:
                last_size, since = size, time.monotonic()
            return time.monotonic() - since > SETTLE_SECONDS

        self._pump_until(is_still)

    def _let_the_killed_die(self, survivors: Any) -> None:
        """A process that was sent SIGKILL is still listed for a moment."""
        deadline = time.monotonic() + DYING_SECONDS
        while self._mismatches({"survivors": survivors}) and time.monotonic() < deadline:
            time.sleep(0.01)

    def _contract_mismatches(self, invocation: Invocation) -> list[Mismatch]:
        """Every line and stored file, against the schemas and against each other."""
        if not invocation.get("validate", True):
            return []
        stdout, stderr = (bytes(data) for data in self._process.output.values())
        command = invocation["command"].partition(" ")[0]
        has_result = result_line(stdout.decode(errors="replace")) is not None
        evidence = Evidence(
            stdout=("stdout", stdout) if has_result or (command == "stream" and stdout) else None,
            stderr=("stderr", stderr) if has_result and command == "workflow" else None,
            state_root=self._sandbox.root / "state",
            artifact_folders=[p.parent for p in self._sandbox.root.glob("*/command-result.json")],
            skip=self._sandbox.given,
        )
        prefix = f"{self._sandbox.root}/"
        return [
            Mismatch(problem.place.removeprefix(prefix), "what the contract allows", problem.message)
            for problem in check_evidence(evidence).problems
        ]
