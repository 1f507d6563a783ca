# Generated from schemas/ by `tox -e generate`. Do not edit.

from __future__ import annotations

from typing import Annotated, Literal

from pydantic import MISSING, ConfigDict, Field

from agent_compose_contract.base import ContractModel


class PromptArgs(ContractModel):
    """
    For hosts: send one message to an agent, and print the result as a JSON line.
    """

    model_config = ConfigDict(
        extra="forbid",
    )
    provider: str
    """
    The agent CLI to use: codex, claude, gemini, opencode, pi, or acp for the agent of --acp-command. Aliases such as claude-code work too.
    """
    acp_command: Annotated[str | MISSING, Field(alias="acpCommand")] = MISSING
    """
    For the provider `acp`: the command that starts an Agent Client Protocol agent, such as `qwen --acp`.
    """
    message_file: Annotated[str, Field(alias="messageFile")]
    """
    File that holds the user's message.
    """
    state_root: Annotated[str | MISSING, Field(alias="stateRoot")] = MISSING
    """
    The folder that keeps conversations and workflow runs. Default: /srv/agent-compose/sandbox/state.
    """
    workspace: str | MISSING = MISSING
    """
    The folder in which agents work. Default: $WORKSPACE, else $AGENT_COMPOSE_WORKSPACE, else /srv/agent-compose/sandbox/workspace.
    """
    home: str | MISSING = MISSING
    """
    The agents' home folder. Default: $HOME, else /srv/agent-compose/sandbox/home.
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
    Let the agent read files, but not change them.
    """
    output_schema_file: Annotated[str | MISSING, Field(alias="outputSchemaFile")] = MISSING
    """
    Ask for an answer in JSON that follows the JSON Schema in this file.
    """
    skill: list[str] = []
    """
    Enable the skill in the folder of this name under .agents/skills in the home folder. May be repeated.
    """
    thread: Literal["new", "continue"] | MISSING = MISSING
    """
    `new` starts a conversation, and `continue` resumes the provider's last one, if there is one. Default: `new` for Gemini, `continue` for the others.
    """
    schema_fallback: Annotated[bool, Field(alias="schemaFallback")] = False
    """
    Have Gemini, OpenCode and Pi write a JSON answer as text, instead of submitting it through a tool.
    """
