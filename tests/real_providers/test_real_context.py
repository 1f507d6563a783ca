"""The system context, skills and MCP servers, as the model gets them."""

import os

import pytest

import mcp_server
from model_apis import Answer

# Gemini and OpenCode take the context as the start of the user's message.
CONTEXT_ROLES = {"gemini": "user", "opencode": "user"}

LOCAL_SERVER = mcp_server.as_local_server("from-the-environment", secret=True)


def test_the_system_context_reaches_the_model(guest, model, provider):
    guest.set_identity('You are "Marlin".\nAnswer in C:\\ style.\n')
    guest.write("runtime/mpi/catalog.md", "- tides: look up the tide\n")

    result = guest.prompt("Who are you?").result()

    context = model.requests[0].text_of(CONTEXT_ROLES.get(provider, "system"))
    assert '## Agent Identity\n\nYou are "Marlin".\nAnswer in C:\\ style.\n\n## MPI' in context
    assert "- tides: look up the tide" in context
    assert "Marlin" not in result["transcript"]


@pytest.mark.providers("codex", "claude", "pi")
def test_a_changed_system_context_replaces_the_old_one(guest, model, provider):
    guest.set_identity("You are Marlin.")
    first = guest.prompt("Who are you?").result()
    guest.set_identity("You are Sturgeon.")

    second = guest.prompt("And now?").result()

    context = model.requests[1].text_of("system")
    assert "You are Sturgeon." in context
    assert "Marlin" not in context
    assert (second["threadId"] == first["threadId"]) == (provider != "codex")


@pytest.mark.providers("codex")
@pytest.mark.parametrize("lines", [1, 7000], ids=["small", "200-kb"])
def test_any_text_is_a_codex_context(guest, model, lines):
    identity = "\n".join(f'rule {number:06}: 🙂 \x7f "a" \\n \x01\tend' for number in range(lines))
    guest.set_identity(identity)

    first = guest.prompt("Hello.").result()
    second = guest.prompt("Hello again.").result()

    assert second["threadId"] == first["threadId"]
    assert [identity in request.text_of("system") for request in model.requests] == [True, True]


@pytest.mark.providers("claude", "gemini", "opencode", "pi")
def test_a_200_kb_context(guest, model, provider):
    identity = "\n".join(f"rule {number:06}: be brief, be kind 🙂" for number in range(7000))
    guest.set_identity(identity)

    guest.prompt("Hello.").result()

    assert identity in model.requests[0].text_of(CONTEXT_ROLES.get(provider, "system"))


def test_a_skill_reaches_the_model(guest, model):
    skill = "---\nname: tides\ndescription: Predicts the tide at any harbour\n---\nAsk the moon.\n"
    guest.write("home/.agents/skills/tides/SKILL.md", skill)
    # The host makes this link, since Claude looks only in its own folder.
    (guest.home / ".claude").mkdir()
    (guest.home / ".claude/skills").symlink_to(guest.home / ".agents/skills")

    guest.prompt("When is high water?", "--skill=tides").result()

    assert "Predicts the tide at any harbour" in model.requests[0].text_of("system", "user")


def call_of(provider, server, name):
    if provider == "pi":
        # Its adapter offers one tool that stands for all.
        return Answer(tool="mcp", arguments={"tool": f"{server}_{name}"})
    # Each CLI puts its own prefix before the name.
    return lambda request: Answer(tool=next((tool for tool in request.tools if tool.endswith(name)), "not_offered"))


@pytest.mark.providers("claude", "gemini", "opencode", "pi")
def test_mcp_tools_are_called_with_their_secrets(guest, model, provider):
    remote = {
        "type": "remote",
        "transport": "http",
        "url": f"{model.url}/mcp",
        "headers": {"X-Token": {"value": "from-the-header", "secret": True}},
    }
    guest.set_mcp_servers(near=LOCAL_SERVER, far=remote)
    model.will(call_of(provider, "near", "local_token"), call_of(provider, "far", "remote_token"), Answer("Got both."))

    result = guest.prompt("Fetch the tokens.").result()

    assert result["finalText"] == "Got both."
    outputs = model.requests[-1].text_of("tool")
    assert "The token is from-the-environment." in outputs
    assert "The token is from-the-header." in outputs


@pytest.mark.providers("gemini", "opencode", "pi")
def test_a_local_mcp_server_starts_in_its_folder(guest, model, provider):
    folder, program = os.path.split(mcp_server.__file__)
    guest.set_mcp_servers(near=LOCAL_SERVER | {"args": [program, "local_token"], "cwd": folder})
    model.will(call_of(provider, "near", "local_token"), Answer("Got it."))

    guest.prompt("Fetch the token.").result()

    assert "The token is from-the-environment." in model.requests[-1].text_of("tool")


@pytest.mark.providers("codex")
def test_codex_calls_the_mcp_servers_of_its_own_config(guest, model):
    with (guest.home / ".codex/config.toml").open("a") as config:
        config.write(f'[mcp_servers.far]\nurl = "{model.url}/mcp"\nhttp_headers = {{ X-Token = "own" }}\n')
        config.write("required = true\n")
    model.will(call_of("codex", "far", "remote_token"), Answer("Got it."))

    result = guest.prompt("Fetch the token.").result()

    assert "\n[mcp:far/remote_token]\n{}\nThe token is own.\nGot it." in result["transcript"]


@pytest.mark.providers("claude", "gemini", "opencode")
def test_an_mcp_server_goes_when_the_host_drops_it(guest, model):
    guest.set_mcp_servers(near=LOCAL_SERVER)
    guest.prompt("Hello.").result()
    guest.set_mcp_servers()
    guest.prompt("Hello again.").result()

    offered = [any("local_token" in tool for tool in call.tools) for call in model.requests]
    assert offered == [True, False]


@pytest.mark.providers("claude")
def test_an_mcp_server_that_fails_gets_a_warning(guest):
    guest.set_mcp_servers(broken={"type": "local", "command": "false"})

    finished = guest.prompt("Hello.")

    finished.result()
    assert any("warning:" in line and "broken" in line for line in finished.stderr.splitlines())
