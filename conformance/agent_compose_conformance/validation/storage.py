"""What a runtime stores: run folders, provider resume state, and a command's artifacts."""

from pathlib import Path

from agent_compose_conformance.matching import ABSENT
from agent_compose_conformance.validation.documents import Document, Findings
from agent_compose_conformance.validation.meaning import UNFINISHED
from agent_compose_conformance.validation.output import check_event_order, check_events_agree


def check_state_root(findings: Findings, root: Path, result: Document | None) -> None:
    _check_resume_state(findings, root)
    mcp_config = root / "agents" / "mcp" / "config.json"
    if mcp_config.is_file():
        findings.read(mcp_config, "host/mcp-config")
    runs = root / "workflows" / "runs"
    folders = sorted(folder for folder in runs.glob("*") if folder.is_dir())
    for folder in folders:
        check_run(findings, folder, result if result and result["runId"] == folder.name else None)
    if result and result["status"] == "completed" and runs / result["runId"] not in folders:
        findings.report_in(result, ("runId",), f"names a run that is not stored under {runs}")


def _check_resume_state(findings: Findings, session_root: Path) -> None:
    for path in sorted(session_root.glob("agents/providers/*.json")):
        state = findings.read(path, "storage/provider-state")
        if state and "provider" in state.value:
            findings.require_same(state, ("provider",), path.stem, "the file's name")


def check_artifacts(findings: Findings, folder: Path) -> None:
    findings.read(folder / "command-request.json", "host/exec-request")
    findings.read(folder / "command-result.json", "results/command-result")


def check_run(findings: Findings, folder: Path, result: Document | None) -> None:
    if any(path.is_relative_to(folder) for path in findings.skip):
        return  # A case wrote or damaged this run; it is not the runtime's work.
    run = findings.read(folder / "run.json", "storage/run")
    is_over = run is not None and run["status"] != "running"
    records = _check_records(findings, folder, is_over=is_over)
    for path in sorted(folder.glob("nested/*.json")):
        if nested := findings.read(path, "storage/nested-run"):
            findings.require_same(nested, ("nestedId",), path.stem, "the file's name")
    for path in sorted(folder.glob("worktrees/*.json")):
        findings.read(path, "storage/named-worktree")
    for path in sorted(folder.glob("agents/*/activity.jsonl")):
        # An agent that was killed, or is at work, may be in the middle of a line.
        text = findings.read_text(path) or ""
        findings.parse_lines(str(path), text[: text.rfind("\n") + 1], "storage/agent-activity")
    events = _check_events(findings, folder / "events.jsonl", records, is_over=is_over)
    if run is None:
        return
    findings.require_same(run, ("runId",), folder.resolve().name, "the folder's name")
    if is_over:
        check_events_agree(findings, events, run)
        if run["agentCount"] < len(records):
            findings.report_in(run, ("agentCount",), f"is less than the {len(records)} records")
    if result:
        _check_result_agrees(findings, result, run, records)


def _check_records(findings: Findings, folder: Path, *, is_over: bool) -> dict[str, Document | None]:
    """Each stored record by its agent's id; None for one that is not valid."""
    records: dict[str, Document | None] = {}
    owners: dict[str, str] = {}
    for path in sorted(folder.glob("agents/*/record.json")):
        agent_id = path.parent.name
        _check_resume_state(findings, path.parent / "state")
        record = records[agent_id] = findings.read(path, "storage/agent-record")
        if record is None:
            continue
        findings.require_same(record, ("agentId",), agent_id, "the folder's name")
        owner = owners.setdefault(record["invocationKey"], agent_id)
        if owner != agent_id:
            findings.report_in(record, ("invocationKey",), f"is the key of {owner} too")
        if findings.hardened and is_over and record["status"] in UNFINISHED:
            findings.report_in(record, ("status",), "is not final, although the run is over")
    return records


def _check_events(
    findings: Findings, path: Path, records: dict[str, Document | None], *, is_over: bool
) -> list[Document]:
    if not is_over and not path.exists():
        return []
    text = findings.read_text(path)
    if text is None:
        return []
    if not is_over:
        text = text[: text.rfind("\n") + 1]  # A live run may be in the middle of a line.
    elif not text:
        findings.report(path, 1, "is empty, although the run is over")
    events = findings.parse_lines(str(path), text, "events/workflow-event")
    check_event_order(findings, events, is_over=is_over)
    for event in events:
        if event.is_valid and event["type"] in ("agent_end", "agent_cached"):
            agent = event["agent"]
            if record := records.get(agent["agentId"]):
                findings.require_same(record, ("status",), agent["status"], f"{path}:{event.line}")
            elif agent["agentId"] not in records and is_over:
                findings.report_in(event, ("agent", "agentId"), "has no record.json")
    return events


def _check_result_agrees(
    findings: Findings, result: Document, run: Document, records: dict[str, Document | None]
) -> None:
    fields = ["runId", "status", "result", "phases", "logs", "meta"]
    for field in fields + ["agentCount"] * ("agentCount" in result.value):
        findings.require_same(result, (field,), run.value.get(field, ABSENT), run.file)
    for index, agent in enumerate(result["agents"]):
        if agent["status"] in UNFINISHED:
            continue  # Its record may have moved on since.
        if record := records.get(agent["agentId"]):
            for field in dict.fromkeys([*agent, *record.value]):
                wanted = record.value.get(field, ABSENT)
                findings.require_same(result, ("agents", index, field), wanted, record.file)
        elif agent["agentId"] not in records and agent["status"] in ("done", "cached"):
            findings.report_in(result, ("agents", index), "has no record.json")
    if missing := records.keys() - {agent["agentId"] for agent in result["agents"]}:
        findings.report_in(result, ("agents",), f"lacks the stored {', '.join(sorted(missing))}")
