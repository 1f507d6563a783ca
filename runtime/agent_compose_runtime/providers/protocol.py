"""What a provider is: a profile, a plan for starting its CLI, and a reader of that CLI's output. It does no I/O."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from agent_compose_runtime.providers.launch import LaunchPlan, LaunchSetup, SettingsEdit, TurnRequest
from agent_compose_runtime.providers.profile import Profile
from agent_compose_runtime.providers.reader import Reader
from agent_compose_runtime.providers.transcript import Transcript


class Provider(NamedTuple):
    profile: Profile
    plan: Callable[[TurnRequest, LaunchSetup], LaunchPlan]
    #: Each launch gets a reader and a transcript of its own.
    reader: type[Reader]
    transcript: type[Transcript] = Transcript
    #: For a CLI that takes MCP servers only from its settings file. It gets the environment too.
    settings_edit: Callable[[TurnRequest, Mapping[str, str]], SettingsEdit] | None = None
