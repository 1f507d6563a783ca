"""The bundled schemas in ajv."""

import json

import pytest

from agent_compose_conformance.schemas.violations import violations
from support.contract import EXAMPLES, SCHEMAS
from support.mutations import REMOVED, changed, mutations

#: ajv logs what it only frowns on, and anything on stderr fails a test.
CHECK = """
import { readFileSync } from "node:fs"
import Ajv from "ajv/dist/2020.js"

const { options, names, messages } = JSON.parse(readFileSync(0, "utf8"))
const ajv = new Ajv(options)
const load = name => JSON.parse(readFileSync(`bundled/${name}.json`, "utf8"))
const checks = Object.fromEntries(names.map(name => [name, ajv.compile(load(name))]))
console.log(JSON.stringify(messages.map(([name, message]) => (checks[name](message) ? [] : checks[name].errors))))
"""


def errors_of(project, messages, **options):
    project.write("check.js", CHECK)
    request = {"options": options, "names": list(SCHEMAS), "messages": messages}
    return json.loads(project.run("node", "check.js", stdin=json.dumps(request)))


@pytest.mark.parametrize("options", [{}, {"strict": True}], ids=["default", "strict"])
def test_every_bundle_compiles_and_takes_real_messages(project, messages, options):
    assert [errors for errors in errors_of(project, messages + EXAMPLES, **options) if errors] == []


def test_ajv_refuses_what_validate_refuses_and_points_at_one_field(project, real):
    mutated = [(name, message) for name, _, _, message in mutations(real.messages + EXAMPLES, 3000, seed=1)]

    for (name, message), errors in zip(mutated, errors_of(project, mutated), strict=True):
        problems = violations(name, message)
        if errors:
            assert problems and len({error["instancePath"] for error in errors}) == 1, (name, message, errors)
        else:
            # A reader takes a name that this version does not list.
            assert all("is not one of" in text for _, text in problems), (name, message)


@pytest.mark.parametrize(
    ("name", "index", "path", "replacement", "expected"),
    [
        ("results/workflow-result", 0, ["status"], "finished", "/status must be equal to one of"),
        ("results/workflow-result", 0, ["error"], {"message": "No"}, "/error boolean schema is false"),
        ("results/workflow-result", 0, ["agents", 0, "durationMs"], "1", "/agents/0/durationMs must be integer"),
        ("events/workflow-event", 3, ["agent", "label"], REMOVED, "/agent must have required property 'label'"),
        ("stream/output-frame", 3, ["transcript"], REMOVED, " must have required property 'transcript'"),
        ("stream/output-frame", 1, ["event"], {"kind": "text_delta", "text": 1}, "/event/text must be string"),
    ],
)
def test_one_wrong_field_gives_one_error_that_names_it(project, name, index, path, replacement, expected):
    ((error,),) = errors_of(project, [(name, changed(SCHEMAS[name]["examples"][index], path, replacement))])

    assert f"{error['instancePath']} {error['message']}".startswith(expected)


def test_the_example_of_the_docs(project, real):
    project.write_example("check.mjs", "js")
    assert project.run("node", "check.mjs").startswith("completed [")

    project.write("stdout.txt", real.first_workflow_stdout.replace('"status":"done"', '"status":"finished"', 1))
    assert "Error: data/agents/1/status must be equal to one of" in project.attempt("node", "check.mjs").stderr
