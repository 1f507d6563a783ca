"""The pages for host teams and for authors of runtimes: each command that is shown with its output prints that."""

import shlex
import shutil
import sys

import pytest

from support.pages import assert_as_excerpt, follow
from support.sandbox import ROOT
from support.turns import listing_files


@pytest.mark.parametrize(
    ("page", "examples"), [("cli.md", 6), ("contract.md", 1), ("host-validation.md", 2), ("conformance.md", 2)]
)
def test_a_page_shows_what_its_commands_print(sandbox, page, examples):
    shutil.copytree(ROOT / "examples", sandbox.workspace / "examples")
    for name in ("runtime", "conformance"):
        command = shlex.join([sys.executable, "-m", f"agent_compose_{name}"])
        sandbox.write(f"bin/agent-compose-{name}", f'#!/bin/sh\nexec {command} "$@"\n').chmod(0o755)
    sandbox.plan(listing_files())

    steps = follow(f"docs/{page}", sandbox, only_with_output=True)

    assert len(steps) == examples
    for step in steps:
        assert_as_excerpt(step.shown, step.stderr + step.stdout)
