"""`run`, `list` and `show` as a user meets them, with runtimes that are a few lines of shell."""

import json
import os
import shlex
import signal
import subprocess
from html.parser import HTMLParser
from xml.etree import ElementTree

import pytest
from suite_command import SUITE, run_suite

from agent_compose_conformance.catalog import all_cases
from agent_compose_conformance.harness.process import is_alive

PASSING, FAILING = "core/cli/usage/unknown-command", "core/cli/usage/unknown-option"
BOTH = ["--case", PASSING, "--case", FAILING]
#: Right for the first case above, and wrong for the second.
REFUSAL = """echo "error: unknown command 'launch'" >&2; exit 1"""


@pytest.fixture
def suite(tmp_path):
    def suite(*arguments, runtime=None, path=os.defpath):
        if runtime:
            (tmp_path / "runtime.sh").write_text(runtime)
            arguments = ["run", "--runtime", "/bin/sh runtime.sh", *arguments]
        return run_suite(tmp_path, *arguments, PATH=path, ACCOUNT_KEY="dummy")

    return suite


def test_a_run_that_passes_shows_progress_and_exits_0():
    command = [*SUITE, "run", "--runtime", shlex.join(["sh", "-c", REFUSAL]), "--case", PASSING]
    ended = subprocess.run(command, env={"PATH": os.defpath}, capture_output=True, text=True)
    assert ended.returncode == 0
    assert f"[1/1] passed: {PASSING}" in ended.stdout


def test_a_failure_shows_the_difference_the_rule_and_a_command_that_keeps_the_folder(suite, tmp_path):
    ended = suite(*BOTH, runtime=REFUSAL)

    assert ended.returncode == 1
    assert "at $.stderr\n" in ended.stdout
    assert """expected: text containing "error: unknown option '--colour'\"""" in ended.stdout
    assert """actual:   "error: unknown command 'launch'\\n\"""" in ended.stdout
    assert "rule: docs/specification/cli.md#usage-errors\n      A usage error exits 1" in ended.stdout
    program, *rerun = shlex.split(ended.stdout.partition("rerun: ")[2].partition("\n")[0])
    assert (program, suite(*rerun).returncode) == ("agent-compose-conformance", 1)
    (kept,) = (tmp_path / "kept-cases").iterdir()
    assert (kept / "message.txt").read_text() == "Hello"
    assert "launch" in (kept / "last-stderr.txt").read_text()


@pytest.mark.parametrize(
    ("listing", "code", "message"),
    [
        (f"{FAILING}: Not written yet", 0, "1 passed, 1 failed as listed"),
        ("core/cli/usage/*: Not written yet", 1, f"unexpected pass: {PASSING}"),
        (f"{FAILING}: Not written yet\ncore/gone/*: Old", 2, "core/gone/* matches no case"),
        (f"{FAILING}:", 2, "needs a reason"),
        (f"- {FAILING}", 2, "must hold lines of the form"),
        ("a: [", 2, "is not valid YAML"),
        (f"{FAILING}: 2026-13-45", 2, "such as a date without quotes"),
    ],
)
def test_known_failures(suite, tmp_path, listing, code, message):
    (tmp_path / "known.yaml").write_text(listing)
    ended = suite(*BOTH, "--known-failures", "known.yaml", runtime=REFUSAL)
    assert ended.returncode == code
    assert message in ended.stdout + ended.stderr


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["run", "--runtime", "true", "--case", PASSING, "--case", "core/none/*"], "'core/none/*' matches no case"),
        (["run", "--runtime", "true", "--profile", "core", "--case", "hardened/*"], "matches no case"),
        (["list", "--case", "hardened/none/*"], "matches no case in the profile hardened"),
        (["run", "--runtime", "no-such-runtime"], "does not start with a program"),
        (["run", "--runtime", "true 'open"], "No closing quotation"),
        (["run", "--runtime", "true", "--jobs", "0"], "must be above 0"),
        (["run", "--runtime", "true", "--known-failures", "absent.yaml"], "cannot read absent.yaml"),
        (["run", "--runtime", "true", "--html", "."], "Is a directory"),
        (["show", "core/none"], "no case has the id"),
    ],
)
def test_bad_usage_is_named(suite, arguments, message):
    ended = suite(*arguments)
    assert (ended.returncode, ended.stdout) == (2, "")
    assert message in ended.stderr
    assert "Traceback" not in ended.stderr


def test_a_tilde_in_the_runtimes_arguments_is_the_callers_home(suite, tmp_path):
    (tmp_path / "runtime.sh").write_text(REFUSAL)
    assert suite("run", "--runtime", "sh ~/runtime.sh", "--case", PASSING).returncode == 0


def test_a_report_that_finds_the_disk_full_says_so(suite):
    ended = suite("--case", PASSING, "--json", "/dev/full", runtime=REFUSAL)
    assert (ended.returncode, ended.stderr.endswith("error: [Errno 28] No space left on device\n")) == (2, True)


def test_fail_fast_leaves_the_rest_unrun(suite):
    ended = suite("--fail-fast", "--jobs", "1", "--case", "core/exec/*", runtime="exit 0")
    assert ended.returncode == 1
    assert (
        f"0 passed, 1 failed, {sum(case.id.startswith('core/exec/') for case in all_cases()) - 1} not" in ended.stdout
    )


