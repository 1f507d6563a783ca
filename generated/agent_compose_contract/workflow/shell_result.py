# Generated from schemas/ by `tox -e generate`. Do not edit.

from __future__ import annotations

from typing import Annotated

from pydantic import MISSING, Field

from agent_compose_contract.base import ContractModel


class ShellResult(ContractModel):
    """
    What shell() gives, and the `result` of its record.
    """

    exit_code: Annotated[int, Field(alias="exitCode")]
    """
    The command's exit code; 1 if a signal killed it.
    """
    stdout: str
    """
    The first MiB of its standard output.
    """
    stderr: str
    """
    The first MiB of its standard error.
    """
    truncated: bool | MISSING = MISSING
    """
    True if either was cut, and absent otherwise.
    """
