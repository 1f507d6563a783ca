# Generated from schemas/ by `tox -e generate`. Do not edit.
"""What all the models share."""

from pydantic import BaseModel, ConfigDict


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
