"""The other globals, the sandbox, and the ways in which a script ends."""

import json

import pytest
from script_host import run_body

from agent_compose_contract.common.definitions import ScriptLocation
from agent_compose_runtime.workflow.script import Console, Failure, Phase

FORGOT_AWAIT = "workflow result must be JSON-serializable; did you forget to await agent(), parallel(), or pipeline()?"


def test_sandbox():
    body = """Math.abs = process.cwd = budget.total = implicit = 7
        const gone = ["Date", "setTimeout", "fetch", "require", "queueMicrotask", "performance", "atob", "meta",
            "sendToHost", "arguments", "Math.random", "current"]
            .filter((name) => eval(`typeof ${name}`) !== "undefined")
        return [gone, Math.abs(-1), process.cwd(), cwd, budget.total, implicit, this.args]"""
    assert run_body(body, args="[1.0]").result == [[], 1, "/workspace", "/workspace", None, 7, [1]]


def test_script_may_shadow_globals_and_replace_json():
    body = """const phase = 1; JSON.stringify = JSON.parse = null; Object.prototype.toJSON = () => 5
        log("a"); return agent("b")"""
    run = run_body(body)
    assert (run.logs, run.result) == (["a"], "r:b")


def test_log():
    run = run_body('log("a"); log({ b: [1] }); log(undefined); log(null); log(5); return 0')
    assert run.logs == ["a", '{"b":[1]}', "undefined", "null", "5"]


def test_console_prints_and_never_throws():
    body = """const cycle = {}; cycle.self = cycle
        console.log(1, "a", { b: 2n }, undefined); console.error(new TypeError("x"), new Set([1]), cycle)
        console.info("%s of %d%%", "one", 2, "more"); console.assert(true); console.assert(false); console.time()
        return 0"""
    assert [message.text for message in run_body(body).of(Console)] == [
        '1 a {"b":"2"} undefined',
        "TypeError: x [1] [object Object]",
        "one of 2% more",
        "Assertion failed",
    ]


def test_phase_is_trimmed_announced_each_time_and_scoped_to_its_body():
    run = run_body('phase(" A "); await phase("B", () => agent("b")); await agent("a"); phase("A"); return 0')
    assert [message.title for message in run.of(Phase)] == ["A", "B", "A"]
    assert [call.phase for call in run.calls] == ["B", "A"]


def test_stage_takes_the_phase_that_its_caller_has_when_it_starts():
    body = """const done = pipeline([1], () => { phase("Own"); return agent("a") }, () => agent("b"))
        phase("Later"); return done"""
    assert [call.phase for call in run_body(body).calls] == ["Own", "Later"]


PARALLEL = "parallel() requires an array of functions; use () => agent(...)"
PIPELINE = "pipeline() requires an item array and one or more stage functions"


@pytest.mark.parametrize(
    ("call", "message"),
    [
        ('phase(" ")', "phase title must be a non-empty string"),
        ("phase(5, () => 1)", "phase title must be a non-empty string"),
        ('phase("a", 5)', "phase body must be a function"),
        ("parallel()", PARALLEL),
        ("parallel([Promise.resolve()])", PARALLEL),
        ("pipeline([1])", PIPELINE),
        ("pipeline([1], 5)", PIPELINE),
        ('pipeline("a", () => 1)', PIPELINE),
        ('agent("FAIL")', "failed"),
    ],
)
def test_runtime_error_has_its_name_and_the_line_of_the_call(call, message):
    error = run_body(f"\n\nconst pending = {call}\nawait pending").error
    location = ScriptLocation(file="test.js", line=3, source=f"const pending = {call}")
    assert error == Failure(message, "Error", f"Error: {message}\n    at test.js:3", location)


def test_failed_branch_gives_null_and_a_log():
    body = """return parallel([() => agent("a @2"), () => { throw new TypeError("bad") }, () => agent("FAIL"),
        () => { throw Object.create(null) }, () => 5])"""
    run = run_body(body)
    assert run.result == ["r:a @2", None, None, None, 5]
    assert run.logs == [
        "parallel branch 1 failed: TypeError: bad",
        "parallel branch 3 failed: [object Object]",
        "parallel branch 2 failed: failed",
    ]


def test_pipeline_has_no_barrier_and_drops_a_failed_item():
    body = """return pipeline(["slow @5", "FAIL", "fast"], (item) => agent(item),
        async (previous, item, index) => [previous, item, await agent(`next ${index}`)])"""
    run = run_body(body)
    assert run.result == [["r:slow @5", "slow @5", "r:next 0"], None, ["r:fast", "fast", "r:next 2"]]
    assert [call.prompt for call in run.calls[3:]] == ["next 2", "next 0"]
    assert run.logs == ["pipeline item 1 failed: failed"]


def test_thrown_error_has_the_scripts_own_frames():
    body = '\nfunction check() {\n  throw new TypeError("bad")\n}\nawait agent("a")\nawait phase("P", () =>\ncheck())'
    assert run_body(body).error == Failure(
        "TypeError: bad",
        None,
        "TypeError: bad\n    at check (test.js:3)\n    at test.js:7\n    at test.js:6",
        ScriptLocation(file="test.js", line=3, source='throw new TypeError("bad")'),
    )


