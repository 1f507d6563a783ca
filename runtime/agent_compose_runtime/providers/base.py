"""What a provider is: a plan for starting its CLI, and a reader of that CLI's events. It does no I/O."""

import signal
from abc import ABC, abstractmethod
from collections.abc import Mapping
from pathlib import Path
from typing import Any, ClassVar, Literal, NamedTuple

from agent_compose_contract.common import definitions
from agent_compose_contract.common.definitions import Usage
from agent_compose_runtime.context.mcp import Server
from agent_compose_runtime.context.roots import Roots
from agent_compose_runtime.providers.events import Event

#: Linux caps one argument at 128 KiB.
_MAX_ARGUMENT_BYTES = 120_000


class TurnRequest(NamedTuple):
    roots: Roots
    prompt: str = ""
    system_context: str = ""
    model: str = ""
    effort: str = ""
    schema: Mapping[str, Any] | None = None
    #: Names, or for a provider that loads skills from "files", paths.
    skills: tuple[str, ...] = ()
    mcp_servers: Mapping[str, Server] = {}
    #: The thread to resume, or empty for a new one.
    thread_id: str = ""


class SettingsEdit(NamedTuple):
    """MCP servers that must stand in the CLI's own settings file, which is the user's too."""

    path: Path
    key: str
    servers: Mapping[str, object]


class Site(NamedTuple):
    """What the turn runner prepared for a launch."""

    environment: Mapping[str, str]
    #: A private folder for this launch's files. Its name is unique.
    scratch: Path
    #: The content of the settings file, after the provider's edit.
    settings: Mapping[str, Any] = {}


class LaunchPlan(NamedTuple):
    arguments: list[str]
    environment: Mapping[str, str]
    stdin: str
    cwd: Path | None
    #: Written with mode 0600 before the launch, and removed after it.
    files: Mapping[Path, str] = {}


class Notice(NamedTuple):
    """A warning for the user, which is no part of the transcript."""

    text: str


class Provider(ABC):
    """One instance reads one launch. It adds to `output`, which the turn runner empties, and sets the outcome."""

    name: ClassVar[definitions.Provider]
    npm_package: ClassVar[str]
    tested_version: ClassVar[str]
    #: Where to look for the CLI before PATH.
    executable_variables: ClassVar[tuple[str, ...]] = ()
    executable_paths: ClassVar[tuple[str, ...]] = ()
    #: And after it: version managers extend PATH only in a login shell.
    searches_login_path: ClassVar[bool] = False
    #: The subject of "... exited with code N".
    process_name: ClassVar[str]

    takes_schema: ClassVar[bool] = False
    takes_mcp: ClassVar[bool] = True
    loads_skills: ClassVar[Literal["context", "files", "names"]] = "names"
    resumes: ClassVar[bool] = True
    #: A thread keeps its first system context, so another context needs a new thread.
    binds_context: ClassVar[bool] = False
    #: What the CLI says when the thread to resume is gone.
    lost_thread_pattern: ClassVar[str | None] = None
    #: What its API says when it takes only a strict schema.
    loose_schema_pattern: ClassVar[str | None] = None
    #: `stream` passes its own events on, in place of transcript pieces.
    streams_events: ClassVar[bool] = False
    #: It exits without writing what did not fit in its stdout pipe.
    drops_unread_output: ClassVar[bool] = False
    stop_signal: ClassVar[int] = signal.SIGTERM
    #: An exit code other than 0 fails the turn even after its last event.
    exit_code_counts: ClassVar[bool] = True
    #: How long the CLI may take to exit after its last event.
    exit_seconds: ClassVar[float] = 2.0

    def __init__(self) -> None:
        self.output: list[str | Notice] = []
        self.thread_id = ""
        self.stop_reason = "completed"
        self.final_text = ""
        #: For the result's `stderr` field.
        self.reported_stderr = ""
        self.usage: Usage | None = None
        #: `usage` counts the whole thread, and not this turn alone.
        self.usage_is_cumulative = False
        #: The turn's last event has come.
        self.finished = False
        #: Why the turn failed, in the provider's words.
        self.failure: str | None = None

    @classmethod
    def settings_edit(cls, request: TurnRequest, environment: Mapping[str, str]) -> SettingsEdit | None:
        return None

    @classmethod
    @abstractmethod
    def plan(cls, request: TurnRequest, site: Site) -> LaunchPlan: ...

    @abstractmethod
    def on_event(self, event: Event) -> None: ...

    def on_stray_line(self, line: str) -> None:
        """A line of stdout that is no event."""
        self.warn(f"{self.name} wrote a line that is no event: {line[:500]}")

    def on_stderr(self, text: str) -> None:  # noqa: B027
        """The turn runner keeps stderr for error messages. Override this to show it as well."""

    def on_end(self) -> None:  # noqa: B027
        """No more output will come, perhaps because the turn was cancelled."""

    def unfinished(self) -> str | None:
        """Why a clean exit at this point is still a failure."""
        return None if self.finished else f"{self.name} exited before the turn was complete"

    def write(self, text: str) -> None:
        if text:
            self.output.append(text)

    def write_line(self, text: str = "") -> None:
        self.write(text if text.endswith("\n") else text + "\n")

    def warn(self, text: str) -> None:
        self.output.append(Notice(text))


def option(flag: str, value: object) -> list[str]:
    """A flag with its value, or nothing if the value is empty."""
    return [flag, str(value)] if value else []


def fits_in_argument(text: str) -> bool:
    return len(text.encode()) <= _MAX_ARGUMENT_BYTES


def shared_folder_options(roots: Roots) -> list[str]:
    return [word for folder in (roots.state, roots.home, roots.runtime) for word in option("--add-dir", folder)]
