"""Draws cases from a seed until two runtimes differ, and then shrinks that case."""

import json
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from random import Random

from hypothesis import HealthCheck, Phase, Verbosity, find, settings
from hypothesis import strategies as st
from hypothesis.configuration import set_hypothesis_home_dir
from hypothesis.errors import NoSuchExample

from agent_compose_conformance.catalog import Invocation
from agent_compose_conformance.compare.trial import Difference, Pair

#: Each try starts both runtimes.
MOST_TRIES_TO_SHRINK = 200


class _Enough(BaseException):
    """Ends the search. Hypothesis would take an `Exception` for a finding."""


@dataclass
class Search:
    """`alike` has the command of each different case on which the runtimes agreed, before any difference."""

    pair: Pair
    count: int
    on_progress: Callable[["Search"], None]
    alike: list[str] = field(default_factory=list)
    smallest: Difference | None = None
    _tried: dict[str, Difference | None] = field(default_factory=dict)

    @property
    def tries(self) -> int:
        return len(self._tried)

    def run(self, cases: st.SearchStrategy[Invocation], seed: int) -> None:
        set_hypothesis_home_dir(self.pair.scratch / "hypothesis")
        limits = settings(
            max_examples=100 * self.count,  # Hypothesis counts a case again when it draws it in another way.
            database=None,
            deadline=None,
            derandomize=False,
            phases=[Phase.generate, Phase.shrink],
            suppress_health_check=list(HealthCheck),
            verbosity=Verbosity.quiet,
        )
        with suppress(NoSuchExample, _Enough):
            self.smallest = self._tried[json.dumps(find(cases, self._differs, settings=limits, random=Random(seed)))]

    def _differs(self, inputs: Invocation) -> bool:
        key = json.dumps(inputs)
        if key not in self._tried:
            if self.tries >= (len(self.alike) + MOST_TRIES_TO_SHRINK if self.smallest else self.count):
                raise _Enough
            found = self._tried[key] = self.pair.difference(inputs)
            if found:
                self.smallest = found
            elif not self.smallest:
                self.alike.append(inputs["command"].partition(" ")[0])
            self.on_progress(self)
        return self._tried[key] is not None
