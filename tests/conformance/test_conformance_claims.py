"""A runtime can claim a part of the contract. The rest is never a pass, and the part is still checked in full."""

import json
import re
import shlex
from xml.etree import ElementTree

import pytest
from suite_command import failures, run_suite, wrapped

from agent_compose_conformance.catalog import all_cases, cases_in, select_cases
from agent_compose_conformance.claims import Claims
from agent_compose_conformance.matching import Matcher
from agent_compose_conformance.messages import (
    ANY_WORDS,
    MESSAGES_IN_PROSE,
    behaviour_of,
    could_be_reworded,
)
from agent_compose_conformance.needs import commands_of, providers_of
from agent_compose_conformance.runner import Options, Status, run_cases
from agent_compose_conformance.specification import sections
from support.sampling import sample_and_rest

CORE = select_cases("core", [])
# The ready file holds the runtime's process id, which is not a wrapper's.
WITH_WORDING = [
    case for case in CORE if Claims().plan(case).exact_wording and "READY_FILE" not in str(case.invocations)
]
WORKFLOW = "workflow --script-file flow.js"


def case_of(**fields):
    return cases_in({"cases": [{"id": "a", "title": "A", **fields}]}, "own/area/file")[0]


@pytest.mark.parametrize(
    ("fields", "commands", "providers"),
    [
        ({"command": "prompt --provider codex", "flags": "--provider=' Pi_Agent '"}, "prompt", "pi"),
        ({"command": "prompt --provider llama", "message": "gemini"}, "prompt", ""),
        ({"command": WORKFLOW, "script": 'agent("Ask claude")'}, "workflow", "codex"),
        (
            {"command": f"{WORKFLOW} --provider pi", "script": "agent('a', {provider: 'open-code'})"},
            "workflow",
            "opencode pi",
        ),
        ({"command": "stream", "stdin": [{"provider": name} for name in ("llama", "pi", "claude")]}, "stream", "pi"),
        ({"command": "stream", "steps": [{"send": {"provider": "claude"}}]}, "stream", "claude"),
        ({"command": "exec", "then": [{"command": "prompt --provider gemini"}]}, "exec prompt", "gemini"),
        ({"command": "help workflow"}, "workflow", ""),
    ],
)
def test_needs_are_read_from_the_case(fields, commands, providers):
    case = case_of(**fields)
    assert (commands_of(case), providers_of(case)) == (set(commands.split()), set(providers.split()))


@pytest.mark.parametrize(
    ("fields", "provider", "is_moved"),
    [
        ({"script": 'agent("a")'}, "claude", True),
        ({"script": 'agent("a")'}, "pi", False),
        ({"script": "return 1"}, "pi", True),
        ({"script": 'agent("a")', "then": [{"flags": "--provider claude"}]}, "claude", False),
        ({"script": 'agent("a")', "expect": {"calls": [{"provider": "codex"}]}}, "claude", False),
        ({"script": 'agent("a")', "provider": {"do": [{"emit": {}}]}}, "claude", False),
    ],
)
def test_a_case_moves_off_codex_only_where_any_provider_would_do(fields, provider, is_moved):
    plan = Claims([provider]).plan(case_of(command=WORKFLOW, **fields))
    assert plan.not_claimed == (None if is_moved else "needs codex")
    assert (providers_of(plan.case) == {provider}) == is_moved


def test_no_case_is_lost_to_a_runtime_that_claims_everything():
    assert [case.id for case in all_cases() if Claims().plan(case).not_claimed] == []


@pytest.mark.parametrize("names", ["codex,claude", "claude"])
@pytest.mark.parametrize("cases", sample_and_rest(CORE, 47))
def test_a_runtime_with_fewer_providers_passes_by_saying_so(names, cases):
    run = run_cases(cases, wrapped("only", names), Options(claims=Claims(names.split(","))))

    assert run.succeeded, failures(run)
    assert 0 < run.count(Status.NOT_CLAIMED) < len(run.outcomes) / 2


def test_what_is_not_claimed_is_no_pass_in_any_report(tmp_path):
    ids = ["core/cli/options/provider-alias", "core/cli/options/every-provider-alias", "core/exec/run/fields"]
    ids += ["core/cli/help/help-command"]
    run = ["run", "--runtime", shlex.join(wrapped("only", "codex,claude")), *(f"--case={name}" for name in ids)]
    claims = ["--providers", "codex,claude", "--commands", "prompt,workflow", "--skip", "*/help/*"]

    assert f"failed: {ids[1]}" in run_suite(tmp_path, *run).stdout
    ended = run_suite(tmp_path, *run, *claims, "--json", "r.json", "--junit", "r.xml", "--html", "r.html")

    assert ended.returncode == 0
    reasons = {ids[1]: "needs gemini, opencode, pi", ids[2]: "needs exec", ids[3]: "skipped by */help/*"}
    report = json.loads((tmp_path / "r.json").read_bytes())
    assert {c["id"]: c["reason"] for c in report["cases"] if c["status"] == "not claimed"} == reasons
    assert (report["counts"]["passed"], report["behaviour"]) == (1, {"passed": 1, "failed": 0, "not claimed": 3})
    assert report["claims"]["providers"] == ["codex", "claude"]
    junit = ElementTree.parse(tmp_path / "r.xml").getroot()
    skipped = {case.get("name"): mark.get("message") for case in junit.iter("testcase") for mark in case}
    assert (junit.get("skipped"), skipped) == ("3", {name: f"not claimed: {why}" for name, why in reasons.items()})
    page = (tmp_path / "r.html").read_text(encoding="utf-8")
    assert re.findall(r'class="status \w+">(.*?)<', page).count("not claimed") == 3
    version = run_suite(tmp_path, "--version").stdout.split()[1]
    assert report["suite"] == version
    for text in (ended.stdout, page, (tmp_path / "r.xml").read_text(encoding="utf-8")):
        for fact in (version, report["date"], "prompt, workflow (not claimed: exec, stream)", "1/1, 3 not claimed"):
            assert fact in text


