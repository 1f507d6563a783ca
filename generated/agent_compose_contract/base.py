# Generated from schemas/ by `tox -e generate`. Do not edit.
"""What all the models share."""

from functools import cache
from typing import TYPE_CHECKING, Any

from pydantic import BaseModel, ConfigDict, GetCoreSchemaHandler, TypeAdapter
from pydantic_core import CoreSchema

from agent_compose_contract.unions import join_errors_of_plain_unions

if TYPE_CHECKING:
    from agent_compose_contract.stream.output_frame import FrameEvent


class ContractModel(BaseModel):
    """A message of the contract. An absent field is `MISSING`, which is not None, and is not dumped."""

    model_config = ConfigDict(
        # A command builds only the validators that it uses.
        defer_build=True,
        extra="allow",
        hide_input_in_errors=True,
        serialize_by_alias=True,
        strict=True,
        validate_by_name=True,
    )

    @classmethod
    def __get_pydantic_core_schema__(cls, source: type[BaseModel], handler: GetCoreSchemaHandler) -> CoreSchema:
        schema = handler(source)
        # A host's subclass may have unions of any kind.
        if cls.__module__.startswith("agent_compose_contract."):
            model: Any = handler.resolve_ref_schema(schema)
            for field in model["schema"]["fields"].values():
                join_errors_of_plain_unions(field)
        return schema


class EventCarrier(ContractModel):
    """A frame whose `event` is kept as it came."""

    if TYPE_CHECKING:
        event: dict[str, Any]

    @property
    def typed_event(self) -> "FrameEvent":
        """`event` as a model. Raises `ValidationError` if it is none."""
        return _frame_events().validate_python(self.event)


@cache
def _frame_events() -> "TypeAdapter[FrameEvent]":
    from agent_compose_contract.stream.output_frame import FrameEvent

    return TypeAdapter(FrameEvent)
