"""The API's names and types, and the examples of its docs."""

import inspect
import re
import shutil
import subprocess
import sys
import typing
from collections.abc import Sequence

import pytest
from pydantic.alias_generators import to_snake

import agent_compose_runtime
from agent_compose_runtime import aio, api
from agent_compose_runtime.api import options
from agent_compose_runtime.contract.schemas import load_schema
from support.contract import SCHEMAS
from support.pages import assert_as_excerpt
from support.sandbox import ROOT
from support.turns import listing_files

NO_FLAGS = {"command", "env", "shared_folder", "via_stdin", "output_schema"}
PYTHON_TYPES = {
    "string": str,
    "boolean": bool,
    "integer": int,
    "number": float,
    "array": Sequence[str],
}


def examples(page):
    """Each with the output that the page shows."""
    text = (ROOT / "docs" / page).read_text(encoding="utf-8")
    return re.findall(r"```python\n(.*?)```\n(?:\n```text\n(.*?)```)?", text, re.DOTALL)


def test_importing_the_package_loads_nothing_of_the_api():
    program = "import sys, agent_compose_runtime.cli.main; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", program], check=True, capture_output=True, text=True).stdout.split()
    assert not {"agent_compose_runtime.api", "pydantic", "asyncio"} & set(loaded)


def test_every_public_name_is_there_and_the_twins_agree():
    assert agent_compose_runtime.__all__ == api.__all__
    assert set(api.__all__) <= set(dir(agent_compose_runtime))
    assert not hasattr(agent_compose_runtime, "nothing")
    for name in set(aio.__all__) - {"AgentComposeError"}:
        twin, blocking = getattr(aio, name), getattr(agent_compose_runtime, name)
        assert inspect.iscoroutinefunction(twin)
        assert (inspect.signature(twin), twin.__doc__) == (inspect.signature(blocking), blocking.__doc__)


@pytest.mark.parametrize(
    ("schema", "keywords", "left_out"),
    [
        ("cli/prompt", options.PromptOptions, {"provider", "message_file"}),
        ("cli/workflow", options.WorkflowOptions, {"script_file", "arg", "progress"}),
        ("cli/runs-list", options.RuntimeOptions, {"json"}),
        ("cli/runs-show", options.RuntimeOptions, {"run_id", "json", "html", "agent"}),
    ],
)
def test_the_keyword_arguments_are_the_flags_with_their_types(schema, keywords, left_out):
    flags = {to_snake(name): field for name, field in load_schema(schema)["properties"].items()}
    hints = typing.get_type_hints(keywords)
    assert hints.keys() - NO_FLAGS == flags.keys() - left_out
    for name in hints.keys() - NO_FLAGS - {"args"}:
        field = flags[name]
        expected = (
            typing.Literal[tuple(field["enum"])] if "enum" in field else PYTHON_TYPES[field.get("type", "string")]
        )
        assert hints[name] == (options.StrPath if field.get("x-metavar") == "path" else expected) | None, name


def test_a_commands_keyword_arguments_are_its_flags_and_the_fields_of_its_request():
    fields = load_schema("cli/exec")["properties"] | SCHEMAS["host/exec-request"]["$defs"]["RequestBase"]["properties"]
    expected = set(map(to_snake, fields)) - {"request_file", "args", "env"}
    assert options.CommandOptions.__annotations__.keys() - NO_FLAGS == expected


def test_the_host_pages_example(sandbox, roots, capsys):
    shutil.copytree(ROOT / "examples", "examples")
    captured = sandbox.start_workflow(sandbox.root / "examples/inspect.js", "--dry-run").finish()
    sandbox.write("stdout.txt", captured.stdout)
    sandbox.write("stderr.txt", captured.stderr)
    ((example, shown),) = examples("host-validation.md")
    exec(example, {})
    assert_as_excerpt(shown, capsys.readouterr().out)

    sandbox.write("stdout.txt", captured.stdout.replace('"status":"done"', '"status":"finished"'))
    with pytest.raises(agent_compose_runtime.AgentComposeError, match=r"agents\[0\]\.status"):
        exec(example, {})


def test_the_api_pages_examples(sandbox, roots, capsys):
    shutil.copytree(ROOT / "examples", "examples")
    first, concurrent, _remote = examples("python-api.md")
    sandbox.plan(listing_files())
    for example, shown in (first, concurrent):
        exec(example, {})
        assert_as_excerpt(shown, capsys.readouterr().out)
    assert sandbox.calls[0]["stdin"] == "List the files here."
