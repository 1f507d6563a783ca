"""Turns what one runtime did into a case's `expect`, keeping only what the contract fixes.

Times, added fields, warnings, the size of chunks and the words around a provider's failure are left out. So is
whatever a hardened rule changes.
"""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from agent_compose_conformance.catalog import Invocation
from agent_compose_conformance.messages import is_message
from agent_compose_conformance.schemas import marker

PROVIDER_FAILURE = "the provider broke down"

_AGENT_RESULT = "provider threadId stopReason finalText finalTextSource transcript stderr"
_COMMAND_RESULT = "stdout stderr exitCode success cancelled stdoutTruncated stderrTruncated artifacts"
_ARTIFACTS = "stdout stderr output request result"
_RECORD = (
    "agentId invocationKey index inputHash label phase provider model effort agentType isolation status promptPreview "
    "providerSessionId worktreePath gitStatus"
)
_FRAME = "v seq type code message inputSeq mode"
_CALL = "provider input model effort thread cwd"


def _fields(value: Any, names: str) -> Any:
    """A field that one runtime lacks is one that the other has added, unless the validator misses it."""
    return {name: value[name] for name in names.split() if name in value} if isinstance(value, dict) else value


def _exactly(value: Any) -> Any:
    """A user's value, which may gain no field, and whose keys keep their order."""
    if isinstance(value, dict):
        return {"$length": len(value), "$keys": list(value)} | {key: _exactly(item) for key, item in value.items()}
    return [_exactly(item) for item in value] if isinstance(value, list) else value


def _line(text: str) -> Any:
    """A log line or an error, in which the words around a provider's failure are free."""
    if PROVIDER_FAILURE not in text:
        return text
    branch = re.match(r"(parallel branch|pipeline item) \d+ failed: ", text)
    return {"$contains": PROVIDER_FAILURE} | ({"$startsWith": branch[0]} if branch else {})


def _outcome(ended: dict[str, Any]) -> dict[str, Any]:
    result = {"result": _exactly(ended["result"])} if "result" in ended else {}
    return result | ({"error": {"message": _line(ended["error"]["message"])}} if "error" in ended else {})


def _record(record: dict[str, Any]) -> dict[str, Any]:
    fields: dict[str, Any] = _fields(record, _RECORD) | _outcome(record)
    if record["status"] == "error":  # Whether a failed turn keeps its thread is a hardened matter.
        del fields["providerSessionId"]
    return fields


def _workflow(seen: Mapping[str, Any]) -> dict[str, Any]:
    run = seen["result"]
    result = _fields(run, "runId status phases agentCount") | _outcome(run)
    result |= {"logs": list(map(_line, run["logs"])), "agents": list(map(_record, run["agents"]))}
    # When an agent's event comes, among the script's own, depends on how long storing takes.
    own = [event for event in seen["events"] if "agent" not in event]
    events = [
        _fields(e, "type title status") | ({"message": _line(e["message"])} if "message" in e else {}) for e in own
    ]
    return {"result": result, "events": {"$includes": events}, "eventTypes": {"$unordered": seen["eventTypes"]}}


def _agent_result(result: dict[str, Any]) -> Any:
    # Gemini's answer and transcript are hardened matters.
    return _fields(result, "provider threadId stopReason" if result.get("provider") == "gemini" else _AGENT_RESULT)


def _command_result(result: dict[str, Any]) -> Any:
    # Between two pipes, the order of arrival is free.
    is_one_stream = not (result["stdout"] and result["stderr"])
    fields = _fields(result, _COMMAND_RESULT + (" output" if is_one_stream else "") + " outputTruncated")
    return fields | {"artifacts": _fields(result["artifacts"], _ARTIFACTS)}


def _frame(frame: dict[str, Any]) -> Any:
    fields = _fields(frame, _FRAME)
    if "artifacts" in frame:
        return fields | _command_result(frame)
    if "event" in frame:
        is_output = frame["event"].get("type") == "output"
        fields["event"] = _fields(frame["event"], "type provider text" if is_output else "type thread_id item usage")
    return fields | _agent_result(frame)


def _stream(frames: list[dict[str, Any]]) -> Any:
    if not any(frame.get("mode") == "command" for frame in frames):
        return list(map(_frame, frames))
    whole = [_frame(frame) for frame in frames if frame["type"] not in ("stdout", "stderr", "output")]
    unnumbered = [{name: value for name, value in frame.items() if name != "seq"} for frame in whole]
    return {"$includes": unnumbered, "$last": {"type": unnumbered[-1]["type"]}}


def _failure(stderr: str) -> dict[str, Any]:
    causes = [PROVIDER_FAILURE] if PROVIDER_FAILURE in stderr else []
    # A line may start with more, such as `Error: `.
    causes += [text for line in stderr.split("\n") for text in (line, line.partition(": ")[2]) if is_message(text)]
    return {"result": None} | ({"stderr": {"$contains": causes[0]}} if causes else {})


def _with_placeholder(value: Any, root: str) -> Any:
    if isinstance(value, dict):
        return {key: _with_placeholder(item, root) for key, item in value.items()}
    if isinstance(value, list):
        return [_with_placeholder(item, root) for item in value]
    return value.replace(root, "<root>") if isinstance(value, str) else value


def any_proper_end(invocation: Invocation) -> dict[str, Any]:
    """What the reference must do, so that two runtimes that do nothing are not found alike."""
    match invocation["command"].partition(" ")[0]:
        case "stream":
            return {"exitCode": 0, "frames": {"$last": {}}}
        case "workflow":
            return {"exitCode": 0, "result": {}}
    return {"either": [{"exitCode": 0, "result": {}}, {"exitCode": 1, "result": None, "stderr": {"$regex": r"\S"}}]}


def expectation_from(seen: Mapping[str, Any], invocation: Invocation, root: Path) -> Any:
    """`seen` must have passed the validator."""
    expected = {"exitCode": seen["exitCode"], "calls": [_fields(call, _CALL) for call in seen["calls"]]}
    command = invocation["command"].partition(" ")[0]
    if command == "stream":
        expected["frames"] = _stream(seen["frames"])
    elif seen["result"] is None:
        expected |= _failure(seen["stderr"])
    elif command == "workflow":
        expected |= _workflow(seen)
    elif command == "prompt":
        expected["result"] = _agent_result(seen["result"])
    else:
        mirrored = seen["stdout"].rpartition(marker("commandResult"))[0] + marker("commandResult")
        expected |= {"result": _command_result(seen["result"]), "stdout": {"$startsWith": mirrored}}
        expected["stderr"] = {"$contains": seen["result"]["stderr"]}
    return _with_placeholder(expected, str(root))
