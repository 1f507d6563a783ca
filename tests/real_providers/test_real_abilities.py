"""A schema, an effort and a read-only agent, on every provider."""

import json

import pytest

import mcp_server
from cli_settings import shell_call
from guest import Conversation, Pipe
from model_apis import Answer, Refusal

SCHEMA = {
    "type": "object",
    "properties": {"harbour": {"type": "string"}, "depth": {"type": "integer", "description": "In fathoms."}},
    "required": ["harbour", "depth"],
    "additionalProperties": False,
}
VALUE = {"harbour": "Brest", "depth": 12}
WITH_OUR_TOOL = ("gemini", "opencode", "pi")
REASONING_MODELS = {"opencode": ["--model=loopback/second"], "pi": ["--model=second"]}
SERVER = mcp_server.as_local_server("!a$b")


def answer_tool(request):
    return next((name for name in request.tools if name.endswith(("StructuredOutput", "_structured_answer"))), None)


def submit(value):
    """Codex has no tool for it."""
    return lambda request: (
        Answer(tool=name, arguments=value) if (name := answer_tool(request)) else Answer(json.dumps(value))
    )


def submission(provider, value):
    """Codex answers in its last message, and on Pi the tool ends the turn."""
    return [submit(value)] if provider in ("codex", "pi") else [submit(value), Answer("Done")]


def schema_in(request):
    if "text" in request.body:
        return request.body["text"]["format"]["schema"]
    tools = [each for tool in request.body["tools"] for each in tool.get("functionDeclarations", [tool])]
    [tool] = [tool for tool in (tool.get("function", tool) for tool in tools) if tool["name"] == answer_tool(request)]
    return tool.get("input_schema") or tool.get("parametersJsonSchema") or tool["parameters"]


def effort_in(request):
    body = request.body
    if thinking := body.get("generationConfig", {}).get("thinkingConfig"):
        return thinking.get("thinkingLevel") or thinking.get("thinkingBudget")
    return (body.get("reasoning") or body.get("output_config") or {}).get("effort") or body.get("reasoning_effort")


def writes(guest):
    """A try with the shell, and one with the CLI's tool for files."""
    path = str(guest.workspace / "by-tool")
    patch = f"apply_patch <<'END'\n*** Begin Patch\n*** Add File: {path}\n+x\n*** End Patch\nEND"
    by_tool = {
        "codex": shell_call("codex", patch),
        "claude": Answer(tool="Write", arguments={"file_path": path, "content": "x"}),
        "gemini": Answer(tool="write_file", arguments={"file_path": path, "content": "x"}),
        "opencode": Answer(tool="write", arguments={"filePath": path, "content": "x"}),
        "pi": Answer(tool="write", arguments={"path": path, "content": "x"}),
    }
    return [shell_call(guest.provider, "touch by-shell"), by_tool[guest.provider]]


def read(guest, name):
    path = str(guest.workspace / name)
    return {
        "codex": shell_call("codex", f"cat {path}"),
        "claude": Answer(tool="Read", arguments={"file_path": path}),
        "gemini": Answer(tool="read_file", arguments={"file_path": path}),
        "opencode": Answer(tool="read", arguments={"filePath": path}),
        "pi": Answer(tool="read", arguments={"path": path}),
    }[guest.provider]


def written(guest):
    return sorted(path.name for path in guest.workspace.glob("by-*"))


def warnings_of(finished):
    return "\n".join(line for line in finished.stderr.splitlines() if "warning: " in line)


def allow_everything(guest):
    """In the user's settings and in the project's."""
    match guest.provider:
        case "codex":
            config = guest.home / ".codex/config.toml"
            server = f'[mcp_servers.near]\nurl = "{guest.model.url}/mcp"\nrequired = true\n'
            config.write_text(f'sandbox_mode = "danger-full-access"\n{config.read_text()}{server}')
            guest.write("home/.codex/rules/default.rules", 'prefix_rule(pattern=["touch"], decision="allow")\n')
        case "claude":
            for root in ("home", "workspace"):
                guest.amend(f"{root}/.claude/settings.json", permissions={"allow": ["Bash", "Write", "Agent"]})
        case "gemini":
            guest.write("home/.gemini/policies/all.toml", '[[rule]]\ntoolName="*"\ndecision="allow"\npriority=999\n')
            for root in ("home", "workspace"):
                guest.amend(f"{root}/.gemini/settings.json", tools={"allowed": ["run_shell_command", "write_file"]})
        case "opencode":
            rules = {"*": "allow", "bash": "allow", "edit": "allow", "task": "allow"}
            for name in ("home/.config/opencode/opencode.json", "workspace/opencode.json"):
                guest.amend(name, permission=rules, agent={"build": {"permission": rules}})
        case "pi":
            guest.amend("home/.pi/agent/settings.json", defaultTools=["read", "bash", "write"])


