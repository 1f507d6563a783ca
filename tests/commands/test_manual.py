"""The manual's links, and the README and the tutorial followed with no provider. The install needs a package index."""

import os
import re
import shlex
import shutil
import sys
from pathlib import Path

import pytest

from agent_compose_conformance.specification import anchor_of
from support.pages import INSTALL, TEST, assert_as_shown, follow
from support.sandbox import PROVIDERS, ROOT, RUNTIME

README = (ROOT / "README.md").read_text("utf-8")


@pytest.fixture
def clone(sandbox):
    """As the install leaves it."""
    shutil.copytree(ROOT / "examples", sandbox.workspace / "examples")
    for name, command in {"agent-compose-runtime": RUNTIME, "python3": [sys.executable]}.items():
        sandbox.write(f"workspace/.venv/bin/{name}", f'#!/bin/sh\nexec {shlex.join(command)} "$@"\n').chmod(0o755)
    for name in PROVIDERS:
        (sandbox.bin / name).unlink()
    return sandbox


def test_the_readme_shows_its_example_and_what_that_prints(clone):
    (step,) = follow("README.md", clone)
    assert step.commands.startswith(INSTALL)
    assert f"```js\n{(ROOT / 'examples/inspect.js').read_text()}```" in README
    assert_as_shown(step)


def test_ci_runs_the_readmes_test_command():
    assert f"```sh\n{TEST}\n```" in README
    assert f"\n{TEST} || exit\n" in (ROOT / ".ci/run").read_text()


def test_the_tutorial_prints_what_it_shows_and_ends_on_a_merged_branch(clone):
    for step in follow("docs/tutorial.md", clone):
        assert_as_shown(step)
    project = clone.home / "greeter"
    assert 'greet.hello("world")' in clone.git("show", "main:main.py", cwd=project)
    assert clone.git("status", "--short", cwd=project) == "?? rename.js"
    assert len(clone.git("worktree", "list", cwd=project).splitlines()) == 1


def test_every_link_leads_to_a_file_and_a_heading():
    pages = [ROOT / "README.md", *(ROOT / "docs").rglob("*.md")]
    prose = {page: re.sub(r"(?ms)^```.*?^```", "", page.read_text("utf-8")) for page in pages}
    anchors = {page: set(map(anchor_of, re.findall(r"(?m)^#+ (.*)", text))) for page, text in prose.items()}
    broken, reached = [], {ROOT / "README.md"}
    for page, text in prose.items():
        for path, anchor in re.findall(r"\]\((?!https?:)([^)#\s]*)#?([^)\s]*)\)", re.sub("`[^`]*`", "", text)):
            target = Path(os.path.normpath(page.parent / path)) if path else page
            reached.add(target)
            if not target.exists() or (anchor and anchor not in anchors.get(target, ())):
                broken.append(f"{page.relative_to(ROOT)}: {path}#{anchor}")
    assert broken == []
    assert set(pages) <= reached
