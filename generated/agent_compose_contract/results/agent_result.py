# Generated from schemas/ by `tox -e generate`. Do not edit.

from __future__ import annotations

from typing import Annotated

from pydantic import MISSING, Field

from agent_compose_contract.base import ContractModel

from ..common.definitions import FinalTextSource, Provider, Usage


class AgentResult(ContractModel):
    """
    The result line of `prompt`, after the marker `__AGENT_RESULT__`.
    """

    provider: Provider | str
    thread_id: Annotated[str, Field(alias="threadId")]
    """
    The provider's conversation id, or empty.
    """
    stop_reason: Annotated[str, Field(alias="stopReason", min_length=1)]
    """
    `completed`, `cancelled`, or the provider's own word, such as `end_turn`, `stop` or `length`.
    """
    final_text: Annotated[str, Field(alias="finalText")]
    """
    The answer. With a schema, its JSON.
    """
    final_text_source: Annotated[FinalTextSource, Field(alias="finalTextSource")]
    transcript: str
    """
    The turn as a person would read it, as it was written to stderr. CRLF becomes LF, and the end is trimmed.
    """
    stderr: str
    """
    The first 64 KiB of Pi's stderr. Empty for the others.
    """
    usage: Usage | MISSING = MISSING
