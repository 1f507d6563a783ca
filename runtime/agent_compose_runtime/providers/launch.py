"""What a provider is asked, and its plan for starting the CLI."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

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


class SettingsEdit(NamedTuple):
    """MCP servers that must stand in the CLI's own settings file, which is the user's too."""

    path: Path
    key: str
    servers: Mapping[str, object]


class LaunchSetup(NamedTuple):
    """What the launcher prepared before it asked for the plan."""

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


def option(flag: str, value: object) -> list[str]:
    """A flag with its value, or nothing if the value is empty."""
    return [flag, str(value)] if value else []


def fits_in_argument(text: str) -> bool:
    return len(text.encode()) <= _MAX_ARGUMENT_BYTES


def shared_folder_options(roots: Roots) -> list[str]:
    return [word for folder in (roots.state, roots.home, roots.runtime) for word in option("--add-dir", folder)]
