"""Our side of the Agent Client Protocol, without a process. All that we send is checked with the protocol's own SDK."""

import json

import pytest

from agent_compose_runtime.context.mcp import Server
from agent_compose_runtime.process.supervisor import Exit
from agent_compose_runtime.providers.acp.session import PING
from agent_compose_runtime.providers.answer_tool import SERVER
from agent_compose_runtime.providers.outcomes import Answered, Failed
from agent_compose_runtime.turns.failures import turn_error
from support.readers import plan, start_reading

SDK_TYPES = {
    "initialize": "InitializeRequest",
    "session/new": "NewSessionRequest",
    "session/load": "LoadSessionRequest",
    "session/resume": "ResumeSessionRequest",
    "session/set_mode": "SetSessionModeRequest",
    "session/set_config_option": "SetSessionConfigOptionSelectRequest",
    "session/prompt": "PromptRequest",
    "session/cancel": "CancelNotification",
}
CHOICES = [{"optionId": kind, "kind": kind} for kind in ("allow_always", "allow_once", "reject_always", "reject_once")]


def check_with_sdk(type_name, value):
    from acp import schema

    parsed = getattr(schema, type_name).model_validate(value)
    # The SDK drops some things that it cannot read, in place of refusing them.
    assert parsed.model_dump(mode="json", by_alias=True, exclude_unset=True) == value


class Agent:
    """The test plays the agent."""

    def __init__(self, abilities=None, version=1, **request):
        self.reader, self.heard = start_reading("acp", **request)
        self.got = []
        self.listen()
        self.reply(protocolVersion=version, agentCapabilities={"loadSession": True} if abilities is None else abilities)

    def listen(self, stopping=False):
        for message in map(json.loads, (self.reader.next_input(stopping) or b"").splitlines()):
            if "result" in message:
                check_with_sdk("RequestPermissionResponse", message["result"])
            elif "method" in message and message["method"] not in (PING, "session/set_model"):
                check_with_sdk(SDK_TYPES[message["method"]], message["params"])
            self.got.append(message)
        return self.got[-1]

    def send(self, **message):
        self.reader.on_stdout(json.dumps(message).encode() + b"\n")
        return self.listen()

    def reply(self, error=None, **result):
        awaited = next(message for message in reversed(self.got) if {"id", "method"} <= message.keys())
        return self.send(id=awaited["id"], **({"error": error} if error else {"result": result}))

    def update(self, update, session="s", **fields):
        self.send(method="session/update", params={"sessionId": session, "update": {"sessionUpdate": update, **fields}})

    def say(self, text, **fields):
        self.update("agent_message_chunk", content={"type": "text", "text": text}, **fields)

    def ask(self, options=CHOICES, **tool):
        params = {"sessionId": "s", "toolCall": {"toolCallId": "c", **tool}, "options": options}
        return self.send(id=0, method="session/request_permission", params=params)["result"]["outcome"]

    def end(self, reason="end_turn", received=None):
        if reason:
            self.reply(stopReason=reason)
        assert self.reader.next_input(False) is None
        self.attempt = self.reader.finish(Exit(0, cancelled=False, overstayed=False), received)
        return self.attempt.outcome


def working(**request):
    agent = Agent(**request)
    assert agent.reply(sessionId="s")["method"] == "session/prompt"
    return agent


def option(category, *values):
    return {"id": f"{category}-id", "category": category, "options": [{"value": v, "name": v.title()} for v in values]}


def test_updates_become_neutral_events_and_the_answer_follows_the_last_tool():
    agent = working(prompt="Go", system_context="Be brief.")
    assert agent.got[-1]["params"]["prompt"] == [{"type": "text", "text": "Be brief.\n\nGo"}]
    agent.update("agent_thought_chunk", content={"type": "text", "text": "Hm"})
    agent.update("plan", entries=[{"content": "Look", "status": "completed"}])
    agent.say("Looking.")
    agent.update("tool_call", toolCallId="c", title="Shell", kind="execute", status="pending", rawInput={})
    agent.update("tool_call_update", toolCallId="c", status="in_progress", kind=None, rawInput={"command": "ls"})
    output = [{"type": "content", "content": {"type": "text", "text": "a.txt"}}]
    agent.update("tool_call_update", toolCallId="c", status="completed", content=output)
    agent.say("Not ours.", session="other")
    agent.update("something_new")
    for text, message in (("One ", "m1"), ("file.", "m1"), ("Bye.", "m2")):
        agent.say(text, messageId=message)

    assert agent.end() == Answered("One file.\n\nBye.", "end_turn")
    assert "".join(agent.attempt.transcript) == "Looking.\n[tool:execute]\na.txt\nOne file.\n\nBye."
    thought, plan, call, result = agent.heard.of_kind("reasoning_delta", "todo", "tool_call", "tool_result")
    assert (thought["text"], plan["items"]) == ("Hm", [{"text": "Look", "completed": True}])
    assert (call["toolKind"], call["command"], result["ok"], result["output"]) == ("execute", "ls", True, "a.txt")


