"""The suite's command, and the runtimes that tests give it."""

import io
import os
import shlex
import subprocess
import sys
from contextlib import chdir, redirect_stderr, redirect_stdout
from unittest.mock import patch

import right_runtimes

from agent_compose_conformance.cli import main
from agent_compose_conformance.reports.outcomes import describe_failure
from support.sandbox import RUNTIME

SUITE = [sys.executable, "-m", "agent_compose_conformance"]
OURS = shlex.join(RUNTIME)


def wrapped(*how):
    return [sys.executable, "-I", "-S", right_runtimes.__file__, *how, *RUNTIME]


def run_suite(folder, *arguments, **variables):
    """In this process, which has the cases loaded already."""
    stdout, stderr = io.StringIO(), io.StringIO()
    environment = {"PATH": os.defpath, "HOME": str(folder)} | variables
    with (
        chdir(folder),
        patch.dict(os.environ, environment, clear=True),
        redirect_stdout(stdout),
        redirect_stderr(stderr),
    ):
        try:
            code = main(arguments)
        except SystemExit as ending:
            code = ending.code
    return subprocess.CompletedProcess(arguments, code, stdout.getvalue(), stderr.getvalue())


def failures(run):
    return "\n\n".join(f"{o.case.id}\n{describe_failure(o)}" for o in run.outcomes if o.status.fails_the_run)
