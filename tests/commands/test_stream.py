"""`stream`."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from agent_compose_runtime.errors import UserError
from agent_compose_runtime.streaming.frames import decode
from support.frames import lines, say, send, start
from support.sandbox import PATIENCE, PROVIDERS
from support.turns import answer, failure, opening


def command(script):
    return {
        "type": "command",
        "workspace": "workspace",
        "request": {"mode": "exec", "command": "sh", "args": ["-c", script]},
    }


def exchange(sandbox, *frames):
    outcome = sandbox.start("stream").finish(lines(*frames))
    assert (outcome.code, outcome.stderr) == (0, "")
    assert [frame["seq"] for frame in outcome.frames] == list(range(len(outcome.frames)))
    return outcome.frames


def of_type(frames, kind):
    return [frame for frame in frames if frame["type"] == kind]


@pytest.mark.parametrize("provider", PROVIDERS)
def test_later_turns_resume_and_the_transcript_spans_them(sandbox, provider):
    # Codex gives both messages the same item id, and the second extends the first.
    sandbox.plan(answer(provider, "One"), answer(provider, "One more"))
    frames = exchange(sandbox, start(sandbox, provider), say("a"), {"type": "human_message", "text": "b"})
    assert [frame["finalText"] for frame in of_type(frames, "agent_turn_completed")] == ["One", "One more"]
    assert (frames[-1]["stopReason"], frames[-1]["transcript"]) == ("eof", "One\nOne more")
    assert ["t1" in call["argv"] for call in sandbox.calls] == [False, True]
    own_event = {"type": "thread.started", "thread_id": "t1"}
    piece = {"type": "output", "provider": provider, "text": "One", "kind": "text_delta"}
    assert frames[1]["event"] == (own_event if provider == "codex" else piece)


@pytest.mark.parametrize("provider", PROVIDERS)
@pytest.mark.parametrize("by_signal", [False, True], ids=["frame", "signal"])
def test_a_cancel_interrupts_the_turn(sandbox, provider, by_signal):
    sandbox.plan([opening(provider, "Half"), ["hold", "cli"]])
    running = sandbox.start("stream")
    send(running, start(sandbox, provider), say("a"), say("never sent"))
    cli = sandbox.arrival()
    running.signal() if by_signal else send(running, {"type": "cancel"})
    running.process.wait(PATIENCE)
    (result,) = of_type(running.finish().frames, "result")
    assert (result["stopReason"], result["threadId"], result["finalText"]) == ("cancelled", "t1", "Half")
    assert (cli.is_alive(), len(sandbox.calls)) == (False, 1)


def test_frames_after_eof_are_ignored(sandbox):
    frames = exchange(sandbox, start(sandbox, "codex"), {"type": "eof"}, say("a"), {"type": "cancel"})
    assert [(frame["type"], frame.get("stopReason")) for frame in frames] == [("started", None), ("result", "eof")]
    assert not sandbox.calls


def test_the_stream_goes_on_after_an_error(sandbox):
    sandbox.plan(failure("pi", "no luck"), answer("pi"))
    begin = start(sandbox, "pi")
    frames = exchange(
        sandbox,
        {"v": 2},
        say("a"),
        {"type": "x"},
        {**begin, "home": 5},
        begin,
        begin,
        command(""),
        say(5),
        say("b"),
        say("c"),
    )
    assert [(frame.get("inputSeq"), frame["message"]) for frame in of_type(frames, "error")] == [
        (None, "frame version must be 1"),
        (1, "stream has not been started"),
        (2, "unsupported input frame type x"),
        (3, "start frame: home should be a valid string"),
        (5, "stream has already been started"),
        (6, "command frames are not supported after interactive start"),
        (7, "human_message frame requires message"),
        (8, "pi model request failed: no luck"),
    ]
    assert frames[-1]["finalText"] == "Done."


def test_the_error_of_a_turn_has_its_kind(sandbox):
    sandbox.plan(failure("pi", "401 Unauthorized"))
    frames = exchange(sandbox, start(sandbox, "pi"), say(5), say("a"))
    assert [frame.get("kind") for frame in of_type(frames, "error")] == [None, "authentication"]


def test_input_that_ends_before_a_start_gives_nothing(sandbox):
    assert exchange(sandbox) == []
    assert exchange(sandbox, {"type": "cancel"}) == [{"v": 1, "seq": 0, "type": "result", "stopReason": "cancelled"}]


def test_command_mode_keeps_characters_whole(sandbox):
    frames = exchange(sandbox, command("yes € | head -n 100000; exit 2"), command("echo again"))
    texts = ["".join(frame["text"] for frame in of_type(frames, kind)) for kind in ("stdout", "output")]
    assert texts == ["€\n" * 100_000] * 2
    assert (frames[0]["mode"], frames[-1]["exitCode"]) == ("command", 2)
    assert sandbox.read("command-result.json")["exitCode"] == 2


def test_a_cancel_ends_a_command(sandbox):
    running = sandbox.start("stream")
    send(running, command(sandbox.hold_command))
    helper = sandbox.arrival()
    (result,) = of_type(running.finish(lines({"type": "cancel"})).frames, "result")
    assert (result["cancelled"], helper.is_alive()) == (True, False)


@given(
    st.lists(
        st.sampled_from([b'{"v":1,', b'"seq":', b'"type":', b'"a"', b"1", b"-1", b"true", b",", b"}", b"[", b"\xff"])
    )
)
def test_any_line_is_a_frame_or_a_named_error(pieces):
    try:
        frame = decode(b"".join(pieces))
    except UserError as error:
        assert str(error).startswith("frame ")
    else:
        assert frame is None or frame.seq >= 0


def test_after_a_failed_turn_the_earlier_answer_is_not_the_result(sandbox):
    result = exchange(sandbox, start(sandbox, "codex"), say("a"), say("FAIL:no"))[-1]
    assert (result["finalText"], result["finalTextSource"], result["transcript"]) == ("", "none", "r:a")


def test_a_path_that_cannot_be_one_is_named(sandbox):
    (frame,) = exchange(sandbox, start(sandbox, "codex") | {"outputSchemaFile": "a\0"})
    assert frame["message"] == "could not read --output-schema-file a\0: embedded null byte"
