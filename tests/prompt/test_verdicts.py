"""Which text is the answer, and whether the turn succeeded. The events are shaped as the real CLIs print them."""

import pytest

from agent_compose_runtime.providers.outcomes import Answered, Failed
from agent_compose_runtime.providers.replies import continued
from support.readers import Reading
from support.sandbox import PROVIDERS, events
from support.turns import answer

INIT = {"type": "system", "subtype": "init"}
CLAUDE_LIMIT = {"type": "stream_event", "event": {"type": "message_delta", "delta": {"stop_reason": "max_tokens"}}}
CLAUDE_TOOL = [
    {"type": "assistant", "message": {"content": [{"type": "tool_use", "id": "c", "name": "Bash", "input": {}}]}},
    {"type": "user", "message": {"content": [{"type": "tool_result", "tool_use_id": "c"}]}},
]


def says(text, message=None, **fields):
    return {"type": "assistant", "message": {"id": message, "content": [{"type": "text", "text": text}]}, **fields}


def result(text, **fields):
    return {"type": "result", "subtype": "success", "result": text, "stop_reason": "end_turn", **fields}


def ended(task_type):
    task = {"type": "system", "task_id": task_type}
    return [{**task, "subtype": "task_started", "task_type": task_type}, {**task, "subtype": "task_notification"}]


SHELL, SHELL_END = ended("local_bash")
AGENT, AGENT_END = ended("local_agent")
EMPTY_ROUND = [INIT, result("", num_turns=0, stop_reason=None, origin={"kind": "task-notification"})]


def codex_says(text):
    return {"type": "item.completed", "item": {"id": text, "type": "agent_message", "text": text}}


def codex_retries(cause):
    return {"type": "error", "message": f"Reconnecting... 1/5 (stream disconnected before completion: {cause})"}


CODEX_LIMIT = codex_retries("Incomplete response returned, reason: max_output_tokens")
CODEX_TOOL = {"type": "item.completed", "item": {"id": "c", "type": "command_execution", "command": "ls"}}
CODEX_END = {"type": "turn.completed"}

GEMINI_TOOL = [{"type": "tool_use", "tool_id": "c"}, {"type": "tool_result", "tool_id": "c", "status": "success"}]
GEMINI_END = {"type": "result", "status": "success", "stats": {}}


def gemini_says(text):
    return {"type": "message", "role": "assistant", "content": text}


def gemini_warns(message):
    return {"type": "error", "severity": "warning", "message": message}


def step(text, reason="stop", *, tool=False):
    middle = [{"type": "text", "part": {"text": text}}, *[{"type": "tool_use", "part": {"tool": "bash"}}] * tool]
    return [{"type": "step_start"}, *middle, {"type": "step_finish", "part": {"reason": reason}}]


TOOL_STEP = step("I will look.", "tool-calls", tool=True)
OVERFLOW = {"type": "error", "error": {"name": "ContextOverflowError", "data": {"message": "Too long"}}}
GO_ON = {"type": "text", "part": {"text": "Continue.", "synthetic": True, "metadata": {"compaction_continue": True}}}

PI_START, PI_END = {"type": "session", "id": "p"}, {"type": "agent_end"}


def pi_says(text, reason="stop"):
    return {"type": "message_end", "message": {"role": "assistant", "content": text, "stopReason": reason}}


