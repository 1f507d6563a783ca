"""From the flags that `workflow` and `run` share to the settings of a run."""

import uuid
from collections.abc import Mapping
from typing import Any

from agent_compose_contract.cli.workflow import WorkflowArgs
from agent_compose_runtime.cli.streams import stderr
from agent_compose_runtime.context.roots import Roots, absolute
from agent_compose_runtime.contract.models import given
from agent_compose_runtime.workflow.settings import RunSettings

_OF_ONE_ATTEMPT = ("runId", "resumeRunId", "rerun")


def run_settings(
    args: WorkflowArgs,
    roots: Roots,
    environment: Mapping[str, str],
    command_line: list[str],
    *,
    for_people: bool = False,
) -> RunSettings:
    is_claude_code = args.dialect == "claude-code"
    return RunSettings(
        script_file=absolute(args.script_file),
        roots=roots,
        environment=environment,
        run_id=given(args.run_id) or f"run_{uuid.uuid4()}",
        command_line=command_line,
        args_file=given(args.args_file) or "",
        args_json=given(args.args),
        arg_pairs=tuple(given(args.arg) or ()),
        resume_run_id=given(args.resume_run_id) or "",
        provider=args.provider,
        acp_command=given(args.acp_command) or "",
        model=given(args.model) or "",
        wanted_concurrency=given(args.concurrency),
        token_budget=given(args.token_budget),
        budget_basis=args.budget_basis,
        retries=args.retries,
        schema_fallback=args.schema_fallback,
        reuse_after_edit=args.reuse_after_edit,
        dialect=args.dialect,
        roles=True if is_claude_code and "roles" not in args.model_fields_set else args.roles,
        stale="rerun" if is_claude_code and "stale" not in args.model_fields_set else args.stale,
        rerun=tuple(given(args.rerun) or ()),
        dry_run=args.dry_run,
        for_people=for_people,
    )


def repeatable(values: Mapping[str, Any], roots: Roots) -> dict[str, Any]:
    """The flags that repeat a run from any folder."""
    lasting = {name: value for name, value in values.items() if name not in _OF_ONE_ATTEMPT}
    paths = {name: absolute(values[name]) for name in ("scriptFile", "argsFile") if values.get(name)}
    return lasting | paths | {"stateRoot": roots.state, "workspace": roots.workspace, "home": roots.home}


def takes_live_view(environment: Mapping[str, str]) -> bool:
    return stderr.is_terminal and environment.get("TERM") not in ("dumb", "unknown")
