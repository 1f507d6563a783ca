"""`validate` and `schemas`, on a run that the original stored and on damaged copies of it."""

import json
import shutil
from pathlib import Path

import pytest
from jsonschema import Draft202012Validator
from referencing import Registry

from agent_compose_conformance.cli import main
from agent_compose_conformance.schemas import schemas

STORED = Path(__file__).parents[1] / "data" / "stored-run" / "state"
RUN = "state/workflows/runs/old"
EVERYTHING = ["--stdout", "stdout", "--stderr", "stderr", "--state-root", "state"]
AGENT = {"provider": "codex", "threadId": "t", "stopReason": "completed", "finalText": "Hi"}
AGENT |= {"finalTextSource": "provider_message", "transcript": "Hi", "stderr": ""}
AGENT_LINE = f"__AGENT_RESULT__{json.dumps(AGENT)}\n"
COMMAND = schemas()["results/command-result"]["examples"][0] | {"exitCode": 0, "success": True, "cancelled": False}
COMMAND_LINE = f"__COMMAND_RESULT__{json.dumps(COMMAND)}\n"


@pytest.fixture(autouse=True)
def captured_run(tmp_path, monkeypatch):
    """The stored run, with the stdout and stderr that go with it."""
    monkeypatch.chdir(tmp_path)
    shutil.copytree(STORED, "state")
    run = json.loads(Path(RUN, "run.json").read_bytes())
    result = {key: run[key] for key in ("runId", "status", "meta", "result", "phases", "logs", "agentCount")}
    result["agents"] = [json.loads(path.read_bytes()) for path in sorted(Path(RUN).glob("agents/*/record.json"))]
    Path("stdout").write_text(f"__WORKFLOW_RESULT__{json.dumps(result | {'durationMs': 1})}\n")
    events = Path(RUN, "events.jsonl").read_text().splitlines()
    Path("stderr").write_text("".join(f"__WORKFLOW_EVENT__{event}\n" for event in events))


@pytest.fixture
def problems(capsys):
    def problems(*arguments):
        code = main(["validate", "--json", *arguments])
        report = json.loads(capsys.readouterr().out)
        assert (code, report["valid"]) == ((1, False) if report["problems"] else (0, True))
        return ["{file}:{line}: {path}: {message}".format(**problem) for problem in report["problems"]]

    return problems


def edit(name, old, new):
    text = Path(name).read_text(encoding="utf-8")
    assert old in text
    Path(name).write_text(text.replace(old, new, 1), encoding="utf-8")


@pytest.mark.parametrize("arguments", [EVERYTHING, ["--run", RUN], ["--stderr", "stderr"], ["--stdout", "stdout"]])
def test_what_the_original_wrote_is_valid(problems, arguments):
    assert problems(*arguments) == []


@pytest.mark.parametrize(
    ("name", "old", "new", "expected"),
    [
        (f"{RUN}/run.json", '"completed"', '"finished"', 'run.json:4: $.status: "finished" is not one of ["running", '),
        (f"{RUN}/run.json", '"Plan"', "7", "run.json:12: $.phases[0]: 7 is not of type 'string'"),
        (f"{RUN}/run.json", '"logs": [],', '"logs": [,', "run.json:14: $: is not JSON"),
        (f"{RUN}/run.json", '"old"', '"other"', 'run.json:3: $.runId: is "other", but the folder\'s name has "old"'),
        (f"{RUN}/run.json", '"logs": []', '"logs": ["extra"]', "run.json:14: $.logs: is"),
        (f"{RUN}/run.json", "r:Sum up 2", "Other", "stdout:1: $.result: is"),
        (f"{RUN}/agents/a2/record.json", '"sha256:', '"md5:', "a2/record.json:6: $.inputHash: "),
        (f"{RUN}/agents/a2/record.json", '"index": 2', '"index": 3', "a2/record.json:5: $.index: is not the number"),
        (f"{RUN}/agents/a2/record.json", "item:0", "item:1", "$.invocationKey: is the key of a2 too"),
        (f"{RUN}/agents/a2/record.json", '"r:Read', '"x:Read', "stdout:1: $.agents[1].result: is"),
        (f"{RUN}/nested/n1.json", '"n1"', '"n2"', "n1.json:3: $.nestedId: "),
        (f"{RUN}/events.jsonl", '"type":"phase"', '"type":"stage"', 'events.jsonl:2: $.type: "stage" is not one of'),
        (f"{RUN}/agents/a1/state/agents/providers/codex.json", '"threadId"', '"thread"', "codex.json:1: $: "),
        ("stdout", '"agentCount": 6', '"agentCount": 7', "stdout:1: $.agentCount: is not the number of agents"),
        ("stdout", '"durationMs": 1}', '"durationMs": 1.0}', "$.durationMs: must be written as an integer"),
        ("stdout", '"runId": "old"', '"runId": "new"', "$.runId: names a run that is not stored"),
        ("stderr", '"runId":"old","title"', '"runId":"new","title"', "stderr:2: $.runId: "),
    ],
)
def test_damage_is_reported_with_its_file_line_and_path(problems, name, old, new, expected):
    edit(name, old, new)
    found = problems(*EVERYTHING)
    assert any(expected in problem for problem in found), found


def test_a_missing_record(problems):
    Path(RUN, "agents/a3/record.json").unlink()
    assert "stdout:1: $.agents[2]: has no record.json" in problems(*EVERYTHING)


