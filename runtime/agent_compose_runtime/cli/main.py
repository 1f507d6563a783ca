"""Dispatch, and the one place where an error becomes an exit code."""

import os
import sys
from collections.abc import Sequence
from contextlib import ExitStack
from importlib import import_module
from typing import NoReturn

from agent_compose_runtime.cli.arguments import checked_arguments, plain_arguments
from agent_compose_runtime.cli.parser import HelpRequest, Invocation, parse
from agent_compose_runtime.cli.start_up import quick_imports
from agent_compose_runtime.cli.streams import note, stderr, stdout
from agent_compose_runtime.contract.schemas import check_id
from agent_compose_runtime.errors import describe, reason
from agent_compose_runtime.process.cancellation import Cancellation
from agent_compose_runtime.process.environment import inherited_environment
from agent_compose_runtime.process.inheritance import reset_inherited_state
from agent_compose_runtime.process.signals import stop_requests
from agent_compose_runtime.process.watchdog import WATCHDOG

_UTF8_MODE = ["-X", "utf8"]


def run() -> NoReturn:
    """The entry point."""
    _restart_unless_utf8()
    reset_inherited_state()
    code = main(sys.argv[1:])
    # All output is written, and an aborted script may still spin on a thread that nothing can join.
    os._exit(code)


def _restart_unless_utf8() -> None:
    """Arguments, paths and variables are UTF-8 in every locale. Python can be told so only at its start."""
    if sys.getfilesystemencoding() != "utf-8" and sys.orig_argv[1:3] != _UTF8_MODE:
        # By a flag, since children would inherit a variable.
        os.execv(sys.executable, [sys.executable, *_UTF8_MODE, *sys.orig_argv[1:]])


def main(arguments: Sequence[str]) -> int:
    with ExitStack() as until_exit:
        code = _run_command(arguments, until_exit)
        if stdout.failure:
            note(f"error: could not write to stdout: {reason(stdout.failure)}")
            code = 1
        stderr.flush()
    return code


def _run_command(arguments: Sequence[str], until_exit: ExitStack) -> int:
    try:
        invocation = parse(arguments)
        cancellation = until_exit.enter_context(stop_requests(os.environ))
        until_exit.enter_context(cancellation.calling(stderr.on_cancellation))
        # Neither flag lets the working folder, which agents write to, supply a module.
        with WATCHDOG.on_duty([sys.executable, *_UTF8_MODE, "-I" if sys.flags.isolated else "-P"]):
            return _dispatch(invocation, cancellation)
    except HelpRequest as request:
        (stdout if request.asked else stderr).write(request.text)
        return 0 if request.asked else 1
    except Exception as error:
        note(f"error: {describe(error)}")
        return 1


def _dispatch(invocation: Invocation, cancellation: Cancellation) -> int:
    name = invocation.schema_name.removeprefix("cli/").replace("-", "_")
    if isinstance(run_id := invocation.values.get("runId"), str):
        check_id(run_id, "runId")
    # Imported here, so that signals are handled first and a command loads only what it uses.
    with quick_imports():
        command = import_module(f"agent_compose_runtime.cli.commands.{name}")
        # `prompt` starts its provider before any model is loaded.
        args = plain_arguments(invocation) if name == "prompt" else checked_arguments(invocation)
    code: int = command.run(args, inherited_environment(os.environ), cancellation)
    return code
