"""A list of the cases that a runtime is known to fail: YAML, from id pattern to reason."""

import glob
from collections.abc import Mapping, Sequence
from fnmatch import fnmatchcase
from pathlib import Path

import yaml

from agent_compose_conformance.catalog import PACKAGE_DIR, Case, all_cases, read_yaml
from agent_compose_conformance.errors import UsageError
from agent_compose_conformance.reports.text import printable
from agent_compose_conformance.runner import Run

ORIGINAL_NAME = "@original"
ORIGINAL_FILE = PACKAGE_DIR / "original-known-failures.yaml"


def read_known_failures(name: str, catalog: Sequence[Case] = ()) -> dict[str, str]:
    """The reason for each listed case, by id.

    Patterns are checked against the whole catalog, so one file serves every selection of cases.
    """
    path = ORIGINAL_FILE if name == ORIGINAL_NAME else Path(name)
    entries = read_yaml(path)
    if not isinstance(entries, dict | None):
        raise UsageError(f"{path} must hold lines of the form `case id or pattern: reason`")
    reasons: dict[str, str] = {}
    for pattern, reason in (entries or {}).items():
        if not isinstance(reason, str) or not reason.strip():
            raise UsageError(f"{path}: {pattern} needs a reason")
        matched = [case.id for case in catalog or all_cases() if fnmatchcase(case.id, str(pattern))]
        if not matched:
            raise UsageError(f"{path}: {pattern} matches no case")
        reasons |= dict.fromkeys(matched, reason.strip())
    return reasons


def render_known_failures(run: Run, known: Mapping[str, str]) -> str:
    """Each failure, with the reason that it had or else its first mismatch. A case that did not run stays listed."""
    reasons = dict(known)
    for outcome in run.claimed:
        if outcome.attempt.mismatches:
            first = outcome.attempt.mismatches[0]
            reasons.setdefault(outcome.case.id, printable(f"At {first.path}, expected {first.expected[:200]}"))
        else:
            reasons.pop(outcome.case.id, None)
    entries = {glob.escape(name): reason for name, reason in sorted(reasons.items())}
    return yaml.safe_dump(entries, allow_unicode=True, width=1000, sort_keys=False) if entries else ""
