"""`runs show`: one stored run, as text, JSON or a page."""

from collections.abc import Mapping
from pathlib import Path

from agent_compose_contract.cli.runs_show import RunsShowArgs
from agent_compose_contract.results.run_report import RunReport
from agent_compose_contract.storage.agent_record import AgentRecord
from agent_compose_runtime.cli.reports import print_json, reporting
from agent_compose_runtime.cli.run_lookup import state_root_with
from agent_compose_runtime.cli.streams import note, stdout, warn
from agent_compose_runtime.context.roots import absolute
from agent_compose_runtime.contract.models import given
from agent_compose_runtime.errors import UserError
from agent_compose_runtime.files.writing import StorageError
from agent_compose_runtime.process.cancellation import Cancellation
from agent_compose_runtime.views.runs.activity import AgentReports
from agent_compose_runtime.views.runs.reports import report_run
from agent_compose_runtime.workflow.worktrees.git import Git


def run(args: RunsShowArgs, environment: Mapping[str, str], cancellation: Cancellation) -> int:
    state = state_root_with(args.run_id, args, environment)
    with reporting():
        report = report_run(state, args.run_id, Git(environment, cancellation), warn)
    page_file = given(args.html)
    agents = AgentReports(state, report.run_id, given(report.resumed_from), warn)
    if page_file is not None:
        _write_page(report, agents, absolute(page_file))
    if (name := given(args.agent)) is not None:
        _show_agent(report, agents, name, as_json=args.json_)
    elif args.json_:
        print_json(report)
    elif page_file is None:
        from agent_compose_runtime.views.runs.text import report_blocks
        from agent_compose_runtime.views.terminal import render, width_of

        stdout.write(render(report_blocks(report, width_of(stdout)), stdout))
    return 0


def _show_agent(report: RunReport, agents: AgentReports, name: str, *, as_json: bool) -> None:
    record = _agent_named(report, name)
    if as_json:
        print_json(agents.of(record))
        return
    from agent_compose_runtime.views.runs.agent_text import agent_blocks
    from agent_compose_runtime.views.terminal import render

    stdout.write(render(agent_blocks(agents.of(record), dry_run=report.dry_run is True), stdout))


def _agent_named(report: RunReport, name: str) -> AgentRecord:
    """By its id, or else by its label or key."""
    found = [record for record in report.agents if record.agent_id == name] or [
        record
        for record in report.agents
        if name in (record.label, record.invocation_key) or record.invocation_key.endswith(f"/key:{name}")
    ]
    if len(found) == 1:
        return found[0]
    if found:
        ids = [record.agent_id for record in found]
        raise UserError(f"run {report.run_id} has several agents called {name}; give one of {', '.join(ids)}")
    ids = [record.agent_id for record in report.agents]
    known = f"it has {' to '.join(dict.fromkeys([ids[0], ids[-1]]))}" if ids else "it has none"
    raise UserError(f"run {report.run_id} has no agent {name}; {known}")


def _write_page(report: RunReport, agents: AgentReports, path: Path) -> None:
    from agent_compose_runtime.views.runs.page import run_page

    try:
        # In place, not by a rename: the user may name a link or a pipe.
        path.write_text(run_page(report, agents), encoding="utf-8")
    except OSError as error:
        raise StorageError(path, error) from None
    note(f"wrote {path}")
