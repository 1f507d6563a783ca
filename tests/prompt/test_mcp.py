"""MCP servers: secrets, and the user's own settings."""

import json

import pytest

from agent_compose_runtime.context.mcp import Server, hide_secrets
from agent_compose_runtime.javascript import jsonc
from support.turns import answer, failure

SECRET = "dummy-secret-value"
LOCAL = {
    "type": "local",
    "command": "serve",
    "args": ["-p", 80],
    "env": {"T": {"value": SECRET, "secret": True}, " ": {}},
}
REMOTE = {"type": "remote", "transport": "http", "url": "http://127.0.0.1/mcp", "headers": None}
SETTINGS = {
    "gemini": ("home/.gemini/settings.json", "mcpServers"),
    "opencode": ("home/.config/opencode/opencode.json", "mcp"),
}


def turn_with(sandbox, provider, servers):
    sandbox.write("state/agents/mcp/config.json", {"mcp_servers": servers})
    sandbox.plan(answer(provider))
    assert sandbox.prompt(provider).result["finalText"] == "Done."
    return sandbox.calls[-1]


@pytest.mark.parametrize("provider", ["claude", "pi"])
def test_secrets_travel_in_a_private_file_that_is_removed(sandbox, provider):
    call = turn_with(sandbox, provider, {"l": LOCAL, "r": REMOTE, "other": {"type": "future"}})
    (file,) = call["files"].values()
    servers = json.loads(file["text"])["mcpServers"]
    assert (list(servers), servers["l"]["env"], servers["l"]["args"]) == (["l", "r"], {"T": SECRET}, ["-p", "80"])
    assert file["mode"] == 0o600
    assert SECRET not in " ".join(call["argv"])
    assert not list(sandbox.tmp.iterdir())


@pytest.mark.parametrize("provider", ["claude", "gemini", "opencode", "pi"])
def test_secrets_stay_out_of_messages(sandbox, provider):
    sandbox.write("state/agents/mcp/config.json", {"mcp_servers": {"l": LOCAL}})
    sandbox.plan([["err", f"sent {SECRET}\n"], *failure(provider, f"refused {SECRET}")])
    outcome = sandbox.prompt(provider)
    assert "refused [secret]" in outcome.error
    assert SECRET not in outcome.stderr


def test_a_secret_that_holds_another_is_hidden_whole():
    server = Server("local", "serve", secrets=["alice", "alice:hunter2"])
    assert hide_secrets("refused alice:hunter2", [server]) == "refused [secret]"


@pytest.mark.parametrize("provider", SETTINGS)
def test_the_users_settings_comments_and_servers_survive(sandbox, provider):
    name, key = SETTINGS[provider]
    mine = '{\n  // my theme\n  "theme": "a//b",\n  "%s": {\n    /* mine */ "own": {"url": "u"},\n  },\n}\n' % key  # noqa: UP031
    path = sandbox.write(name, mine)

    turn_with(sandbox, provider, {"l": LOCAL, "r": REMOTE})
    assert set(jsonc.loads(path.read_text())[key]) == {"own", "l", "r"}
    assert path.stat().st_mode & 0o777 == 0o600

    turn_with(sandbox, provider, {"r": REMOTE})
    assert set(jsonc.loads(path.read_text())[key]) == {"own", "r"}

    turn_with(sandbox, provider, {})
    assert path.read_text() == mine
    assert list(path.parent.iterdir()) == [path]


@pytest.mark.parametrize("provider", SETTINGS)
def test_a_server_of_the_same_name_comes_back(sandbox, provider):
    name, key = SETTINGS[provider]
    sandbox.write(name, {key: {"l": {"url": "mine"}}})
    for _ in range(2):
        turn_with(sandbox, provider, {"l": LOCAL})
        assert "serve" in sandbox.read(name)[key]["l"]["command"]
    turn_with(sandbox, provider, {})
    assert sandbox.read(name) == {key: {"l": {"url": "mine"}}}


def test_broken_settings_are_named_and_left_alone(sandbox):
    path = sandbox.write(SETTINGS["gemini"][0], '{\n "a": oops}')
    turn_with(sandbox, "gemini", {})
    sandbox.write("state/agents/mcp/config.json", {"mcp_servers": {"l": LOCAL}})
    assert sandbox.prompt("gemini").error.endswith(f"{path}: Expecting value at line 2, column 7")
    assert path.read_text() == '{\n "a": oops}'


def test_opencode_skills_go_into_a_private_copy_of_its_settings(sandbox):
    sandbox.write(SETTINGS["opencode"][0], '{"model": "m", // mine\n "skills": {"paths": ["/mine"]}}')
    sandbox.plan(answer("opencode"))
    sandbox.prompt("opencode", "Hi", "--skill", "a")
    (file,) = sandbox.calls[0]["files"].values()
    assert json.loads(file["text"]) == {"model": "m", "skills": {"paths": ["/mine", f"{sandbox.home}/.agents/skills"]}}
    assert file["mode"] == 0o600


def test_a_server_that_another_runtime_left_is_taken_over(sandbox):
    name, key = SETTINGS["gemini"]
    sandbox.write(name, {key: {"l": {"command": "serve", "args": ["-p", "80"], "env": {"T": "older secret"}}}})
    turn_with(sandbox, "gemini", {"l": LOCAL})
    turn_with(sandbox, "gemini", {})
    assert sandbox.read(name) == {}


def test_with_nothing_to_change_nothing_is_touched(sandbox):
    # Below a file, every call fails, as on a read-only mount.
    sandbox.write("home/.gemini", "")
    sandbox.plan(answer("gemini"))
    outcome = sandbox.prompt("gemini")
    assert (outcome.result["finalText"], outcome.warnings) == ("Done.", [])


def test_repeated_keys_all_go():
    assert jsonc.loads(jsonc.without_member('{"a": 1, "b": 2, "b": 3, "a": 4}', ["a"])) == {"b": 3}


def test_the_protocols_own_name_for_http_is_understood(sandbox):
    turn_with(sandbox, "gemini", {"r": REMOTE | {"transport": "streamable-http"}})
    assert sandbox.read(SETTINGS["gemini"][0]) == {"mcpServers": {"r": {"httpUrl": REMOTE["url"]}}}


def test_a_missing_temporary_folder_is_passed_over(sandbox):
    sandbox.env["TMPDIR"] = str(sandbox.write("a-file", ""))
    assert turn_with(sandbox, "pi", {"l": LOCAL})["files"]
