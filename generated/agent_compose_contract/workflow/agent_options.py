# Generated from schemas/ by `tox -e generate`. Do not edit.

from __future__ import annotations

from typing import Annotated, Any, Literal

from pydantic import MISSING, ConfigDict, Field

from agent_compose_contract.base import ContractModel

from ..common.definitions import Effort, Id


class AgentOptions(ContractModel):
    """
    The second argument of agent(). Any other key causes a warning.
    """

    model_config = ConfigDict(
        extra="forbid",
    )
    key: Id | MISSING = MISSING
    """
    A stable name for the call, by which a resume finds its answer. Default: its position among the calls of its branch.
    """
    label: str | MISSING = MISSING
    """
    Shown in events and reports. Default: `<phase> agent <key or number>`.
    """
    phase: str | MISSING = MISSING
    """
    The call's phase, in place of the one that phase() set.
    """
    schema_: Annotated[dict[str, Any] | MISSING, Field(alias="schema")] = MISSING
    """
    A JSON Schema for the answer, which is then parsed and checked.
    """
    provider: str | MISSING = MISSING
    """
    Overrides --provider.
    """
    acp_command: Annotated[str | MISSING, Field(alias="acpCommand")] = MISSING
    """
    Overrides --acp-command. Only for the provider `acp`.
    """
    model: str | MISSING = MISSING
    """
    Overrides --model.
    """
    effort: Effort | MISSING = MISSING
    read_only: Annotated[bool | MISSING, Field(alias="readOnly")] = MISSING
    """
    The provider's CLI refuses every change to a file.
    """
    isolation: Literal["worktree"] | MISSING = MISSING
    """
    Run in a detached git worktree of the workspace's HEAD.
    """
    worktree: Id | MISSING = MISSING
    """
    Run in the git worktree of this name, which the run's steps share.
    """
    thread: Id | MISSING = MISSING
    """
    Continue the conversation of this name. All its turns need the same provider and `worktree`.
    """
    agent_type: Annotated[str | MISSING, Field(alias="agentType")] = MISSING
    """
    A role. The agent is told its name, and with --roles gets the prompt, model and tools of its file.
    """
    timeout_ms: Annotated[float | MISSING, Field(alias="timeoutMs", gt=0.0)] = MISSING
    """
    Fail the agent after this long, counted from its start, over all its tries.
    """
    retries: Annotated[int | MISSING, Field(ge=0)] = MISSING
    """
    Overrides --retries.
    """
