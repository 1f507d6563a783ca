"""What a provider is: a profile, a plan for starting its CLI, and a reader of that CLI's output. It does no I/O."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, NamedTuple

from agent_compose_runtime.providers.launch import LaunchPlan, LaunchSetup, SettingsEdit, TurnRequest
from agent_compose_runtime.providers.profile import Profile

if TYPE_CHECKING:
    from agent_compose_runtime.providers.reader import Reader
    from agent_compose_runtime.providers.transcript import Transcript


class Decoder(NamedTuple):
    """What one launch's output means, and how it is worded for a person."""

    reader: Reader
    transcript: Transcript


class Provider(NamedTuple):
    profile: Profile
    plan: Callable[[TurnRequest, LaunchSetup], LaunchPlan]
    #: Called once the CLI runs. It imports the reader only then, so that the CLI does not wait for the models to load.
    decoder: Callable[[Profile, TurnRequest], Decoder]
    #: For a CLI that takes MCP servers only from its settings file. It gets the environment too.
    settings_edit: Callable[[TurnRequest, Mapping[str, str]], SettingsEdit] | None = None
