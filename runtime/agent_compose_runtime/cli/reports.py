"""What the reporting commands share in the way they end."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from pydantic import BaseModel

from agent_compose_runtime.cli.streams import stdout
from agent_compose_runtime.errors import UserError
from agent_compose_runtime.javascript import js_json
from agent_compose_runtime.views.wording import plain

#: JSON allows these raw, and some terminals obey them.
_RAW_CONTROLS = re.compile("[\x7f-\x9f]")


@contextmanager
def reporting() -> Iterator[None]:
    """For the work of gathering a report: an error may quote a stored file."""
    try:
        yield
    except UserError as error:
        raise UserError(plain(str(error))) from None


def print_json(report: BaseModel) -> None:
    print_json_value(report.model_dump())


def print_json_value(value: object) -> None:
    stdout.write(_RAW_CONTROLS.sub(lambda raw: f"\\u{ord(raw[0]):04x}", js_json.dumps(value, indent=True)) + "\n")
