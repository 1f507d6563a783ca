"""`--cases DIR`: a user's cases run like the suite's, and a slip in one is named before any runs."""

import shlex

import pytest
from suite_command import OURS, run_suite


def case_with(fields):
    return f"cases: [{{id: a, title: A, command: x, {fields}}}]"


def run_own(folder, text, shell="true"):
    (folder / "a.yaml").write_text(text)
    return run_suite(folder, "run", "--runtime", shlex.join(["sh", "-c", shell]), "--cases", ".")


def test_own_cases_run_and_a_failure_shows_its_inputs(tmp_path):
    (tmp_path / "mine").mkdir()
    cases = "".join(
        f"  - {{id: {name}, title: T, script: return 6 * 7, expect: {{result: {{result: {value}}}}}}}\n"
        for name, value in (("right", 42), ("wrong", 41))
    )
    text = f"defaults: {{command: workflow --script-file flow.js <roots>}}\ncases:\n{cases}"
    (tmp_path / "mine" / "sums.yaml").write_text(text, encoding="utf-8-sig", newline="\r\n")

    ended = run_suite(tmp_path, "run", "--runtime", OURS, "--cases", "mine")

    assert "1 passed, 1 failed" in ended.stdout
    assert "      script: return 6 * 7\n" in ended.stdout
    _, *rerun = shlex.split(ended.stdout.partition("rerun: ")[2].partition("\n")[0])
    assert "[1/1] failed: own/mine/sums/wrong" in run_suite(tmp_path, *rerun).stdout


@pytest.mark.parametrize(("folder", "message"), [("absent", "absent is not a folder"), (".", "holds no .yaml file")])
def test_a_folder_without_cases_is_named(tmp_path, folder, message):
    ended = run_suite(tmp_path, "run", "--runtime", "true", "--cases", folder)
    assert (ended.returncode, ended.stdout, message in ended.stderr) == (2, "", True)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("cases: [", "a.yaml is not valid YAML"),
        ("", "is not of type 'object'"),
        ("cases: [{id: a, title: A}]", "has no command"),
        ("cases: [&a {id: a, title: A, command: x}, *a]", "2 cases have the id"),
        (case_with("expect: {results: 1}"), "'results' was unexpected"),
        (case_with('flags: "\'open"'), "No closing quotation"),
        (case_with("expect: {stdout: {$regex: (}}"), "not a 'regex'"),
        (case_with("expect: {stdout: a}, expect: {stderr: b}"), "the key expect is repeated"),
        (case_with("expect: {result: {1: a}}"), "the key 1 needs quotes"),
        (case_with("message: 2026-01-31"), "such as a date without quotes"),
        (case_with("providers: [pi], only: {codex: {expect: {stdout: a}}}"), "`only` for codex, which is not among"),
        (case_with("provider: {when: {a: [replay: pi/absent]}}"), "pi/absent.json, which is no capture"),
        (case_with("spec: 'cli#absent'"), "cli#absent, which is no section"),
    ],
)
def test_a_slip_in_a_case_is_named(tmp_path, text, message):
    ended = run_own(tmp_path, text)
    assert (ended.returncode, ended.stdout) == (2, "")
    assert message in ended.stderr


@pytest.mark.parametrize(
    ("fields", "code"),
    [
        ("expect: {files: {out: {$anyOf: [null, {json: [1]}]}}}", 0),
        ("expect: {files: {out: {$anyOf: [null, {json: [2]}]}}}", 1),
        ("expect: {files: {out: true}}", 1),
        ("then: [files: {out: {patch: {a: 1}}}]", 1),
    ],
)
def test_a_rare_case_gets_its_verdict(tmp_path, fields, code):
    assert run_own(tmp_path, case_with(fields), "echo [1] > out").returncode == code
