"""Run pytest on this folder, in a network namespace that has only loopback.

Arguments go to pytest. Where no namespace can be made, the tests run without one, and it says so.
"""

import fcntl
import os
import shutil
import socket
import struct
import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).resolve().parent
INSIDE = "--inside-namespace"

SIOCSIFFLAGS = 0x8914
IFF_UP = 0x1


def namespace_command():
    """The prefix that runs a command in a new network namespace, or None if nothing does."""
    if shutil.which("unshare") is None:
        return None
    # A user who is not root needs a user namespace too, to be allowed to bring loopback up.
    for prefix in (["unshare", "--net"], ["unshare", "--map-root-user", "--net"]):
        trial = [*prefix, sys.executable, __file__, INSIDE, "true"]
        if subprocess.run(trial, capture_output=True, check=False).returncode == 0:
            return trial[:-1]
    return None


def bring_loopback_up():
    with socket.socket() as control:
        fcntl.ioctl(control, SIOCSIFFLAGS, struct.pack("16sH22x", b"lo", IFF_UP))


def main(arguments):
    if arguments[:1] == [INSIDE]:
        bring_loopback_up()
        os.execvp(arguments[1], arguments[1:])

    prefix = namespace_command()
    if prefix is None:
        print(
            "warning: no network namespace can be made here, so the provider CLIs can reach the"
            " network. They are still pointed at loopback, with dummy keys.",
            file=sys.stderr,
        )
    # Paths among the arguments narrow the run; with none, pytest takes `testpaths`.
    pytest = [sys.executable, "-m", "pytest", f"--confcutdir={HERE}", "-o", f"testpaths='{HERE}'"]
    command = [*(prefix or []), *pytest, "--numprocesses=2", *arguments]
    os.execvp(command[0], command)


if __name__ == "__main__":
    main(sys.argv[1:])
