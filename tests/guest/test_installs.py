"""The package installed outside the checkout. These tests need the package index."""

import subprocess
import sys

import pytest

from support.contract import SCHEMAS
from support.sandbox import META, ROOT


def run(*command):
    subprocess.run(list(map(str, command)), check=True)


API_PROGRAM = """
import asyncio, sys
import agent_compose_runtime as runtime
from agent_compose_runtime import aio

assert runtime.__file__.startswith(sys.prefix)
roots = {"state_root": "state", "workspace": "workspace"}
print(runtime.prompt("a", provider="codex", **roots).final_text)
print(asyncio.run(aio.run_workflow(sys.argv[1], args="b", run_id="one", **roots)).result)
print(runtime.run_command(["printf", "c"], **roots).stdout)
print(runtime.read_run("one", state_root="state").agents[0].status)
"""


@pytest.fixture(scope="module", params=["wheel", "git"])
def venv(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp(request.param)
    run(sys.executable, "-m", "venv", folder / "venv")
    pip = [folder / "venv/bin/python", "-m", "pip", "--quiet"]
    if request.param == "wheel":
        run(*pip, "wheel", "--no-deps", "--wheel-dir", folder, ROOT)
        run(*pip, "install", *folder.glob("*.whl"))
    else:
        run(*pip, "install", f"git+{ROOT.as_uri()}")
    return folder / "venv"


def test_both_commands_the_schemas_and_the_man_page_are_there(venv, sandbox):
    runtime, conformance = (venv / f"bin/agent-compose-{name}" for name in ("runtime", "conformance"))
    assert sandbox.workflow("return agent('a')", command=[runtime]).value == "r:a"
    assert sandbox.run("runs", "list", "--state-root", sandbox.state, command=[runtime]).code == 0

    checked = sandbox.run("run", "--runtime", runtime, "--case", "core/cli/*", command=[conformance])
    assert checked.code == 0, checked.stdout + checked.stderr
    assert sandbox.run("schemas", "--out", "out", command=[conformance]).code == 0
    assert len(list((sandbox.root / "out").rglob("*.json"))) >= len(SCHEMAS)

    (schemas,) = venv.glob("lib/*/site-packages/agent_compose_contract/schemas")
    assert {f"{path.parent.name}/{path.stem}" for path in schemas.glob("*/*")} == SCHEMAS.keys()
    assert "message\\-file" in (venv / "share/man/man1/agent-compose-runtime.1").read_text()


def test_the_python_api_works_and_has_its_types(venv, sandbox):
    outcome = sandbox.run(META + "return agent(args)", command=[venv / "bin/python", "-c", API_PROGRAM])
    assert outcome.stdout.split() == ["r:a", "r:b", "c", "done"], outcome.stderr
    assert list(venv.glob("lib/*/site-packages/agent_compose_runtime/py.typed"))
