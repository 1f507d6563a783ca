"""`doctor`."""

import json
import shutil

import pytest

from agent_compose_runtime.context.roots import resolve_roots
from agent_compose_runtime.process.cancellation import Cancellation
from agent_compose_runtime.providers import PROVIDERS
from agent_compose_runtime.views.doctor import checkup
from support.contract import valid
from support.sandbox import PROVIDERS as NAMES

SECRET = "sk-not-to-be-shown"
MCP = "state/agents/mcp/config.json"
SKILL = "home/.agents/skills/review/SKILL.md"
IDENTITY = "state/agents/system-prompts/system-prompt.txt"
THREAD = "state/agents/providers/codex.json"


def program(sandbox, name, body):
    return sandbox.write(f"bin/{name}", f"#!/bin/sh\n{body}\n").chmod(0o755)


@pytest.fixture(autouse=True)
def programs(sandbox):
    """PATH holds nothing else, so no CLI of this machine is found."""
    for name in NAMES:
        program(sandbox, name, f"echo {name}-cli {PROVIDERS[name].profile.tested_version}")
    (sandbox.bin / "git").symlink_to(shutil.which("git"))
    sandbox.env |= {"PATH": str(sandbox.bin), "OPENAI_API_KEY": SECRET}


def doctor(sandbox):
    """Its findings by name, once its two forms agree and hold no secret."""
    as_json, as_text = (sandbox.run("doctor", *sandbox.roots, *flags) for flags in (["--json"], []))
    report = valid("results/doctor-report", json.loads(as_json.stdout))
    assert as_json.code == as_text.code == (0 if report["ok"] else 1)
    assert as_text.stdout.splitlines()[-1].startswith("Ready" if report["ok"] else "Not ready")
    assert as_json.stderr == as_text.stderr == ""
    assert SECRET not in as_json.stdout + as_text.stdout
    findings = {entry.get("provider") or entry["subject"]: entry for entry in report["providers"] + report["checks"]}
    return findings | {"ok": report["ok"], "text": as_text.stdout}


def test_a_fresh_sandbox_is_ready_and_is_left_as_it_was(sandbox):
    before = sorted(sandbox.root.rglob("*"))
    found = doctor(sandbox)
    assert found["ok"]
    for name in NAMES:
        tested = PROVIDERS[name].profile.tested_version
        expected = {"verdict": "ok", "path": str(sandbox.bin / name), "version": tested, "testedVersion": tested}
        assert found[name] == {"provider": name, **expected}
    assert found["git"]["message"] in sandbox.git("--version")
    assert (found["state root"]["verdict"], found["identity"]["verdict"]) == ("ok", "absent")
    assert sorted(sandbox.root.rglob("*")) == before


def test_another_version_a_missing_provider_and_missing_git_are_no_failure(sandbox):
    program(sandbox, "claude", f'echo "99.0.1 (Claude Code) {SECRET}" >&2')
    (sandbox.bin / "gemini").unlink()
    (sandbox.bin / "git").unlink()
    found = doctor(sandbox)
    assert (found["ok"], found["gemini"]["verdict"], found["git"]["verdict"]) == (True, "absent", "warning")
    assert f"99.0.1, tested with {PROVIDERS['claude'].profile.tested_version}" in found["text"]
    assert "not found; install it with: npm install -g @google/gemini-cli" in found["text"]


@pytest.mark.parametrize(
    ("source", "verdict", "words"),
    [
        ("#!/bin/sh\necho $OPENAI_API_KEY; exit 3", "error", "exited with code 3"),
        ("#!/no/such/node\n", "error", "could not start"),
        ("#!/bin/sh\necho $OPENAI_API_KEY", "warning", "printed no version"),
    ],
)
def test_a_cli_that_gives_no_version(sandbox, source, verdict, words):
    sandbox.write("bin/pi", source)
    found = doctor(sandbox)
    assert (found["pi"]["verdict"], found["ok"]) == (verdict, verdict != "error")
    assert words in found["pi"]["message"]


def test_a_variable_that_names_no_program_is_told(sandbox):
    sandbox.env["AGENT_COMPOSE_CODEX_BIN"] = f"/no/{SECRET}"
    assert doctor(sandbox)["codex"]["message"] == "AGENT_COMPOSE_CODEX_BIN names no program, and is ignored"


