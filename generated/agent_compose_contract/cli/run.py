# Generated from schemas/ by `tox -e generate`. Do not edit.

from __future__ import annotations

from typing import Annotated, Literal

from pydantic import MISSING, ConfigDict, Field

from agent_compose_contract.base import ContractModel

from ..common.definitions import Id


class RunArgs(ContractModel):
    """
    Run a workflow script in the current folder, show its progress, and print its result as JSON.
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
    Set one field of the script's `args`. The value is always a string. May be repeated.
    """
    state_root: Annotated[str | MISSING, Field(alias="stateRoot")] = MISSING
    """
    The folder that keeps conversations and workflow runs. Default: /srv/agent-compose/sandbox/state if it exists, else a folder for this workspace in $XDG_STATE_HOME or ~/.local/state.
    """
    workspace: str | MISSING = MISSING
    """
    The folder in which agents work. Default: the current folder.
    """
    home: str | MISSING = MISSING
    """
    The agents' home folder. Default: $HOME.
    """
    provider: str | MISSING = MISSING
    """
    The agent CLI to use where the script names none. Default: acp if --acp-command is given, else the first that is installed of codex, claude, gemini, opencode and pi. The dialect claude-code tries claude first.
    """
    acp_command: Annotated[str | MISSING, Field(alias="acpCommand")] = MISSING
    """
    For the provider `acp`: the command that starts an Agent Client Protocol agent, such as `qwen --acp`.
    """
    model: str | MISSING = MISSING
    """
    The model to use where the script names none. Default: the provider's.
    """
    concurrency: float = 4
    """
    How many agents may run at once, from 1 to 16. Other numbers are rounded down and brought into that range.
    """
    token_budget: Annotated[float | MISSING, Field(alias="tokenBudget")] = MISSING
    """
    Start no more agents once this many tokens are spent. Running agents still finish.
    """
    run_id: Annotated[Id | MISSING, Field(alias="runId")] = MISSING
    """
    Id of the new run. Default: the script's name and six random hex digits.
    """
    resume_run_id: Annotated[str | MISSING, Field(alias="resumeRunId")] = MISSING
    """
    Resume this earlier run: reuse its answers instead of asking those agents again. The earlier run is not changed.
    """
    reuse_after_edit: Annotated[bool, Field(alias="reuseAfterEdit")] = True
    """
    On resume, reuse answers even if the script was edited, as long as the call's key, prompt and options are the same.
    """
    stale: Literal["rerun", "reuse"] = "rerun"
    """
    On resume, what to do with a stored answer that may be out of date because a step before it ran again: `rerun` asks again, `reuse` keeps it and warns.
    """
    rerun: list[str] | MISSING = MISSING
    """
    On resume, run these steps again instead of reusing them. Give a step's id, such as `a3`, its label or its phase. May be repeated.
    """
    dry_run: Annotated[bool, Field(alias="dryRun")] = False
    """
    Try the script with placeholder answers. No agent or command runs, and no worktree is made.
    """
    budget_basis: Annotated[Literal["estimate", "reported"], Field(alias="budgetBasis")] = "reported"
    """
    What --token-budget counts: `estimate` (one token for every four characters of an answer) or `reported` (the input and output tokens that the provider reports).
    """
    retries: Annotated[int, Field(ge=0)] = 2
    """
    How many more times to try an agent after a transient failure, such as a rate limit, or an answer that breaks its schema.
    """
    schema_fallback: Annotated[bool, Field(alias="schemaFallback")] = False
    """
    Have Gemini, OpenCode and Pi write a JSON answer as text, instead of submitting it through a tool.
    """
    roles: bool = True
    """
    Give an agent that has an `agentType` the prompt, model and tools from that role's file in .agent-compose/agents or .claude/agents.
    """
    dialect: Literal["agent-compose", "claude-code"] | MISSING = MISSING
    """
    What the script was written for: `agent-compose`, or `claude-code` for Claude Code's Workflow tool. Default: `claude-code` for a script in .claude/workflows, else `agent-compose`.
    """
    progress: bool = True
    """
    On a terminal, show a live view in place of plain lines.
    """
