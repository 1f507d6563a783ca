"""The jobs that are measured. Each lays out its files, and checks the result so that a fast failure cannot win."""

import json
import os
import subprocess
import tempfile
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
ROOTS = ["--state-root", "state", "--workspace", "workspace", "--home", "."]
META = 'export const meta = { name: "benchmark", description: "A job that is measured" }\n'
RESUMED_RUN = "first"


@dataclass(frozen=True)
class Plan:
    arguments: list[str]
    check: Check
    #: Run once before the measured runs.
    set_up: list[str] | None = None
    #: Removes what a run left, so that the next one does the same work.
    tidy: Callable[[], None] = lambda: None


@dataclass(frozen=True)
class Job:
    #: Lays out the files in a folder that holds an empty `workspace`.
    prepare: Callable[[Path], Plan]
    #: The highest ratios to the original that meet the target.
    wall: float
    memory: float


def wrote_transcript(length: int, result: Result) -> bool:
    return result["finalText"] == "Done." and len(result["transcript"]) > length


def ended_agents(statuses: list[str], result: Result) -> bool:
    return [agent["status"] for agent in result["agents"]] == statuses


def stored_output(size: int, result: Result) -> bool:
    return Path(result["artifacts"]["stdout"]).stat().st_size == size


def returned(value: object, result: Result) -> bool:
    return bool(result["result"] == value)


def checked_out(count: int, log: Path, result: Result) -> bool:
    return ended_agents(["done"] * count, result) and len(set(log.read_text().splitlines())) == count


def set_aside(path: Path, folder: Path) -> None:
    """Not deleted, since ext4 is slow to make files for a while after thousands were removed."""
    path.rename(Path(tempfile.mkdtemp(prefix="old-", dir=folder), path.name))


def remove_state(folder: Path) -> None:
    set_aside(folder / "state", folder)


def remove_later_runs(folder: Path) -> None:
    for run in (folder / "state/workflows/runs").iterdir():
        if run.is_dir() and run.name != RESUMED_RUN:
            set_aside(run, folder)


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


def workflow(folder: Path, body: str) -> list[str]:
    provider(folder)
    (folder / "flow.js").write_text(META + body)
    return ["workflow", "--script-file", "flow.js", "--concurrency", "16", *ROOTS]


def fan_out(count: int, options: str = "{}") -> str:
    return f'return parallel([...Array({count}).keys()].map(n => () => agent("Task " + n, {options})))'


def agents(count: int, folder: Path) -> Plan:
    check = partial(ended_agents, ["done"] * count)
    return Plan(workflow(folder, fan_out(count)), check, tidy=partial(remove_state, folder))


def resumed_agents(count: int, folder: Path) -> Plan:
    arguments = workflow(folder, fan_out(count))
    return Plan(
        [*arguments, "--resume-run-id", RESUMED_RUN],
        partial(ended_agents, ["cached"] * count),
        set_up=[*arguments, "--run-id", RESUMED_RUN],
        tidy=partial(remove_later_runs, folder),
    )


def output(megabytes: int, folder: Path) -> Plan:
    size = megabytes * 10**6
    request = {"mode": "exec", "command": "sh", "args": ["-c", f"yes {'x' * 99} | head -c {size}"]}
    (folder / "request.json").write_text(json.dumps(request))

    def remove_output() -> None:
        for artifact in ("stdout.txt", "output.txt"):
            (folder / artifact).unlink()

    return Plan(["exec", "--request-file", "request.json", *ROOTS], partial(stored_output, size), tidy=remove_output)


def large_args(count: int, folder: Path) -> Plan:
    # One object at a time, since a child's peak memory starts at this process's.
    with (folder / "args.json").open("w") as args:
        for number in range(count):
            args.write(("," if number else "[") + json.dumps({"id": number, "name": f"item {number}", "open": True}))
        args.write("]")
    arguments = workflow(folder, "return { count: args.length, sum: args.reduce((sum, item) => sum + item.id, 0) }")
    check = partial(returned, {"count": count, "sum": sum(range(count))})
    return Plan([*arguments, "--args-file", "args.json"], check, tidy=partial(remove_state, folder))


def worktree_agents(count: int, checkout_seconds: int, folder: Path) -> Plan:
    """Git runs a smudge filter as it checks a file out. This one sleeps, and logs the worktree that it ran in."""
    workspace, log = folder / "workspace", folder / "checkouts.log"
    (workspace / "slow.txt").write_text("Slow to check out.\n")
    (workspace / ".gitattributes").write_text("slow.txt filter=slow\n")
    for git_arguments in (
        ["init", "--quiet"],
        ["add", "."],
        ["-c", "user.name=Benchmark", "-c", "user.email=benchmark@example.invalid", "commit", "--quiet", "-m", "Start"],
        ["config", "filter.slow.smudge", f"sleep {checkout_seconds}; pwd >> '{log}'; cat"],
    ):
        environment = {"PATH": os.environ["PATH"], "HOME": str(folder)}
        subprocess.run(["git", *git_arguments], cwd=workspace, env=environment, check=True)

    def tidy() -> None:
        log.unlink()
        remove_state(folder)

    arguments = workflow(folder, fan_out(count, '{ isolation: "worktree" }'))
    return Plan(arguments, partial(checked_out, count, log), tidy=tidy)


JOBS = {
    "prompt": Job(resumed_prompt, wall=1.0, memory=0.65),
    "agents-1000": Job(partial(agents, 1000), wall=0.7, memory=0.5),
    "resume-1000": Job(partial(resumed_agents, 1000), wall=0.8, memory=0.6),
    "exec-500mb": Job(partial(output, 500), wall=0.8, memory=0.5),
    "transcript-100mb": Job(partial(transcript, 100), wall=1.0, memory=0.5),
    "args-200000": Job(partial(large_args, 200_000), wall=1.5, memory=1.0),
    "worktrees-8": Job(partial(worktree_agents, 8, 2), wall=1.1, memory=0.7),
}
