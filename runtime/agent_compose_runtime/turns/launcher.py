"""One launch of a provider's CLI: its files and its process."""

from __future__ import annotations

import os
import shutil
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from agent_compose_runtime.errors import CancelledError
from agent_compose_runtime.files.unique import unique_token
from agent_compose_runtime.files.writing import StorageError, write_atomically
from agent_compose_runtime.javascript import js_json
from agent_compose_runtime.javascript.js_text import to_utf8
from agent_compose_runtime.notices import Notice
from agent_compose_runtime.process.cancellation import Cancellation
from agent_compose_runtime.process.environment import overridden
from agent_compose_runtime.process.supervisor import Exit, Launch, follow
from agent_compose_runtime.process.watchdog import WATCHDOG
from agent_compose_runtime.providers.launch import LaunchPlan, LaunchSetup, TurnRequest
from agent_compose_runtime.providers.protocol import Provider
from agent_compose_runtime.turns.executables import require_executable
from agent_compose_runtime.turns.listener import TurnListener
from agent_compose_runtime.turns.surroundings import Machine

if TYPE_CHECKING:
    from agent_compose_runtime.turns.output_reader import Attempt, OutputReader


def launch(
    provider: Provider,
    request: TurnRequest,
    environment: Mapping[str, str],
    listener: TurnListener,
    cancellation: Cancellation,
) -> Attempt:
    executable = require_executable(provider.profile, environment)
    setup = LaunchSetup(
        environment,
        (_temporary_folder(environment.get("TMPDIR")) or request.roots.session) / f"agent-compose-{unique_token()}",
        Machine(executable, environment, request.roots.workspace, cancellation),
    )
    try:
        plan = provider.plan(request, _with_settings(setup, provider, request, listener, cancellation))
    except CancelledError:
        return _output_reader(provider, request, listener).finish(Exit(0, cancelled=True, overstayed=False))
    request = request._replace(mcp_servers={**request.mcp_servers, **plan.own_servers})
    for warning in plan.warnings:
        listener.warn_once(Notice(warning))
    child = Launch(
        [executable, *provider.profile.command[1:], *plan.arguments],
        overridden(plan.environment, plan.overrides),
        cwd=None if plan.cwd is None else str(plan.cwd),
        stdin=to_utf8(plan.stdin),
        large_stdout_pipe=provider.profile.drops_unread_output,
        stop_signal=provider.profile.stop_signal,
        holds_dialogue=provider.profile.holds_dialogue,
    )
    with _temporary_files(plan, setup.scratch):
        ending, reader = follow(child, lambda: _output_reader(provider, request, listener), cancellation)
        for warning in _added_warnings(plan.warnings_file):
            listener.warn_once(Notice(warning))
        received = _received_answer(plan.answer_file) if plan.answer_file else None
    return reader.finish(ending, received)


def _output_reader(provider: Provider, request: TurnRequest, listener: TurnListener) -> OutputReader:
    """Loads all that the output needs, now that the CLI is at work."""
    from agent_compose_runtime.turns.output_reader import OutputReader
    from agent_compose_runtime.turns.validators import build_validators

    build_validators()
    return OutputReader(provider, request, listener)


def _with_settings(
    setup: LaunchSetup, provider: Provider, request: TurnRequest, listener: TurnListener, cancellation: Cancellation
) -> LaunchSetup:
    if provider.settings_edit is None:
        return setup
    from agent_compose_runtime.turns.settings_file import apply_settings

    edit = provider.settings_edit(request, setup.environment)
    return setup._replace(settings=cancellation.reading([edit.path], lambda: apply_settings(edit, listener.on_notice)))


def _received_answer(path: Path) -> str:
    return path.read_text("utf-8", "replace") if path.exists() else ""


def _added_warnings(path: Path | None) -> list[str]:
    if path is None or not path.exists():
        return []
    # What follows the last line break was cut short.
    return [str(js_json.loads(line)) for line in path.read_text("utf-8", "replace").split("\n")[:-1]]


@cache
def _temporary_folder(chosen: str | None) -> Path | None:
    folders = filter(None, (chosen, "/tmp"))
    return next((Path(os.path.abspath(folder)) for folder in folders if os.access(f"{folder}/", os.W_OK)), None)


@contextmanager
def _temporary_files(plan: LaunchPlan, scratch: Path) -> Iterator[None]:
    if not plan.files:
        yield
        return
    with WATCHDOG.guarding(paths=[*map(str, plan.files), str(scratch)]), _written(plan, scratch):
        yield


@contextmanager
def _written(plan: LaunchPlan, scratch: Path) -> Iterator[None]:
    try:
        scratch.mkdir(mode=0o700, parents=True)
    except OSError as error:
        raise StorageError(scratch, error) from None
    try:
        for path, text in plan.files.items():
            write_atomically(path, text)
        for folder in plan.folders:
            folder.mkdir(parents=True, exist_ok=True)
        for link, target in plan.links.items():
            link.symlink_to(target)
        yield
    finally:
        for path in plan.files:
            with suppress(OSError):
                path.unlink()
        shutil.rmtree(scratch, ignore_errors=True)
