"""`runs list` and `runs show`, on runs in every state."""

import json
import re
import shlex
import shutil

import pytest

from support.contract import valid
from support.sandbox import DATA

MIXED = """
phase("Plan")
await agent("one", { label: "planner" })
log("planned")
phase("Work")
await parallel(["two", "FAIL:no luck", "FAIL:no luck"].map(prompt => () => agent(prompt)))
return { fine: true }
"""
HELD = 'phase("Plan"); await agent("one"); log("planned"); phase("Work"); return agent("HOLD")'
COMMITTING = "RUN:touch kept && git add kept && git commit -qm 'Keep it' && touch loose"


def runs(sandbox, *words):
    outcome = sandbox.run("runs", *words, "--state-root", sandbox.state)
    assert outcome.code == 0, outcome.stderr
    return outcome.stdout


def listing(sandbox):
    return valid("results/run-list", json.loads(runs(sandbox, "list", "--json")))


def report(sandbox, run_id="r"):
    return valid("results/run-report", json.loads(runs(sandbox, "show", run_id, "--json")))


def counts(of):
    return {status: count for status, count in of["counts"].items() if count}


@pytest.fixture
def original(sandbox):
    shutil.copytree(DATA / "stored-run/state", sandbox.state)
    return sandbox.run_folder("old")


def test_a_report_agrees_with_the_result_line(sandbox):
    result = sandbox.workflow(MIXED, "--run-id", "r").result
    shown = report(sandbox)
    for field in ("status", "meta", "agents", "logs", "result", "usage", "durationMs"):
        assert shown[field] == result[field]
    assert [(phase["title"], counts(phase), phase["usage"]["inputTokens"]) for phase in shown["phases"]] == [
        ("Plan", {"total": 1, "done": 1}, 100),
        ("Work", {"total": 3, "done": 1, "error": 2}, 100),
    ]


def test_the_text_has_totals_and_each_error_once(sandbox):
    sandbox.workflow(MIXED, "--run-id", "r")
    text = runs(sandbox, "show", "r")
    assert "4 agents: 2 done, 2 failed\n220 tokens: 200 in (80 cached), 20 out\n" in text
    assert "\nErrors\n  a3 Work agent 1, a4 Work agent 1: no luck\n\n" in text
    assert ["a1", "done", "planner", "Plan", "codex"] in [line.split()[:5] for line in text.splitlines()]


def test_the_list_is_newest_first(sandbox):
    sandbox.workflow("return 1", "--run-id", "a")
    sandbox.workflow("throw 1", "--run-id", "c")
    sandbox.workflow("return agent('x')", "--run-id", "b", "--dry-run")
    rows = [line.split()[:3] for line in runs(sandbox, "list").splitlines()[1:]]
    assert rows == [["b", "completed", "(dry"], ["c", "failed", "test"], ["a", "completed", "test"]]


def test_no_view_of_a_dry_run_says_that_a_step_was_done(sandbox):
    sandbox.workflow("await agent('x'); return (await shell('false')).stdout", "--run-id", "r", "--dry-run")
    runs(sandbox, "show", "r", "--html", "page.html")
    page = re.sub(r'(?s)<style>.*</style>|class="[^"]*"', "", (sandbox.root / "page.html").read_text())
    for text in (runs(sandbox, "list"), runs(sandbox, "show", "r"), runs(sandbox, "show", "r", "--agent", "a2"), page):
        assert "placeholder" in text and not re.search(r"\bdone\b|exit 0", text)


def test_a_state_root_without_runs_is_an_empty_list_and_is_not_made(sandbox):
    assert listing(sandbox) == {"runs": [], "unreadable": []}
    assert runs(sandbox, "list") == ""
    assert not sandbox.state.exists()


