"""What a runtime says that it does, and what that leaves of each case."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from fnmatch import fnmatchcase

from agent_compose_conformance.catalog import Case
from agent_compose_conformance.harness.sandbox import PROVIDERS
from agent_compose_conformance.messages import behaviour_of, expectations_of, texts_in
from agent_compose_conformance.needs import (
    COMMANDS,
    DEFAULT_PROVIDER,
    commands_of,
    moved_to,
    providers_of,
)


@dataclass(frozen=True)
class Plan:
    """The case as it is to run, or why it is not claimed. `exact_wording` is None if it pins no message."""

    case: Case
    not_claimed: str | None = None
    moved_to: str | None = None
    exact_wording: bool | None = None


@dataclass(frozen=True)
class Claims:
    """No list of providers or commands means all of them."""

    providers: Sequence[str] = ()
    commands: Sequence[str] = ()
    skip: Sequence[str] = ()
    exact_wording: bool = True

    @property
    def other_providers(self) -> list[str]:
        return [name for name in PROVIDERS if self.providers and name not in self.providers]

    @property
    def other_commands(self) -> list[str]:
        return [name for name in COMMANDS if self.commands and name not in self.commands]

    def flags(self) -> list[str]:
        """What a command that runs one case again needs."""
        providers = ["--providers", ",".join(self.providers)] if self.providers else []
        return providers + ([] if self.exact_wording else ["--any-wording"])

    def plan(self, case: Case) -> Plan:
        if pattern := next((pattern for pattern in self.skip if fnmatchcase(case.id, pattern)), None):
            return Plan(case, f"skipped by {pattern}")
        if lacking := self.commands and [name for name in self.other_commands if name in commands_of(case)]:
            return Plan(case, f"needs {', '.join(lacking)}")
        lacking = [name for name in self.other_providers if name in providers_of(case)]
        if lacking == [DEFAULT_PROVIDER]:
            for provider in self.providers:
                if moved := moved_to(case, provider):
                    return Plan(moved, moved_to=provider, exact_wording=self._wording(moved))
        if lacking:
            return Plan(case, f"needs {', '.join(lacking)}")
        return Plan(case, exact_wording=self._wording(case))

    def _wording(self, case: Case) -> bool | None:
        """A message that lists the providers cannot be exact in a runtime that has fewer."""
        pinned = [e for invocation in case.invocations for e in expectations_of(invocation) if behaviour_of(e) != e]
        if not pinned:
            return None
        return self.exact_wording and not set(re.findall(r"\w+", " ".join(texts_in(pinned)))) & {*self.other_providers}
