"""An answer that was a tool's input, beside all else that can happen in its turn."""

import json

import pytest

from agent_compose_runtime.providers.answer_tool import TOOL
from agent_compose_runtime.providers.outcomes import Answered, Failed
from support.frames import lines, say, start
from support.hosts import earlier_host, later_host
from support.readers import Reading
from support.sandbox import events

SCHEMA = {"type": "object", "properties": {"n": {"type": "integer"}}}
INIT, END = {"type": "init", "session_id": "t1"}, {"type": "result", "status": "success"}
BUSY = {"type": "result", "status": "error", "error": {"message": "429 Too many requests"}}
LOOP = {"type": "error", "severity": "warning", "message": "Loop detected, stopping"}


def call(arguments, status="success", name=TOOL):
    return [
        {"type": "tool_use", "tool_name": name, "tool_id": "c", "parameters": arguments},
        {"type": "tool_result", "tool_id": "c", "status": status},
    ]


def says(text):
    return {"type": "message", "role": "assistant", "content": text}


def gemini(*printed, **ending):
    return Reading("gemini", INIT, *printed, schema=SCHEMA, **ending)


def test_an_answer_outlasts_the_failure_of_the_call_after_it():
    reading = gemini(*call({"n": 1}), BUSY, code=1)
    assert reading.outcome == Answered('{"n":1}')
    assert reading.heard.warnings == ["gemini had submitted its answer, but then failed: 429 Too many requests"]


@pytest.mark.parametrize(
    "printed",
    [
        [*call({"n": 1}, "error"), BUSY],
        [*call({"n": 1}), *call({}, name="write_file"), BUSY],
        [call({"n": 1})[0], BUSY],
        [*call({"n": 1}), LOOP, END],
    ],
    ids=["refused", "more work", "no result", "stopped"],
)
def test_a_failure_stands_if_the_answer_was_not_the_end_of_the_work(printed):
    assert type(gemini(*printed).outcome) is Failed


def test_a_cancelled_turn_keeps_what_was_submitted():
    outcome = gemini(*call({"n": 1}), says("Do"), cancelled=True).outcome
    assert (type(outcome), outcome.text) == (Failed, '{"n":1}')


def test_another_tools_failure_under_the_same_id_is_not_the_answers():
    assert gemini(*call({"n": 1}), *call({}, "error", "read_file"), says("Done"), END).outcome.text == '{"n":1}'


@pytest.mark.parametrize(
    ("arguments", "afterword", "doubted"),
    [
        ({"n": 1}, "Done", False),
        ({"n": 1}, 'I submitted:\n```json\n{"n": 1.0}\n```', False),
        ({"n": 1}, 'The config is:\n{"port": 80}\nSee [1].', False),
        ({"value": [1, 2]}, "The result: [1, 2]", False),
        ({"n": 1}, 'I miscounted. The answer is:\n{"n": 2}', True),
        ({"n": 1}, "Wait, that leaves out the tests.", True),
        ({"value": [1, 2]}, "The result: [1, 2, 3]", True),
    ],
)
def test_words_after_the_call_can_put_it_in_doubt(arguments, afterword, doubted):
    outcome = gemini(says('First I thought:\n{"n": 0}'), *call(arguments), says(afterword), END).outcome
    assert (json.loads(outcome.text), bool(outcome.doubt)) == (arguments, doubted)


def test_opencode_may_report_a_remark_only_after_the_call_that_followed_it():
    tool = {"type": "tool_use", "part": {"tool": TOOL, "state": {"status": "completed", "input": {"n": 1}}}}
    remark, done = ({"type": "text", "part": {"text": text}} for text in ("Wait, one is right.", "Done"))
    begin, finish = {"type": "step_start"}, {"type": "step_finish", "part": {"reason": "stop"}}
    outcome = Reading("opencode", begin, tool, remark, finish, begin, done, finish, schema=SCHEMA).outcome
    assert outcome == Answered('{"n":1}', "stop")


def test_a_draft_before_a_refused_call_is_not_the_answer():
    def message(text, reason):
        return {"type": "message_end", "message": {"role": "assistant", "content": text, "stopReason": reason}}

    reading = Reading(
        "pi",
        {"type": "session", "id": "p"},
        message('{"n": 0}', "toolUse"),
        {"type": "tool_execution_start", "toolCallId": "c", "toolName": TOOL, "args": {"n": "one"}},
        {"type": "tool_execution_end", "toolCallId": "c", "isError": True},
        message("", "stop"),
        {"type": "agent_end"},
        schema=SCHEMA,
    )
    assert reading.outcome.text == '{"n":"one"}'


@pytest.mark.parametrize(
    ("task_type", "later", "text", "doubt"),
    [
        ("local_bash", {"result": "The shell has ended."}, '{"n":1}', None),
        ("local_bash", {"structured_output": {"n": 1}}, '{"n":1}', None),
        ("local_bash", {"structured_output": {"n": 2}}, '{"n":1}', "changed when a background command ended"),
        ("local_agent", {"structured_output": {"n": 2}}, '{"n":2}', None),
        ("local_agent", {"result": "It found two."}, '{"n":1}', "was given before a background subagent had reported"),
    ],
)
def test_claude_speaks_again_after_its_structured_output(task_type, later, text, doubt):
    init, task = {"type": "system", "subtype": "init"}, {"type": "system", "task_id": "b", "task_type": task_type}
    first, second = (
        {"type": "result", "subtype": "success", **own} for own in ({"structured_output": {"n": 1}}, later)
    )
    started, ended = task | {"subtype": "task_started"}, task | {"subtype": "task_notification"}
    for order in ([ended, first], [first, ended]):
        outcome = Reading("claude", init, started, *order, init, second).outcome
        assert (outcome.text, outcome.doubt and outcome.doubt.partition(",")[0]) == (text, doubt)


def test_a_stream_repairs_a_doubted_answer_and_each_host_logs_the_users_form_once(sandbox):
    end = END | {"stats": {"input_tokens": 10, "output_tokens": 1}}
    sandbox.plan(
        [events(INIT, *call({"value": [1]}), says("Wait, there are two."), end)],
        [events(INIT, *call({"value": [1, 2]}), says("Done"), end)],
    )
    opening = start(sandbox, "gemini") | {"outputSchemaFile": str(sandbox.write("schema.json", {"type": "array"}))}
    frames = sandbox.start("stream").finish(lines(opening, say("One"), say("Two"))).frames
    turns = [frame for frame in frames if frame["type"] == "agent_turn_completed"]
    assert [(turn["finalText"], turn["usage"]["inputTokens"]) for turn in turns] == [("[1,2]", 20), ("[1,2]", 10)]
    assert "followed by words that change it" in sandbox.calls[1]["stdin"]
    assert later_host(frames)[1] == "Done\n\n[1,2]"
    for host in (earlier_host, later_host):
        assert [(text.count("[1,2]"), "value" in text) for text in host(frames)] == [(1, False)] * 2
