"""What a provider can do, and how its CLI is found and stopped. All else reads these facts from here."""

from __future__ import annotations

import signal
from typing import TYPE_CHECKING, Literal, NamedTuple

from agent_compose_runtime.contract.schemas import definition
from agent_compose_runtime.errors import UserError
from agent_compose_runtime.providers.outcomes import Wording

if TYPE_CHECKING:
    from agent_compose_contract.common import definitions

#: From the least to the most.
EFFORTS: tuple[definitions.Effort, ...] = tuple(definition("Effort")["enum"])

#: How a schema reaches the model: as its API's output format, as the input of a tool of the CLI's own, as that of our
#: `answer_tool`, which the launch plan passes on, or only in words.
SchemaChannel = Literal["output_format", "own_tool", "answer_tool", "instruction"]


class Profile(NamedTuple):
    name: definitions.Provider
    #: Empty for a provider with no CLI of its own.
    npm_package: str
    tested_version: str
    #: Its own words for each kind of failure, which go before the words that all APIs share.
    failure_wording: Wording = ()

    efforts: tuple[definitions.Effort, ...] = ()
    #: What its API says when the model does not take the effort.
    refused_effort_pattern: str | None = None
    schema_channel: SchemaChannel = "instruction"
    #: How the CLI keeps a read-only agent from writing, in a few words. Empty if it cannot.
    read_only_by: str = ""
    #: It knows the tools and the models that role files name, which are Claude's.
    takes_roles: bool = False
    takes_mcp: bool = True
    #: It can start a local MCP server in a folder of its own.
    takes_mcp_folder: bool = True
    #: It can be told that a remote MCP server speaks SSE. The others try HTTP first, and then SSE.
    takes_mcp_transport: bool = False
    loads_skills: Literal["context", "files", "names"] = "names"
    #: Whether `prompt` continues the stored thread when `--thread` does not say.
    continues_by_default: bool = True
    #: A thread keeps its first system context, so another context needs a new thread.
    binds_context: bool = False
    #: A turn can go on from a thread and leave it as it is: by a flag, or since a session root holds all of it.
    forks_threads: bool = False
    #: What the CLI says when the thread to resume is gone.
    lost_thread_pattern: str | None = None
    #: What its API says when it takes only a strict schema.
    loose_schema_pattern: str | None = None
    #: By default `stream` passes the CLI's own events on, in place of transcript pieces.
    streams_own_events: bool = False
    #: The start of its stderr is the result's `stderr`.
    reports_stderr: bool = False
    #: Its stdin stays open, and the reader says what to write there.
    holds_dialogue: bool = False

    #: The program and the arguments that the user gave, for a provider with no CLI of its own.
    command: tuple[str, ...] = ()
    #: Where to look for the CLI before PATH.
    executable_variables: tuple[str, ...] = ()
    executable_paths: tuple[str, ...] = ()
    #: And after it: version managers extend PATH only in a login shell.
    searches_login_path: bool = False

    #: The subject of "... exited with code N", if that is not `name`.
    process_name: str = ""
    #: It exits without writing what did not fit in its stdout pipe.
    drops_unread_output: bool = False
    stop_signal: int = signal.SIGTERM
    #: An exit code other than 0 fails the turn even after its last event.
    exit_code_counts: bool = True
    #: How long the CLI may take to exit after its last event.
    exit_seconds: float = 2.0

    def check_read_only(self) -> None:
        if not self.read_only_by:
            raise UserError(f"{self.name} cannot run a read-only agent: nothing in it would refuse a write")

    def check_effort(self, effort: str) -> None:
        if effort and not self.efforts:
            raise UserError(f"effort is not supported by {self.name} runner")
        if effort and effort not in self.efforts:
            raise UserError(f"unsupported {self.name} effort: {effort}; expected one of: {', '.join(self.efforts)}")