def test_a_live_run_is_valid(problems):
    run = json.loads(Path(RUN, "run.json").read_bytes()) | {"status": "running"}
    live = {key: value for key, value in run.items() if key not in ("result", "completedAt", "durationMs")}
    Path(RUN, "run.json").write_text(json.dumps(live))
    Path(RUN, "events.jsonl").write_bytes(Path(RUN, "events.jsonl").read_bytes()[:-20])
    assert problems("--run", RUN) == []


@pytest.mark.parametrize(
    ("rearrange", "expected"),
    [
        (lambda lines: lines[1:], "stderr:1: $.type: comes before workflow_start"),
        (lambda lines: lines[:-1], "is the last event, but does not close the run"),
        (lambda lines: lines + lines[-1:], "comes after the closing event"),
        (lambda lines: lines[:2] + lines[3:], "stderr:3: $.type: ends an agent that never started"),
        (lambda lines: lines[:4] + lines[3:], "stderr:5: $.type: cannot follow this agent's agent_end on line 4"),
    ],
)
def test_event_order(problems, rearrange, expected):
    Path("stderr").write_text("".join(rearrange(Path("stderr").read_text().splitlines(keepends=True))))
    (problem,) = problems("--stderr", "stderr")
    assert expected in problem


def test_an_event_glued_to_a_transcript_breaks_only_the_hardened_rules(problems):
    edit("stderr", "\n", "\nAn agent's text")
    assert problems(*EVERYTHING) == []
    assert problems(*EVERYTHING, "--profile", "hardened") == ["stderr:2: $: has an event that does not start its line"]


def frame(seq, kind, **fields):
    return json.dumps({"v": 1, "seq": seq, "type": kind, **fields}) + "\n"


@pytest.mark.parametrize(
    ("stdout", "expected"),
    [
        (AGENT_LINE, None),
        ('{"seq": 1}\nown output' + COMMAND_LINE, None),
        (frame(0, "started", mode="command") + frame(1, "stdout", text=COMMAND_LINE), None),
        ("", "out:1: $: has no result line"),
        (AGENT_LINE * 2, "out:2: $: is a second result line"),
        ("Starting\n" + AGENT_LINE, "out:1: $: is not the result line"),
        (AGENT_LINE + "Done\n", "out:2: $: comes after the result line"),
        ("> " + AGENT_LINE, "a marker must start its line"),
        (AGENT_LINE.strip(), "does not end with a newline"),
        (AGENT_LINE.replace('"t"', "NaN"), "NaN is not JSON"),
        (AGENT_LINE.replace("provider_message", "model"), "out:1: $.finalTextSource: "),
        (AGENT_LINE.replace('"Hi"', '"Ho"', 1).replace("provider_message", "transcript_fallback"), "$.finalText: "),
        (COMMAND_LINE.replace('"exitCode": 0', '"exitCode": 1'), "$.success: "),
        (frame(0, "started", mode="command") + frame(2, "stdout", text="a"), "out:2: $.seq: is 2, not 1"),
        (frame(0, "started", mode="command") + "Loading\n", "out:2: $: is not JSON"),
    ],
)
def test_stdout(problems, stdout, expected):
    Path("out").write_text(stdout)
    found = problems("--stdout", "out")
    assert [expected in problem for problem in found] == ([True] if expected else []), found


def test_one_file_against_a_named_schema(problems, capsys):
    assert (
        problems("--schema", "storage/run", f"{RUN}/run.json", "--schema", "workflow-event", f"{RUN}/events.jsonl")
        == []
    )
    Path("meta.json").write_text('{\n  "name": "n",\n  "description": "d",\n  "phases": [\n    {"title": 5}\n  ]\n}')

    assert main(["validate", "--schema", "meta", "meta.json"]) == 1
    assert capsys.readouterr().out.startswith("meta.json:5: $.phases[0].title: 5 is not of type 'string'")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([], "name something to check"),
        (["--stdout", "absent"], "absent: No such file"),
        (["--run", "stdout"], "stdout is not a folder"),
        (["--state-root", "state/workflows"], "found no result line, event, frame or stored file"),
        (["--schema", "nothing", "stdout"], "storage/agent-record"),
    ],
)
def test_bad_usage_is_never_a_pass(capsys, arguments, message):
    assert main(["validate", *arguments]) == 2
    assert message in capsys.readouterr().err


def references(node):
    if isinstance(node, dict):
        if isinstance(node.get("$ref"), str):
            yield node["$ref"]
        node = list(node.values())
    for child in node if isinstance(node, list) else ():
        yield from references(child)


def test_each_bundled_schema_stands_alone():
    assert main(["schemas", "--out", "bundled"]) == 0

    for name, original in schemas().items():
        bundled = json.loads(Path("bundled", f"{name}.json").read_bytes())
        Draft202012Validator.check_schema(bundled)
        resolver = Registry().with_contents([(bundled["$id"], bundled)]).resolver(bundled["$id"])
        for reference in references(bundled):
            assert reference.startswith("#")
            resolver.lookup(reference)
        for example in original.get("examples", []):
            Draft202012Validator(bundled, registry=Registry()).validate(example)
    validator = Draft202012Validator(json.loads(Path("bundled/storage/run.json").read_bytes()), registry=Registry())
    run = json.loads(Path(RUN, "run.json").read_bytes())
    assert validator.is_valid(run)
    assert not validator.is_valid(run | {"meta": {"name": "n"}})
