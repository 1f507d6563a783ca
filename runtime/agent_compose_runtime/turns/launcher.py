"""One launch of a provider's CLI: its files, its process, and its output turned into events."""

import os
import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import NamedTuple

from agent_compose_runtime.context.mcp import hide_secrets
from agent_compose_runtime.files.unique import unique_token
from agent_compose_runtime.files.writing import StorageError, write_atomically
from agent_compose_runtime.javascript.js_text import to_utf8
from agent_compose_runtime.output import warn
from agent_compose_runtime.process.cancellation import Cancellation
from agent_compose_runtime.process.environment import inherited_environment
from agent_compose_runtime.process.lines import CharacterJoiner, LineSplitter
from agent_compose_runtime.process.supervisor import Exit, Launch, Listener, supervise
from agent_compose_runtime.providers.base import LaunchPlan, Notice, Provider, Site, TurnRequest
from agent_compose_runtime.providers.events import Event, parse_event
from agent_compose_runtime.turns.executables import require_executable

#: How much of the end of stderr is kept for an error message.
_DIAGNOSTICS_LENGTH = 16_000


class Audience(NamedTuple):
    """Who follows a turn while it runs."""

    on_text: Callable[[str], object]
    on_event: Callable[[Event], object] = lambda _event: None


class Attempt(NamedTuple):
    """A launch that has ended."""

    outcome: Provider
    cancelled: bool
    #: Why it gave no whole answer, in the provider's own words.
    failure: str | None


def launch(provider: type[Provider], request: TurnRequest, audience: Audience, cancellation: Cancellation) -> Attempt:
    executable = require_executable(provider)
    site = _prepare_site(provider, request)
    plan = provider.plan(request, site)
    reader = OutputReader(provider(), request, audience)
    child = Launch(
        [executable, *plan.arguments],
        plan.environment,
        cwd=None if plan.cwd is None else str(plan.cwd),
        stdin=to_utf8(plan.stdin),
        large_stdout_pipe=provider.drops_unread_output,
        stop_signal=provider.stop_signal,
    )
    with _temporary_files(plan, site.scratch):
        ending = supervise(child, Listener(reader.on_stdout, reader.on_stderr, reader.exit_grace), cancellation)
    return reader.finish(ending)


class OutputReader:
    """Feeds a provider its CLI's bytes, cut anywhere, and passes on what it makes of them."""

    def __init__(self, provider: Provider, request: TurnRequest, audience: Audience) -> None:
        self._provider, self._audience = provider, audience
        self._servers = request.mcp_servers.values()
        self._lines, self._stderr = LineSplitter(), CharacterJoiner()
        self._diagnostics = ""

    def on_stdout(self, chunk: bytes) -> None:
        for line in self._lines.feed(chunk):
            self._on_line(line)

    def on_stderr(self, chunk: bytes) -> None:
        self._on_diagnostics(self._stderr.feed(chunk))

    def exit_grace(self) -> float | None:
        return self._provider.exit_seconds if self._provider.finished else None

    def finish(self, ending: Exit) -> Attempt:
        for line in self._lines.finish():
            self._on_line(line)
        self._on_diagnostics(self._stderr.finish())
        self._provider.on_end()
        failure = self._failure(ending)
        return Attempt(self._provider, ending.cancelled, failure and hide_secrets(failure, self._servers))

    def _on_line(self, data: bytes) -> None:
        line = data.decode(errors="replace").removesuffix("\r")
        if event := parse_event(line):
            self._audience.on_event(event)
            self._provider.on_event(event)
        elif line.strip():
            line = hide_secrets(line, self._servers)
            self._keep(line + "\n")
            self._provider.on_stray_line(line)
        self._pass_on()

    def _on_diagnostics(self, data: bytes) -> None:
        if text := hide_secrets(data.decode(errors="replace"), self._servers):
            self._keep(text)
            self._provider.on_stderr(text)
            self._pass_on()

    def _keep(self, text: str) -> None:
        self._diagnostics = (self._diagnostics + text[-_DIAGNOSTICS_LENGTH:])[-_DIAGNOSTICS_LENGTH:]

    def _pass_on(self) -> None:
        for piece in self._provider.output:
            if isinstance(piece, Notice):
                warn(piece.text)
            else:
                self._audience.on_text(piece)
        self._provider.output.clear()

    def _failure(self, ending: Exit) -> str | None:
        provider = self._provider
        if provider.failure:
            return provider.failure
        # An answer that came after a cancellation does not count: the agent's tools had been killed under it.
        if provider.finished and (ending.overstayed or not (ending.cancelled or provider.exit_code_counts)):
            return None
        if ending.code == 0 and not ending.cancelled:
            cause = provider.unfinished()
        else:
            how = f"code {ending.code}" if ending.code >= 0 else f"signal {-ending.code}"
            cause = f"{provider.process_name} exited with {how}"
        details = self._diagnostics.strip()
        return f"{cause}: {details}" if cause and details else cause


def _prepare_site(provider: type[Provider], request: TurnRequest) -> Site:
    environment = inherited_environment()
    scratch = (_temporary_folder() or request.roots.session) / f"agent-compose-{unique_token()}"
    edit = provider.settings_edit(request, environment)
    if edit is None:
        return Site(environment, scratch)
    from agent_compose_runtime.turns.settings_file import apply_settings

    return Site(environment, scratch, apply_settings(edit))


@cache
def _temporary_folder() -> Path | None:
    folders = filter(None, (os.environ.get("TMPDIR"), "/tmp"))
    return next((Path(os.path.abspath(folder)) for folder in folders if os.access(f"{folder}/", os.W_OK)), None)


@contextmanager
def _temporary_files(plan: LaunchPlan, scratch: Path) -> Iterator[None]:
    if not plan.files:
        yield
        return
    try:
        scratch.mkdir(mode=0o700, parents=True)
    except OSError as error:
        raise StorageError(scratch, error) from None
    try:
        for path, text in plan.files.items():
            write_atomically(path, text)
        yield
    finally:
        for path in plan.files:
            with suppress(OSError):
                path.unlink()
        shutil.rmtree(scratch, ignore_errors=True)
