"""`run` and `runs resume`: the defaults, the output and the errors that a person meets."""

import json
import re
import shlex
import signal

import pytest

from agent_compose_runtime.context import roots
from agent_compose_runtime.contract.schemas import load_schema
from support.sandbox import DATA, META, PROVIDERS, ROOT


@pytest.fixture
def type_in(sandbox):
    """Starts a command in the workspace, with no flag for any root."""
    return lambda *words: sandbox.start(*words, cwd=sandbox.workspace)


@pytest.fixture
def run(sandbox, type_in):
    def run(body, *flags, path="flow.js"):
        sandbox.write(f"workspace/{path}", META + body)
        return type_in("run", path, *flags).finish()

    return run


def next_commands(outcome):
    lines = outcome.stderr.partition("\nNext\n")[2].splitlines()
    return {words[2]: words[1:] for words in (shlex.split(line, comments=True) for line in lines)}


def prompts(sandbox):
    return [call["stdin"] for call in sandbox.calls]


def uninstall(sandbox, *names):
    for name in names:
        (sandbox.bin / name).unlink()
    sandbox.env["PATH"] = str(sandbox.bin)


def test_run_has_every_flag_of_workflow():
    assert load_schema("cli/run")["properties"].keys() - {"script"} == (
        load_schema("cli/workflow")["properties"].keys() - {"scriptFile"}
    )


def test_the_result_is_alone_on_stdout_and_the_next_command_works(sandbox, run, type_in):
    outcome = run('phase("Ask"); log("hello"); return { said: await agent("SAY:yes", { label: "asker" }), cwd }')
    assert (outcome.code, json.loads(outcome.stdout)) == (0, {"said": "yes", "cwd": str(sandbox.workspace)})
    progress = (
        r"Running test on codex: flow-[0-9a-f]{6}\nPhase: Ask\nhello\n"
        r"a1 asker: started\na1 asker: done in \S+ · 110 tokens\n\ncompleted  test "
    )
    assert re.match(progress, outcome.stderr), outcome.stderr
    assert list(sandbox.workspace.iterdir()) == [sandbox.workspace / "flow.js"]
    assert list(next_commands(outcome)) == ["show"]
    report = json.loads(type_in(*next_commands(outcome)["show"], "--json").finish().stdout)
    assert report["result"]["said"] == "yes"
    assert f"runs resume {report['runId']} --state-root {sandbox.home}/.local/state/" in report["resumeCommand"]


def test_each_workspace_has_its_own_state_root_unless_it_is_in_a_sandbox(tmp_path, monkeypatch):
    def state(workspace, **environment):
        return roots.find_roots({"HOME": "/home/u", **environment}, workspace=str(tmp_path / workspace)).state

    monkeypatch.setattr(roots.HOST, "default_state_root", str(tmp_path / "guest"))
    (tmp_path / "link").symlink_to("a/app")
    assert state("a/app") == state("link") == state("a/app", XDG_STATE_HOME="relative") != state("b/app")
    assert str(state("a/app")).startswith("/home/u/.local/state/agent-compose-runtime/app-")
    assert str(state("a/app", XDG_STATE_HOME="/x")).startswith("/x/agent-compose-runtime/app-")
    (tmp_path / "guest").mkdir()
    assert state("a/app") == tmp_path / "guest"


@pytest.mark.parametrize(
    ("flags", "value"),
    [
        ([], None),
        (["--arg", "n=1", "--arg", "q=a=[b]", "--arg", "e="], {"n": "1", "q": "a=[b]", "e": ""}),
        (["--args", '{"n": 1, "m": 2}', "--arg", "m=true"], {"n": 1, "m": "true"}),
    ],
)
def test_args(run, flags, value):
    assert json.loads(run("return args", *flags).stdout) == value


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["--arg", "n"], "--arg must be key=value, received: n"),
        (["--args", "{n: 1}"], "--args must be valid JSON"),
        (["--args", "file=a b.py"], "; did you mean --arg 'file=a b.py'?"),
        (["--arg", '{"n": 1}'], "; --args takes JSON"),
        (["--args", "[]", "--arg", "n=1"], "the other args must be a JSON object"),
        (["--args", "1", "--args-file", "a.json"], "cannot be used together"),
        (["--provider", "codx"], 'unsupported provider "codx"'),
        (["--workspace", "nowhere"], "the workspace is no folder"),
    ],
)
def test_a_bad_flag_stores_no_run(sandbox, run, flags, message):
    assert message in run("return args", *flags).error
    assert not (sandbox.home / ".local").exists()


def test_a_name_is_found_in_the_workflow_folders_and_chooses_the_dialect(sandbox, type_in):
    sandbox.write("workspace/.agent-compose/workflows/own.js", META + "return typeof args")
    sandbox.write("home/.claude/workflows/theirs.js", META + "return typeof args")
    own, theirs = (type_in("run", name).finish() for name in ("own", "theirs"))
    assert (own.stdout, theirs.stdout) == ('"object"\n', '"undefined"\n')
    assert " on codex: " in own.stderr
    assert " on claude: " in theirs.stderr
    assert type_in("run", "other").finish().error.endswith("the saved workflows are: own, theirs")


