# Generated from schemas/ by `tox -e generate`. Do not edit.

from __future__ import annotations

from typing import Annotated

from pydantic import MISSING, ConfigDict, Field

from agent_compose_contract.base import ContractModel


class StreamArgs(ContractModel):
    """
    For hosts: talk to an agent, or run a command, through JSON lines on stdin and stdout.
    """

    model_config = ConfigDict(
        extra="forbid",
    )
    acp_command: Annotated[str | MISSING, Field(alias="acpCommand")] = MISSING
    """
    For the provider `acp`: the command that starts an Agent Client Protocol agent, such as `qwen --acp`.
    """
    effort: str | MISSING = MISSING
    """
    Reasoning effort: low, medium, high, xhigh or max. An `effort` in the start frame wins.
    """
    read_only: Annotated[bool, Field(alias="readOnly")] = False
    """
    Let the agent read files, but not change them.
    """
    schema_fallback: Annotated[bool, Field(alias="schemaFallback")] = False
    """
    Have Gemini, OpenCode and Pi write a JSON answer as text, instead of submitting it through a tool.
    """
