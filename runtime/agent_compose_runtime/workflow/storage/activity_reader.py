"""Reading what one agent was asked and did."""

from pathlib import Path

from pydantic import TypeAdapter

from agent_compose_contract.storage.agent_activity import AgentActivity
from agent_compose_runtime.files.reading import UnreadableFileError
from agent_compose_runtime.javascript import js_json
from agent_compose_runtime.notices import Notice, Notify

_ENTRY: TypeAdapter[AgentActivity] = TypeAdapter(AgentActivity)
#: An entry holds a provider's event, which may nest deeper than a user's values.
_MAX_DEPTH = 210


def read_activity(path: Path, notify: Notify) -> list[AgentActivity]:
    """Empty if none was stored, as for an agent that never started."""
    try:
        # What follows the last newline is still being written, or was cut by a kill.
        *lines, _ = path.read_bytes().split(b"\n")
    except FileNotFoundError:
        return []
    except OSError as error:
        notify(Notice(str(UnreadableFileError("agent activity", path, error)), path))
        return []
    entries = []
    for number, line in enumerate(lines, 1):
        try:
            entries.append(_ENTRY.validate_python(js_json.loads(line.decode(), _MAX_DEPTH), by_name=False))
        except ValueError:
            notify(Notice(f"line {number} of {path} is no entry that this version knows, and is left out", path))
    return entries