def test_the_provider_is_the_first_that_is_installed(sandbox, run):
    uninstall(sandbox, "codex", "claude", "gemini")
    assert " on opencode: " in run("return 1").stderr


def test_only_real_agents_need_a_provider_and_a_dry_run_shows_placeholders(sandbox, run):
    uninstall(sandbox, *PROVIDERS)
    assert "npm install -g @openai/codex" in run('return agent("a")').error
    assert run('return (await shell(["/bin/sh", "-c", "exit 3"])).exitCode').stdout == "3\n"
    outcome = run('return await agent("a")', "--dry-run")
    assert (outcome.code, outcome.stdout) == (0, '"[dry run] agent 1"\n')
    assert "1 agent: 1 placeholder\n" in outcome.stderr
    assert "done" not in outcome.stderr


def test_a_dry_run_that_reused_every_answer_speaks_of_no_placeholders(run, type_in):
    run('return agent("a")')
    outcome = type_in("runs", "resume", "--dry-run").finish()
    assert outcome.stdout == '"r:a"\n'
    assert "\nNothing ran.\n" in outcome.stderr


def test_a_script_with_no_return_is_told_only_that(sandbox, run):
    cause = "the script returned nothing; end it with `return` and a value\n"
    outcome = run('await agent("a")', "--dry-run")
    assert (outcome.code, outcome.stderr.count(cause)) == (1, 1)
    assert "await" not in outcome.stderr
    assert "\nNothing ran.\n" in outcome.stderr
    assert f"warning: {cause}" in sandbox.workflow('log("done")').stderr


def test_a_misspelt_option_ends_the_run_and_its_resume_before_the_step(sandbox, run, type_in):
    first = run('return parallel([() =>\n agent("a", { worktre: "w" })])')
    for outcome in (first, type_in("runs", "resume").finish()):
        assert (outcome.code, sandbox.calls) == (1, [])
        assert f'option "worktre"; did you mean "worktree"?\n  at {sandbox.workspace}/flow.js:3\n' in outcome.stderr


def test_worktrees_with_no_repository_are_explained_also_in_a_dry_run(sandbox, run):
    body = 'return [await shell("true", { worktree: "w" }), await agent("a", { isolation: "worktree" })]'
    problem = f"a worktree needs a git repository with a commit, and {sandbox.workspace} "
    trial = run(body, "--dry-run")
    assert (
        trial.code,
        trial.stderr.count(f"warning: a step would fail in a real run: {problem}is in none; `git init`"),
    ) == (
        0,
        1,
    )
    sandbox.git("init", "-q")
    outcome = run(body)
    assert outcome.code == 1
    assert f"{problem}has no commit yet; commit your files first" in outcome.stderr


def test_a_subfolder_and_a_taken_id_get_a_remedy(sandbox, run):
    run("return 1", "--run-id", "one")
    assert "already exists: one; go on with it by `runs resume one`" in run("return 1", "--run-id", "one").error
    deep = sandbox.write("workspace/sub/deep/file", "").parent
    remedy = f": go there, or add --workspace {sandbox.workspace}\n"
    for words in (["list"], ["show", "one"], ["resume"]):
        assert sandbox.start("runs", *words, cwd=deep).finish().stderr.endswith(remedy)
        outcome = sandbox.start("runs", *words, "--workspace", "../..", cwd=deep).finish()
        assert (outcome.code, "completed" in outcome.stdout + outcome.stderr) == (0, True)
    assert "parent" not in sandbox.start("runs", "apply", "other", cwd=deep).finish().error


def test_a_script_that_reads_args_is_told_that_none_were_passed(run):
    body, hint = "await parallel([() => args.a.b])\nconst { c } = args.d", "No arguments were passed"
    assert run(body).stderr.count(hint) == 2
    assert hint not in run(body, "--arg", "e=1").stderr


def test_the_summary_offers_to_apply_only_work_that_succeeded(sandbox, run, type_in):
    sandbox.make_repository()
    failures = '() => agent("FAIL:no", { isolation: "worktree" }), () => agent("FAIL:no", { worktree: "idle" })'
    assert list(next_commands(run(f"return parallel([{failures}])"))) == ["show", "resume"]
    good = 'agent("RUN:touch good", { worktree: "good" })'
    run(f'return parallel([() => {good}, () => agent("RUN:touch bad\\nFAIL:no", {{ isolation: "worktree" }})])')
    apply = next_commands(type_in("runs", "resume").finish())["apply"]
    assert apply[3:] == ["good"]
    assert type_in(*apply).finish().stdout == "good: applied, 1 file in 1 commit\n"


