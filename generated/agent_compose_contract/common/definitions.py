# Generated from schemas/ by `tox -e generate`. Do not edit.

from __future__ import annotations

from typing import Annotated, Any, Literal

from pydantic import MISSING, Field
from typing_extensions import TypeAliasType

from agent_compose_contract.base import ContractModel

Definitions = TypeAliasType("Definitions", Annotated[Any, Field(title="Definitions")])
"""
Values that several schemas share. It describes no message of its own.
"""


ContractVersion = TypeAliasType("ContractVersion", Literal["1.1"])
"""
The contract's version. The first number rises with a change that breaks a host, and the second with an addition.
"""


Provider = TypeAliasType("Provider", Literal["codex", "claude", "gemini", "opencode", "pi", "acp"])
"""
A provider's canonical name. Input is trimmed and lower-cased first, and may be an alias.
"""


StepProvider = TypeAliasType("StepProvider", Provider | Literal["shell"])
"""
What runs a step: an agent's provider, or `shell` for a shell() call.
"""


Id = TypeAliasType("Id", Annotated[str, Field(pattern="^[A-Za-z0-9][A-Za-z0-9._-]{0,127}$")])
"""
A run id, an agent key or a workflow name. It is safe as a file name.
"""


AgentId = TypeAliasType("AgentId", Annotated[str, Field(pattern="^a[1-9][0-9]*$")])
"""
`a` and the number of the agent() or shell() call.
"""


InvocationKey = TypeAliasType("InvocationKey", Annotated[str, Field(pattern="^root/")])
"""
Where a call stands in the script. It does not depend on timing.
"""


Hash = TypeAliasType("Hash", Annotated[str, Field(pattern="^sha256:[0-9a-f]{64}$")])
"""
`sha256:` and the digest of UTF-8 text, in hex.
"""


Timestamp = TypeAliasType(
    "Timestamp",
    Annotated[
        str,
        Field(
            pattern="^[0-9]{4}-(0[1-9]|1[0-2])-(0[1-9]|[12][0-9]|3[01])T([01][0-9]|2[0-3]):[0-5][0-9]:[0-5][0-9]\\.[0-9]{3}Z$"
        ),
    ],
)
"""
UTC, with milliseconds.
"""


Effort = TypeAliasType("Effort", Literal["low", "medium", "high", "xhigh", "max"])
"""
Reasoning effort. A model that does not take it runs with a warning.
"""


FinalTextSource = TypeAliasType("FinalTextSource", Literal["provider_message", "transcript_fallback", "none"])
"""
Where `finalText` came from: the provider's answer, the transcript if there was no answer, or nowhere if there was neither.
"""


FailureKind = TypeAliasType(
    "FailureKind",
    Literal["transient", "authentication", "quota", "invalid_answer", "other"],
)
"""
Why an agent failed, which decides whether trying again can help.
"""


class Usage(ContractModel):
    """
    What the provider reported for this turn, agent or run alone.
    """

    input_tokens: Annotated[int, Field(alias="inputTokens", ge=0)]
    """
    All input tokens, cached ones included.
    """
    output_tokens: Annotated[int, Field(alias="outputTokens", ge=0)]
    """
    All output tokens, reasoning included.
    """
    cached_input_tokens: Annotated[int, Field(alias="cachedInputTokens", ge=0)]
    """
    The part of `inputTokens` that was read from the provider's cache.
    """
    cost_usd: Annotated[float | MISSING, Field(alias="costUsd", ge=0.0)] = MISSING
    """
    The cost in US dollars, where the provider gives one.
    """


class ScriptLocation(ContractModel):
    """
    The line of a script at which an error arose.
    """

    file: str
    """
    The script's path, or `<inline workflow>`.
    """
    line: Annotated[int, Field(ge=1)]
    """
    The line's number, from 1.
    """
    source: str
    """
    The line's text, trimmed, and cut at 200 characters.
    """


class ErrorInfo(ContractModel):
    """
    A failure. A value that the script threw has only `message`, and `stack` where its line is known.
    """

    message: str
    """
    What went wrong.
    """
    name: str | MISSING = MISSING
    """
    The error's class, such as `WorkflowAbortError`.
    """
    stack: str | MISSING = MISSING
    """
    Where it happened, as `<script>:<line>`.
    """
    kind: FailureKind | str | MISSING = MISSING
    location: ScriptLocation | MISSING = MISSING
