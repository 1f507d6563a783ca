"""Checking an answer against the user's JSON Schema. Importing jsonschema is slow, so import this module late."""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from functools import cache, lru_cache
from typing import Any

from jsonschema import (
    Draft4Validator,
    Draft7Validator,
    Draft202012Validator,
    FormatChecker,
    ValidationError,
    validators,
)
from jsonschema.exceptions import SchemaError, best_match
from jsonschema.protocols import Validator
from referencing import Registry

from agent_compose_runtime.javascript import js_json, js_regex
from agent_compose_runtime.notices import Notice, Notify

_MAX_VIOLATION_LENGTH = 300


def schema_errors(value: object, schema: Mapping[str, Any], notify: Notify) -> list[ValidationError]:
    """Where `value` breaks `schema`. A schema that only the provider understands gets a warning, and passes all."""
    validator = _validator(js_json.dumps(schema))
    if isinstance(validator, str):
        notify(Notice(f"answers are not checked, because their schema is not valid: {validator}", logged=True))
        return []
    try:
        return list(validator.iter_errors(value))  # type: ignore[arg-type]
    except BaseException as error:
        # jsonschema has no common class for a `$ref` that leads nowhere, or an endless one, which can even panic.
        notify(Notice(f"the answer was not checked, because its schema cannot be applied: {error}", logged=True))
        return []


def violation(value: object, schema: Mapping[str, Any], notify: Notify) -> str | None:
    """The most telling way in which `value` breaks `schema`, with its JSON path."""
    error = best_match(schema_errors(value, schema, notify))
    if error is None:
        return None
    message, half = error.message, _MAX_VIOLATION_LENGTH // 2
    if len(message) > _MAX_VIOLATION_LENGTH:
        message = f"{message[:half]} ... {message[-half:]}"
    return f"{error.json_path}: {message}"


def _pattern(_validator: Validator, pattern: str, value: object, _schema: object) -> Iterator[ValidationError]:
    if isinstance(value, str) and not js_regex.search(pattern, value):
        yield ValidationError(f"{value!r} does not match {pattern!r}")


def _multiple_of(validator: Validator, step: float, value: Any, _schema: object) -> Iterator[ValidationError]:
    # As decimals, since in binary 0.07 is no multiple of 0.01.
    if validator.is_type(value, "number") and Fraction(repr(value)) % Fraction(repr(step)):
        yield ValidationError(f"{value!r} is not a multiple of {step!r}")


@cache
def _as_in_javascript(draft: Any) -> Any:
    """The draft, as the authors of schemas and the providers read it."""

    def check_type(validator: Validator, kinds: object, value: object, schema: Any) -> Iterator[ValidationError]:
        # `nullable` is OpenAPI's, and models obey it.
        if value is not None or schema.get("nullable") is not True:
            yield from draft.VALIDATORS["type"](validator, kinds, value, schema)

    keywords = {"pattern": _pattern, "multipleOf": _multiple_of, "type": check_type}
    return validators.extend(draft, keywords)  # type: ignore[no-untyped-call]


@lru_cache(maxsize=64)
def _validator(schema_json: str) -> Validator | str:
    """Or what is wrong with the schema."""
    schema = js_json.loads(schema_json)
    # Schemas that name no draft are often written in an older one.
    drafts = [Draft202012Validator, Draft7Validator, Draft4Validator]
    # Taken out, or a `$ref` to the root would bring the unchanged draft back.
    if isinstance(named := schema.pop("$schema", None), str):
        drafts.insert(0, validators.validator_for({"$schema": named}, default=Draft202012Validator))  # type: ignore[arg-type]
    problems = []
    for draft in drafts:
        try:
            # Without formats, since `regex` there would mean Python's.
            draft.check_schema(schema, format_checker=FormatChecker(formats=()))
        except SchemaError as error:
            problems.append(f"{error.json_path}: {error.message}")
        except RecursionError:
            problems.append("it nests too deeply")
        else:
            # An empty registry, so that no `$ref` is ever fetched.
            validator: Validator = _as_in_javascript(draft)(schema, registry=Registry())
            return validator
    return problems[0]
