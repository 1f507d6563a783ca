"""Real agents behind the provider `acp`."""

import json
import os
import signal

import pytest

from cli_settings import shell_call
from guest import Conversation, EndlessTool, finish
from mcp_server import as_local_server
from model_apis import Answer, Refusal
from support.sandbox import wait_for_exit

COMMANDS = {"qwen": "qwen --acp", "gemini": "gemini --acp", "opencode": "opencode acp"}
SCHEMA = {"type": "object", "properties": {"legs": {"type": "integer"}}, "required": ["legs"]}

pytestmark = pytest.mark.providers(*COMMANDS)


@pytest.fixture
def guest(guest, provider):
    guest.reached_as = "acp"
    guest.environment |= {"AGENT_COMPOSE_RUNTIME_ACP_COMMAND": COMMANDS[provider], "GEMINI_CLI_TRUST_WORKSPACE": "true"}
    return guest


def call_of(server, name, **arguments):
    def reply(request):
        if "tool_call" in request.tools:
            # Qwen offers one tool that stands for all MCP tools.
            return Answer(tool="tool_call", arguments={"name": f"mcp__{server}__{name}", "arguments": arguments})
        return Answer(tool=next((tool for tool in request.tools if tool.endswith(name)), "absent"), arguments=arguments)

    return reply


def test_a_tool_runs_and_the_context_and_servers_arrive(guest, model, provider):
    guest.set_identity("You are a lighthouse keeper.")
    guest.set_mcp_servers(local=as_local_server("amber"))
    model.will(
        shell_call(provider, "echo lit > lamp", text="On my way."),
        call_of("local", "local_token"),
        Answer("It is lit."),
    )

    result = guest.prompt("Light the lamp.").result()

    assert (result["provider"], result["stopReason"], result["finalText"]) == ("acp", "end_turn", "It is lit.")
    assert (guest.workspace / "lamp").read_text() == "lit\n"
    assert "You are a lighthouse keeper." in model.requests[0].text_of("user")
    assert "The token is amber." in model.requests[-1].text_of("tool")
    # An MCP server ends only when it finds its input closed.
    for process in guest.processes():
        wait_for_exit(process.pid)


def test_an_answer_by_schema_from_a_read_only_agent(guest, model):
    model.will(call_of("runtime-answer", "submit_structured_answer", legs=8), Answer("Done"))

    result = guest.workflow(f"return agent('Count the legs.', {{ schema: {json.dumps(SCHEMA)}, readOnly: true }})")

    assert result["result"] == {"legs": 8}
    assert len(model.requests) == 2


def test_a_thread_continues(guest, model, provider):
    if provider == "gemini" and os.environ.get("PROVIDER_CLI_VERSIONS") != "latest":
        pytest.skip("Gemini 0.53.0 does not find a session of its own that has just begun")
    model.will(Answer("Noted."), Answer("It is teal."))
    conversation = Conversation(guest)

    first = conversation.turn("My colour is teal.")
    second = conversation.turn("What is my colour?")
    result = conversation.end("eof")

    assert (first["finalText"], second["finalText"]) == ("Noted.", "It is teal.")
    assert first["threadId"] == second["threadId"] != ""
    assert result["transcript"] == "Noted.\nIt is teal."
    assert model.requests[1].said_by("assistant") == ["Noted."]


def test_a_lost_thread_is_replaced(guest, model):
    thread = guest.prompt("My colour is teal.").result()["threadId"]
    (stored,) = guest.state.glob("agents/providers/acp/*.json")
    stored.write_text(stored.read_text().replace(thread, thread[:-6] + "abcdef"))

    finished = guest.prompt("Hello again.")

    assert finished.result()["threadId"] not in (thread, thread[:-6] + "abcdef")
    assert "no longer exists; started a new thread" in finished.stderr
    assert "teal" not in model.requests[1].text_of("user")


def test_cancelling_during_a_tool_leaves_no_process(guest, model):
    tool = EndlessTool(guest)
    model.will(tool.call, Answer("Carrying on."))
    runtime = guest.start_prompt("Take your time.")
    assert tool.started() in guest.processes()

    runtime.send_signal(signal.SIGTERM)
    result = finish(runtime).result()

    assert (result["stopReason"], result["finalText"]) == ("cancelled", "Working on it.")
    assert guest.processes() == []


def test_a_refused_key_is_a_failure_of_that_kind(guest, model):
    model.will(Refusal(401, "Incorrect API key provided."))

    result = guest.workflow("return agent('Hello.').catch(error => error.message)", "--run-id=r")

    assert "Incorrect API key provided." in result["result"]
    record = json.loads((guest.state / "workflows/runs/r/agents/a1/record.json").read_text())
    assert record["error"]["kind"] == "authentication"


@pytest.mark.providers("qwen", "gemini")
def test_a_read_only_agent_is_refused_a_write(guest, model, provider):
    write = Answer(tool="write_file", arguments={"file_path": str(guest.workspace / "note"), "content": "hi"})
    model.will(write, Answer("I may not."))

    guest.prompt("Write a note.", "--read-only").result()

    assert list(guest.workspace.iterdir()) == []


@pytest.mark.providers("opencode")
def test_a_read_only_agent_that_writes_without_asking_fails(guest, model):
    write = Answer(tool="write", arguments={"filePath": str(guest.workspace / "note"), "content": "hi"})
    model.will(write, Answer("Written."))

    assert "cannot be kept read-only" in guest.prompt("Write a note.", "--read-only").failure()


@pytest.mark.parametrize(
    ("provider", "flag", "name"),
    [("gemini", "gemini-2.5-flash-lite", "gemini-2.5-flash-lite"), ("opencode", "loopback/second", "second")],
)
def test_the_model_flag(guest, model, flag, name):
    guest.prompt("Hello.", f"--model={flag}").result()

    assert model.requests[0].model == name
