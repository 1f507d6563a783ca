# Generated from schemas/ by `tox -e generate`. Do not edit.
"""Unions that give one error for one wrong field, where pydantic would give the errors of every variant."""

from collections.abc import Callable
from typing import Any, NamedTuple

from pydantic import GetCoreSchemaHandler, TypeAdapter, ValidationError
from pydantic_core import CoreSchema, InitErrorDetails, PydanticCustomError, core_schema

_JSON_NAMES = {
    "str": "string",
    "int": "integer",
    "float": "number",
    "bool": "boolean",
    "list": "list",
    "dict": "object",
}
_HOLDERS = {"list": "items_schema", "dict": "values_schema"} | dict.fromkeys(
    ("model-field", "default", "missing-sentinel", "nullable"), "schema"
)


class Variant(NamedTuple):
    model: Any
    #: Its values of the union's tag.
    tags: tuple[str, ...] = ()
    #: Its required fields that no earlier variant with the same tag has.
    signs: tuple[str, ...] = ()
    #: The fields that it must not have.
    absent: tuple[str, ...] = ()


class OneOf:
    """A union of objects. Of the variants with a value's `tag`, it is the last it shows a sign of, or the first."""

    def __init__(self, tag: str | None, *variants: Variant) -> None:
        self._tag = tag
        self._variants = variants
        self._absent = {variant.model: variant.absent for variant in variants}

    def __get_pydantic_core_schema__(self, source: Any, handler: GetCoreSchemaHandler) -> CoreSchema:
        return core_schema.no_info_wrap_validator_function(self._validate, handler(source))

    def _validate(self, value: Any, as_any_variant: Callable[[Any], Any]) -> Any:
        try:
            message = as_any_variant(value)
        except ValidationError:
            self._raise_for_the_meant_variant(value)
            raise
        if isinstance(value, dict) and (
            present := [key for key in self._absent.get(type(message), ()) if key in value]
        ):
            self._raise_for_the_meant_variant(value)
            absent = PydanticCustomError("absent", "Field should be absent, given the other fields")
            raise _error({"type": absent, "loc": (present[0],), "input": value})
        return message

    def _raise_for_the_meant_variant(self, value: Any) -> None:
        if not isinstance(value, dict):
            raise _error({"type": "dict_type", "input": value})
        candidates = self._with_the_tag_of(value, self._tag) if self._tag else self._variants
        meant = next((variant for variant in candidates[:0:-1] if value.keys() & variant.signs), candidates[0])
        TypeAdapter(meant.model).validate_python(value)

    def _with_the_tag_of(self, value: dict[str, Any], tag: str) -> tuple[Variant, ...]:
        if tag not in value:
            raise _error({"type": "missing", "loc": (tag,), "input": value})
        if candidates := tuple(variant for variant in self._variants if value[tag] in variant.tags):
            return candidates
        expected = ", ".join(dict.fromkeys(repr(word) for variant in self._variants for word in variant.tags))
        raise _error({"type": "literal_error", "loc": (tag,), "input": value, "ctx": {"expected": expected}})


def join_errors_of_plain_unions(schema: Any) -> None:
    """Make each union of plain values in a field's core schema, such as `float | str`, fail with one error."""
    if schema["type"] == "union":
        kinds = dict.fromkeys(_JSON_NAMES.get(choice["type"]) for choice in schema["choices"])
        schema["custom_error_type"] = "plain_type"
        schema["custom_error_message"] = "Input should be a valid " + " or ".join(filter(None, kinds))
    elif schema["type"] in _HOLDERS and (inner := schema.get(_HOLDERS[schema["type"]])):
        join_errors_of_plain_unions(inner)


def _error(details: InitErrorDetails) -> ValidationError:
    return ValidationError.from_exception_data("union", [details], hide_input=True)