def test_a_live_run_has_its_phases_and_logs_from_the_events(sandbox):
    running = sandbox.start_workflow(HELD, "--run-id", "r")
    gate = sandbox.arrival()
    shown = report(sandbox)
    assert (shown["status"], counts(shown)) == ("running", {"total": 2, "done": 1, "running": 1})
    assert ([phase["title"] for phase in shown["phases"]], shown["logs"]) == (["Plan", "Work"], ["planned"])
    assert shown["usage"]["inputTokens"] == 100
    assert "resumeCommand" not in shown
    gate.release()
    assert running.finish().value == "r:HOLD"


def test_a_killed_run_is_interrupted_and_its_command_resumes_it(sandbox):
    running = sandbox.start_workflow(HELD, "--run-id", "r")
    sandbox.arrival()
    sandbox.kill(running)
    with (sandbox.run_folder("r") / "events.jsonl").open("ab") as events:
        events.write(b'{"type":"log","message":"caf\xc3')
    shown = report(sandbox)
    assert (shown["status"], shown["logs"]) == ("interrupted", ["planned"])
    assert [agent["status"] for agent in shown["agents"]] == ["done", "interrupted"]
    assert counts(listing(sandbox)["runs"][0]) == {"total": 2, "done": 1, "interrupted": 1}

    resumed = sandbox.start(*shlex.split(shown["resumeCommand"])[1:])
    sandbox.arrival().release()
    assert [agent["status"] for agent in resumed.finish().result["agents"]] == ["cached", "done"]


def test_the_command_names_the_state_root_where_the_run_is_now(sandbox):
    sandbox.workflow("return agent('x')", "--run-id", "r")
    sandbox.state = sandbox.state.rename(sandbox.root / "it's moved")
    resumed = sandbox.run(*shlex.split(report(sandbox)["resumeCommand"])[1:])
    assert resumed.result["agents"][0]["status"] == "cached"


def test_a_dry_run_has_nothing_to_resume(sandbox):
    sandbox.workflow("return agent('x')", "--run-id", "r", "--dry-run")
    shown = report(sandbox)
    assert shown["dryRun"] is True
    assert "resumeCommand" not in shown


def test_a_run_whose_script_never_parsed_shows_its_error(sandbox):
    message = sandbox.workflow(sandbox.root / "missing.js", "--run-id", "r").result["error"]["message"]
    assert message in runs(sandbox, "show", "r")
    assert runs(sandbox, "list").splitlines()[1].split()[:2] == ["r", "failed"]


def test_a_run_of_the_original_resumes_once_the_placeholders_are_filled(sandbox, original):
    shown = report(sandbox, "old")
    assert [(phase["title"], counts(phase)["done"]) for phase in shown["phases"]] == [("Plan", 5), ("", 1)]
    files = {"<script>": DATA / "stored-run/flow.js", "<args>": DATA / "stored-run/args.json"}
    resumed = sandbox.run(*(files.get(word, word) for word in shlex.split(shown["resumeCommand"])[1:]))
    assert resumed.value == shown["result"]
    assert sandbox.calls == []


def test_a_running_run_of_the_original_is_not_called_live_or_dead(sandbox, original):
    run = sandbox.read(original / "run.json")
    ended = ("result", "completedAt", "durationMs")
    sandbox.write(original / "run.json", {key: run[key] for key in run if key not in ended} | {"status": "running"})
    shown = report(sandbox, "old")
    assert shown["status"] == "unfinished"
    # Up to the end of its last agent.
    assert 300 < shown["durationMs"] <= run["durationMs"]


@pytest.mark.parametrize(
    ("name", "damage"),
    [
        ("run.json", lambda text: text[:40]),
        ("run.json", lambda text: text.replace('"schemaVersion": 1', '"schemaVersion": 2')),
        ("run.json", lambda text: text.replace("2026-12", "2026-13")),
        ("agents/a2/record.json", lambda text: text.replace("root/pipeline:item:0:stage:0/agent:0", "root/key:plan")),
    ],
)
def test_a_corrupt_run_hides_no_other(sandbox, original, name, damage):
    (original / name).write_text(damage((original / name).read_text()))
    sandbox.workflow("return 1", "--run-id", "r")
    sandbox.run_folder(".new-1").mkdir()
    listed = listing(sandbox)
    assert [run["runId"] for run in listed["runs"]] == ["r"]
    (bad,) = listed["unreadable"]
    assert f"old  unreadable  {bad['message']}\n" in runs(sandbox, "list")
    assert sandbox.run("runs", "show", "old", "--state-root", sandbox.state).error == bad["message"]


