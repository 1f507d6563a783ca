"""`workflow`: one run of a script."""

from collections.abc import Mapping
from contextlib import nullcontext

from agent_compose_contract.cli.workflow import WorkflowArgs
from agent_compose_runtime.cli.printer import Printer
from agent_compose_runtime.cli.run_settings import repeatable, run_settings, takes_live_view
from agent_compose_runtime.cli.streams import WORKFLOW_RESULT, stderr, write_result
from agent_compose_runtime.context.roots import resolve_roots
from agent_compose_runtime.contract.command_lines import command_line
from agent_compose_runtime.contract.models import given
from agent_compose_runtime.process.cancellation import Cancellation
from agent_compose_runtime.workflow.journal import Journal
from agent_compose_runtime.workflow.run import run_workflow


def run(args: WorkflowArgs, environment: Mapping[str, str], cancellation: Cancellation) -> int:
    roots = resolve_roots(environment, given(args.state_root), given(args.workspace), given(args.home))
    repeating = command_line("cli/workflow", repeatable(args.model_dump(exclude_unset=True), roots))
    settings = run_settings(args, roots, environment, repeating)
    view = None
    if args.progress and takes_live_view(environment):
        from agent_compose_runtime.views.progress.live import ProgressView

        view = ProgressView(settings, stderr, cancellation)
    journal = Journal(settings, view or Printer())
    with view.shown(journal) if view else nullcontext():
        result = run_workflow(settings, journal, cancellation)
    write_result(WORKFLOW_RESULT, result.model_dump())
    if view:
        # Last, because on the same terminal the result line can fill screens.
        view.summarize(journal, result)
    return 0