def test_history_is_not_this_turns_text_even_after_the_reply_to_load():
    agent = Agent(thread_id="s")
    assert agent.got[-1]["method"] == "session/load"
    agent.say("Old.")
    agent.reply()
    agent.say("Older.")
    agent.reply(error={"code": -32601})
    agent.say("New.")
    assert (agent.end().text, "".join(agent.attempt.transcript), agent.attempt.thread_id) == ("New.", "New.", "s")


def test_resuming_goes_before_loading():
    agent = Agent({"loadSession": True, "sessionCapabilities": {"resume": {}}}, thread_id="s")
    agent.reply()
    assert [message["method"] for message in agent.got] == ["initialize", "session/resume", "session/prompt"]


def test_an_agent_that_cannot_load_leaves_no_thread():
    agent = working(abilities={})
    agent.say("Hi")
    assert (agent.end().text, agent.attempt.thread_id) == ("Hi", "")
    assert agent.heard.warnings == ["the ACP agent cannot load a thread, so each turn starts afresh"]


def test_servers_are_passed_where_the_agent_takes_their_transport():
    servers = {
        "l": Server("local", "run", env={"K": "v"}),
        "h": Server("remote", url="u", headers={"K": "v"}),
        "s": Server("remote", url="u", transport="sse"),
    }
    agent, pairs = Agent({"mcpCapabilities": {"http": True}}, mcp_servers=servers), [{"name": "K", "value": "v"}]
    assert agent.got[-1]["params"]["mcpServers"] == [
        {"name": "l", "command": "run", "args": [], "env": pairs},
        {"type": "http", "name": "h", "url": "u", "headers": pairs},
    ]
    assert agent.heard.warnings == ["the MCP server s is left out: the ACP agent takes none over sse"]


def test_the_model_is_set_before_the_effort_that_it_brings():
    agent = Agent(model="big", effort="high")
    grouped = option("model") | {"options": [{"group": "g", "options": option("model", "big")["options"]}]}
    assert agent.reply(sessionId="s", configOptions=[grouped])["params"]["value"] == "big"
    call = agent.reply(configOptions=[grouped, option("thought_level", "low", "high")])
    assert call["params"] == {"sessionId": "s", "configId": "thought_level-id", "value": "high"}


def test_an_effort_that_is_not_offered_is_a_warning():
    assert working(effort="max").heard.warnings == ["the ACP agent does not offer the effort max, so it uses its own"]


@pytest.mark.parametrize(
    ("options", "said"), [([], "offers no choice of model"), ([option("model", "small")], "small")]
)
def test_a_model_that_cannot_be_had_fails_before_the_prompt(options, said):
    agent = Agent(model="big")
    assert agent.reply(sessionId="s", configOptions=options)["method"] == "session/new"
    assert said in agent.end(None).message


@pytest.mark.parametrize(
    ("read_only", "tool", "chosen"),
    [
        (False, {"kind": "execute"}, "allow_once"),
        (True, {"kind": "read"}, "allow_once"),
        (True, {"kind": "search"}, "allow_once"),
        (True, {"kind": "other", "title": "submit_structured_answer (MCP)"}, "allow_once"),
        (True, {"kind": "execute", "title": "touch submit_structured_answer"}, "reject_once"),
        (True, {"kind": "edit"}, "reject_once"),
        (True, {"kind": "switch_mode"}, "reject_once"),
        (True, {}, "reject_once"),
    ],
)
def test_permissions(read_only, tool, chosen):
    assert working(read_only=read_only).ask(**tool) == {"outcome": "selected", "optionId": chosen}


def test_blank_lines_around_the_last_tools_are_no_answer():
    agent = working()
    agent.say("The report.")
    for call_id in "cd":
        agent.update("tool_call", toolCallId=call_id, kind="think", status="completed")
        agent.say("\n\n")
    assert agent.end().text == "The report."
    assert "said nothing after its last tool call" in agent.heard.warnings[0]


def test_a_read_only_agent_gets_no_server_but_ours():
    hosts = {"files": Server("local", command="serve")}
    launch = plan("acp", read_only=True, schema={}, mcp_servers=hosts)
    agent = Agent(read_only=True, mcp_servers=hosts | launch.own_servers)
    assert [server["name"] for server in agent.got[-1]["params"]["mcpServers"]] == [SERVER]
    assert launch.warnings == ["a read-only agent gets no MCP servers; left out: files"]


def test_a_permission_is_judged_by_all_that_is_known_of_the_call():
    agent = working(read_only=True)
    agent.update("tool_call", toolCallId="c", kind="read")
    assert agent.ask()["optionId"] == "allow_once"
    assert agent.ask(CHOICES[:2], toolCallId="d", kind="edit") == {"outcome": "cancelled"}


