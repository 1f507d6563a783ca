import pytest
from hypothesis import HealthCheck, settings

pytest.register_assert_rewrite("support")

from support.sampling import mark_most_variants_long  # noqa: E402
from support.sandbox import Sandbox  # noqa: E402

# The same examples on every run, and no verdict that depends on the machine's speed.
settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    mark_most_variants_long(items)


@pytest.fixture
def sandbox(tmp_path):
    box = Sandbox(tmp_path)
    yield box
    box.close()


@pytest.fixture
def repository(sandbox):
    """The sandbox, with a git repository as its workspace."""
    sandbox.make_repository()
    return sandbox
