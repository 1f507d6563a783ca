"""Between JSON values and the generated models."""

from datetime import UTC, datetime
from typing import TypeVar

from pydantic import MISSING, BaseModel, ValidationError

from agent_compose_runtime.errors import UserError
from agent_compose_runtime.javascript import js_json

Model = TypeVar("Model", bound=BaseModel)
Value = TypeVar("Value")


def read_model(model: type[Model], value: object, source: str) -> Model:
    """`value` as a `model`. The error names `source` and the field, never the value, which may be a secret."""
    try:
        return model.model_validate(value, by_name=False)
    except ValidationError as error:
        raise UserError(f"{source}: {first_problem(error, value)}") from None


def first_problem(error: ValidationError, value: object) -> str:
    detail = error.errors()[0]
    # pydantic's location also names the members of unions; keep the steps that lead through the data.
    path = ""
    for step in detail["loc"]:
        if isinstance(value, list) and isinstance(step, int):
            path, value = f"{path}[{step}]", value[step]
        elif isinstance(value, dict) and step in value:
            path, value = f"{path}.{step}", value[step]
    if detail["type"] == "missing":
        return f"{path}.{detail['loc'][-1]} is required".removeprefix(".")
    expected = "should be an object" if detail["type"] in ("model_type", "dict_type") else detail["msg"]
    return f"{path.removeprefix('.') or 'the value'} {expected.removeprefix('Input ').removeprefix('String ')}"


def to_json(message: BaseModel, *, indent: bool = False) -> str:
    # Not model_dump_json: it raises on a lone surrogate, and writes numbers in another way.
    return js_json.dumps(message.model_dump(), indent=indent)


def given(value: Value | MISSING) -> Value | None:
    """An optional field's value, where absent and null mean the same."""
    return None if value is MISSING else value


def or_absent(value: Value | None) -> Value | MISSING:
    return MISSING if value is None else value


def timestamp() -> str:
    return datetime.now(UTC).isoformat(timespec="milliseconds").replace("+00:00", "Z")