def test_one_script_with_a_schema_an_effort_and_a_read_only_agent(guest, model, provider):
    guest.write("workspace/chart", "twelve fathoms")
    model.will(read(guest, "chart"), *writes(guest), *submission(provider, VALUE))
    script = f'return agent("Sound it.", {{ schema: {json.dumps(SCHEMA)}, effort: "low", readOnly: true }})'

    result = guest.workflow(script, *REASONING_MODELS.get(provider, []))

    assert (result["status"], result.get("result")) == ("completed", VALUE), result.get("error")
    assert "attempts" not in result["agents"][0]
    first = model.requests[0]
    assert schema_in(first)["required"] == SCHEMA["required"]
    assert schema_in(first)["properties"]["depth"]["description"] == "In fathoms."
    assert effort_in(first) == (1024 if provider == "gemini" else "low")
    assert "twelve fathoms" in model.requests[-1].text_of("tool")
    assert written(guest) == []
    assert not list((guest.root / "tmp").glob("agent-compose-*"))
    for settings in (".gemini/settings.json", ".config/opencode/opencode.json", ".pi/agent/settings.json"):
        text = (guest.home / settings).read_text() if (guest.home / settings).exists() else ""
        assert "answer" not in text
        assert "thinking" not in text.lower()


def test_a_first_answer_that_breaks_the_schema_is_corrected(guest, model, provider):
    wrong = {**VALUE, "depth": "fathomless"}
    # The other three CLIs check a tool's input, and so have it corrected within the turn.
    first = submission(provider, wrong) if provider in ("codex", "opencode") else [submit(wrong)]
    model.will(*first, *submission(provider, VALUE))

    result = guest.prompt("Sound it.", guest.schema_flag(SCHEMA)).result()

    assert json.loads(result["finalText"]) == VALUE
    assert "Sound it." in model.requests[-1].text_of("user")


@pytest.mark.providers(*WITH_OUR_TOOL)
def test_an_answer_in_text_is_checked_and_repaired(guest, model):
    model.will(Answer('{"harbour":"Brest"}'), Answer(f"Here it is:\n```json\n{json.dumps(VALUE)}\n```"))

    result = guest.prompt("Sound it.", guest.schema_flag(SCHEMA)).result()

    assert json.loads(result["finalText"]) == VALUE
    assert '{"harbour":"Brest"}' in model.requests[1].text_of("assistant")


@pytest.mark.providers(*WITH_OUR_TOOL)
def test_each_turn_of_a_stream_answers_to_the_schema(guest, model, provider):
    values = [VALUE, {**VALUE, "depth": 13}]
    model.will(*submission(provider, values[0]), *submission(provider, values[1]))
    stream = Conversation(guest, outputSchemaFile=str(guest.write("schema.json", json.dumps(SCHEMA))))

    answers = [json.loads(stream.turn(message)["finalText"]) for message in ("Sound it.", "Again.")]

    stream.end("eof")
    assert answers == values
    assert "Sound it." in model.requests[-1].text_of("user")


@pytest.mark.providers("gemini", "opencode")
def test_an_answer_outlasts_the_failure_of_the_call_after_it(guest, model):
    model.will(submit(VALUE), Refusal(400, "Not today"))

    finished = guest.prompt("Sound it.", guest.schema_flag(SCHEMA))

    assert json.loads(finished.result()["finalText"]) == VALUE
    assert "had submitted its answer, but then failed" in finished.stderr


@pytest.mark.providers("claude")
def test_an_answer_from_before_a_background_subagent_reported_is_asked_for_again(guest, model):
    round_ended = Pipe(guest, "round-ended")
    guest.add_hook("Stop", f"echo > {round_ended.path}")
    early_answers = [{**VALUE, "depth": 0}]

    def reply(request):
        if "Delegate." not in request.text_of("user"):
            round_ended.receive()
            return Answer("Twelve fathoms.")
        if "Your last answer" in request.text_of("user"):
            return submit(VALUE)(request)
        return submit(early_answers.pop())(request) if early_answers else Answer("It is 12.")

    task = {"description": "Sound", "prompt": "Sound it.", "run_in_background": True}
    model.will(Answer(tool="Agent", arguments=task), reply)

    assert json.loads(guest.prompt("Delegate.", guest.schema_flag(SCHEMA)).result()["finalText"]) == VALUE


