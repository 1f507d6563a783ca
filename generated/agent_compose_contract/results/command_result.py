# Generated from schemas/ by `tox -e generate`. Do not edit.

from __future__ import annotations

from typing import Annotated

from pydantic import Field

from agent_compose_contract.base import ContractModel


class Artifacts(ContractModel):
    """
    Where the whole output, the request and this result are stored.
    """

    stdout: str
    """
    Path of `stdout.txt`.
    """
    stderr: str
    """
    Path of `stderr.txt`.
    """
    output: str
    """
    Path of `output.txt`.
    """
    request: str
    """
    Path of `command-request.json`.
    """
    result: str
    """
    Path of `command-result.json`.
    """


class CommandResult(ContractModel):
    """
    The result line of `exec`, after the marker `__COMMAND_RESULT__`; also the content of `command-result.json`.
    """

    stdout: str
    """
    The start of stdout, up to `maxOutputBytes`.
    """
    stderr: str
    """
    The start of stderr, up to `maxOutputBytes`.
    """
    output: str
    """
    The start of both streams together, in the order of arrival.
    """
    exit_code: Annotated[int, Field(alias="exitCode", ge=0, le=255)]
    """
    The command's code. After a signal it is 1, or 143 if the command was cancelled.
    """
    success: bool
    """
    Code 0, and not cancelled.
    """
    cancelled: bool
    """
    The runtime was asked to stop.
    """
    stdout_truncated: Annotated[bool, Field(alias="stdoutTruncated")]
    """
    `stdout` was cut.
    """
    stderr_truncated: Annotated[bool, Field(alias="stderrTruncated")]
    """
    `stderr` was cut.
    """
    output_truncated: Annotated[bool, Field(alias="outputTruncated")]
    """
    `output` was cut.
    """
    artifacts: Artifacts
