"""Warnings as values. The core passes them to whoever called it, and only the command line prints them."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple


class Notice(NamedTuple):
    """Something that the user should know, although the work goes on."""

    text: str
    #: The file at fault, if there is one.
    path: Path | None = None
    #: It bears on whether a result can be trusted, so a workflow keeps it in the run's log too.
    logged: bool = False


Notify = Callable[[Notice], object]
