"""The schemas themselves, for the facts that a model does not carry."""

import json
from functools import cache
from typing import Any

from agent_compose_contract import SCHEMA_DIR


@cache
def load_schema(name: str) -> dict[str, Any]:
    """The schema `<folder>/<name>`."""
    schema: dict[str, Any] = json.loads((SCHEMA_DIR / f"{name}.json").read_bytes())
    return schema


def definition(name: str) -> dict[str, Any]:
    """One of the definitions that the schemas share."""
    shared: dict[str, Any] = load_schema("common/definitions")["$defs"][name]
    return shared


def schema_names(folder: str) -> list[str]:
    return sorted(f"{folder}/{path.stem}" for path in (SCHEMA_DIR / folder).glob("*.json"))
