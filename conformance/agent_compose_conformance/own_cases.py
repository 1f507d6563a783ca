"""Cases from a folder of the user's. Their ids are `own/<folder's name>/<file>/<name>`."""

import json
from collections import Counter
from pathlib import Path

import yaml
from jsonschema import Draft202012Validator, FormatChecker
from jsonschema.exceptions import best_match

from agent_compose_conformance.catalog import CASE_SCHEMA, YAML_LOADER, Case, cases_in, read_yaml
from agent_compose_conformance.errors import UsageError
from agent_compose_conformance.harness.replays import with_replays
from agent_compose_conformance.needs import commands_of
from agent_compose_conformance.specification import sections

OWN_PROFILE = "own"

_TEXT_AND_MERGE_TAGS = ("tag:yaml.org,2002:str", "tag:yaml.org,2002:merge")


def read_case_file(path: Path, prefix: str) -> list[Case]:
    document = read_yaml(path)
    _check_keys(yaml.compose(path.read_bytes(), YAML_LOADER), path)
    validator = Draft202012Validator(json.loads(CASE_SCHEMA.read_bytes()), format_checker=FormatChecker(["regex"]))
    # One wrong field also makes its neighbours look unknown, so the deepest fault is the real one.
    if fault := best_match(validator.iter_errors(document), key=lambda error: len(error.absolute_path)):
        raise UsageError(f"{path}: {fault.json_path}: {fault.message}")
    for entry in document["cases"]:
        providers = (document.get("defaults", {}) | entry).get("providers", ())
        if unused := [name for name in entry.get("only", ()) if name not in providers]:
            raise UsageError(f"{path}: {entry['id']} has `only` for {unused[0]}, which is not among its `providers`")
    cases = cases_in(document, prefix)
    for case in cases:
        _check_case(case, path)
    return cases


def _check_keys(node: yaml.Node | None, path: Path) -> None:
    """Of a repeated key PyYAML keeps the last, so a check would be lost."""
    if isinstance(node, yaml.SequenceNode):
        for item in node.value:
            _check_keys(item, path)
    elif isinstance(node, yaml.MappingNode):
        seen = set()
        for key, value in node.value:
            if key.tag not in _TEXT_AND_MERGE_TAGS or key.value in seen:
                fault = "is repeated" if key.value in seen else "needs quotes"
                raise UsageError(f"{path}:{key.start_mark.line + 1}: the key {key.value} {fault}")
            seen.add(key.value)
            _check_keys(value, path)


def _check_case(case: Case, path: Path) -> None:
    if any("command" not in invocation for invocation in case.invocations):
        raise UsageError(f"{path}: {case.id} has no command")
    if case.spec and case.spec not in sections():
        raise UsageError(f"{path}: {case.id} points at {case.spec}, which is no section of the specification")
    try:
        commands_of(case)
    except ValueError as error:
        raise UsageError(f"{path}: cannot split the command of {case.id}: {error}") from error
    try:
        for invocation in case.invocations:
            with_replays(invocation.get("provider", {}))
    except FileNotFoundError as error:
        raise UsageError(f"{path}: {case.id} replays {error.filename}, which is no capture") from error


def read_own_cases(folders: list[Path]) -> list[Case]:
    cases: list[Case] = []
    for folder in folders:
        if not folder.is_dir():
            raise UsageError(f"--cases {folder} is not a folder")
        paths = sorted([*folder.rglob("*.yaml"), *folder.rglob("*.yml")])
        if not paths:
            raise UsageError(f"--cases {folder} holds no .yaml file")
        for path in paths:
            name = path.relative_to(folder).with_suffix("").as_posix()
            cases += read_case_file(path, f"{OWN_PROFILE}/{folder.resolve().name}/{name}")
    for name, count in Counter(case.id for case in cases).items():
        if count > 1:
            raise UsageError(f"{count} cases have the id {name}")
    return cases