@pytest.mark.parametrize("cases", sample_and_rest(WITH_WORDING, 20))
def test_a_runtime_in_other_words_fails_only_the_wording_and_can_leave_it_out(cases):
    exact = run_cases(cases, wrapped("reworded"), Options())
    loose = run_cases(cases, wrapped("reworded"), Options(claims=Claims(exact_wording=False)))

    assert [outcome.case.id for outcome in exact.outcomes if not outcome.behaves] == []
    assert sum(o.status is o.wording is Status.FAILED for o in exact.outcomes) > len(cases) / 2
    assert loose.succeeded, failures(loose)
    assert {outcome.wording for outcome in loose.outcomes} == {Status.NOT_CLAIMED}


@pytest.mark.parametrize(
    ("runtime", "place"),
    [
        ("echo no >&2", "$.exitCode"),
        ("exit 1", "$.stderr"),
        ("echo Hello | bin/codex exec --json > /dev/null; echo Wrong option >&2; exit 1", "$.calls"),
    ],
)
def test_without_wording_a_refusal_must_still_fail_say_why_and_start_nothing(runtime, place):
    cases = select_cases("core", ["core/cli/usage/unknown-option"])
    (outcome,) = run_cases(cases, ["/bin/sh", "-c", runtime], Options(claims=Claims(exact_wording=False))).outcomes
    assert place in [mismatch.path for mismatch in outcome.attempt.mismatches]


@pytest.mark.parametrize(
    ("expected", "actual", "behaves"),
    [
        ("workflow token budget exhausted", "out of tokens", True),
        ("workflow token budget exhausted", "r:b", False),
        ("workflow token budget exhausted", "it ran", False),
        ("workflow token budget exhausted", " ", False),
        ("workflow token budget exhausted", None, False),
        ("workflow token budget exhausted", "nested workflow depth exceeded", False),
        ("parallel branch 0 failed: RangeError: bad", "branch 0: RangeError: bad", True),
        ("parallel branch 0 failed: RangeError: bad", "branch 0 broke", False),
        ("bad\ncommand exited with code 3\n", "bad\nexit 3\n", True),
        ("bad\ncommand exited with code 3\n", "exit 3\n", False),
        ({"$contains": ["runId must match", "r1"]}, "bad id r1", True),
        ({"$contains": ["runId must match", "r1"]}, "bad id", False),
        ({"$contains": "--output-schema-file"}, "usage", False),
        ("TypeError: bad", "TypeError: worse", False),
    ],
)
def test_only_the_runtimes_own_words_are_free(expected, actual, behaves):
    invocation = {"script": 'await agent("b"); return "it ran"'}
    tests = {ANY_WORDS: (str, lambda text, pinned: could_be_reworded(text, pinned, invocation), "")}
    assert (not Matcher({"result": actual}, tests).mismatches(behaviour_of({"result": expected}))) == behaves


def test_each_listed_message_is_in_the_specification():
    text = " ".join(section.text for section in sections().values())
    longest_parts = {max(re.split(r"<[\w ]+>", message), key=len) for message in MESSAGES_IN_PROSE}
    # The table of meta's rules gives this one in short.
    assert {part for part in longest_parts if part not in text} <= {" must not contain object spread"}


def test_written_known_failures_make_the_same_run_pass_and_keep_their_reasons(tmp_path):
    run = ["run", "--runtime", "false", "--case", "core/cli/usage/unknown-option*"]
    earlier = "core/cli/usage/unknown-option: Mine\ncore/exec/run/fields: Not run here\n"
    (tmp_path / "known.yaml").write_text(earlier)

    first = run_suite(tmp_path, *run, "--known-failures", "known.yaml", "--write-known-failures", "known.yaml")
    second = run_suite(tmp_path, *run, "--known-failures", "known.yaml")

    assert (first.returncode, second.returncode) == (1, 0)
    assert set(earlier.splitlines()) < set((tmp_path / "known.yaml").read_text().splitlines())


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--providers", "codex,llama"], "'llama' is not one of codex, claude"),
        (["--commands", ""], "'' is not one of prompt"),
        (["--skip", "core/none/*"], "--skip 'core/none/*' matches no case"),
        (["--commands", "exec", "--case", "core/stream/*"], "leave no case to run"),
    ],
)
def test_a_bad_claim_is_named(tmp_path, arguments, message):
    ended = run_suite(tmp_path, "run", "--runtime", "true", *arguments)
    assert (ended.returncode, ended.stdout) == (2, "")
    assert message in ended.stderr
