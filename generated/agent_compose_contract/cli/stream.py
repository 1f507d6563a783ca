# Generated from schemas/ by `tox -e generate`. Do not edit.

from __future__ import annotations

from typing import Annotated

from pydantic import MISSING, ConfigDict, Field

from agent_compose_contract.base import ContractModel


class StreamArgs(ContractModel):
    """
    Hold a conversation, or run a command, in JSON frames on stdin and stdout.
    """

    model_config = ConfigDict(
        extra="forbid",
    )
    acp_command: Annotated[str | MISSING, Field(alias="acpCommand")] = MISSING
    """
    The command line that starts the agent of the provider `acp`, such as `qwen --acp`.
    """
    effort: str | MISSING = MISSING
    """
    Reasoning effort, where the start frame names none: low, medium, high, xhigh or max.
    """
    read_only: Annotated[bool, Field(alias="readOnly")] = False
    """
    Make the provider's CLI refuse every change to a file.
    """
    schema_fallback: Annotated[bool, Field(alias="schemaFallback")] = False
    """
    Give Gemini, OpenCode and Pi a schema in their instructions alone, with no answer tool.
    """
