"""`workflow`: one run of a script."""

import uuid
from collections.abc import Mapping
from contextlib import nullcontext

from agent_compose_contract.cli.workflow import WorkflowArgs
from agent_compose_runtime.cli.printer import Printer
from agent_compose_runtime.cli.streams import WORKFLOW_RESULT, marked, stderr, stdout
from agent_compose_runtime.context.roots import Roots, absolute, resolve_roots
from agent_compose_runtime.contract.command_lines import command_line
from agent_compose_runtime.contract.models import given, to_json
from agent_compose_runtime.process.cancellation import Cancellation
from agent_compose_runtime.workflow.journal import Journal
from agent_compose_runtime.workflow.run import run_workflow
from agent_compose_runtime.workflow.settings import RunSettings


def run(args: WorkflowArgs, environment: Mapping[str, str], cancellation: Cancellation) -> int:
    settings = _settings(args, environment)
    view = None
    if args.progress and stderr.is_terminal and environment.get("TERM") not in ("dumb", "unknown"):
        from agent_compose_runtime.views.progress.live import ProgressView

        view = ProgressView(settings, stderr, cancellation)
    journal = Journal(settings, view or Printer())
    with view.shown(journal) if view else nullcontext():
        result = run_workflow(settings, journal, cancellation)
    stdout.write(marked(WORKFLOW_RESULT, to_json(result)))
    if view:
        # Last, because on the same terminal the result line can fill screens.
        view.summarize(journal, result)
    return 0


def _settings(args: WorkflowArgs, environment: Mapping[str, str]) -> RunSettings:
    roots = resolve_roots(environment, given(args.state_root), given(args.workspace), given(args.home))
    is_claude_code = args.dialect == "claude-code"
    return RunSettings(
        script_file=absolute(args.script_file),
        roots=roots,
        environment=environment,
        run_id=given(args.run_id) or f"run_{uuid.uuid4()}",
        command_line=_repeating_command_line(args, roots),
        args_file=given(args.args_file) or "",
        args_json=given(args.args),
        arg_pairs=tuple(given(args.arg) or ()),
        resume_run_id=given(args.resume_run_id) or "",
        provider=args.provider,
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
    )


def _repeating_command_line(args: WorkflowArgs, roots: Roots) -> list[str]:
    values = args.model_dump(exclude_unset=True, exclude={"run_id", "resume_run_id", "rerun"})
    values |= {name: absolute(values[name]) for name in ("scriptFile", "argsFile") if values.get(name)}
    values |= {"stateRoot": roots.state, "workspace": roots.workspace, "home": roots.home}
    return command_line("cli/workflow", values)
