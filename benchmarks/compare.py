"""Run two runtimes in turn on the same jobs, and print the medians of wall time and peak memory, and their ratios.

The targets are for the original as the baseline. The exit code is 1 if one is missed.
"""

import argparse
import json
import os
import shlex
import shutil
import subprocess
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from statistics import median

from jobs import JOBS, Check

MARKER_END = b"_RESULT__"


def measure(command: list[str], folder: Path) -> tuple[float, float]:
    """Seconds and MiB of one run. The end of its stdout is left in `stdout.tail`."""
    environment = {"PATH": os.environ["PATH"], "HOME": str(folder), "CODEX_BIN": str(folder / "codex")}
    started = time.perf_counter()
    with (folder / "stderr.log").open("wb") as log:
        runtime = subprocess.Popen(command, cwd=folder, env=environment, stdout=subprocess.PIPE, stderr=log)
    assert runtime.stdout
    with runtime.stdout, (folder / "stdout.tail").open("wb") as tail:
        reader = subprocess.Popen(["tail", "-n", "1"], stdin=runtime.stdout, stdout=tail)
    _, status, usage = os.wait4(runtime.pid, 0)
    seconds = time.perf_counter() - started
    runtime.returncode = os.waitstatus_to_exitcode(status)
    reader.wait()
    if runtime.returncode:
        raise SystemExit(f"{shlex.join(command)} exited with {runtime.returncode}:\n{log_tail(folder)}")
    return seconds, usage.ru_maxrss / 1024


def log_tail(folder: Path) -> str:
    return (folder / "stderr.log").read_text(errors="replace")[-2000:]


def compare(job: str, commands: list[list[str]], runs: int) -> list[tuple[float, float]]:
    """The medians for each command. The first run of each warms the caches, and starts the thread to resume."""
    samples: list[list[tuple[float, float]]] = [[] for _ in commands]
    # A child's peak memory starts at its parent's, so results are parsed in another process.
    with tempfile.TemporaryDirectory() as scratch, ProcessPoolExecutor(1) as checker:
        folders = [Path(scratch, str(number)) for number in range(len(commands))]
        plans = []
        for command, folder in zip(commands, folders, strict=True):
            (folder / "workspace").mkdir(parents=True)
            plans.append(JOBS[job].prepare(folder))
            if plans[-1].set_up:
                measure(command + plans[-1].set_up, folder)
        for _ in range(runs + 1):
            for command, folder, plan, sample in zip(commands, folders, plans, samples, strict=True):
                os.sync()
                sample.append(measure(command + plan.arguments, folder))
                if not checker.submit(was_done, plan.check, folder).result():
                    raise SystemExit(f"{shlex.join(command)} did not do the job {job}:\n{log_tail(folder)}")
                plan.tidy()
    return [(median(run[0] for run in sample[1:]), median(run[1] for run in sample[1:])) for sample in samples]


def was_done(check: Check, folder: Path) -> bool:
    return check(json.loads((folder / "stdout.tail").read_bytes().partition(MARKER_END)[2]))


def command_words(text: str) -> list[str]:
    """The jobs run in other folders, so a word that names a file here is made absolute."""
    words = [os.path.abspath(word) if os.path.isfile(word) else word for word in shlex.split(text)]
    if not words or not shutil.which(words[0]):
        raise argparse.ArgumentTypeError(f"no such command: {text}")
    return words


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("baseline", type=command_words, help="the command of one runtime")
    parser.add_argument("candidate", type=command_words, help="the command of the other")
    parser.add_argument("--job", action="append", choices=JOBS, help="default: all")
    parser.add_argument("--runs", type=int, default=5, choices=range(1, 101), metavar="N", help="default: 5")
    options = parser.parse_args()
    print("| job | baseline | candidate | wall | memory |\n| --- | --- | --- | --- | --- |")
    all_met = True
    for job in options.job or JOBS:
        baseline, candidate = compare(job, [options.baseline, options.candidate], options.runs)
        cells = [job, *(f"{seconds:.2f} s, {memory:.0f} MiB" for seconds, memory in (baseline, candidate))]
        for theirs, ours, target in zip(baseline, candidate, (JOBS[job].wall, JOBS[job].memory), strict=True):
            ratio = round(ours / theirs, 2)
            all_met &= ratio <= target
            cells.append(f"{ratio:.2f}x, {'meets' if ratio <= target else 'MISSES'} {target}x")
        print(f"| {' | '.join(cells)} |", flush=True)
    raise SystemExit(0 if all_met else 1)


if __name__ == "__main__":
    main()
