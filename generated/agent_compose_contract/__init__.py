# Generated from schemas/ by `tox -e generate`. Do not edit.
"""The agent-compose contract: its JSON Schemas, and one module of pydantic models for each."""

from pathlib import Path

_PACKAGE = Path(__file__).parent

#: The schemas: inside this package when it came from a wheel, else at the top of the checkout.
SCHEMA_DIR = _PACKAGE / "schemas" if (_PACKAGE / "schemas").is_dir() else _PACKAGE.parents[1] / "schemas"

#: The contract's version, as `<major>.<minor>`.
CONTRACT_VERSION = "1.1"
