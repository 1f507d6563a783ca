"""The process of one call: its command line, environment and input files."""

import os
import socket
import sys
import tempfile
from collections.abc import Callable, Mapping
from contextlib import ExitStack
from functools import cached_property
from pathlib import Path
from typing import Any

from pydantic import BaseModel
from pydantic.alias_generators import to_camel

from agent_compose_runtime.contract.command_lines import command_line
from agent_compose_runtime.contract.models import read_model
from agent_compose_runtime.contract.schemas import constant, load_schema
from agent_compose_runtime.process.cancellation import Cancellation
from agent_compose_runtime.process.environment import ADDRESSED_TO_US, LAUNCHER_VARIABLE
from agent_compose_runtime.process.lines import LineSplitter
from agent_compose_runtime.process.supervisor import Launch, Listener, supervise

#: For the runtime to stop its agents and store their state. Then all that it started gets the signal too.
_WIND_UP_SECONDS = 5.0
#: After that, until SIGKILL. A runtime behind a wrapper that passes no signal on has only this long.
_STOP_SECONDS = 3.0


class Child(ExitStack):
    """Leaving it removes the call's temporary files."""

    def __init__(self, options: Mapping[str, Any]) -> None:
        super().__init__()
        self._options = options
        self.is_this_runtime = options.get("command") is None
        self.stdin: bytes | None = None

    @cached_property
    def folder(self) -> Path:
        """Only its owner can open it, since prompts and args may be secret."""
        parent = self._options.get("shared_folder")
        return Path(self.enter_context(tempfile.TemporaryDirectory(prefix="agent-compose-", dir=parent))).absolute()

    def input_file(self, name: str, content: bytes) -> str:
        """The path at which the runtime can read `content`."""
        # Not by default: a wrapper that drops stdin, such as `docker exec` without -i, would make it an empty prompt.
        if self._options.get("via_stdin") and self.stdin is None and content:
            self.stdin = content
            return "/dev/stdin"
        (self.folder / name).write_bytes(content)
        return str(self.folder / name)

    def arguments(self, schema_name: str, model: type[BaseModel], **own_flags: object) -> list[str]:
        """The options that are flags of this command, and no others, so that the original can take them too."""
        fields = load_schema(schema_name)["properties"]
        values = json_fields({**self._options, **own_flags})
        flags = {name: value for name, value in values.items() if name in fields}
        read_model(model, flags, "invalid argument")
        return command_line(schema_name, flags)

    def run(
        self,
        arguments: list[str],
        on_stdout: Callable[[bytes], object],
        on_stderr: Callable[[bytes], object],
        cancellation: Cancellation,
        *,
        in_frames: bool = False,
    ) -> int:
        """Hand on each line of output, and return the exit code."""
        cancellation.check()
        environment = self._environment()
        if in_frames:
            environment[constant("host/system-context", "outputVariable")] = "frames"
        lifelines = []
        if self.is_this_runtime:
            # As under the guest's launcher, the runtime stops its work if we die.
            _, lifeline = map(self.enter_context, socket.socketpair())
            lifelines.append(lifeline.fileno())
            environment[LAUNCHER_VARIABLE] = str(lifeline.fileno())
        launch = Launch(
            self._argv(arguments),
            environment,
            stdin=self.stdin or b"",
            # What Ctrl-C ends is the caller's to decide.
            own_group=True,
            stop_seconds=_STOP_SECONDS,
            wind_up_seconds=_WIND_UP_SECONDS,
            passed_descriptors=lifelines,
        )
        stdout, stderr = _Lines(on_stdout), _Lines(on_stderr)
        ending = supervise(launch, Listener(stdout.feed, stderr.feed), cancellation)
        stdout.finish()
        stderr.finish()
        return ending.code

    def _argv(self, arguments: list[str]) -> list[str]:
        command = self._options.get("command")
        if command is None:
            # Neither the working folder nor a PYTHONPATH that `env` gives to agents may supply a module.
            needs_variables = not sys.flags.ignore_environment and os.environ.keys() & {"PYTHONPATH", "PYTHONHOME"}
            command = [sys.executable, "-X", "utf8", "-P" if needs_variables else "-PE", "-m", "agent_compose_runtime"]
        if isinstance(command, str | os.PathLike) or not command:
            raise TypeError(f"command must be a list of words, such as ['node', 'cli.js'], not {command!r}")
        return list(map(os.fspath, command(arguments) if callable(command) else [*command, *arguments]))

    def _environment(self) -> dict[str, str]:
        merged = {**os.environ, **(self._options.get("env") or {})}
        return {name: value for name, value in merged.items() if value is not None and name not in ADDRESSED_TO_US}


def json_fields(options: Mapping[str, object]) -> dict[str, object]:
    """Keyword arguments in the contract's names and types, without those that are None."""
    return {to_camel(name): _plain(value) for name, value in options.items() if value is not None}


def _plain(value: object) -> object:
    if isinstance(value, list | tuple):
        return list(map(_plain, value))
    return os.fspath(value) if isinstance(value, os.PathLike) else value


class _Lines:
    def __init__(self, on_line: Callable[[bytes], object]) -> None:
        self._on_line = on_line
        self._splitter = LineSplitter()

    def feed(self, chunk: bytes) -> None:
        for line in self._splitter.feed(chunk):
            self._on_line(line)

    def finish(self) -> None:
        for line in self._splitter.finish():
            self._on_line(line)
