"""`--dialect claude-code`, and the errors that a script can act on."""

import pytest

from support.sandbox import META

SLEEP = "const sleep = (ms, value) => new Promise(done => setTimeout(done, ms, value))\n"


@pytest.fixture
def run(sandbox):
    return lambda body, *flags: sandbox.workflow(body, "--dialect", "claude-code", *flags)


def test_a_failed_agent_gives_null_and_ends_its_item(run):
    outcome = run("""
        const failed = await agent("FAIL:HTTP 500", { label: "first" })
        const items = await pipeline(["FAIL:no", "a", null], item => agent(item), answer => `${answer}!`)
        const misfit = await agent("SAY:1", { schema: { type: "object" } }).catch(error => error.kind)
        return { failed, items, misfit }""")
    assert outcome.value == {"failed": None, "items": [None, "r:a!", None], "misfit": "invalid_answer"}
    assert outcome.result["logs"][0].startswith("first failed, and gives null: ")
    assert len(outcome.result["logs"]) == 2


def test_a_spent_budget_still_throws(run):
    outcome = run(
        'return parallel(["a", "b"].map(p => () => agent(p).catch(e => e.message)))',
        "--token-budget",
        "1",
        "--concurrency",
        "1",
    )
    assert outcome.value == ["r:a", "workflow token budget exhausted"]


def test_options_args_and_meta(sandbox, run):
    options = "isolation: null, key: null, timeoutMs: null, readOnly: null, model: 'inherit', effort: null"
    meta = META.replace("name:", 'title: "More", name:')
    script = sandbox.write("own.js", meta + f"await agent('a', {{ {options} }}); return typeof args")
    outcome = run(script, "--model", "runs")
    assert outcome.value == "undefined"
    (record,) = outcome.result["agents"]
    assert (record["model"], record["effort"], record["isolation"]) == ("runs", "", "")


def test_a_nested_workflow_is_found_by_its_file_or_its_meta(sandbox, run):
    sandbox.write("workspace/.claude/workflows/inner.js", META + "return [typeof args, args?.getTime()]")
    body = 'return [await workflow("inner"), await workflow("test", new Date(5))]'
    assert run(body).value == [["undefined", None], ["object", 5]]
    assert sandbox.workflow('return workflow("inner")').result["error"]["message"] == "nested workflow not found: inner"


def test_dates_work_but_the_clock_and_chance_do_not(run):
    assert run("""
        const day = new Date(Date.parse("2026-01-02T00:00:00Z"))
        const refused = [() => Date.now(), () => new Date(), () => Date(), () => new day.constructor(), Math.random]
        const says = call => { try { return call() } catch (error) { return error.message.includes("must not use") } }
        return [day, day instanceof Date, Date.UTC(1970, 0, 2), refused.map(says)]""").value == [
        "2026-01-02T00:00:00.000Z",
        True,
        86_400_000,
        [True] * 5,
    ]


def test_timers_fire_in_order_in_their_context_and_hold_up_no_end(run):
    outcome = run(
        SLEEP
        + """const order = []
        clearTimeout(setTimeout(() => order.push("cleared"), 1))
        setTimeout(() => order.push("after the end"), 1e9)
        await Promise.all([3, 1, 2].map(ms => sleep(ms).then(() => order.push(ms))))
        await phase("Late", () => new Promise(done => setTimeout(() => done(agent("a")))))
        return order"""
    )
    assert (outcome.value, outcome.result["agents"][0]["phase"]) == ([1, 2, 3], "Late")


def test_a_timer_fires_while_an_agent_works(sandbox):
    body = SLEEP + 'const slow = agent("HOLD"); await sleep(1); await agent("HOLD\\nSAY:later"); return slow'
    running = sandbox.start_workflow(body, "--dialect", "claude-code")
    for gate in [sandbox.arrival(), sandbox.arrival()]:
        gate.release()
    assert running.finish().value == "r:HOLD"


def test_a_dry_run_skips_waits_and_its_agents_beat_their_deadlines(run):
    body = SLEEP + 'await sleep(1e9); return Promise.race([sleep(1, "too late"), agent("a", { label: "a" })])'
    assert run(body, "--dry-run").value == "[dry run] a"


def test_an_error_in_a_timer_fails_the_run(run):
    error = run("await new Promise(() => setTimeout(() =>\nargs.x))").result["error"]
    assert error["location"]["source"] == "args.x))"


def test_a_caught_agent_error_has_its_kind(sandbox):
    body = """const prompts = ["FAIL:HTTP 401 Unauthorized", "FAIL:odd", ""]
        return parallel(prompts.map(prompt => () => agent(prompt).catch(error => [error.kind, error])))"""
    assert sandbox.workflow(body).value == [["authentication", {}], ["other", {}], ["other", {}]]


def test_a_failed_branch_and_a_refused_nested_script_give_their_own_lines(sandbox):
    inner = sandbox.write("inner.js", META + "\nconst = 1")
    outcome = sandbox.workflow("await pipeline([1], n =>\n n.x())\nawait workflow('inner.js')")
    (logged,) = (event for event in outcome.events if event["type"] == "log")
    assert logged["message"] == "pipeline item 0 failed: TypeError: not a function"
    assert logged["location"] == {"file": str(sandbox.root / "flow.js"), "line": 3, "source": "n.x())"}
    assert outcome.result["error"]["location"] == {"file": str(inner), "line": 3, "source": "const = 1"}


@pytest.mark.parametrize(("budget", "warnings"), [(150, 1), (330, 0)])
def test_reports_that_pass_the_budget_draw_one_warning(sandbox, budget, warnings):
    outcome = sandbox.workflow('for (const p of "abc") await agent(p); return 1', "--token-budget", budget)
    assert ["--budget-basis reported" in warning for warning in outcome.warnings] == [True] * warnings


def test_an_agent_that_could_not_be_asked_throws(sandbox, run):
    outcome = run("""
        const calls = [{ provider: "acp", acpCommand: "absent-agent" }, { schema: [1] }, { worktree: "no-repository" }]
        const kinds = calls.map(options => agent("a", options).catch(error => error.kind))
        return Promise.all([...kinds, agent("FAIL:odd"), agent("HOLD", { timeoutMs: 1 })])""")
    assert outcome.value == ["other", "other", "other", None, None]
