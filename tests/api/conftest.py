import os
import tempfile

import pytest


@pytest.fixture
def roots(sandbox, monkeypatch):
    """Makes the test's own process a caller in the sandbox, and gives the keyword arguments for its folders."""
    for name in os.environ.keys() - sandbox.env.keys() - {"PYTEST_CURRENT_TEST"}:
        monkeypatch.delenv(name)
    for name, value in sandbox.env.items():
        monkeypatch.setenv(name, value)
    monkeypatch.setattr(tempfile, "tempdir", str(sandbox.tmp))
    monkeypatch.chdir(sandbox.root)
    yield {"state_root": sandbox.state, "workspace": sandbox.workspace, "home": sandbox.home}
    assert not list(sandbox.tmp.iterdir()), "a temporary file was left"
