"""`workflow`: one run of a script."""

from agent_compose_contract.cli.workflow import WorkflowArgs
from agent_compose_runtime.process.cancellation import Cancellation
from agent_compose_runtime.wire.models import to_json
from agent_compose_runtime.wire.output import WORKFLOW_RESULT, marked, stdout
from agent_compose_runtime.workflow.journal import Journal
from agent_compose_runtime.workflow.run import run_workflow
from agent_compose_runtime.workflow.settings import RunSettings


def run(args: WorkflowArgs, cancellation: Cancellation) -> int:
    settings = RunSettings.of(args)
    journal = Journal(settings)
    result = run_workflow(settings, journal, cancellation)
    stdout.write(marked(WORKFLOW_RESULT, to_json(result)))
    return 0
