"""`workflow --progress`, on a pseudo-terminal."""

import io
import json
import os
import pty
import select
import signal
import sys
import termios
from contextlib import suppress

import pytest
from rich.cells import cell_len
from rich.console import Console, Group

from agent_compose_contract.storage.agent_record import PendingRecord
from agent_compose_runtime.views.progress.frame import Snapshot, frame
from agent_compose_runtime.views.wording import plain
from support.contract import SCHEMAS
from support.sandbox import PATIENCE, events

HIDE_CURSOR, SHOW_CURSOR = "\x1b[?25l", "\x1b[?25h"


class Terminal:
    """A workflow whose stderr is a terminal."""

    def __init__(self, sandbox, script, term="xterm"):
        sandbox.env["TERM"] = term
        self._near, far = pty.openpty()
        termios.tcsetwinsize(far, (24, 100))
        self.running = sandbox.start_workflow(script, "--run-id", "r", "--progress", stderr=far)
        os.close(far)
        self._seen = b""

    @property
    def raw(self):
        return self._seen.decode(errors="replace")

    @property
    def text(self):
        return plain(self.raw)

    def wait_for(self, text):
        while text not in self.text:
            assert self._read(), self.text

    def hang_up(self):
        os.close(self._near)

    def finish(self):
        while self._read():
            pass
        self.hang_up()
        return self.result()

    def result(self):
        stdout, _ = self.running.process.communicate(timeout=PATIENCE)
        assert self.running.process.returncode == 0
        assert "Traceback" not in self.text
        return json.loads(stdout.removeprefix(b"__WORKFLOW_RESULT__"))

    def _read(self):
        assert select.select([self._near], [], [], PATIENCE)[0], self.text
        with suppress(OSError):
            self._seen += (chunk := os.read(self._near, 2**16))
            return bool(chunk)
        return False


def test_the_view_replaces_the_raw_lines_and_loses_none(sandbox):
    script = 'phase("Work"); log("a log line"); console.log("a console line"); return agent("HOLD", { label: "slow" })'
    terminal = Terminal(sandbox, script)
    gate = sandbox.arrival()
    for text in ("1 agent: 1 running", "slow  Work", "a log line\n", "a console line\n"):
        terminal.wait_for(text)
    gate.release()
    assert terminal.finish()["result"] == "r:HOLD"
    assert "__WORKFLOW_EVENT__" not in terminal.text
    summary = plain(terminal.raw.rpartition(SHOW_CURSOR)[2])
    assert "completed  test" in summary and "110 tokens" in summary and "1 agent: 1 done\n" in summary
    assert "Resume" not in summary

    folder = sandbox.run_folder("r")
    assert (folder / "transcript.log").read_text() == "[a1] r:HOLD\n"
    assert (folder / "transcript.log").stat().st_mode & 0o777 == 0o600
    stored = [json.loads(line)["type"] for line in (folder / "events.jsonl").read_text().splitlines()]
    assert stored == ["workflow_start", "phase", "log", "agent_start", "agent_end", "workflow_complete"]


def test_warnings_and_an_agent_s_latest_line_are_shown_as_text(sandbox):
    said = {"id": "i1", "type": "agent_message", "text": "earlier\n[bold]latest\x1b]0;title\x07\n"}
    sandbox.plan([["out", "[red]stray\x1b[2J\n"], events({"type": "item.completed", "item": said}), ["hold", "x"]])
    terminal = Terminal(sandbox, 'log("\\x1b[2J[/]logged"); return agent("x", { label: "[/]label\\x1b[2J" })')
    gate = sandbox.arrival()
    for text in ("warning: codex wrote a line that is no event: [red]stray", "[/]logged", "[/]label  [bold]latest"):
        terminal.wait_for(text)
    gate.release()
    terminal.finish()
    assert "\x1b[2J" not in terminal.raw and "\x1b]0" not in terminal.raw


