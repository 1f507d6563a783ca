# Generated from schemas/ by `tox -e generate`. Do not edit.

from __future__ import annotations

from typing import Annotated, Literal

from pydantic import MISSING, Field
from typing_extensions import TypeAliasType

from agent_compose_contract.base import ContractModel
from agent_compose_contract.unions import OneOf, Variant

from ..host.exec_request import ExecRequest


class StartFrame(ContractModel):
    """
    Open a conversation.
    """

    v: Literal[1]
    """
    The protocol's version.
    """
    seq: Annotated[int, Field(ge=0)]
    """
    The frame's number. Output counts from 0.
    """
    type: Literal["start"]
    """
    The frame's type.
    """
    provider: str
    """
    As --provider.
    """
    acp_command: Annotated[str | MISSING, Field(alias="acpCommand")] = MISSING
    """
    Overrides --acp-command.
    """
    state_root: Annotated[str | MISSING, Field(alias="stateRoot")] = MISSING
    """
    As --state-root.
    """
    workspace: str | MISSING = MISSING
    """
    As --workspace.
    """
    home: str | MISSING = MISSING
    """
    As --home.
    """
    model: str | MISSING = MISSING
    """
    As --model.
    """
    output_schema_file: Annotated[str | MISSING, Field(alias="outputSchemaFile")] = MISSING
    """
    As --output-schema-file.
    """
    skills: list[str] | MISSING = MISSING
    """
    As --skill.
    """
    effort: str | MISSING = MISSING
    """
    As an agent's `effort`. Empty is none.
    """


class MessageFrame(ContractModel):
    """
    Run one turn.
    """

    v: Literal[1]
    """
    The protocol's version.
    """
    seq: Annotated[int, Field(ge=0)]
    """
    The frame's number. Output counts from 0.
    """
    type: Literal["human_message"]
    """
    The frame's type.
    """
    message: str
    """
    The user's message.
    """


class TextFrame(ContractModel):
    """
    Run one turn, with the message in `text` instead of `message`.
    """

    v: Literal[1]
    """
    The protocol's version.
    """
    seq: Annotated[int, Field(ge=0)]
    """
    The frame's number. Output counts from 0.
    """
    type: Literal["human_message"]
    """
    The frame's type.
    """
    text: str
    """
    The user's message.
    """


class CloseFrame(ContractModel):
    """
    End the stream: `cancel` interrupts the turn that is running, `eof` waits for it.
    """

    v: Literal[1]
    """
    The protocol's version.
    """
    seq: Annotated[int, Field(ge=0)]
    """
    The frame's number. Output counts from 0.
    """
    type: Literal["cancel", "eof"]
    """
    The frame's type.
    """


class CommandStartFrame(ContractModel):
    """
    Run a command; the stream ends with its result.
    """

    v: Literal[1]
    """
    The protocol's version.
    """
    seq: Annotated[int, Field(ge=0)]
    """
    The frame's number. Output counts from 0.
    """
    type: Literal["start"]
    """
    The frame's type.
    """
    mode: Literal["command"]
    """
    Selects command mode.
    """
    request: ExecRequest
    artifact_dir: Annotated[str | MISSING, Field(alias="artifactDir")] = MISSING
    """
    Where artifacts go, if the request names no folder. Default: the current one.
    """
    state_root: Annotated[str | MISSING, Field(alias="stateRoot")] = MISSING
    """
    As --state-root.
    """
    workspace: str | MISSING = MISSING
    """
    As --workspace.
    """
    home: str | MISSING = MISSING
    """
    As --home.
    """


class CommandFrame(ContractModel):
    """
    Run a command: a shorter form of the `start` frame with the mode `command`.
    """

    v: Literal[1]
    """
    The protocol's version.
    """
    seq: Annotated[int, Field(ge=0)]
    """
    The frame's number. Output counts from 0.
    """
    type: Literal["command"]
    """
    The frame's type.
    """
    request: ExecRequest
    artifact_dir: Annotated[str | MISSING, Field(alias="artifactDir")] = MISSING
    """
    Where artifacts go, if the request names no folder. Default: the current one.
    """
    state_root: Annotated[str | MISSING, Field(alias="stateRoot")] = MISSING
    """
    As --state-root.
    """
    workspace: str | MISSING = MISSING
    """
    As --workspace.
    """
    home: str | MISSING = MISSING
    """
    As --home.
    """


InputFrame = TypeAliasType(
    "InputFrame",
    Annotated[
        StartFrame | CommandStartFrame | CommandFrame | MessageFrame | TextFrame | CloseFrame,
        Field(title="InputFrame"),
        OneOf(
            "type",
            Variant(StartFrame, tags=("start",)),
            Variant(CommandStartFrame, tags=("start",), signs=("mode", "request")),
            Variant(CommandFrame, tags=("command",)),
            Variant(MessageFrame, tags=("human_message",)),
            Variant(TextFrame, tags=("human_message",), signs=("text",)),
            Variant(CloseFrame, tags=("cancel", "eof")),
        ),
    ],
)
"""
A line on the stdin of `stream`. A runtime takes a null field as absent.
"""
