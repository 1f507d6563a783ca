"""What a provider is asked, and its plan for starting the CLI."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple, Protocol

from agent_compose_runtime.context.mcp import Server
from agent_compose_runtime.context.roots import Roots

#: Linux caps one argument at 128 KiB.
_MAX_ARGUMENT_BYTES = 120_000


class TurnRequest(NamedTuple):
    roots: Roots
    prompt: str = ""
    system_context: str = ""
    model: str = ""
    effort: str = ""
    #: The CLI itself must refuse to change files, through its shell too.
    read_only: bool = False
    #: For a provider that `takes_roles`: the only tools to offer, or None for all; and those to leave out.
    tools: tuple[str, ...] | None = None
    denied_tools: tuple[str, ...] = ()
    schema: Mapping[str, Any] | None = None
    #: Names, or for a provider that loads skills from "files", paths.
    skills: tuple[str, ...] = ()
    mcp_servers: Mapping[str, Server] = {}
    #: The thread to resume, or empty for a new one.
    thread_id: str = ""
    #: Go on in a copy of that thread.
    forks_thread: bool = False


class SettingsEdit(NamedTuple):
    """MCP servers that must stand in the CLI's own settings file, which is the user's too."""

    path: Path
    key: str
    servers: Mapping[str, object]


class Reply(NamedTuple):
    """What a CLI said to a question about itself."""

    output: str
    #: Why it failed. Empty if it did not.
    failure: str = ""


class Surroundings(Protocol):
    """What a plan may ask, since it does no I/O of its own."""

    def entries(self, folder: Path) -> list[str]:
        """The names in a folder. Empty if it cannot be listed."""

    def settings(self, path: Path) -> dict[str, Any]:
        """A JSON settings file, empty if there is none. Raises `UserError`."""

    def ask_cli(self, arguments: Sequence[str], defaults: Mapping[str, str] = {}, *, remember: bool = False) -> Reply:
        """Run the CLI in the workspace, with `defaults` for its environment. Raises `CancelledError`.

        `remember` keeps a good reply for other agents.
        """


class LaunchSetup(NamedTuple):
    """What the launcher prepared before it asked for the plan."""

    environment: Mapping[str, str]
    #: A private folder for this launch's files. Its name is unique.
    scratch: Path
    surroundings: Surroundings
    #: The content of the settings file, after the provider's edit.
    settings: Mapping[str, Any] = {}


class LaunchPlan(NamedTuple):
    arguments: list[str]
    environment: Mapping[str, str]
    stdin: str
    cwd: Path | None
    #: Written with mode 0600 before the launch, and removed after it.
    files: Mapping[Path, str] = {}
    #: Symbolic links to make in the scratch folder, with their targets.
    links: Mapping[Path, Path] = {}
    #: Folders of the CLI's own that must exist. They stay.
    folders: Sequence[Path] = ()
    #: Variables for this launch alone. A runtime that the agent starts puts back what they replaced.
    overrides: Mapping[str, str] = {}
    #: What of the request cannot be met.
    warnings: Sequence[str] = ()
    #: A file in which the CLI adds to those, a JSON string to a line.
    warnings_file: Path | None = None
    #: For the reader to pass on beside the request's MCP servers.
    own_servers: Mapping[str, Server] = {}
    #: Where our answer tool leaves what it was given, if the CLI's events may not tell.
    answer_file: Path | None = None


def option(flag: str, value: object) -> list[str]:
    """A flag with its value, or nothing if the value is empty."""
    return [flag, str(value)] if value else []


def fits_in_argument(text: str) -> bool:
    return len(text.encode()) <= _MAX_ARGUMENT_BYTES


def shared_folder_options(roots: Roots) -> list[str]:
    folders = dict.fromkeys((roots.state, roots.home, roots.runtime))
    return [word for folder in folders for word in option("--add-dir", folder)]


def withheld_servers(names: Sequence[str]) -> list[str]:
    """The warning that a read-only agent gets no MCP server: nothing would keep one from writing."""
    return [f"a read-only agent gets no MCP servers; left out: {', '.join(names)}"] if names else []


def effort_warning(model: str, wanted: str, used: str = "") -> str:
    return f"{model} does not take the effort {wanted}, so it runs {f'with {used}' if used else 'without one'}"
