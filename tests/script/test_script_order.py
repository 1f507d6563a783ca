"""Which answers a call follows is a matter of the script, not of which agent ends first."""

from itertools import permutations

import pytest
from script_host import run_body

TASKS = "const first = {0}, second = {1}; await agent('c'); await first; await agent('probe'); await second;"
#: In each, the agents a, b and c run side by side. The value is what the probe follows.
CASES = {
    "await Promise.all([agent('a'), agent('b'), agent('c')]); await agent('probe');": "abc",
    "await Promise.allSettled([agent('a'), agent('b FAIL'), agent('c')]); await agent('probe');": "abc",
    "await parallel([() => agent('a'), () => agent('b FAIL')]); await agent('probe'); await agent('c');": "ab",
    "await parallel([() => agent('a').then(() => agent('probe')), () => agent('b'), () => agent('c')]);": "a",
    "await pipeline([...'abc'], x => agent(x), (_, x) => x === 'b' && agent('probe'));": "b",
    "await pipeline([...'abc'], x => agent(x), x => x); await agent('probe');": "abc",
    "agent('a'); const b = agent('b FAIL'); await agent('c'); await b.catch(() => agent('probe'));": "bc",
    "await Promise.all([...'abc'].map(async x => { await agent(x); if (x === 'c') await agent('probe') }));": "c",
    TASKS.format("agent('a')", "agent('b')"): "ac",
    TASKS.format("agent('a').then(x => x)", "agent('b').then(x => x)"): "ac",
    TASKS.format("agent('a').finally(() => {})", "agent('b').finally(() => {})"): "ac",
    TASKS.format("Promise.all([agent('a')])", "Promise.race([agent('b')])"): "ac",
    TASKS.format("new Promise(done => agent('a').then(done))", "agent('b')"): "ac",
    TASKS.format("workflow({ script: META + 'await agent(`a`); return 1' })", "agent('b')"): "ac",
    TASKS.format("work('a')", "work('b')") + "async function work(x) { await agent(x) }": "ac",
    "const work = async x => agent(x);" + TASKS.format("work('a')", "work('b')"): "ac",
    "const it = { async work(x) { await agent(x) } };" + TASKS.format("it.work('a')", "it.work('b')"): "ac",
    "class It { async work(x) { await agent(x) } }" + TASKS.format("new It().work('a')", "new It().work('b')"): "ac",
    "const jobs = [...'abc'].map(async x => { await agent(x) }); await jobs[0]; await jobs[1]; await agent('probe');": (
        "ab"
    ),
    "agent('b'); agent('c'); async function* all() { yield agent('a') } for await (const _ of all());"
    "await (async () => {})(); await Promise.resolve(); await null; await agent('probe');": "a",
    "const shared = agent('c'); const work = async x => { await agent(x); await shared };"
    "await parallel([() => work('b'), async () => { await work('a'); await agent('probe') }]);": "ac",
}
META = """const META = 'export const meta = { name: "inner", description: "x" };';"""


def followed(body, order):
    def delay(call):
        return order.index(call.prompt[0]) + 1 if call.prompt[0] in order else 0

    run = run_body(f"{META}{body} return 1", delay=delay)
    assert run.result == 1
    (probe,) = (call for call in run.calls if call.prompt == "probe")
    return "".join(sorted(call.prompt[0] for call in run.calls if probe.follows(call.number)))


@pytest.mark.parametrize("body", CASES, ids=range(len(CASES)))
def test_a_call_follows_the_same_answers_in_any_order_of_endings(body):
    assert {followed(body, order) for order in permutations("abc")} == {CASES[body]}


def test_a_promise_that_settled_out_of_sight_counts_as_following_every_answer_so_far():
    body = "class It { async #work(x) { await agent(x) } work(x) { return this.#work(x) } }"
    assert followed(body + TASKS.format("new It().work('a')", "agent('b')"), "abc") == "abc"


def test_a_watched_async_function_is_still_itself():
    body = """
      "use strict"
      const named = async (a, b) => this, object = { async method() { return this.field }, field: 7 }
      function outer() { "use strict"; async function inner() {} return [this, inner.name] }
      return [named.name, named.length, await object.method(), outer(), String(object.method).slice(0, 14)]
    """
    assert run_body(body).result == ["named", 2, 7, [None, "inner"], "async method()"]
