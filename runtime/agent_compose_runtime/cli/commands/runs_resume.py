"""`runs resume`: a stored run's command again, as `run` would give it."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from agent_compose_contract.cli.run import RunArgs
from agent_compose_contract.cli.runs_resume import RunsResumeArgs
from agent_compose_contract.cli.workflow import WorkflowArgs
from agent_compose_runtime.cli.commands import run as run_command
from agent_compose_runtime.cli.parser import HelpRequest, parse
from agent_compose_runtime.cli.reports import reporting
from agent_compose_runtime.cli.run_lookup import state_root_with
from agent_compose_runtime.cli.streams import note, warn
from agent_compose_runtime.contract.models import given, read_model
from agent_compose_runtime.contract.schemas import PROGRAM
from agent_compose_runtime.errors import UserError
from agent_compose_runtime.process.cancellation import Cancellation
from agent_compose_runtime.workflow.settings import concurrency_for
from agent_compose_runtime.workflow.storage.attempts import latest_attempt, latest_run
from agent_compose_runtime.workflow.storage.stored_run import StoredRun


def run(args: RunsResumeArgs, environment: Mapping[str, str], cancellation: Cancellation) -> int:
    state = state_root_with(given(args.run_id), args, environment)
    with reporting():
        stored = _run_to_resume(state, given(args.run_id))
        values = _stored_flags(stored) | args.model_dump(exclude_unset=True, exclude={"run_id", "workspace"})
        # The state root may have been moved, or be seen from outside its sandbox.
        values |= {"stateRoot": str(state), "resumeRunId": stored.run.run_id}
        run_args = read_model(RunArgs, values, f"the command of run {stored.run.run_id}")
    is_later = given(args.run_id) not in (None, stored.run.run_id)
    note(f"Resuming {stored.run.run_id}" + f", the latest attempt of {args.run_id}" * is_later)
    return run_command.run(run_args, environment, cancellation)


def _run_to_resume(state: Path, run_id: str | None) -> StoredRun:
    stored = latest_attempt(state, StoredRun.open(state, run_id, warn)) if run_id else latest_run(state)
    if stored.run.dry_run is True:
        raise UserError(f"run {run_id} was a dry run, so there is nothing to resume")
    if stored.is_live():
        raise UserError(f"run {stored.run.run_id} is still going; stop it first, or wait for its end")
    return stored


def _stored_flags(stored: StoredRun) -> dict[str, Any]:
    run_id, words = stored.run.run_id, given(stored.run.command_line)
    if not words:
        raise UserError(
            f"run {run_id} does not say how it was started, since another runtime stored it; "
            f"resume it with: {PROGRAM} run <script> --resume-run-id {run_id}, and the other flags that it had"
        )
    unusable = f"run {run_id} has a command that cannot be repeated"
    try:
        invocation = parse(words)
    except (UserError, HelpRequest) as error:
        raise UserError(f"{unusable}: {error}") from None
    if invocation.schema_name == "cli/run":
        return invocation.from_variables | invocation.values
    return _as_flags_of_run(read_model(WorkflowArgs, invocation.from_variables | invocation.values, unusable))


def _as_flags_of_run(args: WorkflowArgs) -> dict[str, Any]:
    """It keeps the defaults of `workflow`, but for those that say how to resume and how to show a run."""
    left_to_run = {"stale", "reuse_after_edit", "progress", *["roles"] * (args.dialect == "claude-code")}
    values = args.model_dump(exclude={"script_file", *(left_to_run - args.model_fields_set)})
    return values | {"script": args.script_file, "concurrency": concurrency_for(given(args.concurrency))}
