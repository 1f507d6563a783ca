# Generated from schemas/ by `tox -e generate`. Do not edit.

from __future__ import annotations

from typing import Annotated, Literal

from pydantic import MISSING, Field
from typing_extensions import TypeAliasType

from agent_compose_contract.base import ContractModel
from agent_compose_contract.unions import OneOf, Variant


class RequestBase(ContractModel):
    """
    What both modes take.
    """

    args: list[str | float | bool | None] | MISSING = MISSING
    """
    The program's arguments. Values that are not strings are written as JavaScript writes them.
    """
    cwd: str | MISSING | None = MISSING
    """
    The working folder. Default: the workspace.
    """
    env: dict[str, str | float | bool | None] | MISSING = MISSING
    """
    Added to the runtime's environment, last.
    """
    timeout_ms: Annotated[float | str | MISSING | None, Field(alias="timeoutMs")] = MISSING
    """
    If above 0: SIGTERM to the command after this long and SIGKILL 1 s later, then exit 1 with no result.
    """
    max_output_bytes: Annotated[float | str | MISSING | None, Field(alias="maxOutputBytes")] = MISSING
    """
    Bytes kept in the result of each of stdout, stderr and output. Default, also for values below 1: 1048576.
    """
    artifact_dir: Annotated[str | MISSING | None, Field(alias="artifactDir")] = MISSING
    """
    Where output, request and result are stored. Default: the request file's folder.
    """
    home: str | MISSING | None = MISSING
    """
    Only recorded: the command inherits HOME.
    """
    state_root: Annotated[str | MISSING | None, Field(alias="stateRoot")] = MISSING
    """
    Given to the command as STATE_ROOT.
    """
    runtime_root: Annotated[str | MISSING | None, Field(alias="runtimeRoot")] = MISSING
    """
    Given to the command as RUNTIME_ROOT. Default: $RUNTIME_ROOT, else $AGENT_COMPOSE_RUNTIME_ROOT, else `runtime` beside the state root.
    """


class ProgramRequest(RequestBase):
    """
    Run a program, without a shell.
    """

    mode: Literal["exec"]
    """
    The mode.
    """
    command: Annotated[str, Field(min_length=1)]
    """
    The program.
    """


class ShellRequest(RequestBase):
    """
    Run a script with `bash -lc`.
    """

    mode: Literal["shell"]
    """
    The mode.
    """
    script: Annotated[str, Field(min_length=1)]
    """
    The script.
    """


ExecRequest = TypeAliasType(
    "ExecRequest",
    Annotated[
        ProgramRequest | ShellRequest,
        Field(title="ExecRequest"),
        OneOf(
            "mode",
            Variant(ProgramRequest, tags=("exec",)),
            Variant(ShellRequest, tags=("shell",)),
        ),
    ],
)
"""
The request of `exec`. The runtime stores it as `command-request.json`, with its defaults filled in and unknown fields kept. An empty string counts as absent.
"""