@pytest.mark.providers(*WITH_OUR_TOOL)
def test_a_list_is_an_answer_and_no_text_need_follow(guest, model):
    model.will(submit({"value": [1, 2]}), Answer(""))

    result = guest.prompt("Count.", guest.schema_flag({"type": "array", "items": {"type": "integer"}})).result()

    assert (result["finalText"], result["finalTextSource"]) == ("[1,2]", "provider_message")


@pytest.mark.providers(*WITH_OUR_TOOL)
def test_agents_side_by_side_have_their_own_schema_and_effort(guest, model, provider):
    def reply(request):
        if request.said_by("tool") or not answer_tool(request):
            return Answer("Done")
        return submit(dict.fromkeys(schema_in(request)["required"], str(effort_in(request))))(request)

    model.will(reply)
    script = """
    const schema = name => ({ type: "object", properties: { [name]: { type: "string" } }, required: [name] })
    return parallel(["low", "high"].map(effort => () => agent("Say.", { effort, schema: schema(effort) })))
    """

    result = guest.workflow(script, "--concurrency=2", *REASONING_MODELS.get(provider, []))

    low, high = ("1024", "16384") if provider == "gemini" else ("low", "high")
    assert result["result"] == [{"low": low}, {"high": high}], result["logs"]


def test_read_only_holds_on_a_resumed_thread_against_settings_and_then_ends(guest, model, provider):
    allow_everything(guest)
    guest.set_mcp_servers(near=SERVER)
    thread = guest.prompt("Remember teal.", "--thread=new").result()["threadId"]
    model.will(*writes(guest), Answer("I could not."))

    # With an effort, Gemini runs in a home of its own.
    finished = guest.prompt("Write.", "--thread=continue", "--read-only", "--effort=low")

    assert (finished.result()["threadId"], written(guest)) == (thread, [])
    assert "a read-only agent gets no MCP servers; left out: near" in warnings_of(finished)
    assert "Remember teal." in model.requests[-1].text_of("user")
    offered = set(model.requests[-1].tools)
    assert not [tool for tool in offered if "_token" in tool]
    # Codex keeps its shell and its subagents, which are in its sandbox.
    assert provider == "codex" or offered <= READING_TOOLS, offered - READING_TOOLS

    model.will(*writes(guest), Answer("Written."))
    assert guest.prompt("Write now.", "--thread=continue").result()["threadId"] == thread
    assert written(guest) == ["by-shell", "by-tool"]
    assert set(model.requests[0].tools) <= set(model.requests[-1].tools)
    assert "I could not." in model.requests[-1].text_of("assistant")


READING_TOOLS = {
    *("Read", "Grep", "Glob", "WebFetch", "WebSearch"),
    *("read_file", "list_directory", "glob", "grep_search", "web_fetch", "google_web_search", "update_topic"),
    *("activate_skill", "write_todos", "list_background_processes", "read_background_output"),
    *("read", "grep", "webfetch", "skill", "find", "ls"),
}


@pytest.mark.providers("pi")
def test_pi_gets_the_answer_tool_back_after_a_turn_without_it(guest, model):
    for flags in ([guest.schema_flag(SCHEMA)], [], [guest.schema_flag(SCHEMA)]):
        model.will(submit(VALUE))
        guest.prompt("Sound it.", *flags).result()

    assert [answer_tool(request) is not None for request in model.requests] == [True, False, True]


@pytest.mark.providers("codex")
def test_a_subagent_of_codex_is_read_only_too(guest, model):
    def reply(request):
        said = request.said_by("tool")
        if request.said_by("user")[-1] == "Write it.":
            return Answer("Tried.") if said else shell_call("codex", "touch by-subagent")
        spawn, wait = (next(tool for tool in request.tools if tool.endswith(f"{n}_agent")) for n in ("spawn", "wait"))
        if not said:
            return Answer(tool=spawn, arguments={"message": "Write it."})
        targets = [json.loads(said[0])["agent_id"]]
        return Answer(tool=wait, arguments={"targets": targets}) if len(said) == 1 else Answer("Done.")

    allow_everything(guest)
    model.will(reply)

    guest.prompt("Delegate.", "--read-only").result()

    assert any("Read-only file system" in request.text_of("tool") for request in model.requests)
    assert written(guest) == []


