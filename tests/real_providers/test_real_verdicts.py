"""Which text is the answer, and whether the turn succeeded, when a CLI stops early or goes on after a reply."""

import json
import shlex
import signal
import threading

import pytest

from cli_settings import shell_call
from guest import PATIENCE, EndlessTool, Pipe, finish
from model_apis import Answer, Refusal


@pytest.mark.parametrize(("provider", "cause"), [("claude", "limit"), ("opencode", "dropped")])
def test_a_reply_that_was_cut_and_continued_is_whole(guest, model, cause):
    model.will(Answer("First half, ", cut_by=cause), Answer("second half."))

    assert guest.prompt("Report.").result()["finalText"] == "First half, second half."


@pytest.mark.providers("codex")
def test_codex_never_gives_half_of_a_cut_reply(guest, model):
    config = guest.home / ".codex/config.toml"
    config.write_text(config.read_text().replace("stream_max_retries = 0", "stream_max_retries = 1"))
    model.will(Answer("First half, ", cut_by="limit"), Answer("second half."))

    finished = guest.prompt("Report.")

    # Newer versions do not ask again.
    if len(model.requests) == 1:
        assert "max_output_tokens" in finished.failure()
    else:
        assert finished.result()["finalText"] == "First half, second half."


class PacedClaude:
    """The real CLI, whose events the test can wait for.

    Claude gives a shell 5 s once its input has ended, and the runtime gives Claude 2 s once it has read a result. So
    until `release`, the input stays open and the runtime reads nothing.
    """

    def __init__(self, guest):
        self._events, self._released = Pipe(guest, "events"), Pipe(guest, "released")
        claude = shlex.quote(guest.environment["CLAUDE_CODE_EXECUTABLE"])
        script = f"""#!/bin/sh
            printed=$({{ cat; read _ < {self._released.path}; }} | {claude} "$@" | tee {self._events.path})
            printf '%s\\n' "$printed"
        """
        wrapper = guest.write("paced-claude", script)
        wrapper.chmod(0o755)
        guest.environment["CLAUDE_CODE_EXECUTABLE"] = str(wrapper)

    def until(self, **fields):
        while not json.loads(self._events.receive()).items() >= fields.items():
            pass

    def release(self):
        self._released.send()


@pytest.mark.providers("claude")
@pytest.mark.parametrize("shell_ends", ["while the model writes", "after the result"])
def test_a_remark_on_a_background_shell_follows_the_answer(guest, model, shell_ends):
    claude, gate, asked, may_report = PacedClaude(guest), Pipe(guest, "gate"), threading.Event(), threading.Event()

    def report(_request):
        asked.set()
        may_report.wait(PATIENCE)
        return Answer("The report.")

    in_background = Answer(tool="Bash", arguments={"command": f"read _ < {gate.path}", "run_in_background": True})
    model.will(in_background, report, Answer("The shell has ended."))
    runtime = guest.start_prompt("Report.")

    assert asked.wait(PATIENCE)
    if shell_ends == "while the model writes":
        gate.send()
        claude.until(subtype="task_notification")
        may_report.set()
    else:
        may_report.set()
        claude.until(type="result")
        gate.send()
    claude.until(type="result", result="The shell has ended.")
    claude.release()

    assert finish(runtime).result()["finalText"] == "The report.\n\nThe shell has ended."


@pytest.mark.providers("claude")
def test_news_of_a_shell_that_the_last_turn_left_is_no_answer(guest, model):
    in_background = Answer(tool="Bash", arguments={"command": "tail -f /dev/null", "run_in_background": True})
    model.will(in_background, Answer("It serves."))
    guest.prompt("Serve.").result()
    model.will(Answer("Going on."))

    finished = guest.prompt("Go on.")

    assert finished.result()["finalText"] == "Going on."
    assert "<task-notification>" in json.dumps(model.requests[-1].body)
    assert "warning:" not in finished.stderr


@pytest.mark.providers("claude")
def test_the_answer_after_a_background_subagent_counts(guest, model):
    round_ended = Pipe(guest, "round-ended")
    guest.add_hook("Stop", f"echo > {round_ended.path}")

    def reply(request):
        if "Delegate." not in request.text_of("user"):
            round_ended.receive()
            return Answer("Nothing here.")
        return Answer("It found nothing." if "Nothing here." in json.dumps(request.body) else "Started it.")

    task = {"description": "Look", "prompt": "Look around.", "run_in_background": True}
    model.will(Answer(tool="Agent", arguments=task), reply)

    result = guest.prompt("Delegate.").result()

    assert "Started it." in result["transcript"]
    assert result["finalText"] == "It found nothing."


@pytest.mark.parametrize(("provider", "event"), [("claude", "UserPromptSubmit"), ("gemini", "BeforeAgent")])
def test_a_prompt_that_a_hook_blocks_fails(guest, model, event):
    guest.add_hook(event, "echo Not today >&2; exit 2")

    assert "Not today" in guest.prompt("Hello.").failure()
    assert model.requests == []


@pytest.mark.parametrize(("provider", "event"), [("claude", "PreToolUse"), ("gemini", "BeforeTool")])
def test_a_turn_that_a_hook_stops_at_a_tool_fails(guest, model, provider, event):
    guest.add_hook(event, """echo '{"continue": false, "stopReason": "Enough"}'""")
    model.will(shell_call(provider, "true", "I will look."))

    assert "hook" in guest.prompt("Hello.").failure()


@pytest.mark.providers("gemini")
def test_a_model_that_loops_fails(guest, model):
    model.will(shell_call("gemini", "true"))

    assert "Loop detected" in guest.prompt("Mend the build.").failure()


@pytest.mark.providers("gemini")
def test_start_up_notices_are_not_the_answer_of_a_cancelled_turn(guest, model):
    tool = EndlessTool(guest)
    model.will(Answer(tool=tool.call.tool, arguments=tool.call.arguments))
    runtime = guest.start_prompt("Take your time.")
    tool.started()

    runtime.send_signal(signal.SIGTERM)
    result = finish(runtime).result()

    assert "YOLO mode" in result["transcript"]
    assert (result["finalText"], result["finalTextSource"]) == ("", "none")


@pytest.mark.providers("opencode")
def test_an_overflow_that_compaction_mends_is_no_failure(guest, model):
    overflow = Refusal(400, "Your input exceeds the context window of this model.", "context_length_exceeded")
    model.will(shell_call("opencode", "true"), overflow, Answer("The ledger balances."))

    assert guest.prompt("Check the ledger.").result()["finalText"] == "The ledger balances."


@pytest.mark.providers("opencode")
def test_agents_that_start_together_in_a_fresh_home_all_answer(guest):
    result = guest.workflow("return parallel([1, 2, 3, 4].map(n => () => agent(`Task ${n}`)))", "--concurrency=4")

    assert [agent["status"] for agent in result["agents"]] == ["done"] * 4


@pytest.mark.providers("codex", "claude", "opencode", "pi")
def test_a_thread_whose_first_turn_is_refused_is_given_up(guest, model):
    refusal = Refusal(400, "An item of the input was rejected.", "invalid_request_error")
    model.will(lambda request: refusal if "POISON" in request.text_of("user") else Answer("Good morning."))
    guest.prompt("Summarise POISON.").failure()

    assert guest.prompt("Say good morning.").result()["finalText"] == "Good morning."
    assert "--thread new" in guest.prompt("Summarise POISON.").failure()
