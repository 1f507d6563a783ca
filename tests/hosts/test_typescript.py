"""The generated TypeScript types, and those that a host generates from the bundled schemas."""

import json
import shutil

import pytest

from support.contract import SCHEMAS
from support.mutations import REMOVED, changed
from support.sandbox import ROOT

TSC = ["node_modules/.bin/tsc", "--strict", "--exactOptionalPropertyTypes", "--module", "nodenext", "--skipLibCheck"]
TSC += ["--target", "es2022", "--lib", "es2022", "--types", "node"]


@pytest.fixture(autouse=True)
def contract(project):
    shutil.copytree(ROOT / "generated/typescript", project.folder / "contract")


def typed(name, message):
    """A literal is checked field by field, and may have none that its type lacks."""
    return f"{json.dumps(message)} satisfies contract.{SCHEMAS[name]['title']},"


def program(lines, types="./contract/types.js"):
    return "\n".join([f'import type * as contract from "{types}"', "console.log(JSON.stringify([", *lines, "]))"])


def test_every_message_has_its_type_and_wrong_ones_do_not(project, messages):
    name = "results/workflow-result"
    result = SCHEMAS[name]["examples"][0]
    mistakes = [(["result"], REMOVED), (["error"], {"message": "No"}), (["status"], "finished"), (["durationMs"], "1")]
    wrong = [typed(name, changed(result, *mistake)) for mistake in mistakes]
    frame = {"v": 1, "seq": 0, "type": "agent_event", "event": {"kind": "tool_call"}}
    wrong.append(typed("stream/output-frame", frame))
    project.write("right.ts", program(typed(*entry) for entry in messages))
    project.write("wrong.ts", program(f"// @ts-expect-error\n{line}" for line in wrong))

    project.run(*TSC, "right.ts", "wrong.ts")
    assert json.loads(project.run("node", "right.js")) == [message for _, message in messages]


def test_types_that_a_host_generates_take_real_messages(project, messages):
    project.run("node_modules/.bin/json2ts", "--input", "bundled", "--output", "own", "--no-format")
    files = {name: f"{name.replace('/', '-')}.ts" for name, _ in messages}
    for name, file in files.items():
        project.write(file, program((typed(*entry) for entry in messages if entry[0] == name), f"./own/{name}.js"))
    wrong = typed("results/workflow-result", changed(SCHEMAS["results/workflow-result"]["examples"][0], ["logs"], 1))
    project.write("wrong.ts", program([f"// @ts-expect-error\n{wrong}"], "./own/results/workflow-result.js"))

    project.run(*TSC, "--noEmit", "wrong.ts", *files.values())


def test_the_example_of_the_docs(project):
    project.write_example("host.ts", "ts")

    project.run(*TSC, "host.ts")
    assert "".join(project.run("node", "host.js").split()).startswith("completed['root/parallel:0/agent:0',")
