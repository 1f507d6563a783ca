"""A schema, an effort and read-only in the launch plans. tests/real_providers shows what the CLIs make of them."""

import json
import subprocess
from pathlib import Path

import pytest

from agent_compose_runtime.context.mcp import Server
from agent_compose_runtime.errors import UserError
from agent_compose_runtime.process.environment import inherited_environment, overridden
from agent_compose_runtime.providers.answer_tool import TOOL, answer_server
from agent_compose_runtime.providers.launch import Reply
from agent_compose_runtime.views.doctor.abilities import ability_rows
from support.readers import Reading, Surroundings, plan
from support.turns import answer, failure

SCHEMA = {"type": "object", "description": "Caf\u00e9, $HOME and {env:HOME}"}
SERVERS = {"near": Server("local", command="serve", env={"KEY": "!a$b${C}"})}


def test_the_docs_have_todays_table_of_abilities():
    head, *rows = ability_rows()
    table = "".join(f"| {' | '.join(row)} |\n" for row in (head, ["---"] * len(head), *rows))
    page = (Path(__file__).parents[2] / "docs/providers.md").read_text("utf-8")
    assert f"\n{table}\n" in page, f"docs/providers.md must have:\n{table}"


def test_doctor_prints_the_table_of_abilities(sandbox):
    lines = [line.split() for line in sandbox.run("doctor").stdout.splitlines()]
    assert all(" ".join(row).split() in lines for row in ability_rows())


def test_the_answer_server_offers_the_schema_as_it_is(tmp_path):
    server, files = answer_server(SCHEMA, tmp_path)
    for path, text in files.items():
        path.write_text(text, "utf-8")
    messages = [
        {"id": 0, "method": "initialize", "params": {"protocolVersion": "2025-03-26"}},
        {"method": "notifications/initialized"},
        {"id": "a", "method": "tools/list"},
        {"id": 2, "method": "tools/call", "params": {"name": TOOL, "arguments": {}}},
        {"id": 3, "method": "prompts/list"},
    ]
    lines = "".join(json.dumps(message) + "\n" for message in messages).encode()
    output = subprocess.run([server.command, *server.args], input=lines, env={}, capture_output=True, check=True).stdout
    greeting, tools, receipt, unknown = map(json.loads, output.splitlines())
    assert (greeting["id"], greeting["result"]["protocolVersion"]) == (0, "2025-03-26")
    assert [(tool["name"], tool["inputSchema"]) for tool in tools["result"]["tools"]] == [(TOOL, SCHEMA)]
    assert "Received" in receipt["result"]["content"][0]["text"]
    assert unknown["error"]["code"] == -32601


@pytest.mark.parametrize(
    ("calls", "text", "expected"),
    [
        ([(TOOL, 1, "success")], "Done", '{"n":1}'),
        ([(TOOL, 1, "success")], "", '{"n":1}'),
        ([(TOOL, 1, "success"), (TOOL, 2, "success"), ("other", 3, "success")], "Done", '{"n":2}'),
        ([(TOOL, 1, "success"), (TOOL, 2, "error")], "I give up.", "I give up."),
        ([("other", 3, "success")], '{"n":4}', '{"n":4}'),
    ],
)
def test_the_last_call_of_the_answer_tool_is_the_answer(calls, text, expected):
    events = [{"type": "init", "session_id": "t1"}]
    for name, n, status in calls:
        events.append({"type": "tool_use", "tool_name": f"mcp_x_{name}", "tool_id": f"c{n}", "parameters": {"n": n}})
        events.append({"type": "tool_result", "tool_id": f"c{n}", "status": status})
    events += [{"type": "message", "role": "assistant", "content": text}, {"type": "result", "status": "success"}]
    assert Reading("gemini", *events, schema=SCHEMA).outcome.text == expected


@pytest.mark.parametrize(("name", "text"), [(TOOL, '{"n":1}'), ("other", "")])
def test_gemini_may_fall_silent_only_after_the_answer_tool(name, text):
    events = [
        {"type": "tool_use", "tool_name": name, "tool_id": "c", "parameters": {"n": 1}},
        {"type": "tool_result", "tool_id": "c", "status": "success"},
        {"type": "error", "message": "Invalid stream: The model returned an empty response or malformed tool call."},
        {"type": "result", "status": "error"},
    ]
    outcome = Reading("gemini", *events, schema=SCHEMA).outcome
    assert (type(outcome).__name__, outcome.text) == ("Answered" if text else "Failed", text)


