"""What a run's settings can add to an error of its script."""

import re
from collections.abc import Iterator

from rich.text import Text

from agent_compose_contract.common.definitions import ScriptLocation
from agent_compose_runtime.workflow.settings import RunSettings

_NO_ARGS = "No arguments were passed, so `args` holds nothing. `run` takes them as --arg name=value."


def hints(message: str, location: ScriptLocation | None, settings: RunSettings) -> Iterator[Text]:
    has_args = settings.args_file or settings.args_json is not None or settings.arg_pairs
    # A nested workflow has args of its own.
    if has_args or not location or location.file != str(settings.script_file):
        return
    if "TypeError: " in message and re.search(r"(?<![.\w$])args\b", location.source):
        yield Text(_NO_ARGS, "yellow")
