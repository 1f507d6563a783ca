"""A provider's reader and plan, driven without a process."""

import json
from pathlib import Path

from agent_compose_runtime.context.roots import Roots
from agent_compose_runtime.process.supervisor import Exit
from agent_compose_runtime.providers import PROVIDERS
from agent_compose_runtime.providers.launch import LaunchSetup, Reply, TurnRequest
from agent_compose_runtime.turns.listener import TurnListener
from agent_compose_runtime.turns.output_reader import OutputReader
from support.contract import valid

ROOTS = Roots(Path("/state"), Path("/workspace"), Path("/home"), Path("/state"))


class Recorder:
    """An observer that keeps what it is told."""

    def __init__(self):
        self.workflow_events, self.events, self.transcript, self.warnings = [], [], [], []

    def on_workflow_event(self, event):
        self.workflow_events.append(event)

    def on_agent_event(self, _agent_id, event):
        self.events.append(event)

    def on_transcript(self, _agent_id, text):
        self.transcript.append(text)

    def on_notice(self, notice):
        self.warnings.append(notice.text)

    def of_kind(self, *kinds):
        """As JSON, checked against the schema."""
        return [valid("events/agent-event", event.model_dump()) for event in self.events if event.kind in kinds]


def start_reading(provider, **request):
    recorder = Recorder()
    return OutputReader(PROVIDERS[provider], TurnRequest(ROOTS, **request), TurnListener(recorder)), recorder


class Reading:
    """What comes of a launch that printed `events`, each an object or a line."""

    def __init__(self, provider, *events, stderr="", code=0, cancelled=False, **request):
        reader, self.heard = start_reading(provider, **request)
        for event in events:
            reader.on_stdout((event if isinstance(event, str) else json.dumps(event)).encode() + b"\n")
        reader.on_stderr(stderr.encode())
        self.patience = reader.exit_grace()
        self.is_over = self.patience is not None
        self.attempt = reader.finish(Exit(code, cancelled, overstayed=False))
        self.outcome, self.usage = self.attempt.outcome, self.attempt.usage


class Surroundings:
    """A machine with these folders and settings files, whose CLI has a reply for each first argument."""

    def __init__(self, folders=(), settings=(), replies=()):
        self._folders, self._settings, self._replies = dict(folders), dict(settings), dict(replies)

    def entries(self, folder):
        return self._folders.get(str(folder), [])

    def settings(self, path):
        return json.loads(json.dumps(self._settings.get(str(path), {})))

    def ask_cli(self, arguments, _defaults=None, *, remember=False):
        return self._replies.get(arguments[0], Reply("", "unknown command"))


def plan(provider, environment=None, surroundings=None, **request):
    setup = LaunchSetup(environment or {}, Path("/scratch"), surroundings or Surroundings())
    return PROVIDERS[provider].plan(TurnRequest(ROOTS, **request), setup)
