"""Validation against the schemas themselves, as a second opinion on the models."""

import json
from functools import cache
from importlib import import_module

from jsonschema import Draft202012Validator
from pydantic import TypeAdapter
from referencing import Registry, Resource

from agent_compose_contract import SCHEMA_DIR

SCHEMAS = {
    f"{path.parent.name}/{path.stem}": json.loads(path.read_bytes()) for path in sorted(SCHEMA_DIR.glob("*/*.json"))
}
REGISTRY = Registry().with_resources((schema["$id"], Resource.from_contents(schema)) for schema in SCHEMAS.values())
MESSAGES = sorted(SCHEMAS.keys() - {"common/definitions"})
EXAMPLES = [(name, example) for name in MESSAGES for example in SCHEMAS[name].get("examples", ())]


@cache
def validator(name):
    return Draft202012Validator(SCHEMAS[name], registry=REGISTRY.crawl())


def valid(name, value):
    validator(name).validate(value)
    return value


@cache
def adapter(name):
    module = import_module("agent_compose_contract." + name.replace("/", ".").replace("-", "_"))
    return TypeAdapter(getattr(module, SCHEMAS[name]["title"]))
