"""Captured stdout and stderr: result lines, stream frames and workflow events."""

from dataclasses import dataclass

from agent_compose_conformance.schemas import marker
from agent_compose_conformance.validation.documents import Document, Findings

RESULT_SCHEMAS = {
    "agentResult": "results/agent-result",
    "workflowResult": "results/workflow-result",
    "commandResult": "results/command-result",
}
CLOSING_EVENTS = ("workflow_complete", "workflow_error")
TURN_FRAMES = ("agent_event", "agent_turn_completed")
CHUNK_FRAMES = ("stdout", "stderr", "output")


@dataclass(frozen=True)
class MarkedLine:
    number: int
    kind: str
    before: str
    payload: str


def _result_lines(stdout: str) -> list[MarkedLine]:
    """As the host finds them: the command marker last on its line, the others at its start."""
    found = []
    for number, line in enumerate(stdout.split("\n"), 1):
        for kind in RESULT_SCHEMAS:
            split = line.rpartition if kind == "commandResult" else line.partition
            before, is_marked, payload = split(marker(kind))
            if is_marked and (kind == "commandResult" or not before):
                found.append(MarkedLine(number, kind, before, payload))
                break
    return found


def result_line(stdout: str) -> MarkedLine | None:
    return next(reversed(_result_lines(stdout)), None)


def event_lines(stderr: str) -> list[MarkedLine]:
    """Also those glued to a transcript, as the original writes them; not an indented marker."""
    found = []
    for number, line in enumerate(stderr.split("\n")[:-1], 1):
        before, is_marked, payload = line.partition(marker("workflowEvent"))
        if is_marked and not before.isspace():
            found.append(MarkedLine(number, "workflowEvent", before, payload))
    return found


def check_stdout(findings: Findings, file: str, data: bytes) -> Document | None:
    """Give the result of a workflow, if this is one, to compare with its events and its files."""
    text = data.decode(errors="replace")
    line = result_line(text)
    first = text.partition("\n")[0]
    if first.startswith("{") and '"seq"' in first and (not line or _is_in_a_frame(line)):
        _check_frames(findings, file, findings.decode(file, data))
        return None
    if line is None:
        hint = "; a marker must start its line" if "_RESULT__" in text else ""
        findings.report(file, 1, f"has no result line and no stream frame{hint}")
        return None
    last_number = text.removesuffix("\n").count("\n") + 1
    if not text.endswith("\n"):
        findings.report(file, last_number, "does not end with a newline")
    if line.kind != "commandResult":  # What comes before that one is the command's own output.
        findings.decode(file, data)
        earlier = _result_lines(text)[:-1]
        if earlier:
            message = f"is a second result line; the first is on line {earlier[0].number}"
            findings.report(file, line.number, message)
        elif line.number > 1:
            findings.report(file, 1, "is not the result line, and stdout may hold nothing else")
    if line.number < last_number:
        findings.report(file, line.number + 1, "comes after the result line")
    result = findings.parse(file, line.number, line.payload, RESULT_SCHEMAS[line.kind])
    return result if result.is_valid and line.kind == "workflowResult" else None


def _is_in_a_frame(line: MarkedLine) -> bool:
    """A marker inside a frame's string is followed by escaped quotes, never by a JSON object."""
    return not line.payload.startswith('{"')


def _check_frames(findings: Findings, file: str, text: str) -> None:
    expected_seq, result = 0, None
    frames = findings.parse_lines(file, text, "stream/output-frame")
    if all(frame.is_valid for frame in frames):
        _check_frames_fit_their_start(findings, frames)
    for frame in frames:
        if frame.is_valid:
            if frame["seq"] != expected_seq:
                findings.report_in(frame, ("seq",), f"is {frame['seq']}, not {expected_seq}")
            if result and findings.hardened:
                findings.report_in(frame, (), f"comes after the result on line {result.line}")
            expected_seq = frame["seq"]
            result = frame if frame["type"] == "result" else result
        expected_seq += 1
    if not text.endswith("\n"):
        findings.report(file, text.count("\n") + 1, "does not end with a newline")


