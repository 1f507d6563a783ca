# Generated from schemas/ by `tox -e generate`. Do not edit.

from __future__ import annotations

from typing import Annotated, Literal

from pydantic import ConfigDict, Field

from agent_compose_contract.base import ContractModel


class SystemContext(ContractModel):
    """
    The constants of the host/guest contract. A system context joins these parts with a blank line, leaving out empty ones: the workflow agent's header; the identity heading, a blank line and the trimmed identity; the MPI block; and, for Codex and Gemini, the skills heading, a blank line and one line a skill. The MPI block is its heading, a blank line, its introduction, a blank line, the catalog trimmed at its end, and a newline, which it loses when an identity precedes it. `{name}` marks a placeholder.
    """

    model_config = ConfigDict(
        extra="forbid",
    )
    default_state_root: Annotated[Literal["/srv/agent-compose/sandbox/state"], Field(alias="defaultStateRoot")] = (
        "/srv/agent-compose/sandbox/state"
    )
    """
    The state root without --state-root.
    """
    default_workspace: Annotated[Literal["/srv/agent-compose/sandbox/workspace"], Field(alias="defaultWorkspace")] = (
        "/srv/agent-compose/sandbox/workspace"
    )
    """
    The workspace without --workspace, $WORKSPACE or $AGENT_COMPOSE_WORKSPACE.
    """
    default_home: Annotated[Literal["/srv/agent-compose/sandbox/home"], Field(alias="defaultHome")] = (
        "/srv/agent-compose/sandbox/home"
    )
    """
    The home folder without --home or $HOME.
    """
    runtime_folder: Annotated[Literal["runtime"], Field(alias="runtimeFolder")] = "runtime"
    """
    The runtime root: this folder, beside the state root.
    """
    system_prompt_path: Annotated[
        Literal["agents/system-prompts/system-prompt.txt"],
        Field(alias="systemPromptPath"),
    ] = "agents/system-prompts/system-prompt.txt"
    """
    The agent's identity, below the state root. A missing file counts as empty.
    """
    identity_heading: Annotated[Literal["## Agent Identity"], Field(alias="identityHeading")] = "## Agent Identity"
    """
    Precedes the identity.
    """
    mpi_catalog_path: Annotated[Literal["mpi/catalog.md"], Field(alias="mpiCatalogPath")] = "mpi/catalog.md"
    """
    The Model Program Interface catalog, below the runtime root. A missing file counts as empty.
    """
    mpi_resources_path: Annotated[Literal["mpi/resources"], Field(alias="mpiResourcesPath")] = "mpi/resources"
    """
    The files that the catalog refers to, below the runtime root.
    """
    mpi_heading: Annotated[Literal["## MPI Catalog"], Field(alias="mpiHeading")] = "## MPI Catalog"
    """
    Starts the MPI block.
    """
    mpi_introduction: Annotated[
        Literal[
            "The runtime provided the following Model Program Interface (MPI) catalog as high-priority context.\nDetailed MPI resource files are available under {resources}. Read them on demand when the catalog references them."
        ],
        Field(alias="mpiIntroduction"),
    ] = "The runtime provided the following Model Program Interface (MPI) catalog as high-priority context.\nDetailed MPI resource files are available under {resources}. Read them on demand when the catalog references them."
    """
    Precedes the catalog.
    """
    skills_path: Annotated[Literal[".agents/skills"], Field(alias="skillsPath")] = ".agents/skills"
    """
    One folder a skill, below the home folder.
    """
    skill_file: Annotated[Literal["SKILL.md"], Field(alias="skillFile")] = "SKILL.md"
    """
    The file in a skill's folder whose front matter describes it.
    """
    skills_heading: Annotated[Literal["## Agent Skills"], Field(alias="skillsHeading")] = "## Agent Skills"
    """
    Precedes the skill lines.
    """
    skill_line: Annotated[Literal["- {name}: {description} ({folder})"], Field(alias="skillLine")] = (
        "- {name}: {description} ({folder})"
    )
    """
    One enabled skill.
    """
    skill_description_limit: Annotated[Literal[200], Field(alias="skillDescriptionLimit")] = 200
    """
    A longer description is cut to this many UTF-16 units, plus `...`.
    """
    label_line: Annotated[Literal["Workflow agent label: {value}"], Field(alias="labelLine")] = (
        "Workflow agent label: {value}"
    )
    """
    First line of a workflow agent's header.
    """
    phase_line: Annotated[Literal["Workflow phase: {value}"], Field(alias="phaseLine")] = "Workflow phase: {value}"
    """
    Second line, if it has a phase.
    """
    agent_type_line: Annotated[Literal["Workflow agent type: {value}"], Field(alias="agentTypeLine")] = (
        "Workflow agent type: {value}"
    )
    """
    Third line, if it has a type.
    """
    isolation_line: Annotated[Literal["Workflow isolation: {value}"], Field(alias="isolationLine")] = (
        "Workflow isolation: {value}"
    )
    """
    Fourth line, if it is isolated.
    """
    mcp_config_path: Annotated[Literal["agents/mcp/config.json"], Field(alias="mcpConfigPath")] = (
        "agents/mcp/config.json"
    )
    """
    The MCP servers, below the state root. A missing file means no servers.
    """
    provider_state_path: Annotated[Literal["agents/providers"], Field(alias="providerStatePath")] = "agents/providers"
    """
    The resume state, below the session root.
    """
    ready_file_variable: Annotated[
        Literal["AGENT_COMPOSE_INTERNAL_EXECUTION_READY_FILE"],
        Field(alias="readyFileVariable"),
    ] = "AGENT_COMPOSE_INTERNAL_EXECUTION_READY_FILE"
    """
    Names a file that gets the runtime's pid once SIGTERM is handled, and is removed at exit.
    """
    output_variable: Annotated[Literal["AGENT_COMPOSE_RUNTIME_OUTPUT"], Field(alias="outputVariable")] = (
        "AGENT_COMPOSE_RUNTIME_OUTPUT"
    )
    """
    Set to `frames`, it makes `prompt` print frames in place of its result line. Children do not inherit it.
    """
    events_variable: Annotated[Literal["AGENT_COMPOSE_RUNTIME_EVENTS"], Field(alias="eventsVariable")] = (
        "AGENT_COMPOSE_RUNTIME_EVENTS"
    )
    """
    Set to `neutral`, it makes `stream` send agent events alone. Children do not inherit it.
    """
    resolved_model_variable: Annotated[
        Literal["AGENT_COMPOSE_RESOLVED_MODEL"], Field(alias="resolvedModelVariable")
    ] = "AGENT_COMPOSE_RESOLVED_MODEL"
    """
    The model as Pi names it, in place of the one derived from --model.
    """
