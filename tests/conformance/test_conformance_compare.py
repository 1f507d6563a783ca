"""`compare` finds and shrinks a model-written difference of each kind, and reports none that the contract allows."""

import shlex
import subprocess
import sys

import pytest
from suite_command import OURS, run_suite

from agent_compose_conformance.catalog import read_yaml
from agent_compose_conformance.compare.generators import cases_for
from agent_compose_conformance.compare.search import Search
from agent_compose_conformance.compare.trial import Difference, Pair
from agent_compose_conformance.harness.execution import Attempt
from agent_compose_conformance.harness.sandbox import PROVIDERS
from agent_compose_conformance.needs import COMMANDS
from agent_compose_conformance.runner import prepared
from support.sandbox import RUNTIME


def with_output(edit):
    """Our runtime, with a `sed` script applied to what it prints and what it stores, so that the two still agree."""
    shell = """
        edit=$1; shift; "$@" > out 2> err; code=$?
        find state job -name '*.json*' ! -name request.json -exec sed -Ei "$edit" {} + 2> /dev/null
        sed -E "$edit" out; sed -E "$edit" err >&2; exit $code
    """
    return ["/bin/sh", "-c", shell, "wrapper", edit, *RUNTIME]


PLANTED = {
    "prompt": ('s/"finalTextSource":"provider_message"/"finalTextSource":"transcript_fallback"/', "finalTextSource"),
    "exec": ('s/"stderrTruncated":false/"stderrTruncated":true/', "stderrTruncated"),
    "stream": ('s/"inputSeq":[0-9]+/"inputSeq":99/', "$.frames"),
    "workflow": ('s/"promptPreview":( ?)"q/"promptPreview":\\1"/g', "promptPreview"),
}


@pytest.mark.sampled
@pytest.mark.parametrize("command", PLANTED)
def test_a_planted_difference_is_found(command, monkeypatch):
    monkeypatch.setattr("agent_compose_conformance.compare.search.MOST_TRIES_TO_SHRINK", 1)
    edit, place = PLANTED[command]
    with prepared(with_output(edit), 60) as (scratch, setting):
        search = Search(Pair(scratch, setting, RUNTIME), 40, lambda _: None)
        search.run(cases_for([command], PROVIDERS), seed=1)
    assert place in search.smallest.attempt.mismatches[0].path


def test_a_difference_is_saved_as_a_case_that_only_the_reference_passes(tmp_path):
    wrong = shlex.join(with_output(PLANTED["exec"][0]))
    options = ["--commands", "exec", "--any-wording", "--save", "found"]

    ended = run_suite(tmp_path, "compare", "--runtime", wrong, "--against", OURS, *options)

    assert (ended.returncode, "The runtimes differ." in ended.stdout) == (1, True)
    assert ended.stdout.endswith(" --cases found --any-wording\n")
    (saved,) = (tmp_path / "found").iterdir()
    assert read_yaml(saved)["cases"][0]["request"] == {"mode": "exec", "command": "sh", "args": ["-c", "exit 0"]}
    codes = [run_suite(tmp_path, "run", "--runtime", each, "--cases", "found").returncode for each in (wrong, OURS)]
    assert codes == [1, 0]


@pytest.mark.sampled
@pytest.mark.parametrize("sides", [("--runtime", "--against"), ("--against", "--runtime")])
def test_added_fields_and_times_are_no_difference_on_either_side(tmp_path, sides):
    adding = shlex.join(with_output(r's/"(finalText|success|inputHash|inputSeq)":/"added":1,&/g'))
    ended = run_suite(tmp_path, "compare", sides[0], adding, sides[1], OURS, "--count", "5", "--seed", "3")
    assert "no difference in 5 cases" in ended.stdout, ended.stdout


@pytest.mark.parametrize("command", ["true", "false"])
def test_two_commands_that_do_nothing_are_not_alike(tmp_path, command):
    ended = run_suite(tmp_path, "compare", "--runtime", command, "--against", command)
    assert (ended.returncode, "--against breaks the contract" in ended.stdout) == (1, True)


class Recorder:
    """In place of two runtimes, which differ on the cases for which `differs` holds."""

    def __init__(self, scratch, differs=lambda _: False):
        self.scratch, self.differs, self.cases = scratch, differs, []

    def difference(self, inputs):
        self.cases.append(inputs)
        return Difference(inputs, Attempt([])) if self.differs(inputs) else None


def searched(recorder, seed, commands=COMMANDS):
    search = Search(recorder, 40, lambda _: None)
    search.run(cases_for(commands, PROVIDERS), seed)
    return search


def test_a_seed_fixes_the_cases_and_none_is_counted_twice(tmp_path):
    first, again, other = (searched(Recorder(tmp_path), seed) for seed in (1, 1, 2))

    assert first.pair.cases == again.pair.cases != other.pair.cases
    assert len({repr(case) for case in first.pair.cases}) == len(first.alike) == 40
    assert set(first.alike) == set(COMMANDS)


def test_a_difference_is_shrunk(tmp_path):
    recorder = Recorder(tmp_path, lambda case: 'pipeline(["' in case["script"])

    script = searched(recorder, 1, ["workflow"]).smallest.entry["script"]

    assert script.count("await") == 2
    assert len(script) < len(next(filter(recorder.differs, recorder.cases))["script"])


def test_without_hypothesis_the_extra_is_named():
    code = "import sys; sys.modules['hypothesis'] = None; from agent_compose_conformance.cli import main; exit(main())"
    command = [sys.executable, "-c", code, "compare", "--runtime", "true", "--against", "true"]
    ended = subprocess.run(command, capture_output=True, text=True)
    assert (ended.returncode, "the extra agent-compose-runtime[compare]" in ended.stderr) == (2, True)