def test_the_clis_are_asked_at_once_and_a_signal_ends_them(sandbox):
    for name in NAMES:
        program(sandbox, name, sandbox.hold_command)
    running = sandbox.start("doctor", *sandbox.roots)
    gates = [sandbox.arrival() for _ in NAMES]
    assert all(gate.is_alive() for gate in gates)
    assert running.signal().finish().error == "stopped by a signal"
    for gate in gates:
        gate.wait_until_gone()


def examine(sandbox):
    return checkup.examine(resolve_roots({}, *map(str, sandbox.roots[1::2])), sandbox.env, Cancellation())


def test_a_cli_that_hangs_is_given_up(sandbox, monkeypatch):
    program(sandbox, "pi", sandbox.hold_command)
    monkeypatch.setattr(
        checkup, "find_executable", lambda cli, _: str(sandbox.bin / "pi") if cli.name == "pi" else None
    )
    monkeypatch.setattr(checkup, "_VERSION_TIMEOUT_MS", 100)
    pi = examine(sandbox).providers[-1]
    assert (pi.verdict, pi.message) == ("warning", "--version gave no answer in time")


def test_no_provider_at_all_is_a_failure(sandbox, monkeypatch):
    monkeypatch.setattr(checkup, "find_executable", lambda *_: None)
    report = examine(sandbox)
    assert not report.ok
    assert "error" not in {check.verdict for check in report.checks}


def test_a_state_root_that_cannot_be_made_is_a_failure(sandbox):
    sandbox.state = sandbox.write("file", "") / "state"
    found = doctor(sandbox)
    assert (found["ok"], found["state root"]["verdict"]) == (False, "error")
    assert "Not a directory" in found["state root"]["message"]


def test_valid_host_files(sandbox):
    remote = {"type": "remote", "url": f"http://127.0.0.1/?key={SECRET}", "headers": {"Key": {"value": SECRET}}}
    sandbox.write(MCP, {"mcp_servers": {"docs": remote}})
    sandbox.write(IDENTITY, SECRET)
    sandbox.write("runtime/mpi/catalog.md", SECRET)
    sandbox.write(SKILL, "---\nname: review\ndescription: Reviews\n---\n")
    sandbox.write(THREAD, {"threadId": SECRET, "systemContextHash": "0" * 64, "systemContextHashVersion": 1})
    found = doctor(sandbox)
    subjects = ("identity", "MPI catalog", "MCP config", "skill", "resume state")
    assert {subject: found[subject]["verdict"] for subject in subjects} == dict.fromkeys(subjects, "ok")
    assert found["MCP config"]["message"] == "1 server: docs"


@pytest.mark.parametrize(
    ("name", "content", "subject", "verdict", "words"),
    [
        (MCP, f'{{"key": {SECRET}}}', "MCP config", "error", "line 1, column 9"),
        (MCP, {"mcp_servers": {"a": {"type": "local", "command": "x", "env": SECRET}}}, "MCP config", "error", "env"),
        (
            MCP,
            {"mcp_servers": {"odd": {"type": SECRET}}},
            "MCP config",
            "warning",
            "odd is ignored, since its type is neither local nor remote",
        ),
        (IDENTITY, SECRET.encode() + b"\xff", "identity", "warning", "not valid UTF-8"),
        ("runtime/mpi/catalog.md/file", "", "MPI catalog", "warning", "not a regular file"),
        (SKILL, f"---\nname: {SECRET}\n---\n", "skill", "warning", "lacks a name or a description"),
        (SKILL.replace("SKILL", "README"), "", "skill", "warning", "missing"),
        (THREAD, SECRET, "resume state", "warning", "valid JSON"),
        (THREAD, {"threadId": [SECRET]}, "resume state", "warning", "threadId"),
    ],
)
def test_a_bad_host_file(sandbox, name, content, subject, verdict, words):
    sandbox.write(name, content)
    found = doctor(sandbox)
    assert (found[subject]["verdict"], found["ok"]) == (verdict, verdict != "error")
    assert words in found[subject]["message"]


def test_a_broken_link_is_not_taken_for_an_absent_file(sandbox):
    (sandbox.root / MCP).parent.mkdir(parents=True)
    (sandbox.root / MCP).symlink_to("gone.json")
    found = doctor(sandbox)["MCP config"]
    assert (found["verdict"], found["message"]) == ("warning", "a link that leads nowhere")
