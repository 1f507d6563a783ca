"""What a host's file says is delivered whole, or a warning says that it is not."""

import os

import pytest

from agent_compose_runtime.context.mcp import mcp_servers, read_mcp_entries
from agent_compose_runtime.context.roots import resolve_roots
from agent_compose_runtime.context.skills import parse_skill
from agent_compose_runtime.execution.request import checked_request
from agent_compose_runtime.process.cancellation import Cancellation
from agent_compose_runtime.providers import PROVIDERS
from agent_compose_runtime.turns.host_request import host_request
from support.frames import send, start
from support.turns import answer

MCP = "state/agents/mcp/config.json"
IDENTITY = "state/agents/system-prompts/system-prompt.txt"
SKILL = "home/.agents/skills/s/SKILL.md"
LOCAL = {"type": "local", "command": "serve"}
REMOTE = {"type": "remote", "url": "http://127.0.0.1/mcp"}


@pytest.mark.parametrize("rest", ["", "\nbad: ["], ids=["yaml", "no yaml"])
@pytest.mark.parametrize(
    ("written", "description"),
    [
        *((text, text) for text in ("C and #lang, ticket #42", "#1 tool", "!important use", "&c more", "*bold* move")),
        *((text, text) for text in ("[beta] x", "> 5 items", 'say "hi"', '"this" or "that"', "'a', 'b'", '"open')),
        ('"quoted #1"', "quoted #1"),
        ("'It's good'", "It's good"),
        ('"Use "x" files"', 'Use "x" files'),
        ("one #1\n  two\n\n  three #3", "one #1 two three #3"),
        (">- # folded\n  one #1\n\n  two", "one #1 two"),
        ("first\ndescription: last", "last"),
    ],
)
def test_a_skills_description_is_whole(written, description, rest):
    skill = parse_skill(f"---\nname: C #sharp\ndescription: {written}{rest}\n---\n")
    assert (skill.name, skill.description) == ("C #sharp", description)


@pytest.mark.parametrize("fields", ['description: "it" # why', "a: &a it\ndescription: *a", '"description": it'])
def test_yaml_that_loses_nothing_is_obeyed(fields):
    assert parse_skill(f"---\nname: a\n{fields}\n---\n").description == "it"


@pytest.mark.parametrize(
    ("provider", "settings"), [("gemini", ".gemini/settings.json"), ("opencode", ".config/opencode/opencode.json")]
)
def test_a_servers_folder_is_delivered(sandbox, provider, settings):
    sandbox.write(MCP, {"mcp_servers": {"s": LOCAL | {"cwd": "/opt/ledger"}}})
    sandbox.plan(answer(provider))
    assert sandbox.prompt(provider).warnings == []
    (servers,) = sandbox.read(f"home/{settings}").values()
    assert servers["s"]["cwd"] == "/opt/ledger"


def test_gemini_is_told_that_a_server_speaks_sse(sandbox):
    sandbox.write(MCP, {"mcp_servers": {"s": REMOTE | {"transport": "sse"}}})
    sandbox.plan(answer("gemini"))
    assert sandbox.prompt("gemini").warnings == []
    assert sandbox.read("home/.gemini/settings.json")["mcpServers"] == {"s": {"url": REMOTE["url"], "type": "sse"}}


def warnings_for(sandbox, provider):
    notices = []
    roots = resolve_roots({}, str(sandbox.state), str(sandbox.workspace), str(sandbox.home))
    host_request(PROVIDERS[provider].profile, roots, notices.append, Cancellation())
    return [notice.text for notice in notices]


@pytest.mark.parametrize(
    ("provider", "lost"),
    [("claude", "l: cwd"), ("opencode", "r: transport"), ("pi", "r: transport")],
)
def test_what_a_cli_cannot_take_is_named(sandbox, provider, lost):
    servers = {"l": LOCAL | {"cwd": "/opt"}, "r": REMOTE | {"transport": "sse"}, "h": REMOTE | {"transport": "http"}}
    sandbox.write(MCP, {"mcp_servers": servers})
    (warning,) = warnings_for(sandbox, provider)
    assert f"mcp_servers.{lost} is ignored, since {provider} " in warning


