"""The check before the first case names what a wrapper or a container breaks, and lets a right runtime by."""

import json
import shlex
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest
from suite_command import OURS, SUITE, run_suite, wrapped

from agent_compose_conformance.catalog import PACKAGE_DIR, cases_in
from agent_compose_conformance.harness.preflight import check_setup
from agent_compose_conformance.runner import prepared
from support.sandbox import RUNTIME

STANDINS, ENVIRONMENT, SIGNALS = (
    "the stand-in providers cannot start",
    "the environment is not passed on",
    "signals do not arrive",
)
#: Pi is looked for only on the PATH, so with this one a lost environment cannot lead to a real CLI.
NO_ENVIRONMENT = 'exec env -i PATH=/nonexistent "$@"'


def through(shell):
    return ["/bin/sh", "-c", shell, "wrapper", *RUNTIME]


def cause_found(runtime, command):
    """`exec` is probed where it is claimed, and else the command of the cases."""
    entry = {"id": "a", "title": "A", "command": f"{command} --provider pi", "script": "agent('a')"}
    cases = cases_in({"cases": [entry | {"steps": [{"signal": "SIGTERM"}]}]}, "own/area/file")
    with prepared(runtime, 60) as (scratch, setting):
        problem = check_setup(cases, scratch, setting, can_exec=command == "exec")
    return problem and problem.cause


@pytest.mark.sampled
@pytest.mark.parametrize("command", ["exec", "prompt", "workflow", "stream"])
@pytest.mark.parametrize(
    ("shell", "cause"),
    [
        ('exec "$@"', None),
        ('sed -i "s|^exec [^ ]*|exec /absent/python|" bin/*; exec "$@"', STANDINS),
        (NO_ENVIRONMENT, ENVIRONMENT),
        ('exec env -i PATH="$PATH" "$@"', ENVIRONMENT),
        ('"$@"; exit $?', SIGNALS),
    ],
)
def test_each_cause_is_named(command, shell, cause):
    assert cause_found(through(shell), command) == cause


def test_a_runtime_that_cannot_see_the_cases_folder_is_told_so():
    assert cause_found(through('mkdir other; cd other; exec "$@"'), "exec") == STANDINS


@pytest.mark.parametrize(
    "runtime", [wrapped("reworded"), wrapped("only", "claude"), ["false"]], ids=["forwards", "fewer", "false"]
)
def test_nothing_else_is_taken_for_a_setup_problem(runtime):
    assert cause_found(runtime, "exec") is None


def test_a_problem_comes_before_the_first_case_and_fails_the_run_in_every_report(tmp_path):
    run = ["run", "--runtime", shlex.join(through(NO_ENVIRONMENT)), "--case", "core/providers/pi/*", "--fail-fast"]

    ended = run_suite(tmp_path, *run, "--json", "r.json", "--junit", "r.xml", "--html", "r.html")

    assert ended.returncode == 1
    assert ended.stdout.startswith(f"setup problem: {ENVIRONMENT}: ")
    report = json.loads((tmp_path / "r.json").read_bytes())
    assert (report["succeeded"], report["cases"], report["setupProblem"].split(":")[0]) == (False, [], ENVIRONMENT)
    assert ENVIRONMENT in ElementTree.parse(tmp_path / "r.xml").find(".//failure").get("message")
    assert ENVIRONMENT in (tmp_path / "r.html").read_text(encoding="utf-8")
    assert "] failed: core/providers/pi/" in run_suite(tmp_path, *run, "--no-setup-check").stdout


@pytest.mark.parametrize("sides", [("--runtime", "--against"), ("--against", "--runtime")])
def test_compare_checks_both_runtimes_first(tmp_path, sides):
    losing = shlex.join(through(NO_ENVIRONMENT))
    ended = run_suite(tmp_path, "compare", sides[0], losing, sides[1], "false", "--providers", "pi")
    assert (ended.returncode, f"with {sides[0]}, {ENVIRONMENT}: " in ended.stderr) == (2, True)


# What a container engine does: a root, processes and a network of its own. The suite is process 1.
NAMESPACES = ["unshare", "--map-root-user", "--mount", "--pid", "--fork", "--kill-child", "--net"]
ENTER_IMAGE = """
root=$1 tmp_options=$2 reports=$3; shift 3
mount -t tmpfs image "$root"
mkdir "$root/tmp" "$root/proc" "$root/reports"
mount -t tmpfs -o "$tmp_options" tmp "$root/tmp"
mount -t proc proc "$root/proc"
mount --bind "$reports" "$root/reports"
while [ "$1" != -- ]; do mkdir -p "$root$1"; mount --rbind "$1" "$root$1"; shift; done; shift
exec unshare --root "$root" env -i PATH=/usr/bin:/bin "$@"
"""


@pytest.fixture
def in_image(tmp_path):
    trial = subprocess.run([*NAMESPACES, "--mount-proc", "true"], capture_output=True, text=True)
    if trial.returncode:
        pytest.skip(f"the suite was NOT tested in a container: no namespace can be made here ({trial.stderr.strip()})")
    wanted = [
        "/bin",
        "/dev",
        "/etc",
        "/lib",
        "/lib64",
        "/usr",
        sys.prefix,
        sys.base_prefix,
        PACKAGE_DIR.parents[1],
        *sys.path,
    ]
    folders = sorted({str(folder) for folder in wanted if folder and Path(folder).is_dir()})

    def in_image(tmp_options, *command):
        for name in ("image", "reports"):
            (tmp_path / name).mkdir()
        enter = [
            "sh",
            "-ec",
            ENTER_IMAGE,
            "enter",
            tmp_path / "image",
            tmp_options,
            tmp_path / "reports",
            *folders,
            "--",
        ]
        return subprocess.run([*NAMESPACES, *enter, *command], capture_output=True, text=True)

    return in_image


def test_the_suite_runs_as_a_containers_first_process(in_image, tmp_path):
    cases = ["--case", "core/signals/exec/whole-group", "--case", "core/worktrees/isolation/own-folder"]

    ended = in_image("exec", *SUITE, "run", "--runtime", OURS, *cases, "--json", "/reports/r.json")

    assert ended.returncode == 0, ended.stdout + ended.stderr
    assert json.loads((tmp_path / "reports" / "r.json").read_bytes())["counts"]["passed"] == 2


def test_a_container_whose_tmp_runs_no_program_is_named(in_image):
    ended = in_image("noexec", *SUITE, "run", "--runtime", OURS, "--case", "core/providers/pi/*")

    assert ended.returncode == 1
    assert ended.stdout.startswith(f"setup problem: {STANDINS}: [Errno 13] Permission denied")