ANSWERS = {
    "claude, cut twice": ([says("A, "), CLAUDE_LIMIT, says("B, "), CLAUDE_LIMIT, says("C."), result("C.")], "A, B, C."),
    "claude, cut before a tool": ([says("A"), CLAUDE_LIMIT, *CLAUDE_TOOL, says("B"), result("B")], "B"),
    "claude, a subagent is cut": (
        [says("A", parent_tool_use_id="c"), {**CLAUDE_LIMIT, "parent_tool_use_id": "c"}, says("B"), result("B")],
        "B",
    ),
    "claude, two blocks": ([says("A, ", "m1"), says("B.", "m1"), result("B.")], "A, B."),
    "claude, a hook rejects a draft": ([says("Draft", "m1"), says("Better", "m2"), result("Better")], "Better"),
    "claude, a stop hook": ([says("A"), result("A", terminal_reason="stop_hook_prevented")], "A"),
    "claude, a shell ends": ([INIT, SHELL, SHELL_END, result("A"), INIT, result("B")], "A\n\nB"),
    "claude, a shell ends between rounds": ([INIT, SHELL, result("A"), SHELL_END, INIT, result("B")], "A\n\nB"),
    "claude, a shell ends and starts no round": ([INIT, SHELL, result("A"), SHELL_END], "A"),
    "claude, a monitor's line": ([INIT, SHELL, result("A"), INIT, result("B")], "A\n\nB"),
    "claude, a monitor's line after a subagent": (
        [INIT, AGENT, AGENT_END, *CLAUDE_TOOL, SHELL, result("A"), INIT, result("B")],
        "A\n\nB",
    ),
    "claude, a subagent ends between rounds": (
        [INIT, SHELL, SHELL_END, *CLAUDE_TOOL, AGENT, result("Wait."), AGENT_END, INIT, result("A")],
        "A",
    ),
    "claude, a subagent's report misses a tool's result": (
        [INIT, AGENT, AGENT_END, *CLAUDE_TOOL, result("Wait."), INIT, result("A")],
        "A",
    ),
    "claude, two subagents end together beside a shell": (
        [INIT, SHELL, *[AGENT, AGENT_END] * 2, result("Wait."), INIT, result("One more."), INIT, result("A")],
        "A",
    ),
    "claude, a subagent and a shell share a round": (
        [INIT, SHELL, AGENT, AGENT_END, SHELL_END, result("Wait."), *EMPTY_ROUND, INIT, result("A")],
        "A",
    ),
    "claude, a subagent ends": ([INIT, AGENT, AGENT_END, INIT, result("Wait."), result("A")], "A"),
    "claude, both end": ([INIT, SHELL, SHELL_END, AGENT, AGENT_END, result("Wait."), INIT, result("A")], "A"),
    "claude, a subagent and then a shell": (
        [INIT, AGENT, AGENT_END, INIT, SHELL, SHELL_END, INIT, result("Wait."), result("A"), result("B")],
        "A\n\nB",
    ),
    "claude, a subagent in the foreground": (
        [INIT, AGENT, AGENT_END, *CLAUDE_TOOL, SHELL, SHELL_END, result("A"), INIT, result("B")],
        "A\n\nB",
    ),
    "claude, blank lines after a tool": ([says("A"), *CLAUDE_TOOL, says("\n\n"), result("\n\n")], "A"),
    "codex, blank lines after a tool": ([codex_says("A"), CODEX_TOOL, codex_says("\n\n"), CODEX_END], "A"),
    "pi, blank lines after a tool": ([PI_START, pi_says("A", "toolUse"), pi_says("\n\n"), PI_END], "A"),
    "codex, cut": ([codex_says("A, "), CODEX_LIMIT, codex_says("B."), CODEX_END], "A, B."),
    "codex, cut after a tool": ([codex_says("A"), CODEX_TOOL, CODEX_LIMIT, codex_says("B"), CODEX_END], "B"),
    "codex, a lost connection": ([codex_says("A"), codex_retries("closed"), codex_says("B"), CODEX_END], "B"),
    "gemini, a hook rejects a draft": (
        [gemini_says("Draft"), gemini_warns("Agent execution blocked: no"), gemini_says("A"), GEMINI_END],
        "A",
    ),
    "opencode, a broken stream": ([*step("A, ", "unknown"), *step("B.")], "A, B."),
    "opencode, a retried call": ([*step("Lost")[:-1], *step("A")], "A"),
    "opencode, no last event": ([*TOOL_STEP, *step("A")[:-1]], "A"),
    "opencode, compaction on the way": ([*TOOL_STEP, *step("Summary"), GO_ON, *step("A")], "A"),
    "opencode, compaction at the end": ([*step("A"), *step("Summary"), GO_ON, *step("B")], "A\n\nB"),
    "opencode, silence after a summary": ([*TOOL_STEP, *step("Summary"), GO_ON, *step("")], ""),
    "pi, a tool ends the turn": (
        [PI_START, pi_says("A", "toolUse"), {"type": "tool_execution_end", "result": {"terminate": True}}, PI_END],
        "A",
    ),
}


@pytest.mark.parametrize("case", ANSWERS)
def test_the_answer(case):
    printed, text = ANSWERS[case]

    outcome = Reading(case.partition(",")[0], *printed).outcome

    assert (type(outcome), outcome.text) == (Answered, text)


def test_a_call_that_a_cancellation_cuts_short_gets_a_result():
    running = {"type": "tool_use", "tool_id": "d"}
    reading = Reading("gemini", *GEMINI_TOOL, running, cancelled=True)
    assert [(event["id"], event["ok"]) for event in reading.heard.of_kind("tool_result")] == [("c", True), ("d", False)]


