"""What `doctor` finds. No value from a file, and no output but a version, is quoted: it may be a secret."""

import os
import re
import tempfile
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

from agent_compose_contract.results.doctor_report import Check, DoctorReport, ProviderCheck, Subject, Verdict
from agent_compose_runtime.context.mcp import mcp_servers, read_mcp_entries
from agent_compose_runtime.context.roots import HOST, Roots
from agent_compose_runtime.context.skills import parse_skill
from agent_compose_runtime.errors import UserError, describe, reason
from agent_compose_runtime.files.reading import read_text
from agent_compose_runtime.notices import Notice, Notify
from agent_compose_runtime.process.cancellation import Cancellation
from agent_compose_runtime.process.environment import which
from agent_compose_runtime.process.supervisor import Launch, capture
from agent_compose_runtime.providers import cli_profiles, provider_for
from agent_compose_runtime.providers.profile import Profile
from agent_compose_runtime.turns.executables import find_executable, install_command, require_executable
from agent_compose_runtime.turns.threads import ThreadFile, thread_path
from agent_compose_runtime.views.wording import plural

#: The CLIs start side by side, and some take seconds to load.
_VERSION_TIMEOUT_MS = 20_000

_PROFILES = cli_profiles()
_VERSION = re.compile(r"(?<![\d.])\d+\.\d+\.\d+(?:-(?:alpha|beta|rc|preview|nightly)[.\d]*)?(?!\d)")


class _NoVersionError(UserError):
    def __init__(self, message: str, verdict: Verdict) -> None:
        super().__init__(message)
        self.verdict = verdict


def examine(
    roots: Roots, environment: Mapping[str, str], cancellation: Cancellation, acp_command: str = ""
) -> DoctorReport:
    with ThreadPoolExecutor(len(_PROFILES) + 1) as pool, cancellation.narrowed(_VERSION_TIMEOUT_MS) as limit:
        git = pool.submit(_check_git, environment, limit)
        providers = list(pool.map(partial(_check_provider, environment=environment, limit=limit), _PROFILES))
        checks = [git.result()]
    cancellation.check()
    acp = [_check_acp_agent(acp_command, environment)] if acp_command else []
    checks += (*acp, _check_state_root(roots.state), _check_workspace(roots.workspace), *_check_host_files(roots))
    verdicts = [provider.verdict for provider in providers] + [check.verdict for check in acp]
    ok = set(verdicts) != {"absent"} and "error" not in (*verdicts, *(check.verdict for check in checks))
    return DoctorReport(ok=ok, providers=providers, checks=checks)


def _check_provider(profile: Profile, environment: Mapping[str, str], limit: Cancellation) -> ProviderCheck:
    check = ProviderCheck(provider=profile.name, verdict="ok", tested_version=profile.tested_version)
    problems = [
        f"{name} names no program, and is ignored"
        for name in profile.executable_variables
        if (value := environment.get(name, "").strip()) and not which(value, environment)
    ]
    if path := find_executable(profile, environment):
        check.path, check.verdict = path, "warning" if problems else "ok"
        try:
            check.version = _version_of(path, environment, limit)
        except _NoVersionError as error:
            check.verdict = error.verdict
            problems.append(str(error))
    else:
        check.verdict, check.install_command = "absent", install_command(profile)
    if problems:
        check.message = "; ".join(problems)
    return check


def _check_acp_agent(command: str, environment: Mapping[str, str]) -> Check:
    """It is not started: any program may stand there, and need not know `--version`."""
    try:
        path = require_executable(provider_for("acp", command).profile, environment)
    except UserError as error:
        return Check(subject="ACP agent", verdict="error", message=str(error))
    return Check(subject="ACP agent", verdict="ok", path=path, message="its program was found")


def _check_git(environment: Mapping[str, str], limit: Cancellation) -> Check:
    path = which("git", environment)
    if path is None:
        return Check(subject="git", verdict="warning", message="not found; agents with worktree isolation will fail")
    try:
        return Check(subject="git", verdict="ok", path=path, message=_version_of(path, environment, limit))
    except _NoVersionError as error:
        return Check(subject="git", verdict=error.verdict, path=path, message=str(error))


def _version_of(path: str, environment: Mapping[str, str], limit: Cancellation) -> str:
    try:
        ending, output, errors = capture(Launch([path, "--version"], environment), limit)
    except UserError as error:
        raise _NoVersionError(str(error), "error") from None
    if ending.cancelled:
        raise _NoVersionError("--version gave no answer in time", "warning")
    if ending.code:
        how = f"exited with code {ending.code}" if ending.code > 0 else f"was ended by signal {-ending.code}"
        raise _NoVersionError(f"--version {how}; run it to see why", "error")
    if version := _VERSION.search(b"\n".join((output, errors)).decode(errors="replace")):
        return version[0]
    raise _NoVersionError("--version printed no version", "warning")


