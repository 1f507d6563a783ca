"""Cases from a folder of the user's. Their ids are `own/<folder's name>/<file>/<name>`."""

import json
from collections import Counter
from pathlib import Path

import yaml
from jsonschema import Draft202012Validator, FormatChecker
from jsonschema.exceptions import best_match

from agent_compose_conformance.catalog import CASE_SCHEMA, Case, cases_in, read_yaml
from agent_compose_conformance.errors import UsageError
from agent_compose_conformance.needs import commands_of

OWN_PROFILE = "own"


def _read_file(path: Path, prefix: str) -> list[Case]:
    try:
        document = read_yaml(path)
        json.dumps(document)
    except yaml.YAMLError as error:
        raise UsageError(f"{path} is not valid YAML: {error}") from error
    except (TypeError, ValueError) as error:
        raise UsageError(f"{path} has a value that JSON lacks, such as a date without quotes: {error}") from error
    validator = Draft202012Validator(json.loads(CASE_SCHEMA.read_bytes()), format_checker=FormatChecker(["regex"]))
    # One wrong field also makes its neighbours look unknown, so the deepest fault is the real one.
    if fault := best_match(validator.iter_errors(document), key=lambda error: len(error.absolute_path)):
        raise UsageError(f"{path}: {fault.json_path}: {fault.message}")
    cases = cases_in(document, prefix)
    for case in cases:
        if any("command" not in invocation for invocation in case.invocations):
            raise UsageError(f"{path}: {case.id} has no command")
        try:
            commands_of(case)
        except ValueError as error:
            raise UsageError(f"{path}: cannot split the command of {case.id}: {error}") from error
    return cases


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
            cases += _read_file(path, f"{OWN_PROFILE}/{folder.resolve().name}/{name}")
    for name, count in Counter(case.id for case in cases).items():
        if count > 1:
            raise UsageError(f"{count} cases have the id {name}")
    return cases
