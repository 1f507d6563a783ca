"""The cases: YAML files under `cases/`, each with shared defaults and a list of cases."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fnmatch import fnmatchcase
from functools import cache
from pathlib import Path
from typing import Any

import yaml

from agent_compose_conformance.errors import UsageError

PACKAGE_DIR = Path(__file__).parent
CASE_DIR = PACKAGE_DIR / "cases"
CASE_SCHEMA = PACKAGE_DIR / "case.schema.json"
PROFILES = ("core", "hardened", "later-host", "extensions")
YAML_LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)

Invocation = dict[str, Any]
_CASE_KEYS = ("id", "title", "spec", "requires", "then")


@dataclass(frozen=True)
class Case:
    """One behaviour. Its id is `<profile>/<area>/<file>/<name>`."""

    id: str
    title: str
    spec: str
    requires: tuple[str, ...]
    invocations: tuple[Invocation, ...]

    @property
    def profile(self) -> str:
        return self.id.split("/")[0]

    @property
    def area(self) -> str:
        return self.id.split("/")[1]


def read_yaml(path: Path) -> Any:
    """Only what JSON has."""
    try:
        document = yaml.load(path.read_bytes(), YAML_LOADER)
        json.dumps(document)
    except OSError as error:
        raise UsageError(f"cannot read {path}: {error.strerror}") from error
    except yaml.YAMLError as error:
        raise UsageError(f"{path} is not valid YAML: {error}") from error
    except (TypeError, ValueError) as error:
        raise UsageError(f"{path} has a value that JSON lacks, such as a date without quotes: {error}") from error
    return document


def _merge(base: Any, override: Any) -> Any:
    if not (isinstance(base, dict) and isinstance(override, dict)):
        return override
    return base | {key: _merge(base.get(key), value) for key, value in override.items()}


def _for_each_provider(merged: dict[str, Any]) -> Iterator[dict[str, Any]]:
    """A case with `providers` stands for one case for each of them."""
    shared = {key: value for key, value in merged.items() if key not in ("providers", "only")}
    if "providers" not in merged:
        yield shared
    for name in merged.get("providers", ()):
        own = _merge(shared, merged.get("only", {}).get(name, {}))
        own |= {"id": f"{own['id']}-{name}", "title": f"{own['title']} ({name})"}
        yield json.loads(json.dumps(own).replace("<provider>", name))


def _build_case(prefix: str, defaults: dict[str, Any], merged: dict[str, Any]) -> Case:
    first = {key: value for key, value in merged.items() if key not in _CASE_KEYS}
    # A later invocation finds the files of the first on disk; it inherits only how to run.
    inherited: dict[str, Any] = {key: first[key] for key in ("command", "env") if key in first}
    inherited["expect"] = defaults.get("expect", {})
    later = [_merge(inherited, invocation) for invocation in merged.get("then", [])]
    invocations = tuple(_merge({"expect": {"exitCode": 0}}, each) for each in (first, *later))
    requires = tuple(merged.get("requires", ()))
    return Case(f"{prefix}/{merged['id']}", merged["title"], merged.get("spec", ""), requires, invocations)


def cases_in(document: dict[str, Any], prefix: str) -> list[Case]:
    """The cases of one file, whose ids start with `prefix`."""
    defaults = document.get("defaults", {})
    entries = (each for entry in document["cases"] for each in _for_each_provider(_merge(defaults, entry)))
    return [_build_case(prefix, defaults, entry) for entry in entries]


@cache
def all_cases() -> tuple[Case, ...]:
    cases: list[Case] = []
    for path in sorted(CASE_DIR.rglob("*.yaml")):
        cases += cases_in(read_yaml(path), path.relative_to(CASE_DIR).with_suffix("").as_posix())
    return tuple(cases)


def select_cases(profile: str | None, patterns: Sequence[str]) -> list[Case]:
    """The profile's cases that match a pattern. A pattern that matches none is an error.

    With no profile that is `core`, or the profile whose name a pattern starts with.
    """

    def profile_for(pattern: str) -> str:
        return profile or next((name for name in PROFILES if pattern.startswith(f"{name}/")), "core")

    def matches(case: Case, pattern: str) -> bool:
        return profile_for(pattern) in ("all", case.profile) and fnmatchcase(case.id, pattern)

    for pattern in patterns:
        if not any(matches(case, pattern) for case in all_cases()):
            raise UsageError(
                f"--case {pattern!r} matches no case in the profile {profile_for(pattern)}; "
                "`list --profile all` shows the ids"
            )
    return [case for case in all_cases() if any(matches(case, p) for p in patterns or ["*"])]
