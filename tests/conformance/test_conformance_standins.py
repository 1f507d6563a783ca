"""A stand-in reports the same request whichever of its CLI's channels carried it."""

import json
import os
import subprocess

import pytest

from agent_compose_conformance.harness.sandbox import Sandbox

CODEX = ["codex", "exec", "--json"]
CLAUDE = ["claude", "--output-format", "stream-json"]
GEMINI = ["gemini", "--output-format", "stream-json"]
OPENCODE = ["opencode", "run", "--format", "json"]
PI = ["pi", "--mode", "json"]
SERVERS = {"mcpServers": {"files": {"command": "serve"}}}
CLAUDE_FRAMES = [
    {
        "type": "control_request",
        "request_id": "1",
        "request": {"subtype": "initialize", "appendSystemPrompt": "Rules", "jsonSchema": {"type": "object"}},
    },
    {"type": "user", "message": {"content": [{"type": "text", "text": "Hello"}]}},
]
FILES = {
    "home/.codex/long.config.toml": 'developer_instructions = "Rules"\n',
    "rules.md": "Rules",
    "servers.json": {"json": SERVERS},
}


@pytest.fixture
def ask(tmp_path):
    def ask(argv, stdin="", env=None):
        sandbox = Sandbox(tmp_path, [], os.defpath)
        sandbox.lay_out({"files": FILES})
        environment = sandbox.environment(env or {})
        ended = subprocess.run(argv, cwd=tmp_path, env=environment, input=stdin, capture_output=True, text=True)
        calls = [json.loads(path.read_bytes()) for path in (sandbox.standin / "calls").iterdir()]
        return ended, calls

    return ask


@pytest.mark.parametrize(
    ("argv", "stdin", "env"),
    [
        ([*CODEX, "--config", 'developer_instructions="Rules"'], "Hello", {}),
        ([*CODEX, "-c", "developer_instructions='Rules'", "Hello"], "", {}),
        ([*CODEX, "--profile", "long", "resume", "earlier", "-"], "Hello", {}),
        ([*CLAUDE, "-p", "Hello", "--append-system-prompt", "Rules"], "", {}),
        ([*CLAUDE, "-p", "--append-system-prompt-file=rules.md"], "Hello", {}),
        ([*CLAUDE, "--input-format", "stream-json"], "".join(json.dumps(f) + "\n" for f in CLAUDE_FRAMES), {}),
        ([*GEMINI, "-p", "Rules\n\nHello"], "", {}),
        ([*GEMINI, "--prompt", "Hello"], "Rules", {}),
        (OPENCODE, "Rules\n\nHello", {}),
        ([*OPENCODE, "Hello"], "", {"OPENCODE_CONFIG_CONTENT": '{"instructions": ["rules.md"]}'}),
        ([*PI, "--append-system-prompt", "rules.md", "Hello"], "", {}),
        ([*PI, "--append-system-prompt", "Rules"], "Hello\n", {}),
        # The value of an option that a runtime adds is no part of the message.
        ([*CODEX, "-c", "developer_instructions='Rules'", "--local-provider", "ollama"], "Hello", {}),
        ([*CLAUDE, "-p", "--max-turns", "9", "--disallowedTools", "A", "B"], "Rules\n\nHello", {}),
        ([*GEMINI, "--admin-policy", "policy.toml", "--allowed-mcp-server-names", "a"], "Rules\n\nHello", {}),
        ([*OPENCODE, "--log-level", "ERROR"], "Rules\n\nHello", {}),
        ([*PI, "--name", "mine", "-xt", "ask"], "Rules\n\nHello", {}),
    ],
)
def test_context_and_message(ask, argv, stdin, env):
    ended, (call,) = ask(argv, stdin, env)
    assert (ended.returncode, call["input"]) == (0, "Rules\n\nHello")
    assert all("type" in json.loads(line) for line in ended.stdout.splitlines())


@pytest.mark.parametrize("source", [json.dumps(SERVERS), "servers.json"])
def test_servers_inline_or_in_a_file(ask, source):
    _, (call,) = ask([*CLAUDE, "-p", "--mcp-config", source], "Hello")
    assert call["servers"] == SERVERS["mcpServers"]


@pytest.mark.parametrize(
    ("argv", "complaint"),
    [
        (["codex", "exec", "Hello"], "--json"),
        (CODEX, "No prompt provided"),
        ([*GEMINI, "-p", "- item"], "Not enough arguments"),
        ([*OPENCODE, "- item"], "Unknown option"),
        ([*PI, "@team"], "File not found"),
    ],
)
def test_what_the_real_cli_refuses(ask, argv, complaint):
    ended, calls = ask(argv)
    assert ended.returncode != 0
    assert complaint in ended.stderr
    assert calls == []
