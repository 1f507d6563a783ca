"""Fixtures. A test runs on all five providers, or on those that its `providers` mark names."""

import os
from pathlib import Path

import pytest

from cli_settings import ACP_SETTINGS, SETTINGS
from guest import Guest
from model_server import ModelServer


def pytest_configure(config):
    config.addinivalue_line("markers", "providers(*names): the providers that a test applies to")


def pytest_generate_tests(metafunc):
    marks = list(metafunc.definition.iter_markers("parametrize"))
    if "provider" in metafunc.fixturenames and not any("provider" in m.args[0] for m in marks):
        chosen = metafunc.definition.get_closest_marker("providers")
        metafunc.parametrize("provider", chosen.args if chosen else list(SETTINGS))


@pytest.fixture(scope="session")
def programs():
    """The folder of links that install.py made. No other copy of a CLI is ever run."""
    if not os.environ.get("PROVIDER_CLI_DIR"):
        pytest.fail("PROVIDER_CLI_DIR is not set; run `tox -e providers`", pytrace=False)
    folder = Path(os.environ["PROVIDER_CLI_DIR"]).absolute() / "bin"
    if missing := [
        name for name in ("node", "pi-mcp-adapter", *SETTINGS, *ACP_SETTINGS) if not (folder / name).exists()
    ]:
        pytest.fail(f"{folder} lacks {', '.join(missing)}; run install.py first", pytrace=False)
    return folder


@pytest.fixture
def model():
    server = ModelServer()
    yield server
    server.stop()


@pytest.fixture
def guest(tmp_path, provider, programs, model):
    guest = Guest(tmp_path, provider, programs, model)
    yield guest
    guest.close()
