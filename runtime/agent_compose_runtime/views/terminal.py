"""Tables and colour. rich is given `Text` alone, never a string, which it would read as markup."""

import io
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Protocol

from rich.console import Console, RenderableType
from rich.table import Table
from rich.text import Text

from agent_compose_contract.results.run_list import AgentCounts
from agent_compose_contract.storage.agent_record import AgentRecord
from agent_compose_runtime.views.figures import count_agents
from agent_compose_runtime.views.wording import STATUS_WORDS, one_line, plain, plural, step_status, step_tone, tally

#: For the statuses of runs and agents, and the verdicts of `doctor`.
STYLES = {
    **dict.fromkeys(("completed", "done", "ok"), "green"),
    **dict.fromkeys(("failed", "error"), "red"),
    **dict.fromkeys(("aborted", "interrupted", "unfinished", "skipped", "warning"), "yellow"),
    **dict.fromkeys(("queued", "absent"), "dim"),
    "cached": "cyan",
    "running": "blue",
}

#: A pipe has no width, and gets every line whole.
_UNLIMITED_WIDTH = 100_000
_GAP = 2
_NARROWEST_CELL = 8


@dataclass(frozen=True)
class Column:
    heading: str
    #: Aligned to the right.
    figure: bool = False
    #: It is cut short, or as a last resort left out, when the table is too wide.
    elastic: bool = False


class Screen(Protocol):
    """Where a view goes: a terminal, or a pipe."""

    @property
    def is_terminal(self) -> bool: ...

    @property
    def size(self) -> tuple[int, int]: ...

    def write(self, text: str) -> None: ...


class LiveScreen(Screen, Protocol):
    @property
    def is_behind(self) -> bool:
        """It has not shown all that was written."""


def width_of(screen: Screen) -> int:
    return screen.size[0] if screen.is_terminal else _UNLIMITED_WIDTH


def render(blocks: Iterable[RenderableType], screen: Screen) -> str:
    """As text for that screen. The terminal wraps long lines itself, so that a command can be copied."""
    buffer = io.StringIO()
    console = Console(file=buffer, force_terminal=screen.is_terminal, width=width_of(screen), height=1)
    for block in blocks:
        console.print(block, soft_wrap=isinstance(block, Text))
    return "".join(line.rstrip(" ") + "\n" for line in buffer.getvalue().split("\n")[:-1])


def cell(text: str, style: str = "") -> Text:
    return Text(one_line(text), style)


def prose(text: str, style: str = "", indent: str = "") -> Text:
    return Text("\n".join(indent + line for line in plain(text).split("\n")), style)


def status_cell(status: str) -> Text:
    return Text(STATUS_WORDS.get(status, status), STYLES[status])


def step_status_cell(record: AgentRecord, *, dry_run: bool) -> Text:
    return Text(step_status(record, dry_run=dry_run), _style(step_tone(record), dry_run))


def tally_cell(counts: AgentCounts, *, dry_run: bool) -> Text:
    parts = tally(counts, dry_run=dry_run)
    return Text(", ").join(Text(words, _style(status, dry_run)) for status, words in parts.items())


def step_total(records: Sequence[AgentRecord], *, dry_run: bool) -> Text:
    """Such as `2 agents and 1 command: 2 done, 1 failed`."""
    commands = sum(record.provider == "shell" for record in records)
    kinds = [(len(records) - commands, "agent"), (commands, "command")]
    total = " and ".join(plural(count, noun) for count, noun in kinds if count) or plural(0, "agent")
    return Text(": ").join(filter(None, [Text(total), tally_cell(count_agents(records), dry_run=dry_run)]))


def _style(status: str, dry_run: bool) -> str:
    return STYLES["warning" if dry_run and status == "done" else status]


def table(columns: Sequence[Column], rows: Sequence[Sequence[Text]], width: int, *, headings: bool = True) -> Table:
    """One line for each row. A column that holds nothing is left out."""
    widths = {}
    for index, column in enumerate(columns):
        if widest := max((row[index].cell_len for row in rows), default=0):
            widths[index] = max(widest, len(column.heading) if headings else 0)
    _shrink(widths, [index for index in widths if columns[index].elastic], width)
    grid = Table(box=None, padding=(0, _GAP, 0, 0), pad_edge=False, show_header=headings, header_style="dim")
    for index, cells in widths.items():
        column = columns[index]
        grid.add_column(Text(column.heading), width=cells, no_wrap=True, justify="right" if column.figure else "left")
    for row in rows:
        grid.add_row(*(row[index] for index in widths))
    return grid


def _shrink(widths: dict[int, int], elastic: list[int], available: int) -> None:
    """rich would take from all columns alike, and cut figures and ids."""

    def excess(cap: int) -> int:
        cells = sum(min(width, cap) if index in elastic else width for index, width in widths.items())
        return cells + _GAP * (len(widths) - 1) - available

    while elastic and len(widths) > 1 and excess(_NARROWEST_CELL) > 0:
        del widths[elastic.pop()]
    cap = max((widths[index] for index in elastic), default=0)
    while cap > _NARROWEST_CELL and excess(cap) > 0:
        cap -= 1
    widths.update({index: min(widths[index], cap) for index in elastic})
