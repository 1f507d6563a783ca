"""`workflow`: one run of a script."""

import os
from contextlib import nullcontext

from agent_compose_contract.cli.workflow import WorkflowArgs
from agent_compose_runtime.contract.models import to_json
from agent_compose_runtime.output import WORKFLOW_RESULT, marked, stdout
from agent_compose_runtime.process.cancellation import Cancellation
from agent_compose_runtime.workflow.journal import Journal
from agent_compose_runtime.workflow.run import run_workflow
from agent_compose_runtime.workflow.settings import RunSettings


def run(args: WorkflowArgs, cancellation: Cancellation) -> int:
    settings = RunSettings.of(args)
    journal = Journal(settings)
    view = None
    if args.progress and _stderr_can_redraw():
        from agent_compose_runtime.views.progress.live import ProgressView

        view = ProgressView(settings, journal, cancellation)
    with view.shown() if view else nullcontext():
        result = run_workflow(settings, journal, cancellation)
    stdout.write(marked(WORKFLOW_RESULT, to_json(result)))
    if view:
        # Last, because on the same terminal the result line can fill screens.
        view.summarize(result)
    return 0


def _stderr_can_redraw() -> bool:
    return os.isatty(2) and os.environ.get("TERM") not in ("dumb", "unknown")