def test_a_call_of_claudes_whose_stream_broke_off_was_never_made():
    blocks = [{"id": "c", "name": "Bash", "input": {}}, {"type": "text"}]
    starts = [{"type": "content_block_start", "content_block": block} for block in blocks]
    printed = [{"type": "stream_event", "event": event} for event in (*starts, {"type": "content_block_stop"})]
    assert Reading("claude", *printed, result("A")).heard.of_kind("tool_call") == []


BLOCKED = {"type": "system", "subtype": "informational", "prevent_continuation": True}
HOOK_STOP = {"type": "tool_result", "status": "error", "error": {"type": "stop_execution", "message": "By hook"}}
FAILURES = {
    "claude, a blocked prompt": ([INIT, BLOCKED, result("No.", num_turns=0, stop_reason=None)], "did not ask"),
    "claude, no such command": ([result("Unknown command: /etc", num_turns=0, stop_reason=None)], "/etc"),
    "claude, a hook at a tool": ([says("A"), *CLAUDE_TOOL, result("", terminal_reason="hook_stopped")], "hook_stopped"),
    "claude, a deferred tool": ([result("", terminal_reason="tool_deferred")], "tool_deferred"),
    "claude, an error as a message": ([says("Busy", error="server_error"), result("Busy")], "Busy"),
    "claude, a refusal": ([result("", stop_reason="refusal")], "refused"),
    "claude, a subagent's round": (
        [INIT, AGENT, AGENT_END, result("Wait."), INIT, result("Busy", is_error=True)],
        "Busy",
    ),
    "claude, only news of an earlier turn's shell": ([SHELL_END, *EMPTY_ROUND], "before the turn was complete"),
    "codex, a blocked prompt": ([{**CODEX_END, "usage": {"input_tokens": 0}}], "did not ask"),
    "gemini, a loop of tools": ([*GEMINI_TOOL, gemini_warns("Loop detected, stopping"), GEMINI_END], "Loop detected"),
    "gemini, a loop of words": ([gemini_says("A A"), gemini_warns("Loop detected, stopping"), GEMINI_END], "Loop"),
    "gemini, too many turns": ([gemini_says("A"), gemini_warns("Maximum session turns exceeded"), GEMINI_END], "turns"),
    "gemini, a blocked prompt": ([gemini_warns("Agent execution blocked: no"), GEMINI_END], "blocked: no"),
    "gemini, a hook at a tool": ([GEMINI_TOOL[0], HOOK_STOP, GEMINI_END], "By hook"),
    "gemini, nothing at all": ([GEMINI_END], "before it asked the model"),
    "gemini, nothing after a tool": ([gemini_says("A"), *GEMINI_TOOL, GEMINI_END], "after a tool call"),
    "gemini, blank lines after a tool": ([*GEMINI_TOOL, gemini_says("\n"), GEMINI_END], "after a tool call"),
    "opencode, a tool step": (TOOL_STEP, "after a tool call"),
    "opencode, a tool step that says stop": (step("A", tool=True), "after a tool call"),
    "opencode, half a tool step": (TOOL_STEP[:-1], "after a tool call"),
    "opencode, a filter": (step("A", "content-filter"), "content-filter"),
    "opencode, only a summary": ([*TOOL_STEP, *step("Summary"), GO_ON], "before the turn was complete"),
    "opencode, only an overflow's summary": ([OVERFLOW, *step("Summary")], "Too long"),
    "pi, a tool call": ([PI_START, pi_says("A", "toolUse"), PI_END], "before the model had replied"),
}


@pytest.mark.parametrize("case", FAILURES)
def test_a_cli_that_gave_up_with_exit_0_has_failed(case):
    printed, cause = FAILURES[case]

    outcome = Reading(case.partition(",")[0], *printed).outcome

    assert isinstance(outcome, Failed)
    assert cause in outcome.message


CAVEATS = {
    "claude, silence": ([says("I will look."), *CLAUDE_TOOL, says("A"), *CLAUDE_TOOL, result("")], "said nothing"),
    "claude, a command": ([result("A", num_turns=0, stop_reason=None)], "its own commands"),
    "claude, a shell's round": ([INIT, SHELL, SHELL_END, result("A"), INIT, result("Busy", is_error=True)], "Busy"),
    "claude, silence after news of an earlier turn's shell": (
        [SHELL_END, *EMPTY_ROUND, INIT, says("A"), *CLAUDE_TOOL, result("")],
        "said nothing",
    ),
    "codex, silence": ([codex_says("A"), CODEX_TOOL, CODEX_END], "said nothing"),
    "pi, silence": ([PI_START, pi_says("A", "toolUse"), pi_says(""), PI_END], "said nothing"),
}


