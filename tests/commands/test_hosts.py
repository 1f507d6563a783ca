"""Both generations of the host, and the settings that reach the runtime as variables."""

import pytest

from support.contract import valid
from support.frames import lines, say, start
from support.hosts import earlier_host, later_host
from support.sandbox import PROVIDERS, events
from support.turns import answer, failure, opening, option, replay

FRAMES, EVENTS, MODEL = "AGENT_COMPOSE_RUNTIME_OUTPUT", "AGENT_COMPOSE_RUNTIME_EVENTS", "AGENT_COMPOSE_RESOLVED_MODEL"
WITH_A_TOOL = {name: f"{name}/shell" if name in ("codex", "claude") else f"{name}/tool" for name in PROVIDERS}


def converse(sandbox, provider, *messages, **fields):
    return sandbox.start("stream").finish(lines(start(sandbox, provider) | fields, *map(say, messages))).frames


def agent_events(frames):
    return [frame["event"] for frame in frames if frame["type"] == "agent_event"]


@pytest.mark.parametrize("provider", WITH_A_TOOL)
@pytest.mark.parametrize("setting", ["", "neutral"])
def test_each_host_logs_each_answer_once(sandbox, provider, setting):
    sandbox.env[EVENTS] = setting
    # The same recorded turn twice, so that Codex's item ids come again.
    sandbox.plan(replay(WITH_A_TOOL[provider]))
    frames = converse(sandbox, provider, "One", "Two")
    for host in (earlier_host, later_host):
        assert [text.count("Hello from mock.") for text in host(frames)] == [1, 1]
    assert "tool-" not in "".join(later_host(frames))
    if setting:
        kinds = {valid("events/agent-event", event)["kind"] for event in agent_events(frames)}
        assert kinds >= {"text_delta", "tool_call", "tool_result", "usage"}
        assert not any("type" in event for event in agent_events(frames))


def test_an_answer_that_was_never_streamed_still_reaches_the_hosts(sandbox):
    sandbox.plan([events({"type": "result", "subtype": "success", "structured_output": {"n": 7}})])
    frames = converse(sandbox, "claude", "One", "Two")
    assert earlier_host(frames) == later_host(frames) == ['{"n":7}', '{"n":7}']
    assert frames[-1]["transcript"] == ""


def test_an_answer_of_two_replies_is_not_sent_again_as_one(sandbox):
    init, ended = {"type": "system", "subtype": "init"}, {"type": "system", "subtype": "task_notification"}
    sandbox.plan([events(init, ended), *answer("claude", "The report."), events(init), *answer("claude", "It ended.")])
    frames = converse(sandbox, "claude", "One")
    assert frames[-1]["finalText"] == "The report.\n\nIt ended."
    assert earlier_host(frames) == later_host(frames) == ["The report.It ended."]


def test_a_codex_message_with_unknown_fields_is_untouched_only_while_no_answer_is_lost_by_that(sandbox):
    message = {"type": "item.completed", "item": {"id": "m", "type": "agent_message", "text": "Hi", "tone": "warm"}}
    sandbox.plan([events(message, {"type": "turn.completed"})])
    first, _, second, _ = agent_events(converse(sandbox, "codex", "One", "Two"))
    assert (first, second) == (message, message | {"kind": "text_delta", "text": "Hi"})


@pytest.mark.parametrize("provider", PROVIDERS)
def test_prompt_in_frames(sandbox, provider):
    sandbox.plan(answer(provider, "Done."))
    result = sandbox.prompt(provider).result
    sandbox.env[FRAMES] = "frames"
    outcome = sandbox.prompt(provider)
    started, *_, completed, last = frames = outcome.frames
    assert (outcome.code, started["type"], started["provider"]) == (0, "started", provider)
    assert [frame["seq"] for frame in frames] == list(range(len(frames)))
    assert [valid("events/agent-event", event) for event in agent_events(frames)]
    assert later_host(frames) == ["Done."]
    assert completed == {"v": 1, "seq": len(frames) - 2, "type": "agent_turn_completed", **result}
    assert last == {"v": 1, "seq": len(frames) - 1, "type": "result", **result}


