"""`runs show`: one stored run, as text, JSON or a page."""

from collections.abc import Mapping
from pathlib import Path

from agent_compose_contract.cli.runs_show import RunsShowArgs
from agent_compose_contract.results.run_report import RunReport
from agent_compose_runtime.cli.reports import print_json, reporting
from agent_compose_runtime.cli.streams import note, stdout, warn
from agent_compose_runtime.context.roots import absolute, find_roots
from agent_compose_runtime.contract.models import given
from agent_compose_runtime.files.writing import StorageError
from agent_compose_runtime.process.cancellation import Cancellation
from agent_compose_runtime.views.runs.reports import report_run
from agent_compose_runtime.workflow.worktrees.git import Git


def run(args: RunsShowArgs, environment: Mapping[str, str], cancellation: Cancellation) -> int:
    state = find_roots(environment, given(args.state_root)).state
    with reporting():
        report = report_run(state, args.run_id, Git(environment, cancellation), warn)
    page_file = given(args.html)
    if page_file is not None:
        _write_page(report, absolute(page_file))
    if args.json_:
        print_json(report)
    elif page_file is None:
        from agent_compose_runtime.views.runs.text import report_blocks
        from agent_compose_runtime.views.terminal import render, width_of

        stdout.write(render(report_blocks(report, width_of(stdout)), stdout))
    return 0


def _write_page(report: RunReport, path: Path) -> None:
    from agent_compose_runtime.views.runs.page import run_page

    try:
        # In place, not by a rename: the user may name a link or a pipe.
        path.write_text(run_page(report), encoding="utf-8")
    except OSError as error:
        raise StorageError(path, error) from None
    note(f"wrote {path}")