@pytest.mark.parametrize(
    ("offer", "method"),
    [
        ({"modes": {"availableModes": [{"id": "default"}]}}, "session/set_mode"),
        ({"configOptions": [option("mode", "auto", "default")]}, "session/set_config_option"),
    ],
)
def test_a_read_only_agent_is_put_in_its_asking_mode(offer, method):
    call = Agent(read_only=True).reply(sessionId="s", **offer)
    assert (call["method"], "default" in call["params"].values()) == (method, True)
    assert Agent().reply(sessionId="s", **offer)["method"] == "session/prompt"


def test_a_read_only_agent_that_does_not_ask_is_noticed():
    agent = working(read_only=True)
    agent.update("tool_call", toolCallId="c", kind="execute", title="ls", status="completed")
    assert agent.heard.warnings == ["the read-only ACP agent ran a command without asking: ls"]
    agent.update("tool_call", toolCallId="d", kind="edit", title="a.txt", status="completed")
    assert agent.got[-1]["method"] == "session/cancel"
    assert agent.end().message == "the ACP agent cannot be kept read-only: it changed a file (a.txt)"


@pytest.mark.parametrize("method", ["fs/read_text_file", "terminal/create", "vendor/own"])
@pytest.mark.parametrize("request_id", [0, 3, "x"])
def test_a_request_for_what_we_do_not_offer_gets_an_error(method, request_id):
    agent = working()
    reply = agent.send(id=request_id, method=method)
    assert (reply["id"], reply["error"]["code"], agent.reader.exit_grace()) == (request_id, -32601, None)


def test_after_a_cancellation_nothing_more_is_permitted():
    agent = working()
    assert agent.listen(stopping=True)["method"] == "session/cancel"
    assert agent.reader.next_input(True) == b""
    assert agent.ask(kind="read") == {"outcome": "cancelled"}


@pytest.mark.parametrize("reason", ["max_tokens", "max_turn_requests", "refusal", "cancelled", "novel"])
def test_only_end_turn_is_a_complete_answer(reason):
    agent = working()
    agent.say("Half")
    outcome = agent.end(reason)
    assert (type(outcome), outcome.kind) == (Failed, "other")
    assert "stopped before the turn was complete" in outcome.message


def test_a_turn_needs_text_or_a_tool_call():
    assert "no text and no tool call" in working().end().message
    agent = working()
    agent.update("tool_call", toolCallId="c", status="completed")
    assert agent.end() == Answered("", "end_turn")
    assert "said nothing after its last tool call" in agent.heard.warnings[0]


@pytest.mark.parametrize(
    ("status", "received", "answer"),
    [("completed", '{"n": 1}', '{"n": 1}'), ("completed", "", "Done"), ("failed", '{"n": 1}', "Done")],
)
def test_an_answer_counts_only_if_the_tool_got_the_last_call(status, received, answer):
    agent = working(schema={"type": "object"})
    agent.update("tool_call", toolCallId="c", title="submit_structured_answer", status=status)
    agent.say("Done")
    assert agent.end(received=received).text == answer


@pytest.mark.parametrize(
    ("error", "said", "kind"),
    [
        ({"code": -32000, "message": "Sign in first"}, "Sign in first", "authentication"),
        ({"code": -32603, "message": "Internal error", "data": {"details": "400 Refused."}}, "400 Refused.", "other"),
        ({"code": -32603, "message": "Internal error", "data": {"details": "429 Wait."}}, "429 Wait.", "transient"),
        ({"code": -32603, "message": "Internal error: Refused.", "data": {"service": "s"}}, "Refused.", "other"),
        ({"code": -32603, "message": "Internal error: insufficient_quota"}, "insufficient_quota", "quota"),
        ({"code": 503, "message": "Later."}, "Later.", "transient"),
    ],
)
def test_an_error_has_its_cause_and_its_kind(error, said, kind):
    agent = working()
    agent.reply(error)
    failure = turn_error(agent.end(None))
    assert (str(failure), failure.kind) == (f"the ACP agent failed in session/prompt: {said}", kind)


def test_an_agent_that_could_not_read_our_call_is_not_waited_for():
    agent = working()
    agent.send(id=None, error={"code": -32700, "message": "Parse error"})
    assert agent.end(None).message.endswith("Parse error")


def test_another_version_of_the_protocol_is_refused():
    assert Agent(version=2).end(None).message == "the ACP agent speaks version 2 of the protocol, not 1"


def test_a_program_that_never_replies_is_given_up():
    reader, _ = start_reading("acp")
    assert reader.exit_grace() == 120
    assert "such as --acp" in reader.finish(Exit(-15, cancelled=False, overstayed=True)).outcome.message