def test_errors_show_their_lines(sandbox, run):
    outcome = run("await parallel([() =>\n  args.files.map(agent)])\n  budget.left()")
    assert (outcome.code, outcome.stdout) == (1, "")
    script = sandbox.workspace / "flow.js"
    assert f"of null\n  at {script}:3\n    args.files.map(agent)])\n" in outcome.stderr
    assert f"TypeError: not a function\n  at {script}:4\n    budget.left()\n" in outcome.stderr
    assert f"  at {script}:2\n    const = 1\n" in run("const = 1").stderr


def test_ctrl_c_gives_the_command_that_resumes(sandbox, type_in):
    sandbox.write("workspace/flow.js", META + 'return [await agent("first"), await agent("HOLD")]')
    running = type_in("run", "flow.js", "--state-root", "../my state")
    sandbox.arrival()
    assert "is still going" in type_in("runs", "resume", "--state-root", "../my state").finish().error
    outcome = running.signal(signal.SIGINT).finish()
    assert (outcome.code, outcome.stdout) == (1, "")
    assert "\naborted  test " in outcome.stderr
    resumed = sandbox.start(*next_commands(outcome)["resume"])
    sandbox.arrival().release()
    assert json.loads(resumed.finish().stdout) == ["r:first", "r:HOLD"]
    assert prompts(sandbox) == ["first", "HOLD", "HOLD"]


def test_resume_goes_on_from_the_latest_attempt_after_edits(sandbox, run, type_in):
    def edit_and_resume(body, *words):
        sandbox.write("workspace/flow.js", META + "const a = await agent(args.task)\n" + body)
        return type_in("runs", "resume", *words).finish()

    assert run('await agent(args.task); await agent("FAIL:no")', "--arg", "task=a", "--run-id", "one").code == 1
    assert edit_and_resume('await agent("b"); oops()').code == 1
    assert edit_and_resume("const = 1", "one").code == 1
    last = 'return [a, await agent("b"), await agent("c")]'
    assert json.loads(edit_and_resume(last, "--dry-run").stdout) == ["r:a", "r:b", "[dry run] agent 3"]
    outcome = edit_and_resume(last, "one")
    assert json.loads(outcome.stdout) == ["r:a", "r:b", "r:c"]
    assert ", the latest attempt of one\n" in outcome.stderr
    assert prompts(sandbox) == ["a", "FAIL:no", "b", "c"]


def test_resume_repeats_a_hosts_command_with_that_commands_defaults(sandbox):
    sandbox.write("workspace/.claude/agents/critic.md", "Be harsh.")
    body = 'return [await agent("a", { agentType: "critic" }), await agent("FAIL:HTTP 503")]'
    sandbox.workflow(body, "--run-id", "hosts", "--model", "m")
    outcome = sandbox.run("runs", "resume", "hosts", "--state-root", sandbox.state)
    assert outcome.code == 1
    # With the defaults of `run`, the role would make the first another question, and the second would be retried.
    assert prompts(sandbox) == ["a", "FAIL:HTTP 503", "FAIL:HTTP 503"]
    assert "m" in sandbox.calls[-1]["argv"]


def test_what_cannot_be_resumed(sandbox, run, type_in):
    run("return 1", "--dry-run", "--run-id", "trial")
    assert type_in("runs", "resume").finish().error.startswith("there is no run to resume in ")
    assert "was a dry run" in type_in("runs", "resume", "trial").finish().error
    assert type_in("runs", "resume", "other").finish().error.startswith("workflow run not found: other")
    original = sandbox.run("runs", "resume", "old", "--state-root", DATA / "stored-run/state")
    assert "run <script> --resume-run-id old" in original.error


@pytest.mark.parametrize("example", sorted((ROOT / "examples").glob("*.js")), ids=lambda path: path.name)
def test_each_example_reaches_its_end_with_no_account(sandbox, type_in, example):
    uninstall(sandbox, *PROVIDERS)
    outcome = type_in("run", example, "--dry-run").finish()
    assert outcome.code == 0, outcome.stderr
    assert "failed" not in outcome.stderr


def test_the_summarys_commands_bring_the_work_home_and_leave_nothing(sandbox, type_in):
    def run_ending_in(last_line, *words):
        script = sandbox.write("flow.js", META + f'await shell("echo two > new", {{ worktree: "w" }})\n{last_line}')
        return type_in(*(words or ("run", script, "--run-id", "first"))).finish()

    sandbox.make_repository()
    assert list(next_commands(run_ending_in("oops()"))) == ["show", "resume", "diff"]
    lines = run_ending_in("return 1", "runs", "resume").stderr.partition("\nNext\n")[2].splitlines()
    commands = [shlex.split(line, comments=True)[1:] for line in lines]
    assert [words[1] for words in commands] == ["show", "diff", "apply", "rm"]
    assert [type_in(*words).finish().code for words in commands[2:]] == [0, 0]
    assert (sandbox.git("show", "HEAD:new"), sandbox.git("for-each-ref", "refs/agent-compose")) == ("two", "")
