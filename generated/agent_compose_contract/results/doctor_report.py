# Generated from schemas/ by `tox -e generate`. Do not edit.

from __future__ import annotations

from typing import Annotated, Literal

from pydantic import MISSING, Field
from typing_extensions import TypeAliasType

from agent_compose_contract.base import ContractModel

from ..common.definitions import Provider

Verdict = TypeAliasType("Verdict", Literal["ok", "absent", "warning", "error"])
"""
`absent`: it is optional, and not there. `warning`: the runtime works, but perhaps not as meant. `error`: commands fail because of it.
"""


Subject = TypeAliasType(
    "Subject",
    Literal[
        "git",
        "state root",
        "workspace",
        "identity",
        "MPI catalog",
        "MCP config",
        "skill",
        "resume state",
        "ACP agent",
    ],
)
"""
What was checked.
"""


class ProviderCheck(ContractModel):
    """
    A provider's CLI.
    """

    provider: Provider | str
    verdict: Verdict
    path: str | MISSING = MISSING
    """
    The program that the runtime would start.
    """
    version: str | MISSING = MISSING
    """
    The version that it reports.
    """
    tested_version: Annotated[str, Field(alias="testedVersion")]
    """
    The version that the runtime is tested with.
    """
    install_command: Annotated[str | MISSING, Field(alias="installCommand")] = MISSING
    """
    How to install it, if it was not found.
    """
    message: str | MISSING = MISSING
    """
    What is wrong.
    """


class Check(ContractModel):
    """
    One thing that the runtime relies on.
    """

    subject: Subject | str
    verdict: Verdict
    path: str | MISSING = MISSING
    """
    Where it is, or is looked for.
    """
    message: str
    """
    What was found.
    """


class DoctorReport(ContractModel):
    """
    What `doctor --json` prints. It holds no secret.
    """

    ok: bool
    """
    No verdict is `error`, and a provider's CLI was found. Otherwise the command exits 1.
    """
    providers: list[ProviderCheck]
    """
    One entry for each provider.
    """
    checks: list[Check]
    """
    git, the folders and the host's files.
    """
