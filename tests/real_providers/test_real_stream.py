"""Conversations over `stream`."""

import pytest

from guest import Conversation, EndlessTool
from model_apis import Answer


@pytest.mark.providers("codex", "claude")
def test_three_turns_with_the_last_one_cancelled(guest, model):
    tool = EndlessTool(guest)
    model.will(Answer("Noted."), Answer("It is teal."), tool.call, Answer("Carrying on."))
    conversation = Conversation(guest)

    first = conversation.turn("My colour is teal.")
    second = conversation.turn("What is my colour?")
    conversation.send("human_message", message="Take your time.")
    tool.started()
    result = conversation.end("cancel")

    assert (first["finalText"], second["finalText"]) == ("Noted.", "It is teal.")
    assert first["threadId"] == second["threadId"] == result["threadId"] != ""
    assert result["stopReason"] == "cancelled"
    assert "Noted." in result["transcript"]
    assert "It is teal." in result["transcript"]
    assert len(model.requests) == 3
    assert model.requests[2].said_by("assistant") == ["Noted.", "It is teal."]
    assert [frame["seq"] for frame in conversation.frames] == list(range(len(conversation.frames)))
    assert guest.processes() == []


@pytest.mark.providers("gemini", "opencode", "pi")
def test_two_turns(guest, model, provider):
    model.will(Answer("Noted."), Answer("It is teal."))
    conversation = Conversation(guest)

    first = conversation.turn("My colour is teal.")
    second = conversation.turn("What is my colour?")
    result = conversation.end("eof")

    assert (first["finalText"], second["finalText"]) == ("Noted.", "It is teal.")
    assert first["threadId"] == second["threadId"] == result["threadId"] != ""
    said = result["transcript"].splitlines()
    if provider == "gemini":  # Its start-up notices are part of the transcript.
        said = [line for line in said if line in ("Noted.", "It is teal.")]
    assert (result["stopReason"], said) == ("eof", ["Noted.", "It is teal."])
    assert model.requests[1].said_by("assistant") == ["Noted."]
    events = [frame["event"] for frame in conversation.frames if frame["type"] == "agent_event"]
    assert {"type": "output", "provider": provider, "text": "Noted.", "kind": "text_delta"} in events
