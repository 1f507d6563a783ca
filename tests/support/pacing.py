"""The runtime with a wait of its own changed, for tests whose result would otherwise depend on the machine's speed."""

import sys

from support.sandbox import PATIENCE

_LATE_TIMERS = """
import os, socket, threading

def hold(name):
    with socket.create_connection(("127.0.0.1", int(os.environ["STAND_IN_GATE"]))) as gate:
        gate.sendall(b'"%s"\\n' % name)
        gate.recv(1)

class LateTimer(threading.Timer):
    def run(self):
        if self.interval > 1:
            return super().run()
        hold(b"timer")
        super().run()
        hold(b"time is up")

threading.Timer = LateTimer
"""


def runtime_after(code):
    """The command, with `code` run first."""
    return [sys.executable, "-c", f"{code}\nfrom agent_compose_runtime.cli.main import run\nrun()"]


def patient(module, limit):
    """The command, in which a short limit does not run out."""
    value = PATIENCE * (1000 if limit.endswith("_MS") else 1)
    return runtime_after(f"import agent_compose_runtime.{module} as it\nassert it.{limit}\nit.{limit} = {value}")


#: A `timeoutMs` of up to a second starts to run only when the test releases the gate "timer". "time is up" follows.
LATE_TIMERS = runtime_after(_LATE_TIMERS)
