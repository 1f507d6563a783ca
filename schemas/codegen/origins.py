"""Who brought each flag, field and name into the contract, by origins.yaml."""

from functools import cache
from pathlib import Path

import yaml

from agent_compose_conformance.schemas import listed_values, types

OURS = "ours"


def origin_of(owner: str, name: str) -> str:
    return _origins().get(owner, {}).get(name, OURS)


def names_by_origin(owner: str) -> dict[str, list[str]]:
    """For a list of names that do not all have one origin. Empty for any other."""
    grouped: dict[str, list[str]] = {}
    for name in _listed_names(owner) if owner in _origins() else ():
        grouped.setdefault(origin_of(owner, name), []).append(name)
    return grouped


@cache
def _origins() -> dict[str, dict[str, str]]:
    found: dict[str, dict[str, str]] = {}
    for origin, owners in yaml.safe_load(Path(__file__).with_name("origins.yaml").read_bytes()).items():
        for owner, names in owners.items():
            if unknown := set(names.split()) - {*_listed_names(owner), *types().get(owner, {}).get("properties", ())}:
                raise ValueError(f"origins.yaml gives {owner} the names {sorted(unknown)}, which the schemas do not")
            found.setdefault(owner, {}).update(dict.fromkeys(names.split(), origin))
    return found


def _listed_names(owner: str) -> list[str]:
    name, _, field = owner.partition(".")
    return listed_values(types()[name]["properties"][field] if field else types()[name])
