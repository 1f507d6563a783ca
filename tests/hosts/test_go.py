"""The generated Go types."""

import json
import shutil

import pytest

from support.contract import SCHEMAS
from support.sandbox import ROOT

ROUND_TRIP = """package main

import (
	"encoding/json"
	"io"
	"log"
	"os"

	"example.com/host/contract"
)

var targets = map[string]func() interface{}{
%s
}

func main() {
	input, output := json.NewDecoder(os.Stdin), json.NewEncoder(os.Stdout)
	for {
		var name string
		if input.Decode(&name) == io.EOF {
			return
		}
		message := targets[name]()
		if err := input.Decode(message); err != nil {
			log.Fatal(name, err)
		}
		output.Encode(message)
	}
}
"""


@pytest.fixture(autouse=True)
def module(project):
    shutil.copytree(ROOT / "generated/go", project.folder / "contract", ignore=shutil.ignore_patterns("go.mod"))
    project.write("go.mod", "module example.com/host\n\ngo 1.19\n")


def round_trip(project, messages):
    # Go writes initialisms in capitals.
    structs = {name: SCHEMAS[name]["title"].replace("Mcp", "MCP") for name, _ in messages}
    targets = (
        f'"{name}": func() interface{{}} {{ return new(contract.{struct}) }},' for name, struct in structs.items()
    )
    project.write("main.go", ROUND_TRIP % "\n".join(targets))
    stdin = "".join(f"{json.dumps(name)} {json.dumps(message)}\n" for name, message in messages)
    return [json.loads(line) for line in project.run("go", "run", ".", stdin=stdin).split("\n")[:-1]]


def exactly(value):
    """As text, since 1 equals 1.0 and true in Python."""
    return json.dumps(value, sort_keys=True)


def test_every_message_comes_back_as_it_was(project, messages):
    for (name, message), returned in zip(messages, round_trip(project, messages), strict=True):
        assert exactly(returned) == exactly(message), name


def test_a_new_field_is_passed_over_and_an_empty_list_is_kept(project):
    meta = {"name": "n", "description": "d", "phases": []}
    event = {"type": "workflow_start", "runId": "r", "meta": meta}

    assert round_trip(project, [("events/workflow-event", event | {"novelty": 1})]) == [event]


def test_the_module_is_formatted_and_passes_vet(project):
    shutil.copy(ROOT / "generated/go/go.mod", project.folder / "contract")

    assert project.run("gofmt", "-l", "contract") == ""
    assert project.run("sh", "-c", "cd contract && go vet .") == ""


def test_the_example_of_the_docs(project):
    project.write_example("main.go", "go")

    assert project.run("go", "run", ".") == "completed 5 null\n"
