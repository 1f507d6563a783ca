"""How hosts write the fields that they did not set."""

from collections.abc import Mapping


def without_nulls(value: object) -> object:
    """An object without its null fields, which is how a Go host writes the ones that it did not set."""
    return {key: item for key, item in value.items() if item is not None} if isinstance(value, dict) else value


def filled_fields(fields: Mapping[str, object]) -> list[str]:
    """The names of the fields that say something. Hosts write an empty value for what they did not set."""
    return [name for name, value in fields.items() if value not in (None, "", [], {})]