@pytest.mark.parametrize("case", CAVEATS)
def test_a_doubtful_answer_is_kept_with_a_warning(case):
    printed, caveat = CAVEATS[case]

    reading = Reading(case.partition(",")[0], *printed)

    assert (type(reading.outcome), reading.outcome.text) == (Answered, "A")
    assert [caveat in warning for warning in reading.heard.warnings] == [True]


def test_gemini_may_end_in_silence_once_it_has_submitted_its_answer():
    assert isinstance(Reading("gemini", *GEMINI_TOOL, GEMINI_END, schema={"type": "object"}).outcome, Answered)


def test_a_cut_reply_that_begins_again_is_not_doubled():
    assert continued("The report, wh", "The report, whole.") == "The report, whole."
    assert continued('{"a": "cu', '{"b": 1, "a": "cut"}') == '{"b": 1, "a": "cut"}'
    assert continued('{"a": ', '{"b": 1}}') == '{"a": {"b": 1}}'


def test_opencodes_exit_code_is_forgiven_only_for_an_error_that_it_mended():
    compaction = [*TOOL_STEP, OVERFLOW, *step("Summary"), GO_ON]

    assert Reading("opencode", *compaction, *step("A"), code=1).outcome == Answered("A", "stop")
    assert isinstance(Reading("opencode", *compaction, *step("A"), OVERFLOW, code=1).outcome, Failed)
    assert isinstance(Reading("opencode", *step("A"), code=1).outcome, Failed)


@pytest.mark.parametrize(
    ("provider", "printed"),
    [
        ("opencode", [OVERFLOW]),
        ("opencode", [OVERFLOW, *step("Summary")]),
        ("opencode", [*step("Summary"), GO_ON]),
        ("pi", [PI_END, {"type": "compaction_start"}, {"type": "compaction_end", "willRetry": True}]),
    ],
)
def test_a_cli_that_compacts_is_not_hurried(provider, printed):
    assert not Reading(provider, *printed).is_over


@pytest.mark.parametrize("owed", [[INIT, AGENT, result("Wait."), AGENT_END], [SHELL_END, *EMPTY_ROUND]])
def test_claude_gets_longer_to_start_a_round_that_it_owes_than_to_exit(owed):
    assert Reading("claude", *owed).patience > 10 * Reading("claude", *owed, INIT, result("A")).patience


def test_a_workflow_is_warned_of_a_cut_reply(sandbox):
    sandbox.plan([events(*step("A", "length"))])

    outcome = sandbox.workflow("return agent('a')", "--provider", "opencode")

    assert outcome.value == "A"
    assert any("may be incomplete: length" in warning for warning in outcome.warnings)


@pytest.mark.parametrize("provider", [name for name in PROVIDERS if name != "claude"])
def test_a_clis_notices_are_not_the_answer_of_a_cancelled_turn(sandbox, provider):
    notice = {"type": "item.completed", "item": {"type": "error", "message": "Starting up"}}
    sandbox.plan([events(notice) if provider == "codex" else ["err", "Starting up\n"], ["drain"], ["hold", "ready"]])
    running = sandbox.start_prompt(provider)
    sandbox.arrival()

    cancelled = running.signal().finish().result

    assert (cancelled["transcript"], cancelled["finalText"], cancelled["finalTextSource"]) == (
        "Starting up",
        "",
        "none",
    )


LOST_RACE = [["err", "Error: Unexpected error\n\nFailed query: \n  CREATE TABLE `workspace` (\n"], ["exit", 1]]


def test_opencode_starts_again_when_it_lost_the_race_for_its_database(sandbox):
    sandbox.plan(LOST_RACE, [["err", "database is locked\n"], ["exit", 1]], answer("opencode"))

    assert sandbox.prompt("opencode").result["finalText"] == "Done."


def test_work_that_has_begun_is_not_repeated_for_a_locked_database():
    assert Reading("opencode", stderr="database is locked", code=1).outcome.false_start
    assert not Reading("opencode", *TOOL_STEP, stderr="database is locked", code=1).outcome.false_start
