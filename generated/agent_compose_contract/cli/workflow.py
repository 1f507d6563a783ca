# Generated from schemas/ by `tox -e generate`. Do not edit.

from __future__ import annotations

from typing import Annotated, Literal

from pydantic import MISSING, ConfigDict, Field

from agent_compose_contract.base import ContractModel

from ..common.definitions import Id


class WorkflowArgs(ContractModel):
    """
    For hosts: run a workflow script, and print its events and its result as JSON lines.
    """

    model_config = ConfigDict(
        extra="forbid",
    )
    script_file: Annotated[str, Field(alias="scriptFile")]
    """
    The workflow script.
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
    provider: str = "codex"
    """
    The agent CLI to use where the script names none: codex, claude, gemini, opencode, pi or acp.
    """
    acp_command: Annotated[str | MISSING, Field(alias="acpCommand")] = MISSING
    """
    For the provider `acp`: the command that starts an Agent Client Protocol agent, such as `qwen --acp`.
    """
    model: str | MISSING = MISSING
    """
    The model to use where the script names none. Default: the provider's.
    """
    concurrency: float | MISSING = MISSING
    """
    How many agents may run at once, from 1 to 16. Other numbers are rounded down and brought into that range. Default: the number of CPUs minus 2.
    """
    token_budget: Annotated[float | MISSING, Field(alias="tokenBudget")] = MISSING
    """
    Start no more agents once this many tokens are spent. Running agents still finish.
    """
    run_id: Annotated[Id | MISSING, Field(alias="runId")] = MISSING
    """
    Id of the new run. Default: run_<uuid>.
    """
    resume_run_id: Annotated[str | MISSING, Field(alias="resumeRunId")] = MISSING
    """
    Resume this earlier run: reuse its answers instead of asking those agents again. The earlier run is not changed.
    """
    reuse_after_edit: Annotated[bool, Field(alias="reuseAfterEdit")] = False
    """
    On resume, reuse answers even if the script was edited, as long as the call's key, prompt and options are the same.
    """
    stale: Literal["rerun", "reuse"] = "reuse"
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
    budget_basis: Annotated[Literal["estimate", "reported"], Field(alias="budgetBasis")] = "estimate"
    """
    What --token-budget counts: `estimate` (one token for every four characters of an answer) or `reported` (the input and output tokens that the provider reports).
    """
    retries: Annotated[int, Field(ge=0)] = 0
    """
    How many more times to try an agent after a transient failure, such as a rate limit, or an answer that breaks its schema.
    """
    schema_fallback: Annotated[bool, Field(alias="schemaFallback")] = False
    """
    Have Gemini, OpenCode and Pi write a JSON answer as text, instead of submitting it through a tool.
    """
    roles: bool = False
    """
    Give an agent that has an `agentType` the prompt, model and tools from that role's file in .agent-compose/agents or .claude/agents.
    """
    dialect: Literal["agent-compose", "claude-code"] = "agent-compose"
    """
    What the script was written for: `agent-compose`, or `claude-code` for Claude Code's Workflow tool. `claude-code` also makes --roles and `--stale rerun` the defaults.
    """
    progress: bool = False
    """
    On a terminal, show a live view in place of the raw event lines.
    """
