# Generated from schemas/ by `tox -e generate`. Do not edit.

from __future__ import annotations

from typing import Annotated, Literal

from pydantic import MISSING, ConfigDict, Field

from agent_compose_contract.base import ContractModel


class PromptArgs(ContractModel):
    """
    Run one turn of an agent, and print its result line.
    """

    model_config = ConfigDict(
        extra="forbid",
    )
    provider: str
    """
    codex, claude, gemini, opencode, pi or acp, or an alias.
    """
    acp_command: Annotated[str | MISSING, Field(alias="acpCommand")] = MISSING
    """
    The command line that starts the agent of the provider `acp`, such as `qwen --acp`.
    """
    message_file: Annotated[str, Field(alias="messageFile")]
    """
    File that holds the user's message.
    """
    state_root: Annotated[str | MISSING, Field(alias="stateRoot")] = MISSING
    """
    State root. Default: /srv/agent-compose/sandbox/state.
    """
    workspace: str | MISSING = MISSING
    """
    Where agents work. Default: $WORKSPACE, $AGENT_COMPOSE_WORKSPACE, /srv/agent-compose/sandbox/workspace.
    """
    home: str | MISSING = MISSING
    """
    The agents' home folder. Default: $HOME, /srv/agent-compose/sandbox/home.
    """
    model: str | MISSING = MISSING
    """
    Model to use. Default: the provider's.
    """
    effort: str | MISSING = MISSING
    """
    Reasoning effort: low, medium, high, xhigh or max. Default: the provider's.
    """
    read_only: Annotated[bool, Field(alias="readOnly")] = False
    """
    Make the provider's CLI refuse every change to a file.
    """
    output_schema_file: Annotated[str | MISSING, Field(alias="outputSchemaFile")] = MISSING
    """
    JSON Schema that the answer must follow.
    """
    skill: list[str] = []
    """
    Enable a skill. May be repeated.
    """
    thread: Literal["new", "continue"] | MISSING = MISSING
    """
    `new` starts a conversation, and `continue` resumes the provider's last one, if there is one. Default: `new` for Gemini, `continue` for the others.
    """
    schema_fallback: Annotated[bool, Field(alias="schemaFallback")] = False
    """
    Give Gemini, OpenCode and Pi a schema in their instructions alone, with no answer tool.
    """
