"""The contract's JSON Schemas: finding them, validating against them, and bundling them."""

import json
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any
from urllib.parse import urldefrag, urljoin

from jsonschema import Draft202012Validator, ValidationError
from referencing import Registry, Resource

from agent_compose_conformance.errors import UsageError
from agent_compose_conformance.matching import JsonPath, show
from agent_compose_contract import SCHEMA_DIR

_DATA_KEYWORDS = ("const", "default", "enum", "examples")
_SCHEMA_MAP_KEYWORDS = ("properties", "patternProperties", "dependentSchemas", "$defs")


@cache
def schemas() -> dict[str, Any]:
    """Each schema by its name, `<folder>/<name>`."""
    paths = sorted(SCHEMA_DIR.glob("*/*.json"))
    return {f"{path.parent.name}/{path.stem}": json.loads(path.read_bytes()) for path in paths}


def marker(name: str) -> str:
    return str(schemas()["results/markers"]["properties"][name]["const"])


def resolve_name(name: str) -> str:
    """A schema's full name. The folder may be left out where that is not ambiguous."""
    found = [full for full in schemas() if name.removesuffix(".json") in (full, full.partition("/")[2])]
    if len(found) != 1:
        raise UsageError(f"no schema is named {name!r}; the names are: {', '.join(schemas())}")
    return found[0]


@cache
def _registry() -> Registry[Any]:
    """With no `retrieve` function, it never fetches a `$ref`."""
    resources = [(schema["$id"], Resource.from_contents(schema)) for schema in schemas().values()]
    return Registry[Any]().with_resources(resources).crawl()


@cache
def _validator(name: str) -> Draft202012Validator:
    return Draft202012Validator(schemas()[name], registry=_registry())


def violations(name: str, value: Any) -> list[tuple[JsonPath, str]]:
    """Where and how a value breaks a schema."""
    leaves = (leaf for error in _validator(name).iter_errors(value) for leaf in _explain(error))
    return list(dict.fromkeys(leaves))


def _explain(error: ValidationError) -> Iterator[tuple[JsonPath, str]]:
    """For a union, the errors of the variant that the value meant to be."""
    path = tuple(error.absolute_path)
    if not error.context:
        yield path, error.message.replace(repr(error.instance), show(error.instance), 1)
        return
    variants: dict[object, list[ValidationError]] = {}
    for inner in error.context:
        variants.setdefault(inner.relative_schema_path[0], []).append(inner)
    tags = [_wrong_tags(errors) for errors in variants.values()]
    for field, first in tags[0].items():
        if all(field in wrong for wrong in tags) and len(tags) > 1:
            allowed = list(dict.fromkeys(v for wrong in tags for v in _allowed(wrong[field])))
            if len(allowed) > len(_allowed(first)):
                yield (*path, field), f"{show(first.instance)} is not one of {show(allowed)}"
                return
    for inner in min(variants.values(), key=lambda errors: (len(_wrong_tags(errors)), len(errors))):
        yield from _explain(inner)


def _wrong_tags(errors: list[ValidationError]) -> dict[str | int, ValidationError]:
    tags = (e for e in errors if e.validator in ("const", "enum") and len(e.relative_path) == 1)
    return {error.relative_path[0]: error for error in tags}


def _allowed(error: ValidationError) -> list[Any]:
    values: Any = error.validator_value
    return [values] if error.validator == "const" else list(values)


def bundle(name: str) -> dict[str, Any]:
    """The schema, with all that it refers to in other files copied into its own `$defs`."""
    own_id = schemas()[name]["$id"]
    names = {schema["$id"]: key for key, schema in schemas().items()}
    copied: dict[str, Any] = {}

    def localize(reference: str) -> str:
        document, pointer = urldefrag(reference)
        if document == own_id:
            return f"#{pointer}"
        key = (names[document] + pointer.replace("/$defs", "")).replace("/", ".")
        if key not in copied:
            copied[key] = None  # Claimed first, so that a cycle of references ends.
            target = _registry().resolver().lookup(reference).contents
            body = {k: v for k, v in target.items() if k not in ("$id", "$schema", "$defs")}
            copied[key] = rewrite(body, document)
        return f"#/$defs/{key}"

    def rewrite(node: Any, base: str) -> Any:
        if isinstance(node, list):
            return [rewrite(item, base) for item in node]
        if not isinstance(node, dict):
            return node
        result = dict(node)
        for keyword, value in node.items():
            if keyword == "$ref":
                result[keyword] = localize(urljoin(base, value))
            elif keyword in _SCHEMA_MAP_KEYWORDS:
                result[keyword] = {key: rewrite(inner, base) for key, inner in value.items()}
            elif keyword not in _DATA_KEYWORDS:
                result[keyword] = rewrite(value, base)
        return result

    bundled: dict[str, Any] = rewrite(schemas()[name], own_id)
    if copied:
        bundled["$defs"] = bundled.get("$defs", {}) | copied
    return bundled


def write_bundles(folder: Path) -> list[Path]:
    paths = [folder / f"{name}.json" for name in schemas()]
    for name, path in zip(schemas(), paths, strict=True):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps(bundle(name), indent=2, ensure_ascii=False) + "\n", "utf-8")
    return paths
