"""Progress while cases run, each failure as it happens, and the scores at the end."""

import textwrap
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeElapsedColumn
from rich.table import Table

from agent_compose_conformance.harness.preflight import SetupProblem
from agent_compose_conformance.reports.outcomes import describe_failure, note_on
from agent_compose_conformance.reports.scores import citation, score, summarize
from agent_compose_conformance.reports.text import printable
from agent_compose_conformance.runner import Outcome, Run


def make_console() -> Console:
    """A runtime's output is never read as markup, and a command is never wrapped."""
    return Console(markup=False, emoji=False, highlight=False, soft_wrap=True)


@contextmanager
def progress(console: Console, total: int) -> Iterator[Callable[[Outcome], None]]:
    """A bar on a terminal; in a log, a line for each case."""
    columns = (BarColumn(), MofNCompleteColumn(), TimeElapsedColumn(), TextColumn("{task.description}"))
    bar = Progress(*columns, console=console, transient=True)
    task = bar.add_task("", total=total)

    def on_outcome(outcome: Outcome) -> None:
        bar.update(task, advance=1, description=outcome.case.id)
        heading = f"[{bar.tasks[0].completed:.0f}/{total}] {outcome.status}: {outcome.case.id}"
        heading += f" ({note})" if (note := note_on(outcome)) else ""
        if outcome.status.fails_the_run:
            console.print(heading, style="bold red")
            console.print(textwrap.indent(describe_failure(outcome), "    ") + "\n")
        elif outcome.folder:
            console.print(f"{heading} (kept: {outcome.folder})")
        elif not console.is_terminal:
            console.print(heading)

    if console.is_terminal:
        with bar:
            yield on_outcome
    else:
        yield on_outcome


def print_problem(console: Console, problem: SetupProblem) -> None:
    console.print(printable(f"setup problem: {problem}"), style="bold red")
    console.print("If the fault is the runtime's own, --no-setup-check leaves it to the cases.")


def _scores(run: Run) -> Table:
    areas = run.by_area()
    profiles = list(dict.fromkeys(profile for profile, _ in areas))
    table = Table("area", box=None, pad_edge=False)
    for profile in profiles:
        table.add_column(profile, justify="right")
    for area in sorted({area for _, area in areas}):
        table.add_row(area, *(score(areas[p, area]) if (p, area) in areas else "" for p in profiles))
    totals = (score([o for o in run.outcomes if o.case.profile == p]) for p in profiles)
    table.add_row("all", *totals, style="bold")
    return table


def print_summary(console: Console, run: Run) -> None:
    if run.outcomes:
        console.print()
        console.print(_scores(run))
    console.print()
    for name, text in citation(run).items():
        console.print(f"{name}: {text}")
    console.print()
    for outcome in run.outcomes:
        if outcome.status.fails_the_run:
            console.print(f"{outcome.status}: {outcome.case.id}", style="red")
    console.print(summarize(run), style="bold green" if run.succeeded else "bold red")