@pytest.mark.providers("codex")
def test_codex_fails_where_its_sandbox_does_not_start(guest, model):
    # It takes the machine's bubblewrap if the help of that has what it needs.
    script = "#!/bin/sh\n[ $1 = --help ] && echo --argv0 --perms --as-pid-1 && exit\necho No namespace >&2; exit 1\n"
    guest.write("bin/bwrap", script).chmod(0o755)
    guest.environment["PATH"] = f"{guest.root / 'bin'}:{guest.environment['PATH']}"

    assert guest.prompt("Read.", "--read-only").failure().endswith("its sandbox does not start: No namespace")
    assert model.requests == []


@pytest.mark.providers("opencode")
def test_read_only_lets_opencode_read_no_more_than_before(guest, model):
    guest.amend("workspace/opencode.json", permission={"read": {"*.private": "deny"}})
    guest.write("workspace/a.private", "hidden words")
    guest.write("workspace/chart", "twelve fathoms")
    model.will(read(guest, "a.private"), read(guest, "chart"), Answer("Done."))

    guest.prompt("Read.", "--read-only").result()

    assert "twelve fathoms" in model.requests[-1].text_of("tool")
    assert "hidden words" not in model.requests[-1].text_of("tool")


@pytest.mark.parametrize(
    ("provider", "name", "sent", "warning"),
    [
        ("codex", "first", "max", None),
        ("claude", "claude-haiku-4-5", None, "without one"),
        ("gemini", "gemini-3.1-pro-preview", "HIGH", "with high"),
        ("opencode", "loopback/first", None, "without one"),
        ("opencode", "loopback/second", "high", "with high"),
        ("pi", "first", None, 'without one; its entry in models.json lacks "reasoning": true'),
        ("pi", "second", "high", "with high"),
    ],
)
def test_the_greatest_effort_or_a_warning(guest, model, name, sent, warning):
    finished = guest.prompt("Think.", f"--model={name}", "--effort=max")

    finished.result()
    assert effort_in(model.requests[0]) == sent
    said = [line.partition("warning: ")[2] for line in warnings_of(finished).splitlines() if "effort" in line]
    assert said == ([f"{name} does not take the effort max, so it runs {warning}"] if warning else [])


@pytest.mark.providers("codex")
def test_an_effort_that_the_api_refuses_is_lowered(guest, model):
    refusal = Refusal(400, "Unsupported value: 'max' is not supported with the 'first' model for 'reasoning.effort'.")
    model.will(refusal, Answer("Thought."))

    finished = guest.prompt("Think.", "--effort=max")

    assert finished.result()["finalText"] == "Thought."
    assert list(map(effort_in, model.requests)) == ["max", "xhigh"]
    assert "does not take the effort max, so it runs with xhigh" in warnings_of(finished)


@pytest.mark.providers("pi")
def test_pi_without_the_adapter_drops_no_server_in_silence(guest, model, programs):
    del guest.environment["AGENT_COMPOSE_PI_MCP_ADAPTER"]
    far = {"type": "remote", "url": f"{model.url}/mcp", "headers": {"X-Token": {"value": "from-the-header"}}}
    broken = {"type": "local", "command": "false"}
    guest.set_mcp_servers(near=SERVER, far=far, broken=broken, old={**far, "transport": "sse"})
    model.will(Answer(tool="mcp__near__local_token"), Answer(tool="mcp__far__remote_token"), Answer("Got both."))

    finished = guest.prompt("Fetch the tokens.")

    package = next(folder for folder in (programs / "pi").resolve().parents if folder.name == "pi-coding-agent")
    if json.loads((package / "package.json").read_text())["version"].startswith("0.8"):
        assert "pi-mcp-adapter" in finished.failure()
        assert model.requests == []
    else:
        assert finished.result()["finalText"] == "Got both."
        assert "The token is !a$b." in model.requests[-1].text_of("tool")
        assert "The token is from-the-header." in model.requests[-1].text_of("tool")
        assert "broken: " in warnings_of(finished)
        assert "cannot use the MCP server old" in warnings_of(finished)
        guest.prompt("Look.", "--read-only").result()
        guest.prompt("Go on.").result()
        assert ["mcp__near__local_token" in request.tools for request in model.requests[-2:]] == [False, True]