def test_a_missing_prerequisite_fails(suite, tmp_path):
    ended = suite("--case", "core/worktrees/isolation/own-folder", runtime="exit 0", path=str(tmp_path))
    assert ended.returncode == 1
    assert "expected: git on PATH" in ended.stdout


@pytest.mark.parametrize(
    ("misdeed", "verdict"),
    [
        ("trap '' TERM; sleep 600", "still running; killed"),
        ("yes", "a flood"),
        ("kill -SEGV $$", "actual:   -11"),
        ('rm -r "$PWD"', "failed"),
    ],
)
def test_a_runtime_that_misbehaves_fails_one_case_and_leaves_no_process(suite, tmp_path, misdeed, verdict):
    runtime = f"""
        setsid sleep 600 & echo $! >> {tmp_path}/pids
        env -i sleep 600 & echo $! >> {tmp_path}/pids
        if [ "$1" = prompt ]; then {misdeed}; exit; fi
        {REFUSAL}
    """
    ended = suite(*BOTH, "--timeout", "3" if "sleep" in misdeed else "60", runtime=runtime)

    assert verdict in ended.stdout
    assert "1 passed, 1 failed" in ended.stdout
    pids = [int(pid) for pid in (tmp_path / "pids").read_text().split()]
    assert [is_alive(pid) for pid in pids] == [False] * 4


def test_stopping_the_suite_ends_the_runtime(tmp_path):
    os.mkfifo(tmp_path / "pid")
    runtime = shlex.join(["sh", "-c", f"echo $$ > {tmp_path}/pid; exec sleep 600"])
    command = [*SUITE, "run", "--runtime", runtime, "--case", PASSING, "--timeout", "600"]
    with subprocess.Popen(command, env={"PATH": os.defpath}, stderr=subprocess.PIPE, text=True) as process:
        pid = int((tmp_path / "pid").read_text())
        process.send_signal(signal.SIGTERM)
        assert process.communicate(timeout=60)[1] == "agent-compose-conformance: interrupted\n"
    assert (process.returncode, is_alive(pid)) == (130, False)


def test_a_runtime_gets_neither_the_callers_variables_nor_the_machines_providers(suite, tmp_path):
    (tmp_path / "installed").mkdir()
    for name in ("gemini", "neighbour"):
        (tmp_path / "installed" / name).touch(0o755)
    runtime = f"{{ env; command -v gemini; command -v neighbour; }} > {tmp_path}/seen"

    suite("--case", "*/provider-not-installed", runtime=runtime, path=f"{tmp_path}/installed:{os.defpath}")

    seen = (tmp_path / "seen").read_text()
    assert "/neighbour\n" in seen
    assert "/gemini\n" not in seen
    assert "ACCOUNT_KEY" not in seen
    assert f"HOME={tmp_path}\n" not in seen


class Page(HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.tags, self.text = [], ""
        self.feed(text)

    def handle_starttag(self, tag, attrs):
        self.tags.append((tag, dict(attrs)))

    def handle_data(self, data):
        self.text += data


def test_reports_keep_the_runtimes_output_as_text(suite, tmp_path):
    markup = "</pre><script>alert(1)</script><img src=x>[bold]&amp;"
    runtime = rf"printf '{markup}\033[2J\0\377' >&2; {REFUSAL}"

    ended = suite(*BOTH, "--html", "out/r.html", "--junit", "out/r.xml", "--json", "out/r.json", runtime=runtime)

    assert markup in ended.stdout
    assert "\033" not in ended.stdout
    page = Page((tmp_path / "out/r.html").read_text(encoding="utf-8"))
    assert markup in page.text
    assert not {"script", "img", "link"} & {tag for tag, _ in page.tags}
    assert ["open" in attrs for _, attrs in page.tags if attrs.get("class") == "case"] == [True, False]
    junit = ElementTree.parse(tmp_path / "out/r.xml").getroot()
    assert (junit.get("tests"), junit.get("failures")) == ("2", "1")
    assert markup in junit.find(f".//testcase[@name='{FAILING}']/failure").text
    report = json.loads((tmp_path / "out/r.json").read_bytes())
    assert [(case["id"], case["status"]) for case in report["cases"]] == [(PASSING, "passed"), (FAILING, "failed")]
    assert report["cases"][1]["mismatches"][0]["path"] == "$.stderr"


@pytest.mark.parametrize(
    ("arguments", "profiles"),
    [
        ([], {"core"}),
        (["--profile", "hardened"], {"hardened"}),
        (["--profile", "all"], {"core", "hardened", "later-host", "extensions"}),
        (["--case", "extensions/*"], {"extensions"}),
        (["--case", "hardened/*"], {"hardened"}),
    ],
)
def test_list(suite, arguments, profiles):
    listed = [line.split()[0] for line in suite("list", *arguments).stdout.splitlines()]
    assert listed == [case.id for case in all_cases() if case.profile in profiles]


def test_show_prints_the_case_with_its_defaults_and_its_rule(suite):
    shown = suite("show", FAILING).stdout
    assert "exitCode: 1" in shown
    assert "A usage error exits 1" in shown
