"""The captures, which are recorded runs of the real CLIs, and the actions in which a stand-in repeats one."""

import json
from typing import Any, NamedTuple

from agent_compose_conformance.catalog import PACKAGE_DIR

CAPTURE_DIR = PACKAGE_DIR / "captures"


class Capture(NamedTuple):
    events: list[dict[str, Any]]
    stderr: str
    #: None for a run that was interrupted.
    exit_code: int | None

    @property
    def stdout(self) -> str:
        return "".join(json.dumps(event, ensure_ascii=False) + "\n" for event in self.events)


def capture_names() -> list[str]:
    return sorted(f"{path.parent.name}/{path.stem}" for path in CAPTURE_DIR.glob("*/*.json"))


def read_capture(name: str) -> Capture:
    recorded = json.loads((CAPTURE_DIR / f"{name}.json").read_bytes())
    return Capture(recorded["events"], recorded["stderr"], recorded["exitCode"])


def with_replays(actions: Any) -> Any:
    """Turn each `replay` into plain actions."""
    if isinstance(actions, dict):
        return {text: with_replays(each) for text, each in actions.items()}
    plain: list[Any] = []
    for action in actions:
        if isinstance(action, dict) and "replay" in action:
            capture = read_capture(action["replay"])
            plain += [{"stderr": capture.stderr}, {"stdout": capture.stdout}]
            plain.append("hang" if capture.exit_code is None else {"exit": capture.exit_code})
        else:
            plain.append(action)
    return plain
