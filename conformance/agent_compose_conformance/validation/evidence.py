"""All that is known of one invocation, checked piece by piece and then piece against piece."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from agent_compose_conformance.validation.documents import Findings
from agent_compose_conformance.validation.output import (
    check_events_agree,
    check_stderr,
    check_stdout,
)
from agent_compose_conformance.validation.storage import (
    check_artifacts,
    check_run,
    check_state_root,
)

Captured = tuple[str, bytes]


@dataclass(frozen=True)
class Evidence:
    """A captured stream is its name and its bytes. Files that equal `skip`'s are not judged."""

    stdout: Captured | None = None
    stderr: Captured | None = None
    run_folder: Path | None = None
    state_root: Path | None = None
    artifact_folders: Sequence[Path] = ()
    skip: Mapping[Path, bytes] = field(default_factory=dict)


def check_evidence(evidence: Evidence, *, hardened: bool = False) -> Findings:
    findings = Findings(hardened=hardened, skip=evidence.skip)
    result = check_stdout(findings, *evidence.stdout) if evidence.stdout else None
    if evidence.stderr:
        events = check_stderr(findings, *evidence.stderr)
        if result and not events:
            findings.report(evidence.stderr[0], 1, "has no event, although a workflow ran")
        elif result:
            check_events_agree(findings, events, result)
    if evidence.run_folder:
        check_run(findings, evidence.run_folder, result)
    if evidence.state_root:
        check_state_root(findings, evidence.state_root, result)
    for folder in evidence.artifact_folders:
        check_artifacts(findings, folder)
    return findings


def check_file(findings: Findings, captured: Captured, schema: str) -> None:
    """One document, or one a line if the name ends in `.jsonl` or `.ndjson`."""
    name, data = captured
    text = findings.decode(name, data)
    if name.endswith((".jsonl", ".ndjson")):
        findings.parse_lines(name, text, schema)
    else:
        findings.parse(name, 1, text, schema)
