"""A list of the cases that a runtime is known to fail: YAML, from id pattern to reason."""

from fnmatch import fnmatchcase
from pathlib import Path

import yaml

from agent_compose_conformance.catalog import PACKAGE_DIR, all_cases, read_yaml
from agent_compose_conformance.errors import UsageError

ORIGINAL_NAME = "@original"
ORIGINAL_FILE = PACKAGE_DIR / "original-known-failures.yaml"


def read_known_failures(name: str) -> dict[str, str]:
    """The reason for each listed case, by id.

    Patterns are checked against the whole catalog, so one file serves every selection of cases.
    """
    path = ORIGINAL_FILE if name == ORIGINAL_NAME else Path(name)
    try:
        entries = read_yaml(path)
    except OSError as error:
        raise UsageError(f"cannot read {path}: {error.strerror}") from error
    except yaml.YAMLError as error:
        raise UsageError(f"{path} is not valid YAML: {error}") from error
    if not isinstance(entries, dict | None):
        raise UsageError(f"{path} must hold lines of the form `case id or pattern: reason`")
    reasons: dict[str, str] = {}
    for pattern, reason in (entries or {}).items():
        if not isinstance(reason, str) or not reason.strip():
            raise UsageError(f"{path}: {pattern} needs a reason")
        matched = [case.id for case in all_cases() if fnmatchcase(case.id, str(pattern))]
        if not matched:
            raise UsageError(f"{path}: {pattern} matches no case")
        reasons |= dict.fromkeys(matched, reason.strip())
    return reasons