@pytest.mark.parametrize(("run_id", "start"), [("nope", "workflow run not found: nope"), ("../x", "runId must match")])
def test_an_unknown_run_is_an_error(sandbox, run_id, start):
    assert sandbox.run("runs", "show", run_id, "--state-root", sandbox.state).error.startswith(start)


def test_agents_text_stays_text(sandbox):
    hostile = r"[bold]x[/nope] :smile: \x1b[2J\x1b]0;title\x07\x9b31m\r\u202e\ud83d end"
    script = f"""const text = "{hostile}"
        phase(text); log(text)
        await parallel([() => agent("FAIL:a\\x1b[2Jb", {{ label: text }})])
        throw new Error(text)"""
    sandbox.workflow(script, "--run-id", "r")
    text = runs(sandbox, "show", "r")
    assert "Error: [bold]x[/nope] :smile: \ufffd end\n" in text
    assert ": ab\n" in text
    assert text.replace("\n", "").isprintable()
    assert not {"\x1b", "\x9b"} & set(runs(sandbox, "show", "r", "--json"))
    assert "\x9b31m" in report(sandbox)["logs"][0]


class TestWorktrees:
    @pytest.fixture
    def record(self, sandbox):
        sandbox.make_repository()
        script = f"""const options = {{ isolation: "worktree" }}
            await agent("idle", options); return agent("{COMMITTING}", options)"""
        return sandbox.workflow(script, "--run-id", "r").result["agents"][1]

    def test_a_kept_one_shows_its_commits_and_changes(self, sandbox, record):
        head, path = record["worktreeHead"], record["worktreePath"]
        commits = [{"id": head, "subject": "Keep it"}]
        assert report(sandbox)["worktrees"] == [
            {"agentId": "a2", "path": path, "exists": True, "head": head, "gitStatus": "?? loose", "commits": commits}
        ]
        assert f"  a2  {path}\n    {head[:10]} Keep it\n    ?? loose\n" in runs(sandbox, "show", "r")

    def test_commits_outlive_it(self, sandbox, record):
        sandbox.git("worktree", "remove", "--force", record["worktreePath"])
        (kept,) = report(sandbox)["worktrees"]
        assert (kept["exists"], [commit["subject"] for commit in kept["commits"]]) == (False, ["Keep it"])

    def test_without_the_repository_the_record_is_shown(self, sandbox, record):
        shutil.rmtree(sandbox.workspace)
        (kept,) = report(sandbox)["worktrees"]
        assert (kept["head"], kept["gitStatus"], "commits" in kept) == (record["worktreeHead"], "?? loose", False)

    def test_a_record_without_a_base_gets_it_from_git(self, sandbox, record):
        del record["worktreeBase"]
        sandbox.write(sandbox.run_folder("r") / "agents/a2/record.json", record)
        assert [commit["subject"] for commit in report(sandbox)["worktrees"][0]["commits"]] == ["Keep it"]

    def test_a_killed_agent_s_work_is_found(self, sandbox):
        sandbox.make_repository()
        script = f'return agent("{COMMITTING}\\nHOLD", {{ isolation: "worktree" }})'
        running = sandbox.start_workflow(script, "--run-id", "r")
        sandbox.arrival()
        sandbox.kill(running)
        (kept,) = report(sandbox)["worktrees"]
        assert (kept["gitStatus"], [commit["subject"] for commit in kept["commits"]]) == ("?? loose", ["Keep it"])