def _check_frames_fit_their_start(findings: Findings, frames: list[Document]) -> None:
    start: Document | None = None
    for frame in frames:
        in_conversation = start is not None and "provider" in start.value
        if frame["type"] == "started":
            # A command that fails leaves the stream open for another start.
            if start and in_conversation:
                findings.report_in(frame, ("type",), f"follows the start of a conversation on line {start.line}")
            start = frame
        elif frame["type"] in CHUNK_FRAMES or (frame["type"] == "result" and "exitCode" in frame.value):
            if not start or in_conversation:
                findings.report_in(frame, ("type",), "belongs to a command, but none has started")
        elif frame["type"] in TURN_FRAMES or (frame["type"] == "result" and "provider" in frame.value):
            if not start or not in_conversation:
                findings.report_in(frame, ("type",), "belongs to a conversation, but none has started")
            elif "provider" in frame.value:
                findings.require_same(frame, ("provider",), start["provider"], "the started frame")


def check_stderr(findings: Findings, file: str, data: bytes) -> list[Document]:
    """Give the events. All else on stderr is transcript, which may be any text."""
    events = []
    for line in event_lines(data.decode(errors="replace").removesuffix("\n") + "\n"):
        if line.before and findings.hardened:
            findings.report(file, line.number, "has an event that does not start its line")
        events.append(findings.parse(file, line.number, line.payload, "events/workflow-event"))
    check_event_order(findings, events, is_over=True)
    return events


def check_event_order(findings: Findings, events: list[Document], *, is_over: bool) -> None:
    if not events or not all(event.is_valid for event in events):
        return
    if events[0]["type"] not in ("workflow_start", "workflow_error"):
        findings.report_in(events[0], ("type",), "comes before workflow_start")
    closing = None
    latest: dict[str, Document] = {}
    for event in events:
        kind = event["type"]
        findings.require_same(event, ("runId",), events[0]["runId"], "the first event")
        if kind == "workflow_start" and event is not events[0]:
            findings.report_in(event, ("type",), "must be the first event")
        # The original lets agents that outlive the script report after the closing event.
        if closing and (findings.hardened or kind in CLOSING_EVENTS):
            findings.report_in(event, ("type",), f"comes after the closing event on line {closing.line}")
        if kind in CLOSING_EVENTS:
            closing = event
        elif kind.startswith("agent_"):
            _check_agent_event(findings, event, latest.get(event["agent"]["agentId"]))
            latest[event["agent"]["agentId"]] = event
    if is_over and not closing:
        findings.report_in(events[-1], (), "is the last event, but does not close the run")
    for event in latest.values():
        if closing and findings.hardened and event["type"] == "agent_start":
            findings.report_in(event, ("agent",), "has no agent_end")


def _check_agent_event(findings: Findings, event: Document, previous: Document | None) -> None:
    if previous is None:
        if event["type"] == "agent_end" and event["agent"]["status"] == "done":
            findings.report_in(event, ("type",), "ends an agent that never started")
    elif (previous["type"], event["type"]) != ("agent_start", "agent_end"):
        message = f"cannot follow this agent's {previous['type']} on line {previous.line}"
        findings.report_in(event, ("type",), message)


def check_events_agree(findings: Findings, events: list[Document], outcome: Document) -> None:
    """`outcome` is a result line or the `run.json` of a run that is over."""
    if not events or not all(event.is_valid for event in events):
        return
    source = events[0].file
    findings.require_same(outcome, ("runId",), events[0]["runId"], source)
    ends = [index for index, event in enumerate(events) if event["type"] in CLOSING_EVENTS]
    if not ends:
        return
    findings.require_same(outcome, ("status",), events[ends[0]]["status"], source)
    before = events[: ends[0]]
    logs = [event["message"] for event in before if event["type"] == "log"]
    phases = list(dict.fromkeys(event["title"] for event in before if event["type"] == "phase"))
    if len(before) + 1 == len(events):
        findings.require_same(outcome, ("logs",), logs, source)
        findings.require_same(outcome, ("phases",), phases, source)
    ended = {e["agent"]["agentId"]: e["agent"] for e in before if e["type"] in ("agent_end", "agent_cached")}
    for index, agent in enumerate(outcome.value.get("agents", [])):
        if summary := ended.pop(agent["agentId"], None):
            for field in ("status", "invocationKey"):
                findings.require_same(outcome, ("agents", index, field), summary[field], source)
        elif agent["status"] in ("done", "cached"):
            findings.report_in(outcome, ("agents", index), f"has no closing event in {source}")
    if "agents" in outcome.value and ended:
        findings.report_in(outcome, ("agents",), f"lacks {', '.join(ended)}, which {source} has")
