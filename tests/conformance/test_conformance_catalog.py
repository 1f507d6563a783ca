"""The cases, the specification, the known failures and the published scores agree."""

import json
import re
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pytest
import yaml
from jsonschema import Draft202012Validator

from agent_compose_conformance.catalog import (
    CASE_DIR,
    CASE_SCHEMA,
    PROFILES,
    all_cases,
    cases_in,
)
from agent_compose_conformance.harness.replays import capture_names
from agent_compose_conformance.known_failures import ORIGINAL_NAME, read_known_failures
from agent_compose_conformance.own_cases import read_case_file
from agent_compose_conformance.specification import sections

VALIDATOR = Draft202012Validator(json.loads(CASE_SCHEMA.read_bytes()))
CASE_FILES = sorted(CASE_DIR.rglob("*.yaml"))


@pytest.mark.parametrize("path", CASE_FILES, ids=lambda path: str(path.relative_to(CASE_DIR)))
def test_a_case_file_passes_the_checks_of_a_users_own_and_needs_no_libyaml(path):
    assert read_case_file(path, "core/area") == cases_in(yaml.safe_load(path.read_bytes()), "core/area")


@pytest.mark.parametrize(
    "mistake",
    [
        {"expects": {}},
        {"expect": {"results": {}}},
        {"expect": {"result": {"agents": [{"label": {"$contain": "a"}}]}}},
        {"provider": {"do": ["sleep"]}},
        {"steps": [{"signal": "SIGTERM", "open": "gate"}]},
        {"then": [{"title": "Not here"}]},
        {"providers": ["codex", "llama"]},
        {"providers": ["pi"], "only": {"pi": {"expects": {}}}},
    ],
)
def test_the_case_schema_refuses_a_misspelling(mistake):
    case = {"id": "a", "title": "A"}
    assert VALIDATOR.is_valid({"cases": [case]})
    assert not VALIDATOR.is_valid({"cases": [case | mistake]})


def test_a_case_with_providers_stands_for_one_case_for_each():
    entry = {"id": "a", "title": "A", "providers": ["codex", "pi"], "only": {"pi": {"env": {"B": "2"}}}}
    entry |= {"env": {"A": "1"}, "files": {"<provider>.json": ""}, "then": [{}]}

    codex, pi = cases_in({"defaults": {"command": "prompt --provider <provider>"}, "cases": [entry]}, "core/x")

    assert [(case.id, case.title) for case in (codex, pi)] == [
        ("core/x/a-codex", "A (codex)"),
        ("core/x/a-pi", "A (pi)"),
    ]
    assert [case.invocations[0]["env"] for case in (codex, pi)] == [{"A": "1"}, {"A": "1", "B": "2"}]
    assert pi.invocations[0]["files"] == {"pi.json": ""}
    assert [each["command"] for each in pi.invocations] == ["prompt --provider pi"] * 2


def test_core_has_enough_cases():
    assert sum(case.profile == "core" for case in all_cases()) >= 250


@pytest.mark.parametrize("part", ["id", "title", "invocations"])
def test_no_case_repeats_another(part):
    counts = Counter(
        (case.spec if part == "title" else "", json.dumps(getattr(case, part), sort_keys=True)) for case in all_cases()
    )
    assert [value for value, count in counts.items() if count > 1] == []


def test_every_section_has_a_case():
    assert sections().keys() - {case.spec for case in all_cases()} == set()


def test_every_case_points_at_a_section_of_its_profile():
    for case in all_cases():
        assert case.spec in sections(), case.id
        page = case.spec.partition("#")[0]
        assert case.profile == (page if page in PROFILES else "core"), case.id


def test_every_capture_is_replayed():
    replayed = set(re.findall(r'"replay": "(.*?)"', json.dumps([case.invocations for case in all_cases()])))
    by_the_runtimes_tests = {"claude/skill", "codex/empty-message", "codex/http-400"}
    assert set(capture_names()) == replayed | by_the_runtimes_tests


def test_the_original_is_listed_as_failing_all_but_core():
    assert read_known_failures(ORIGINAL_NAME).keys() == {case.id for case in all_cases() if case.profile != "core"}


def test_the_published_scores_count_todays_cases():
    page = (Path(__file__).parents[2] / "docs" / "conformance.md").read_text(encoding="utf-8")
    counts = Counter((area, case.profile) for case in all_cases() for area in (case.area, "all"))
    for area in {area for area, profile in counts if profile in ("core", "hardened")}:
        core, hardened = counts[area, "core"], counts[area, "hardened"]
        cells = [f"{core}/{core}"] * 2 if core else ["-"] * 2
        cells += [f"0/{hardened}", f"{hardened}/{hardened}"] if hardened else ["-"] * 2
        assert f"| {area} | {' | '.join(cells)} |" in page
    for profile in ("later-host", "extensions"):
        count = counts["all", profile]
        assert re.search(rf"(?m)^\| \[`{profile}`\].* \| 0/{count} \| {count}/{count} \|$", page)


def test_the_suite_loads_neither_the_runtime_nor_the_models():
    code = "import sys, agent_compose_conformance.cli; print(*sys.modules)"
    modules = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert "agent_compose_conformance.runner" in modules
    assert [name for name in modules if name.startswith(("agent_compose_runtime", "pydantic"))] == []
