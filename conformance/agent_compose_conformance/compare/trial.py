"""One generated case on both runtimes: what the reference does becomes what the other must do."""

import shutil
import tempfile
from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from agent_compose_conformance.catalog import Invocation, cases_in
from agent_compose_conformance.compare.expectations import any_proper_end, expectation_from
from agent_compose_conformance.harness.execution import Attempt, Setting, Watcher, run_case


@dataclass(frozen=True)
class Difference:
    """`entry` is a case as a case file has it, and `attempt` is how a runtime failed it."""

    entry: dict[str, Any]
    attempt: Attempt
    is_the_references: bool = False


@dataclass(frozen=True)
class Pair:
    scratch: Path
    tested: Setting
    reference: list[str]

    def difference(self, inputs: Invocation) -> Difference | None:
        reference = replace(self.tested, runtime=self.reference)
        seen: list[Mapping[str, Any]] = []
        any_end = {"expect": any_proper_end(inputs)}
        entry = _entry(inputs, [any_end] * (1 + len(inputs.get("then", []))))
        attempt, root = self._run(entry, reference, lambda observation: seen.append(dict(observation)))
        if attempt.mismatches:
            return Difference(entry, attempt, is_the_references=True)
        entry = _entry(inputs, [{"expect": expectation_from(each, inputs, root)} for each in seen])
        attempt, _ = self._run(entry, self.tested)
        return Difference(entry, attempt) if attempt.mismatches else None

    def reference_repeats(self, difference: Difference) -> bool:
        """Whether the reference passes the case that was made from it."""
        return not self._run(difference.entry, replace(self.tested, runtime=self.reference))[0].mismatches

    def _run(self, entry: dict[str, Any], setting: Setting, watch: Watcher = lambda _: None) -> tuple[Attempt, Path]:
        (case,) = cases_in({"cases": [entry]}, "generated")
        root = Path(tempfile.mkdtemp(dir=self.scratch))
        try:
            return run_case(case, root, setting, watch), root
        finally:
            shutil.rmtree(root, ignore_errors=True)


def _entry(inputs: Invocation, expectations: list[Any]) -> dict[str, Any]:
    first, *rest = expectations
    later = [invocation | expected for invocation, expected in zip(inputs.get("then", []), rest, strict=True)]
    entry: dict[str, Any] = {"id": "difference", "title": "A generated case, as the reference ran it"} | inputs | first
    return entry | ({"then": later} if later else {})