def test_the_view_names_the_tool_that_an_agent_is_using(sandbox):
    command = {"id": "i1", "type": "command_execution", "command": "make test", "status": "in_progress"}
    sandbox.plan([events({"type": "item.started", "item": command}), ["hold", "x"]])
    terminal = Terminal(sandbox, 'return agent("x", { label: "tester" })')
    gate = sandbox.arrival()
    terminal.wait_for("tester  command_execution: make test")
    gate.release()
    terminal.finish()


def test_an_abort_restores_the_cursor_and_says_how_to_resume(sandbox):
    terminal = Terminal(sandbox, 'return agent("HOLD")')
    sandbox.arrival()
    terminal.running.signal(signal.SIGINT)
    assert terminal.finish()["status"] == "aborted"
    assert terminal.raw.rindex(SHOW_CURSOR) > terminal.raw.rindex(HIDE_CURSOR)
    assert "aborted  test" in terminal.text and terminal.text.endswith(" --resume-run-id r\n")


def test_a_terminal_that_hangs_up_costs_no_result(sandbox):
    terminal = Terminal(sandbox, 'const answer = await agent("HOLD"); log("unseen"); return answer')
    gate = sandbox.arrival()
    terminal.hang_up()
    gate.release()
    assert terminal.result()["result"] == "r:HOLD"


def test_transcripts_that_cannot_be_stored_are_shown(sandbox):
    terminal = Terminal(sandbox, 'return agent("HOLD")')
    gate = sandbox.arrival()
    (sandbox.run_folder("r") / "transcript.log").mkdir()
    gate.release()
    assert terminal.finish()["status"] == "completed"
    assert "warning: could not write" in terminal.text and "[a1] r:HOLD\n" in terminal.text


def test_a_dumb_terminal_gets_the_raw_lines(sandbox):
    terminal = Terminal(sandbox, "return 1", term="dumb")
    terminal.finish()
    assert terminal.raw.startswith("__WORKFLOW_EVENT__") and "\x1b" not in terminal.raw


@pytest.mark.parametrize("flags", [(), ("--progress",)])
def test_without_a_view_the_raw_lines_stay_and_nothing_of_it_is_loaded(sandbox, flags):
    command = [sys.executable, "-X", "importtime", "-m", "agent_compose_runtime"]
    outcome = sandbox.workflow('return agent("x")', *flags, command=command)
    assert len(outcome.events) == 4 and "\nr:x\n" in outcome.stderr
    loaded = {line.rpartition(" ")[2] for line in outcome.stderr.splitlines() if line.startswith("import time:")}
    assert "agent_compose_runtime.workflow.run" in loaded
    assert not loaded & {"rich", "agent_compose_runtime.views"}


@pytest.mark.parametrize("width", [10, 40, 200])
@pytest.mark.parametrize("height", [1, 2, 3, 5, 11, 12, 23, 80])
def test_a_thousand_agents_fit_any_terminal(width, height):
    example = SCHEMAS["storage/agent-record"]["examples"][0]
    records = [
        PendingRecord.model_validate(
            example
            | {"agentId": f"a{number + 1}", "label": "長い\nlabel " * 30, "phase": f"phase {number // 25}"}
            | {"status": "running" if 500 <= number < 516 else "queued"}
        )
        for number in range(1000)
    ]
    snapshot = Snapshot("name " * 50, "r", False, False, 0, 0, [], records, {"a501": "x" * 500})
    console = Console(file=io.StringIO(), width=width, height=height)
    console.print(Group(*frame(snapshot, width, height)))
    lines = console.file.getvalue().splitlines()
    assert len(lines) <= height and max(map(cell_len, lines)) <= width
    if width >= 40 and height >= 5:
        assert any(line.startswith("phase 20") for line in lines)
        assert any(line.startswith("a501") for line in lines)


def test_a_commands_exit_code_stays_on_the_terminal(sandbox):
    terminal = Terminal(sandbox, 'return shell("exit 3", { label: "tests" })')
    terminal.finish()
    assert "a1 tests: exit 3" in terminal.text
