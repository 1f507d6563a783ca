"""Which suite this is, for a report that is to be cited."""

import hashlib
import json
from functools import cache
from importlib.metadata import version

from agent_compose_conformance.catalog import all_cases

DISTRIBUTION = "agent-compose-runtime"


@cache
def suite_version() -> str:
    """The release, and a digest of the cases, which can change between two releases."""
    cases = json.dumps([(case.id, case.invocations) for case in all_cases()])
    return f"{version(DISTRIBUTION)}+cases.{hashlib.sha256(cases.encode()).hexdigest()[:8]}"