def test_geminis_own_home_has_the_users_settings_and_links_to_the_rest():
    users = {"theme": "dark", "mcpServers": {"mine": {}}, "mcp": {"allowed": ["mine"]}}
    machine = Surroundings(
        {"/me": [".gemini", ".env"], "/me/.gemini": ["settings.json", "oauth_creds.json"]},
        {"/me/.gemini/settings.json": users},
    )
    launch = plan("gemini", {"HOME": "/me"}, machine, schema=SCHEMA)
    home = Path(launch.overrides["GEMINI_CLI_HOME"])
    settings = json.loads(launch.files[home / ".gemini/settings.json"])
    assert (settings["theme"], settings["mcp"]["allowed"]) == ("dark", list(settings["mcpServers"]))
    linked = (".env", ".gemini/oauth_creds.json", ".gemini/tmp", ".gemini/history")
    assert launch.links == {home / name: Path("/me", name) for name in linked}
    assert all(path.is_relative_to("/scratch") for path in launch.files)


@pytest.mark.parametrize(
    ("model", "settings", "warning"),
    [
        ("gemini-2.5-flash", {}, None),
        ("", {}, "auto does not take the effort max, so it runs with high"),
        ("", {"model": {"name": "llama"}}, "llama does not take the effort max, so it runs without one"),
        ("gemini-2.5-flash", {"modelConfigs": {"customOverrides": [{"thinkingConfig": {}}]}}, "may overrule"),
    ],
)
def test_gemini_warns_of_an_effort_that_will_not_hold(model, settings, warning):
    machine = Surroundings(settings={"/workspace/.gemini/settings.json": settings})
    warnings = plan("gemini", {"HOME": "/me"}, machine, model=model, effort="max").warnings
    assert [warning in text for text in warnings] == ([True] if warning else [])


def test_opencode_keeps_the_inline_config_that_it_inherits():
    launch = plan("opencode", {"OPENCODE_CONFIG_CONTENT": '{"model": "a/b", "mcp": {"mine": {}},}'}, schema=SCHEMA)
    config = json.loads(launch.overrides["OPENCODE_CONFIG_CONTENT"])
    assert (config["model"], list(config["mcp"])) == ("a/b", ["mine", "runtime-answer"])


def test_a_runtime_that_an_agent_starts_does_not_inherit_that_agents_settings():
    before = {"KEPT": "1", "CHANGED": "old"}
    after = inherited_environment(overridden(before, {"CHANGED": "new", "ADDED": "new"}))
    assert {name: value for name, value in after.items() if name != "LC_CTYPE"} == before


@pytest.mark.parametrize(
    ("provider", "machine", "cause"),
    [
        (
            "codex",
            Surroundings(replies={"sandbox": Reply("", "bwrap: no namespace")}),
            "not start: bwrap: no namespace",
        ),
        ("codex", Surroundings(replies={"sandbox": Reply("")}), "does not list its MCP servers: unknown command"),
        ("gemini", Surroundings({"/etc/gemini-cli/policies": ["site.toml"]}), "make it ignore ours"),
        ("opencode", Surroundings(), "does not show its config: unknown command"),
    ],
)
def test_read_only_that_cannot_be_enforced_fails(provider, machine, cause):
    with pytest.raises(UserError, match=f"{provider} cannot run a read-only agent.*{cause}"):
        plan(provider, surroundings=machine, read_only=True)


@pytest.mark.parametrize(
    ("version", "folder", "uses_adapter"), [("1.10.0", ["index.ts"], True), ("0.82.1", [], True), ("1.10.0", [], False)]
)
def test_pi_uses_its_own_mcp_client_only_when_there_is_no_adapter(version, folder, uses_adapter):
    folders = {"/usr/local/share/agent-compose/pi-mcp-adapter": folder}
    launch = plan("pi", {}, Surroundings(folders, replies={"--version": Reply(version)}), mcp_servers=SERVERS)
    [config] = map(json.loads, launch.files.values())
    assert ("--mcp-config" in launch.arguments) == uses_adapter
    assert config["mcpServers"]["near"]["env"]["KEY"] == ("!a$b${C}" if uses_adapter else "$!a$$b${C}")


def test_a_refused_effort_is_lowered_until_there_is_none(sandbox):
    refusal = failure("codex", "Unsupported parameter: 'reasoning.effort' is not supported with this model.")
    sandbox.plan(refusal, refusal, answer("codex", "Hi"))
    outcome = sandbox.prompt("codex", "Hello", "--effort=medium")
    efforts = [[word for word in call["argv"] if "effort=" in word] for call in sandbox.calls]
    assert efforts == [['model_reasoning_effort="medium"'], ['model_reasoning_effort="low"'], []]
    assert outcome.result["finalText"] == "Hi"
    assert outcome.warnings[-1] == "codex's model does not take the effort low, so it runs without one"


def test_read_only_counts_in_the_hash_and_the_record_only_when_it_is_true(sandbox):
    script = 'return agent("a", { provider: "pi", ...args })'
    absent, false, true = (
        sandbox.workflow(script, "--dry-run", "--args-file", sandbox.write("args.json", args)).result["agents"][0]
        for args in ({}, {"readOnly": False}, {"readOnly": True})
    )
    assert absent["inputHash"] == false["inputHash"] != true["inputHash"]
    assert [record.get("readOnly") for record in (absent, false, true)] == [None, None, True]