@pytest.mark.parametrize(
    ("server", "said"),
    [
        (LOCAL | {"enabled": False}, "enabled is ignored"),
        (LOCAL | {"headers": {"A": {"value": "hush"}}}, "headers is ignored"),
        (LOCAL | {"transport": "sse"}, "transport is ignored"),
        (REMOTE | {"cwd": "/hush"}, "cwd is ignored"),
        (LOCAL | {"env": {" ": {"value": "hush"}}}, "a value in env is ignored"),
        (REMOTE | {"headers": {"A": {"value": "hush"}, "A ": {}}}, "headers has A more than once"),
        (LOCAL | {"env": {"A": {"Value": "hush"}}}, "env.A.Value is ignored"),
        (LOCAL | {"transport": "stdio", "url": "", "headers": {}, "note": None}, None),
    ],
)
def test_what_no_cli_gets_is_named_without_its_value(tmp_path, server, said):
    notices = []
    assert list(mcp_servers({"s": server}, tmp_path, notices.append)) == ["s"]
    assert [f"mcp_servers.s: {said}" in notice.text for notice in notices] == ([True] if said else [])
    assert not any("hush" in notice.text for notice in notices)


def test_servers_under_another_key_are_named(sandbox):
    sandbox.write(MCP, {"mcpServers": {"s": LOCAL}})
    notices = []
    assert read_mcp_entries(sandbox.state, notices.append) == {}
    assert notices[0].text.endswith("mcpServers is ignored; servers belong in mcp_servers")


@pytest.mark.parametrize("name", [IDENTITY, MCP, "runtime/mpi/catalog.md"])
def test_a_link_to_nothing_is_named(sandbox, name):
    path = sandbox.write(name, "")
    path.unlink()
    path.symlink_to("gone")
    (warning,) = warnings_for(sandbox, "claude")
    assert warning.endswith(f"{path}: No such file or directory")


def test_a_run_warns_of_a_file_once(sandbox):
    sandbox.write(MCP, {"servers": {"s": LOCAL}})
    assert len(sandbox.workflow("await agent('a'); return agent('b')").warnings) == 1


@pytest.mark.parametrize(
    ("fields", "lost"),
    [
        ({"timeout": 5}, ["timeout"]),
        ({"command": "ls", "args": ["-l"]}, ["command", "args"]),
        ({"mode": "exec", "command": "ls"}, ["script"]),
        ({"timeoutMs": "30s", "maxOutputBytes": "1,000"}, ["timeoutMs", "maxOutputBytes"]),
        ({"command": "", "args": [], "timeoutMs": "30", "maxOutputBytes": 0}, []),
    ],
)
def test_what_a_command_request_says_in_vain_is_named(fields, lost):
    notices = []
    checked_request({"mode": "shell", "script": "true"} | fields, notices.append)
    assert [notice.text.split()[2] for notice in notices] == lost


def pipe_at(sandbox, name):
    path = sandbox.write(name, "")
    path.unlink()
    os.mkfifo(path)
    return path


@pytest.mark.parametrize(
    ("name", "by"), [*((name, "frame") for name in ("schema.json", IDENTITY, MCP, SKILL)), ("schema.json", "signal")]
)
def test_a_stream_is_cancelled_while_it_waits_for_a_file(sandbox, name, by):
    schema, pipe = sandbox.write("schema.json", {}), pipe_at(sandbox, name)
    running = sandbox.start("stream")
    send(running, start(sandbox, "codex") | {"skills": ["s"], "outputSchemaFile": str(schema)})
    with pipe.open("w"):
        running.signal() if by == "signal" else send(running, {"type": "cancel"})
        (frame,) = running.finish().frames
    assert (frame["type"], frame["stopReason"]) == ("result", "cancelled")


@pytest.mark.parametrize("name", [IDENTITY, "home/.gemini/settings.json"])
def test_a_run_is_aborted_while_an_agent_waits_for_a_file(sandbox, name):
    pipe = pipe_at(sandbox, name)
    running = sandbox.start_workflow("return agent('a', {provider: 'gemini'})")
    with pipe.open("w"):
        result = running.signal().finish().result
    assert (result["status"], result["agents"][0]["status"]) == ("aborted", "skipped")


def test_resume_state_that_is_a_pipe_is_not_waited_for(sandbox):
    pipe_at(sandbox, "state/agents/providers/codex.json")
    (warning,) = sandbox.prompt().warnings
    assert "not a regular file" in warning