def _check_state_root(state: Path) -> Check:
    check = partial(Check, subject="state root", path=str(state))
    nearest = next(folder for folder in (state, *state.parents) if os.path.lexists(folder))
    try:
        # A real write, since permissions say nothing of a full or read-only disk. The file has no name.
        with tempfile.TemporaryFile(dir=nearest, buffering=0) as probe:
            probe.write(b"\0")
    except OSError as error:
        problem = "not writable" if nearest == state else f"cannot be made in {nearest}"
        return check(verdict="error", message=f"{problem}: {reason(error)}; --state-root names another")
    return check(verdict="ok", message="writable" if nearest == state else "not there yet, and can be made")


def _check_workspace(workspace: Path) -> Check:
    check = partial(Check, subject="workspace", path=str(workspace))
    if os.path.isdir(workspace):
        return check(verdict="ok", message="a folder")
    return check(verdict="warning", message="no such folder; --workspace or $WORKSPACE names another")


def _check_host_files(roots: Roots) -> Iterator[Check]:
    # Only a bad MCP config stops a turn. The runtime goes on without any of the others.
    yield _check_file("identity", roots.state / HOST.system_prompt_path, _inspect_prose)
    yield _check_file("MPI catalog", roots.runtime / HOST.mpi_catalog_path, _inspect_prose)
    yield _check_file("MCP config", roots.state / HOST.mcp_config_path, partial(_inspect_mcp, roots.state), "error")
    yield from _check_skills(roots.home / HOST.skills_path)
    folder = roots.session / HOST.provider_state_path
    stored = [
        _check_file("resume state", path, partial(_inspect_resume_state, profile, roots.session))
        for profile in _PROFILES
        if os.path.lexists(path := thread_path(profile, roots.session))
    ]
    yield from stored or [Check(subject="resume state", verdict="absent", path=str(folder), message="none")]


def _check_skills(folder: Path) -> list[Check]:
    try:
        skills = sorted(path for path in folder.iterdir() if os.path.isdir(path) and not path.name.startswith("."))
    except FileNotFoundError:
        skills = []
    except OSError as error:
        return [Check(subject="skill", verdict="warning", path=str(folder), message=reason(error))]
    checks = [_check_file("skill", skill / HOST.skill_file, _inspect_skill, optional=False) for skill in skills]
    return checks or [Check(subject="skill", verdict="absent", path=str(folder), message="none")]


def _check_file(
    subject: Subject,
    path: Path,
    inspect: Callable[[Path, Notify], str],
    if_bad: Verdict = "warning",
    *,
    optional: bool = True,
) -> Check:
    """`inspect` uses the runtime's own readers, so what they raise and what they warn of is the finding."""
    check = partial(Check, subject=subject, path=str(path))
    notices: list[Notice] = []
    try:
        path.stat()
        if not path.is_file():
            return check(verdict=if_bad, message="not a regular file")
        found = inspect(path, notices.append)
    except FileNotFoundError:
        if path.is_symlink():
            return check(verdict="warning", message="a link that leads nowhere")
        return check(verdict="absent", message="none") if optional else check(verdict="warning", message="missing")
    except (UserError, OSError) as error:
        return check(verdict=if_bad, message=_without(path, describe(error)))
    for notice in notices:
        if notice.path == path:
            return check(verdict="warning", message=_without(path, notice.text))
    return check(verdict="ok", message=found)


def _without(path: Path, message: str) -> str:
    """The path stands beside the message."""
    return message.replace(f": {path}", "").replace(f" {path}", "")


def _inspect_prose(path: Path, notify: Notify) -> str:
    return plural(len(read_text(path, "the file", notify)), "character")


def _inspect_mcp(state: Path, _path: Path, notify: Notify) -> str:
    servers = mcp_servers(read_mcp_entries(state, notify), state, notify)
    return plural(len(servers), "server") + (f": {', '.join(servers)}" if servers else "")


def _inspect_skill(path: Path, notify: Notify) -> str:
    if parse_skill(read_text(path, "the file", notify)) is None:
        raise UserError("its front matter lacks a name or a description")
    return "valid"


def _inspect_resume_state(profile: Profile, session: Path, _path: Path, notify: Notify) -> str:
    file = ThreadFile(profile, session, system_context="")
    file.with_totals(file.load(notify), notify)
    return "valid"
