"""A check before the first case, for what a wrapper or a container can break in every case alike.

It names a cause only on evidence of that cause. A runtime that fails a probe in any other way goes on to the cases.
"""

import re
import subprocess
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from agent_compose_conformance.catalog import Case, Invocation, cases_in
from agent_compose_conformance.harness.execution import Attempt, Setting, run_case
from agent_compose_conformance.harness.sandbox import CASE_VARIABLE, PROVIDERS, Sandbox
from agent_compose_conformance.needs import commands_of, providers_of, sends_a_signal, starts_no_provider

SECONDS_TO_STOP = 10

_CANNOT_START = re.compile(
    r"(?im)^.*(no such file|not found|not installed|ENOENT|EACCES|permission denied|exec format).*$"
)
_READY_FILE = {"AGENT_COMPOSE_INTERNAL_EXECUTION_READY_FILE": "<root>/ready/pid"}

_COMMAND = """
env > <root>/environment
<root>/bin/codex --version > <root>/version 2> <root>/complaint || echo "exit code $?" >> <root>/complaint
"""


@dataclass(frozen=True)
class SetupProblem:
    cause: str
    evidence: str
    remedy: str
    #: Lost signals fail only the cases that send one, so the rest still mean something.
    stops_the_run: bool = True

    def __str__(self) -> str:
        return f"{self.cause}: {self.evidence}. {self.remedy}"


def _no_standins(evidence: str) -> SetupProblem:
    remedy = (
        "The runtime must see the suite's Python, its package and TMPDIR at the same paths as the suite, and TMPDIR "
        "must allow programs to run. For an image, run the suite inside it."
    )
    return SetupProblem("the stand-in providers cannot start", evidence.strip(), remedy)


def _no_environment(evidence: str) -> SetupProblem:
    remedy = "A wrapper must pass on every variable, PATH included, or the runtime may start a real provider."
    return SetupProblem("the environment is not passed on", evidence, remedy)


def _no_signals(attempt: Attempt) -> SetupProblem:
    ended = next((m.actual for m in attempt.mismatches if m.path == "$.exitCode"), "")
    evidence = f"SIGTERM gave no cancelled result (exit code: {ended})"
    remedy = "A wrapper must `exec` the runtime or forward signals, and the runtime must handle them."
    return SetupProblem("signals do not arrive", evidence, remedy, stops_the_run=False)


def _cancelled_once(started: Invocation) -> Invocation:
    return {"steps": [{"wait": started}, {"open": "signalled"}, {"within": SECONDS_TO_STOP}, {"signal": "SIGTERM"}]}


def _probe(root: Path, setting: Setting, invocation: Invocation) -> Attempt:
    entry = {"id": "probe", "title": "Probe", "validate": False, "env": _READY_FILE} | invocation
    return run_case(cases_in({"cases": [entry]}, "setup")[0], root, setting)


def _after_the_signal(root: Path, attempt: Attempt) -> SetupProblem | None:
    was_sent = (root / "stand-in" / "gates" / "signalled").exists()
    return _no_signals(attempt) if was_sent and attempt.mismatches else None


def _through_exec(root: Path, setting: Setting, signalling: bool) -> SetupProblem | None:
    script = _COMMAND + ("echo ready; exec sleep 600" if signalling else "")
    request = {"mode": "exec", "command": "/bin/sh", "args": ["-c", script]}
    invocation = {"command": "exec --request-file job/request.json <roots>", "request": request}
    steps = _cancelled_once({"stdout": {"$contains": "ready"}}) if signalling else {}
    attempt = _probe(root, setting, invocation | steps)
    if not (root / "complaint").exists():
        missing = _CANNOT_START.search(attempt.stderr)
        is_blind = missing and "request.json" in missing[0]
        return _no_standins(f"the runtime cannot read a case's folder ({missing[0]})") if missing and is_blind else None
    variables = (root / "environment").read_text(errors="replace")
    for name, mark in ((CASE_VARIABLE, root), ("PATH", root / "bin")):
        if not re.search(rf"(?m)^{name}=.*{re.escape(str(mark))}", variables):
            return _no_environment(f"a command that the runtime ran did not get the suite's {name}")
    if not (root / "version").read_bytes():
        return _no_standins((root / "complaint").read_text(errors="replace").strip().replace("\n", "; "))
    return _after_the_signal(root, attempt)


def _through_a_provider(root: Path, setting: Setting, command: str, provider: str) -> SetupProblem | None:
    start = {"v": 1, "seq": 0, "type": "start", "provider": provider}
    start |= {"stateRoot": "<state>", "workspace": "<workspace>", "home": "<home>"}
    invocations: dict[str, Invocation] = {
        "prompt": {"command": f"prompt --provider {provider} --message-file message.txt <roots>", "message": "HOLD"},
        "workflow": {
            "command": f"workflow --provider {provider} --script-file flow.js <roots>",
            "script": 'return agent("HOLD")',
        },
        "stream": {"command": "stream", "stdin": [start, {"v": 1, "seq": 1, "type": "human_message", "text": "HOLD"}]},
    }
    # A stream does not end when its turn fails.
    started = {"either": [{"calls": [{}]}, {"frames": {"$includes": [{"type": "error"}]}}]}
    attempt = _probe(root, setting, invocations[command] | _cancelled_once(started))
    if (call := root / "stand-in" / "calls" / "1.json").exists():
        if CASE_VARIABLE not in call.read_text(encoding="ascii"):
            return _no_environment(f"{provider} did not get the suite's {CASE_VARIABLE}")
        return _after_the_signal(root, attempt)
    if not (missing := _CANNOT_START.search(attempt.stderr + attempt.stdout)):
        return None
    has_read_the_folder = not re.search(r"message\.txt|flow\.js", missing[0])
    if has_read_the_folder and not (root / "ready").exists() and str(root / "bin") not in missing[0]:
        return _no_environment(f"the runtime wrote no ready file, and found no {provider} ({missing[0][:300]})")
    return _no_standins(missing[0][:300])


def _from_the_suite(root: Path, setting: Setting) -> SetupProblem | None:
    environment = Sandbox(root, setting.runtime, setting.search_path).environment({})
    try:
        ended = subprocess.run([root / "bin" / "codex", "--version"], env=environment, capture_output=True, check=False)
    except OSError as error:
        return _no_standins(str(error))
    return _no_standins(ended.stderr.decode(errors="replace")) if ended.returncode else None


def check_setup(cases: Sequence[Case], scratch: Path, setting: Setting, can_exec: bool) -> SetupProblem | None:
    """The first problem that would affect these cases. The probes use only what the runtime claims."""

    def folder() -> Path:
        return Path(tempfile.mkdtemp(prefix="setup-", dir=scratch))

    talking = [case for case in cases if not starts_no_provider(case)]
    signalling = any(map(sends_a_signal, cases))
    if not talking and not signalling:
        return None
    problem = _from_the_suite(folder(), setting)
    if not problem and can_exec:  # It starts no provider, so a lost environment cannot lead to a real one.
        problem = _through_exec(folder(), setting, signalling)
    elif not problem:
        pairs = ((c, p) for case in talking for c in commands_of(case) - {"exec"} for p in providers_of(case))
        if pair := min((pair for pair in pairs if pair[1] in PROVIDERS), default=None):
            problem = _through_a_provider(folder(), setting, *pair)
    return problem if problem and (problem.stops_the_run or signalling) else None
