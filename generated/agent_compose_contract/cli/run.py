# Generated from schemas/ by `tox -e generate`. Do not edit.

from __future__ import annotations

from typing import Annotated, Literal

from pydantic import MISSING, ConfigDict, Field

from agent_compose_contract.base import ContractModel

from ..common.definitions import Id


class RunArgs(ContractModel):
    """
    Run a workflow in the current folder, show its progress, and print its result as JSON.
    """

    model_config = ConfigDict(
        extra="forbid",
    )
    script: str
    """
    A workflow script: its path, or its name in .agent-compose/workflows or .claude/workflows.
    """
    args_file: Annotated[str | MISSING, Field(alias="argsFile")] = MISSING
    """
    JSON file whose value becomes the script's `args`.
    """
    args: str | MISSING = MISSING
    """
    JSON text whose value becomes the script's `args`.
    """
    arg: list[str] | MISSING = MISSING
    """
    Set one field of the script's `args` to a text, which is never read as JSON. May be repeated.
    """
    state_root: Annotated[str | MISSING, Field(alias="stateRoot")] = MISSING
    """
    State root. Default: the sandbox's where that exists, else one for the workspace in $XDG_STATE_HOME or ~/.local/state.
    """
    workspace: str | MISSING = MISSING
    """
    Where agents work. Default: the current folder.
    """
    home: str | MISSING = MISSING
    """
    The agents' home folder. Default: $HOME.
    """
    provider: str | MISSING = MISSING
    """
    Provider of agents that name none. Default: `acp` with --acp-command, else the first that is installed, with Claude first in its dialect.
    """
    acp_command: Annotated[str | MISSING, Field(alias="acpCommand")] = MISSING
    """
    The command line that starts the agent of the provider `acp`, such as `qwen --acp`.
    """
    model: str | MISSING = MISSING
    """
    Model of agents that name none.
    """
    concurrency: float = 4
    """
    Agents at a time, truncated and clamped to 1..16.
    """
    token_budget: Annotated[float | MISSING, Field(alias="tokenBudget")] = MISSING
    """
    Start no agent once this many tokens are spent.
    """
    run_id: Annotated[Id | MISSING, Field(alias="runId")] = MISSING
    """
    Id of the new run. Default: the script's name and six digits in hex.
    """
    resume_run_id: Annotated[str | MISSING, Field(alias="resumeRunId")] = MISSING
    """
    Reuse the finished agents of this run, which is only read.
    """
    reuse_after_edit: Annotated[bool, Field(alias="reuseAfterEdit")] = True
    """
    On resume, reuse agents whose key, prompt and options are unchanged although the script changed.
    """
    stale: Literal["rerun", "reuse"] = "rerun"
    """
    On resume, what becomes of a stored answer that follows a step which has run again and may have written: `rerun` it, or `reuse` it with a warning.
    """
    rerun: list[str] | MISSING = MISSING
    """
    On resume, run these steps again: an id in the resumed run such as `a3`, a label or a phase. May be repeated.
    """
    dry_run: Annotated[bool, Field(alias="dryRun")] = False
    """
    Run the script with placeholder answers: no provider starts and no worktree is made.
    """
    budget_basis: Annotated[Literal["estimate", "reported"], Field(alias="budgetBasis")] = "reported"
    """
    What --token-budget counts: `estimate` (a quarter of each result's length) or `reported` (input and output tokens).
    """
    retries: Annotated[int, Field(ge=0)] = 2
    """
    Further tries for an agent after a transient failure or an answer that breaks its schema.
    """
    schema_fallback: Annotated[bool, Field(alias="schemaFallback")] = False
    """
    Give Gemini, OpenCode and Pi a schema in their instructions alone, with no answer tool.
    """
    roles: bool = True
    """
    Take the prompt, model and tools of an `agentType` from its file in .agent-compose/agents or .claude/agents.
    """
    dialect: Literal["agent-compose", "claude-code"] | MISSING = MISSING
    """
    Whose rules the script follows: `agent-compose` or `claude-code`. Default: `claude-code` below .claude/workflows.
    """
    progress: bool = True
    """
    On a terminal, show a live view in place of plain lines.
    """
