"""Where a provider's CLI is looked for."""

import pytest

from agent_compose_runtime.providers import PROVIDERS
from agent_compose_runtime.turns.executables import find_executable


@pytest.fixture
def provider(sandbox):
    """A Codex under a name and in a place that no machine has."""
    sandbox.env["PATH"] = str(sandbox.root / "path")
    places = {"name": "made-up", "executable_variables": ("MADE_UP_BIN",)}
    return PROVIDERS["codex"].profile._replace(**places, executable_paths=(str(sandbox.root / "usual/made-up"),))


def program(sandbox, folder):
    path = sandbox.write(f"{folder}/made-up", "")
    path.chmod(0o755)
    return str(path)


@pytest.mark.parametrize("present", [["chosen", "usual", "path"], ["usual", "path"], ["path"]])
def test_the_first_place_that_has_it_wins_and_no_shell_is_started(sandbox, provider, fp, present):
    sandbox.env["MADE_UP_BIN"] = str(sandbox.root / "chosen/made-up")
    paths = [program(sandbox, folder) for folder in present]
    assert (find_executable(provider, sandbox.env), list(fp.calls)) == (paths[0], [])


def test_a_login_shell_is_asked_last_and_once(sandbox, provider, fp):
    shell = ["/bin/sh", "-lc", fp.any()]
    fp.pass_command(shell)
    sandbox.write("home/.profile", f"echo Welcome; PATH={sandbox.root}/login")
    expected = program(sandbox, "login")
    assert find_executable(provider, sandbox.env) == find_executable(provider, sandbox.env) == expected
    assert fp.call_count(shell) == 1
