"""Wrappers that make a sound runtime less, but not wrong: `right_runtimes.py only NAMES|reworded COMMAND...`."""

import os
import signal
import subprocess
import sys
from itertools import pairwise
from pathlib import Path
from threading import Thread

PROVIDERS = {"codex", "claude", "gemini", "opencode", "pi"}
#: Written without sight of the suite's list of messages.
OTHER_WORDS = {
    b" must ": b" has to ",
    b"error: unknown ": b"never heard of the ",
    b"error: ": b"oops, ",
    b"unsupported ": b"no such ",
    b" is required": b" is needed",
    b" requires ": b" needs ",
    b" not supported": b" out of reach",
    b" timed out after ": b" ran longer than ",
    b" failed: ": b" broke: ",
    b"workflow aborted": b"the run was stopped",
    b" exited with code ": b" ended as ",
    b" exceeded": b" passed",
    b" exhausted": b" used up",
    b" already ": b" by now ",
    b" not found: ": b" is missing: ",
    b" not been started": b" yet to begin",
    b"started a new ": b"began another ",
    b"could not ": b"was unable to ",
    b"expected a finite": b"wanted a finite",
    b"duplicate workflow": b"repeated workflow",
}


def only(names, *command):
    """Any other provider is refused by name where a flag has it, and else when it is started."""
    for provider in PROVIDERS - set(names.split(",")):
        if dict(pairwise(command)).get("--provider") == provider:
            sys.exit(f'unsupported provider "{provider}"; expected one of: {names}')
        if (standin := Path("bin", provider)).exists():
            standin.write_text(f'#!/bin/sh\n[ "$1" = --version ] && exec echo 0\necho no {provider} >&2; exit 1\n')
    os.execvp(command[0], command)


def in_other_words(text):
    for words, others in OTHER_WORDS.items():
        text = text.replace(words, others)
    return text


def copy_lines(source, target):
    for line in source:
        target.write(in_other_words(line))
        target.flush()


def reworded(*command):
    runtime = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE)
    signal.signal(signal.SIGTERM, lambda number, _: runtime.send_signal(number))
    errors = Thread(target=copy_lines, args=(runtime.stderr, sys.stderr.buffer))
    errors.start()
    copy_lines(runtime.stdout, sys.stdout.buffer)
    errors.join()
    code = runtime.wait()
    for path in Path("state/workflows/runs").rglob("*.json*"):
        if path.is_file() and (text := in_other_words(path.read_bytes())) != path.read_bytes():
            path.write_bytes(text)
    sys.exit(code)


if __name__ == "__main__":
    os.environ.pop("LC_CTYPE", None)  # This Python set it.
    {"only": only, "reworded": reworded}[sys.argv[1]](*sys.argv[2:])
