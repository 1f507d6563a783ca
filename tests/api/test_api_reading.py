"""`read_output` and `read_events`, on what any runtime may have printed."""

import io
import json

import pytest

from agent_compose_runtime import AgentComposeError, read_events, read_output
from support.contract import SCHEMAS

AGENT = SCHEMAS["results/agent-result"]["examples"][0]
COMMAND = SCHEMAS["results/command-result"]["examples"][0]
#: `splitlines()` cuts at the first two, and pydantic's parser refuses the last.
AWKWARD = "a\u2028b\x85é😀\ud83d"


def line(marker, value):
    return marker + json.dumps(value, ensure_ascii=False).replace("\ud83d", "\\ud83d") + "\n"


def frame(kind, /, **fields):
    return line("", {"v": 1, "seq": 0, "type": kind, **fields})


def log(message, **fields):
    return line("__WORKFLOW_EVENT__", {"type": "log", "runId": "r", "message": message, **fields})


@pytest.fixture(
    params=[
        lambda text, path: text,
        lambda text, path: text.encode(),
        lambda text, path: text.removesuffix("\n"),
        lambda text, path: ("\ufeff" + text.replace("\n", "\r\n")).encode(),
        lambda text, path: iter(text),
        lambda text, path: (bytes([byte]) for byte in text.encode()),
        lambda text, path: io.StringIO(text),
        lambda text, path: io.BytesIO(text.encode()),
        lambda text, path: path.write_bytes(text.encode()) and path,
    ],
    ids=[
        "str",
        "bytes",
        "no last LF",
        "BOM and CRLF",
        "characters",
        "single bytes",
        "text file",
        "binary file",
        "path",
    ],
)
def printed(request, tmp_path):
    return lambda text: request.param(text, tmp_path / "printed")


def test_every_form_of_output_reads_the_same_with_new_fields_kept(printed):
    fields = AGENT | {"finalText": AWKWARD, "provider": "newer", "added": [1]}
    for text in (line("__AGENT_RESULT__", fields), frame("started") + frame("result", **fields)):
        assert read_output(printed(text)).model_dump() == fields
    events = list(read_events(printed(log(AWKWARD, added=1) + "an agent's text\n" + log("last"))))
    assert [(event.message, event.model_extra) for event in events] == [(AWKWARD, {"added": 1}), ("last", {})]


@pytest.mark.parametrize(
    "output",
    ["no newline", "__COMMAND_RESULT__", '__COMMAND_RESULT__{"a":"', "__AGENT_RESULT__{", "{", frame("error")]
    + [line("__COMMAND_RESULT__", COMMAND)[:end] for end in (None, -1)],
)
def test_a_commands_output_is_not_taken_for_its_result(output):
    # The original leaves a marker inside the JSON as it is.
    real = COMMAND | {"stdout": output, "exitCode": 3, "success": False}
    assert read_output(output + line("__COMMAND_RESULT__", real)).model_dump() == real


@pytest.mark.parametrize(
    ("stdout", "exit_code"),
    [
        ("", None),
        (line("__AGENT_RESULT__", AGENT)[:-5], None),
        (line("__COMMAND_RESULT__", COMMAND) + "more of the command's output\n", None),
        (line("__COMMAND_RESULT__", COMMAND), 1),
        (frame("result", stopReason="eof"), 0),
    ],
)
def test_output_that_does_not_end_in_a_result_raises(stdout, exit_code):
    with pytest.raises(AgentComposeError, match="the cause") as raised:
        read_output(stdout, log("error: not this") + "error: the cause\n", exit_code=exit_code)
    assert (raised.value.stderr, raised.value.exit_code) == ("error: the cause", exit_code)


def test_an_error_frame_gives_its_kind_and_words_do_not():
    for fields, kind in (({"kind": "newer"}, "newer"), ({}, "other")):
        with pytest.raises(AgentComposeError, match="401 Unauthorized") as raised:
            read_output(frame("error", code="prompt_failed", message="401 Unauthorized", **fields))
        assert raised.value.kind == kind


def test_a_stream_whose_last_turn_failed_has_no_result():
    error = frame("error", code="runtime_stream_error", message="No credit", kind="quota")
    for closing in (AGENT | {"finalText": "", "finalTextSource": "none"}, {"stopReason": "eof"}):
        with pytest.raises(AgentComposeError, match="No credit") as raised:
            read_output(error + frame("result", **closing))
        assert raised.value.kind == "quota"
    assert read_output(error + frame("result", **AGENT)).model_dump() == AGENT


def test_an_event_comes_before_the_next_chunk_is_asked_for():
    chunks = iter([log("first"), "rest"])
    assert next(read_events(chunks)).message == "first"
    assert list(chunks) == ["rest"]


def test_frames_give_the_events_of_any_runtime_and_an_unknown_one_is_skipped_aloud(caplog):
    events = [
        {"kind": "text_delta", "text": "a"},
        {"kind": "newer"},
        {"type": "turn.started"},
        {"type": "output", "provider": "pi", "text": "b"},
    ]
    text = "".join(frame("agent_event", event=event) for event in events) + frame("stderr", text="c") + frame("newer")
    assert [type(event).__name__ for event in read_events(text)] == [
        "TextDelta",
        "CodexEvent",
        "TranscriptEvent",
        "ChunkFrame",
    ]
    (warning,) = caplog.messages
    assert warning.startswith("skipped an event") and "kind" in warning


def test_an_agents_text_is_not_taken_for_an_event():
    forged = " " + log("indented") + frame("agent_event", event={"kind": "text_delta", "text": "a"})
    assert [event.message for event in read_events(log("real") + forged + "__WORKFLOW_EVENT__oops\n")] == ["real"]


def test_an_event_that_the_original_appends_to_an_agents_text_is_found_if_it_is_of_this_run():
    printed = log("first") + "Done." + log("appended") + "quoted: " + log("foreign", runId="other")
    assert [event.message for event in read_events(printed)] == ["first", "appended"]
