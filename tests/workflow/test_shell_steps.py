"""shell(): a command as a step."""

import re

import pytest

from support.sandbox import META


def test_a_string_goes_to_the_shell_and_an_array_does_not(sandbox):
    sandbox.env["PATH"] = f"/only/mine:{sandbox.env['PATH']}"
    outcome = sandbox.workflow("""return [
      await shell('echo "$PWD $PATH" | cut -d: -f1; echo bad >&2; exit 3', { label: "gate" }),
      await shell(["printf", "%s|", "$(touch x); it's", ""]),
    ]""")
    assert outcome.value == [
        {"exitCode": 3, "stdout": f"{sandbox.workspace} /only/mine\n", "stderr": "bad\n"},
        {"exitCode": 0, "stdout": "$(touch x); it's||", "stderr": ""},
    ]
    first, second = outcome.result["agents"]
    assert (first["provider"], first["label"], first["status"]) == ("shell", "gate", "done")
    assert second["label"] == "printf '%s|' '$(touch x); it'\\''s' ''"
    assert [event["type"] for event in outcome.events][1:-1] == ["agent_start", "agent_end"] * 2
    assert list(sandbox.workspace.iterdir()) == []


def test_a_command_moves_no_agents_key_and_costs_no_tokens(sandbox):
    body = "await shell('seq 1000'); await agent('a'); await shell('true'); await agent('b'); return budget.spent()"
    outcome = sandbox.workflow(body, "--token-budget", 4)
    keys = [record["invocationKey"].removeprefix("root/") for record in outcome.result["agents"]]
    assert (keys, outcome.value) == (["shell:0", "agent:0", "shell:1", "agent:1"], 4)


def test_a_call_that_cannot_give_an_exit_code_is_rejected(sandbox):
    calls = {
        "shell(' ')": "shell() requires a command",
        "shell([])": "shell() requires a command",
        "shell(['echo', 5])": "shell() requires a command",
        "shell('a\\0b')": "cannot hold a NUL",
        "shell('true', { timeoutMs: 0 })": "timeoutMs must be a positive number",
        "shell('true', { worktree: '../x' })": 'the worktree name "../x" must match',
        "shell('true', { worktree: true })": "takes a name",
        "shell('true', { worktree: 'w' })": "requires a git workspace",
        "shell(['no-such-program'])": "no-such-program",
        "shell('tail -f /dev/null', { timeoutMs: 20 })": "command timed out after 20ms",
    }
    body = f"return Promise.all([{', '.join(calls)}].map(call => call.catch(error => error.message)))"
    for message, expected in zip(sandbox.workflow(body).value, calls.values(), strict=True):
        assert expected in message


def test_long_output_is_cut_and_says_so(sandbox):
    body = "const r = await shell('head -c 1100000 /dev/zero | tr \\\\\\\\0 x'); return [r.stdout.length, r.truncated]"
    assert sandbox.workflow(body, "--run-id", "a").value == [2**20, True]
    assert (sandbox.run_folder("a") / "agents/a1/stdout.txt").stat().st_size == 1_100_000


def test_an_abort_stops_the_command(sandbox):
    running = sandbox.start_workflow(f"return shell({sandbox.hold_command + '; true'!r})")
    gate = sandbox.arrival()
    outcome = running.signal().finish()
    assert (outcome.result["status"], outcome.statuses) == ("aborted", ["skipped"])
    gate.wait_until_gone()


def test_a_dry_run_runs_none_and_a_loop_on_a_gate_ends(sandbox):
    body = "while ((await shell('touch x; false', { worktree: 'w' })).exitCode); return shell('touch x')"
    assert sandbox.workflow(body, "--dry-run").value == {"exitCode": 0, "stdout": "", "stderr": ""}
    assert list(sandbox.workspace.iterdir()) == []


@pytest.mark.parametrize("own", ["const shell = () => 'mine'", "function shell() { return 'mine' }"])
def test_a_scripts_own_shell_wins(sandbox, own):
    assert sandbox.workflow(sandbox.write("own.js", f"{META}{own}\nreturn shell()")).value == "mine"


def test_a_failed_gate_is_reused_only_if_the_script_went_on_from_it(sandbox):
    body = """
      if ((await shell("test -f fixed")).exitCode) await agent("fix")
      if ((await shell("test -f fixed")).exitCode) throw new Error("still broken")
      return "passes"
    """
    assert sandbox.workflow(body, "--run-id", "a").result["status"] == "failed"
    sandbox.write("workspace/fixed", "by hand")
    outcome = sandbox.workflow(body, "--resume-run-id", "a")
    assert (outcome.value, outcome.statuses) == ("passes", ["cached", "cached", "done"])


def test_the_views_show_a_command_with_its_exit_code(sandbox):
    sandbox.workflow('return shell("echo 2 failed; exit 3")', "--run-id", "a")
    show = ("runs", "show", "a", "--state-root", sandbox.state)
    assert re.search(r"a1 +exit 3 +echo 2 failed; exit 3 +shell", sandbox.run(*show).stdout)
    assert "Command\n  echo 2 failed; exit 3\n\nStdout\n  2 failed\n" in sandbox.run(*show, "--agent", "a1").stdout
    sandbox.run(*show, "--html", "page.html")
    assert '<i class="dot error"></i>exit 3' in (sandbox.root / "page.html").read_text()
