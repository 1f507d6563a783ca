"""Checking an answer against the user's JSON Schema. Importing jsonschema is slow, so import this module late."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from jsonschema import Draft4Validator, Draft7Validator, Draft202012Validator, ValidationError, validators
from jsonschema.exceptions import SchemaError, best_match
from jsonschema.protocols import Validator
from referencing import Registry

from agent_compose_runtime.wire import js_json
from agent_compose_runtime.wire.output import warn

_MAX_VIOLATION_LENGTH = 300


def schema_errors(value: object, schema: Mapping[str, Any]) -> list[ValidationError]:
    """Where `value` breaks `schema`. A schema that only the provider understands gets a warning, and passes all."""
    validator = _validator(js_json.dumps(schema))
    if validator is None:
        return []
    try:
        return list(validator.iter_errors(value))  # type: ignore[arg-type]
    except Exception as error:
        # jsonschema has no common class for a `$ref` that leads nowhere, an endless one, or a foreign pattern.
        warn(f"the answer was not checked, because its schema cannot be applied: {error}")
        return []


def violation(value: object, schema: Mapping[str, Any]) -> str | None:
    """The most telling way in which `value` breaks `schema`, with its JSON path."""
    error = best_match(schema_errors(value, schema))
    if error is None:
        return None
    message, half = error.message, _MAX_VIOLATION_LENGTH // 2
    if len(message) > _MAX_VIOLATION_LENGTH:
        message = f"{message[:half]} ... {message[-half:]}"
    return f"{error.json_path}: {message}"


@lru_cache(maxsize=64)
def _validator(schema_json: str) -> Validator | None:
    schema = js_json.loads(schema_json)
    # Schemas that name no draft are often written in an older one.
    drafts = [Draft202012Validator, Draft7Validator, Draft4Validator]
    if isinstance(schema.get("$schema"), str):
        drafts.insert(0, validators.validator_for(schema, default=Draft202012Validator))  # type: ignore[arg-type]
    problems = []
    for draft in drafts:
        try:
            draft.check_schema(schema)
        except SchemaError as error:
            problems.append(f"{error.json_path}: {error.message}")
        except RecursionError:
            problems.append("it nests too deeply")
        else:
            # An empty registry, so that no `$ref` is ever fetched.
            return draft(schema, registry=Registry())
    warn(f"answers are not checked, because their schema is not valid: {problems[0]}")
    return None
