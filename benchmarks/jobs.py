"""The jobs that are measured. Each lays out its files, and checks the result so that a fast failure cannot win."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

Result = dict[str, Any]
#: Gets the marked line's JSON, and says whether the job was really done.
Check = Callable[[Result], bool]

PROVIDER = """#!/bin/sh
while read -r _; do :; done
echo '{"type":"thread.started","thread_id":"t1"}'
%s
echo '{"type":"item.completed","item":{"id":"answer","type":"agent_message","text":"Done."}}'
echo '{"type":"turn.completed","usage":{"input_tokens":10,"cached_input_tokens":0,"output_tokens":5}}'
"""
ROOTS = ["--state-root", "state", "--workspace", ".", "--home", "."]


@dataclass(frozen=True)
class Plan:
    arguments: list[str]
    check: Check
    #: Run once before the measured runs.
    set_up: list[str] | None = None
    #: How long nobody reads its stdout.
    stall_seconds: float = 0


def wrote_transcript(length: int, result: Result) -> bool:
    return result["finalText"] == "Done." and len(result["transcript"]) > length


def ended_agents(statuses: list[str], result: Result) -> bool:
    return [agent["status"] for agent in result["agents"]] == statuses


def stored_output(size: int, result: Result) -> bool:
    return Path(result["artifacts"]["stdout"]).stat().st_size == size


def provider(folder: Path, work: str = "") -> None:
    (folder / "codex").write_text(PROVIDER % work)
    (folder / "codex").chmod(0o755)


def prompt(folder: Path, work: str, check: Check) -> Plan:
    provider(folder, work)
    (folder / "message.txt").write_text("Say hello.")
    return Plan(["prompt", "--provider", "codex", "--message-file", "message.txt", *ROOTS], check)


def resumed_prompt(folder: Path) -> Plan:
    return prompt(folder, "sleep 0.3", partial(wrote_transcript, 0))


def transcript(megabytes: int, folder: Path) -> Plan:
    text = ("x" * 99 + "\n") * 100
    with (folder / "events.jsonl").open("w") as events:
        for number in range(megabytes * 100):
            item = {"id": f"item_{number}", "type": "reasoning", "text": text}
            events.write(json.dumps({"type": "item.completed", "item": item}) + "\n")
    return prompt(folder, f"cat '{folder}/events.jsonl'", partial(wrote_transcript, megabytes * 10**6))


def agents(count: int, folder: Path, *, resume: bool = False) -> Plan:
    provider(folder)
    (folder / "flow.js").write_text(
        'export const meta = { name: "fan-out", description: "Many agents" }\n'
        f'return parallel([...Array({count}).keys()].map(n => () => agent("Task " + n)))\n'
    )
    arguments = ["workflow", "--script-file", "flow.js", "--concurrency", "16", *ROOTS]
    check = partial(ended_agents, ["cached" if resume else "done"] * count)
    if resume:
        return Plan([*arguments, "--resume-run-id", "first"], check, set_up=[*arguments, "--run-id", "first"])
    return Plan(arguments, check)


def output(megabytes: int, folder: Path, *, stall_seconds: float = 0) -> Plan:
    size = megabytes * 10**6
    request = {"mode": "exec", "command": "sh", "args": ["-c", f"yes {'x' * 99} | head -c {size}"]}
    (folder / "request.json").write_text(json.dumps(request))
    check = partial(stored_output, size)
    return Plan(["exec", "--request-file", "request.json", *ROOTS], check, stall_seconds=stall_seconds)


JOBS: dict[str, Callable[[Path], Plan]] = {
    "prompt": resumed_prompt,
    "agents-1000": partial(agents, 1000),
    "resume-1000": partial(agents, 1000, resume=True),
    "exec-500mb": partial(output, 500),
    "exec-1gb-stalled": partial(output, 1000, stall_seconds=5),
    "agents-100": partial(agents, 100),
    "transcript-10mb": partial(transcript, 10),
    "transcript-100mb": partial(transcript, 100),
}