@pytest.mark.parametrize(("value", "message"), [('"text"', "text"), ("undefined", "undefined"), ("null", "null")])
def test_thrown_value(value, message):
    location = ScriptLocation(file="test.js", line=2, source=f"throw {value}")
    assert run_body(f"\nthrow {value}").error == Failure(message, location=location)


@pytest.mark.parametrize(
    "result",
    [
        "",
        "() => 1",
        "Symbol()",
        "[1n]",
        "globalThis.cycle = globalThis",
        "{ get a() { throw 1 } }",
        '{ a: agent("a") }',
        "[[Promise.resolve(1)]]",
    ],
)
def test_result_without_json(result):
    assert run_body(f"return {result}").error.message == FORGOT_AWAIT


def test_result_may_compute_its_json_from_the_globals():
    assert run_body("return { toJSON: () => args }", args="5").result == 5


@pytest.mark.parametrize("lead", ["", 'await agent("a");', 'agent("a @3");'])
def test_waiting_on_nothing_fails(lead):
    error = run_body(f"{lead} await new Promise(() => {{}})").error
    assert error.message == "workflow script waits on a promise that nothing can settle"


def test_failure_is_caught_where_it_is_awaited_or_nowhere():
    body = """const early = agent("FAIL"); agent("never FAIL"); Promise.reject(1); await agent("a @3")
        try { await early } catch (e) { return e.message }"""
    assert run_body(body).result == "failed"


def test_return_waits_for_calls_and_their_continuations_but_keeps_its_value():
    run = run_body('const list = []; agent("a").then(() => agent("b")).then((b) => log(list.push(b))); return list')
    assert (run.result, list(run.keys), run.logs) == ([], ["a", "b"], ["1"])


def test_failure_does_not_wait():
    run = run_body('agent("a").then(() => log("late")); throw 1')
    assert (run.error.message, run.logs, len(run.calls)) == ("1", [], 1)


@pytest.mark.parametrize("step", ["throw 1", "return Promise.reject(1)"])
def test_for_await_does_not_close_an_iterator_that_failed(step):
    body = f"""const source = {{ [Symbol.asyncIterator]: () => source, next() {{ {step} }},
            return: () => log("closed") }}
        try {{ for await (const x of source); }} catch (e) {{ return e }}"""
    run = run_body(body)
    assert (run.result, run.logs) == (1, [])


def test_from_async_keeps_the_context():
    body = """async function* source(n) { yield await agent(`${n} a`); yield agent(`${n} b`) }
        return parallel([0, 1].map((n) => () => Array.fromAsync(source(n), (v) => agent(`${n} ${v}`))))"""
    run = run_body(body)
    assert len(run.calls) == 8
    assert all(key.startswith(f"root/parallel:{prompt[0]}/") for prompt, key in run.keys.items())


# Measured on the original. Two tasks in one context get their keys in the order that these decide.
STEPS = {
    'phase("a", () => 1)': 1,
    'phase("a", async () => 1)': 3,
    'phase("a", () => { throw 1 })': 0,
    "parallel([])": 2,
    "parallel([() => 1])": 4,
    "parallel([async () => 1])": 6,
    "parallel([() => { throw 1 }])": 3,
    'parallel([() => agent("")])': 5,
    "pipeline([1], (x) => x, (x) => x)": 5,
    "pipeline([1], async (x) => x, async (x) => x)": 9,
    "workflow()": 2,
    "(async () => { await parallel([]) })()": 4,
    "(async () => { for await (const x of [1]) throw 1 })()": 3,
}


@pytest.mark.parametrize(("call", "steps"), STEPS.items())
def test_promises_settle_in_as_many_steps_as_in_the_original(call, steps):
    body = f"""let steps = 0, seen; const note = () => seen = steps; {call}.then(note, note)
        while (seen === undefined) {{ await null; steps++ }} return seen"""
    assert run_body(body).result == steps


# Each list is in Node's order.
@pytest.mark.parametrize(
    ("options", "words"),
    [
        ("{}", ["", " a", "_a", "-a", ".a", "/a", "10", "9", "a", "A", "á", "à", "ä", "a b", "a_b", "ab", "b", "B"]),
        ("{}", ["ad", "ae", "æ", "af", "o", "ö", "ø", "p", "ss", "ß", "st", "Zoe", "Zoë", "zoo", "я"]),
        ("{ numeric: true }", ["a2", "A2", "a09", "a10", "a10b", "a100"]),
        ('{ caseFirst: "upper" }', ["A", "a", "B", "b"]),
    ],
)
def test_locale_compare(options, words):
    body = f"return args.sort((a, b) => a.localeCompare(b, undefined, {options}))"
    assert run_body(body, args=json.dumps(words[::-1])).result == words


def test_locale_compare_sensitivity():
    body = """return ["base", "accent", "case"].map((sensitivity) =>
        ["A", "á"].map((other) => "a".localeCompare(other, "en", { sensitivity })))"""
    assert run_body(body).result == [[0, 0], [0, -1], [-1, 0]]


def test_numbers_are_grouped():
    body = """return [1234567.8915, -1000, 1e-7, 12345n].map((n) => n.toLocaleString())
        .concat([1.005, 2].map((n) =>
            n.toLocaleString("en", { minimumFractionDigits: 2, maximumFractionDigits: 2 })))"""
    assert run_body(body).result == ["1,234,567.892", "-1,000", "0", "12,345", "1.01", "2.00"]