@pytest.mark.parametrize(("provider", "cause"), [("codex", "No such model"), ("llama", 'unsupported provider "llama"')])
def test_a_failed_prompt_ends_in_an_error_frame(sandbox, provider, cause):
    sandbox.env[FRAMES] = "frames"
    sandbox.plan(failure("codex", "No such model"))
    outcome = sandbox.prompt(provider)
    last = outcome.frames[-1]
    assert (outcome.code, last["type"], last["code"]) == (1, "error", "prompt_failed")
    assert cause in last["message"]
    assert not {"result", "agent_turn_completed"} & {frame["type"] for frame in outcome.frames}


def test_a_cancelled_prompt_still_ends_in_its_frames(sandbox):
    sandbox.env[FRAMES] = "frames"
    sandbox.plan([opening("gemini", "So far"), ["hold", "cli"]])
    running = sandbox.start_prompt("gemini")
    assert any(b"So far" in line for line in running.process.stdout)
    *_, completed, last = running.signal().finish().frames
    assert [(frame["stopReason"], frame["finalText"]) for frame in (completed, last)] == [("cancelled", "So far")] * 2


def test_an_unknown_form_of_output_is_an_error_and_starts_nothing(sandbox):
    sandbox.env |= {FRAMES: "json", EVENTS: "raw"}
    assert sandbox.prompt().error == f'unsupported {FRAMES} "json"; expected frames, or nothing'
    assert sandbox.run("stream").error == f'unsupported {EVENTS} "raw"; expected neutral, or nothing'
    assert sandbox.calls == []


def test_a_runtime_that_an_agent_starts_inherits_the_lasting_settings_but_not_the_form_of_output(sandbox):
    sandbox.env |= {FRAMES: "frames", EVENTS: "neutral", "AGENT_COMPOSE_RUNTIME_RETRIES": "2"}
    sandbox.prompt()
    (call,) = sandbox.calls
    assert [name for name in call["env"] if name.startswith("AGENT_COMPOSE_RUNTIME")] == [
        "AGENT_COMPOSE_RUNTIME_RETRIES"
    ]


def test_the_start_frame_takes_skills_and_an_effort(sandbox):
    sandbox.plan(answer("claude"))
    converse(sandbox, "claude", "One", skills=[" review ", "review"], effort="high")
    (call,) = sandbox.calls
    assert (option(call, "--allowedTools"), option(call, "--effort")) == ("Skill(review)", "high")
    (refusal,) = converse(sandbox, "claude", effort="huge")
    assert "effort: huge; expected one of: low," in refusal["message"]


def test_a_stream_obeys_the_lasting_settings_of_a_prompt(sandbox):
    settings = {"READ_ONLY": "1", "EFFORT": "low", "SCHEMA_FALLBACK": "1"}
    sandbox.env |= {f"AGENT_COMPOSE_RUNTIME_{name}": value for name, value in settings.items()}
    sandbox.plan(answer("pi", "{}"))
    converse(sandbox, "pi", "One", outputSchemaFile=str(sandbox.write("schema.json", {})))
    converse(sandbox, "pi", "One", effort="high")
    options = [(option(call, "--tools"), option(call, "--thinking")) for call in sandbox.calls]
    assert options == [("read,grep,find,ls", "low"), ("read,grep,find,ls", "high")]


def test_the_resolved_model_replaces_pis_unless_a_script_names_another(sandbox):
    sandbox.env[MODEL] = " hosted/vendor/model-1 "
    sandbox.plan(answer("pi"))
    sandbox.prompt("pi", "Hello", "--model", "declared/model-1")
    sandbox.workflow('await agent("a"); return agent("b", { model: "other" })', "--provider", "pi")
    models = [option(call, "--model") for call in sandbox.calls]
    assert models == ["hosted/vendor/model-1", "hosted/vendor/model-1", "agent-compose/other"]
