"""Running a command, with its output mirrored and stored."""

from collections.abc import Callable
from contextlib import ExitStack, closing
from functools import partial
from pathlib import Path
from typing import Literal

from agent_compose_contract.results.command_result import Artifacts, CommandResult
from agent_compose_runtime.context.roots import absolute
from agent_compose_runtime.contract.models import to_json
from agent_compose_runtime.errors import UserError
from agent_compose_runtime.execution.recording import Recording
from agent_compose_runtime.execution.request import Command
from agent_compose_runtime.files.ignoring import hide_from_git, with_drafts
from agent_compose_runtime.files.writing import StorageError, write_atomically
from agent_compose_runtime.javascript.js_text import number_text, to_utf8
from agent_compose_runtime.process.cancellation import Cancellation
from agent_compose_runtime.process.lines import CharacterJoiner
from agent_compose_runtime.process.supervisor import Exit, Launch, Listener, supervise

Source = Literal["stdout", "stderr"]
#: Gets the output in pieces that end between characters. While it blocks, the command is slowed down.
Mirror = Callable[[Source, bytes], None]

_SOURCES: tuple[Source, ...] = ("stdout", "stderr")
#: Time to clean up between SIGTERM and SIGKILL.
_STOP_SECONDS = 1.0
_CANCELLED_CODE = 143
#: The host reads the artifacts, perhaps as another user.
_ARTIFACT_MODE = 0o644


def run_command(command: Command, mirror: Mirror, cancellation: Cancellation) -> CommandResult:
    """Raises `UserError` if the command cannot start or times out."""
    folder = command.artifact_dir
    request_path, result_path = folder / "command-request.json", folder / "command-result.json"
    _hide_artifacts(command)
    _store_request(request_path, command)
    with ExitStack() as files:
        stdout, stderr, output = (
            files.enter_context(closing(Recording(folder / f"{name}.txt", command.max_output_bytes)))
            for name in (*_SOURCES, "output")
        )

        def record(source: Source, data: bytes) -> None:
            if data:
                (stdout if source == "stdout" else stderr).add(data)
                output.add(data)
                mirror(source, data)

        ending = _supervised(command, record, cancellation)
    code = ending.code if ending.code >= 0 else _CANCELLED_CODE if ending.cancelled else 1
    result = CommandResult(
        stdout=stdout.text,
        stderr=stderr.text,
        output=output.text,
        exit_code=code,
        success=code == 0 and not ending.cancelled,
        cancelled=ending.cancelled,
        stdout_truncated=stdout.truncated,
        stderr_truncated=stderr.truncated,
        output_truncated=output.truncated,
        artifacts=Artifacts(
            stdout=str(stdout.path),
            stderr=str(stderr.path),
            output=str(output.path),
            request=str(request_path),
            result=str(result_path),
        ),
    )
    write_atomically(result_path, to_json(result) + "\n", mode=_ARTIFACT_MODE)
    return result


def _hide_artifacts(command: Command) -> None:
    """Only in a folder that we make, or that is the host's: in the user's own, such common names may be theirs."""
    folder, state = command.artifact_dir, absolute(command.environment["STATE_ROOT"])
    if folder.is_relative_to(absolute(command.cwd)) and (not folder.exists() or state in folder.parents):
        names = ("command-request.json", "stdout.txt", "stderr.txt", "output.txt")
        hide_from_git(folder, [*(f"/{name}" for name in names), *with_drafts("command-result.json")])


def _store_request(path: Path, command: Command) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        # In place: it is usually the host's own file, whose owner and mode guard the secrets in `env`.
        path.write_bytes(to_utf8(to_json(command.request) + "\n"))
    except OSError as error:
        raise StorageError(path, error) from None


def _supervised(command: Command, record: Mirror, cancellation: Cancellation) -> Exit:
    joiners = {source: CharacterJoiner() for source in _SOURCES}

    def on_chunk(source: Source, chunk: bytes) -> None:
        record(source, joiners[source].feed(chunk))

    launch = Launch(
        command.argv,
        command.environment,
        command.cwd,
        own_group=True,
        wait_for_pipes=True,
        large_stdout_pipe=True,
        stop_seconds=_STOP_SECONDS,
    )
    with cancellation.narrowed(command.timeout_ms) as limit:
        ending = supervise(launch, Listener(partial(on_chunk, "stdout"), partial(on_chunk, "stderr")), limit)
    for source, joiner in joiners.items():
        record(source, joiner.finish())
    if not limit.timed_out:
        return ending
    if ending.was_running:
        raise UserError(f"command timed out after {number_text(command.timeout_ms or 0)}ms")
    # It was only a slow reader that took the time.
    return ending._replace(cancelled=False)
