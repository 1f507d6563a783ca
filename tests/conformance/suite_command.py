"""The suite's command, and the runtimes that tests give it."""

import os
import shlex
import subprocess
import sys

import right_runtimes

SUITE = [sys.executable, "-m", "agent_compose_conformance"]
RUNTIME = [sys.executable, "-m", "agent_compose_runtime"]
OURS = shlex.join(RUNTIME)


def wrapped(*how):
    return [sys.executable, "-I", "-S", right_runtimes.__file__, *how, *RUNTIME]


def run_suite(folder, *arguments):
    environment = {"PATH": os.defpath, "HOME": str(folder)}
    return subprocess.run([*SUITE, *arguments], cwd=folder, env=environment, capture_output=True, text=True)
