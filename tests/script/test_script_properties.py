"""Properties of randomly composed scripts."""

import json
import random

import pytest
from _quickjs import Context
from script_generators import PlainGenerator, WorkflowGenerator
from script_host import META, agent_rows, run_body, run_source

from agent_compose_runtime.workflow.script import compile_script

TRACE = "const trace = [], at = (line) => (trace.push(line), line);"
CHECKED_TRACE = (
    "const trace = [], at = (line) => {"
    " const seen = new Error().stack.match(/test.js:(\\d+)/g)[1];"
    " trace.push(seen === `test.js:${line}` ? line : `line ${line} is shown as ${seen}`); return line };"
)


@pytest.mark.sampled
@pytest.mark.parametrize("seed", range(60))
def test_keys_do_not_depend_on_the_order_in_which_agents_finish(seed):
    source = WorkflowGenerator(seed).script()
    chance = random.Random(seed)
    orders = (lambda call: 0, lambda call: 1 / call.number, lambda call: chance.random() ** 4)
    first, *others = [run_source(source, delay=delay) for delay in orders]
    assert len({call.invocation_key for call in first.calls}) == len(first.calls) >= 3
    for other in others:
        assert agent_rows(other) == agent_rows(first)
        assert other.result == first.result


def run_unchanged(body):
    context = Context()
    context.eval(f"(async () => {{{TRACE}{body}}})().then((value) => globalThis.json = JSON.stringify(value))")
    while context.execute_pending_job():
        pass
    return json.loads(context.get("json"))


@pytest.mark.sampled
@pytest.mark.parametrize("seed", range(100))
def test_rewrite_keeps_meaning_order_and_line_numbers(seed):
    body = PlainGenerator(seed).body()
    assert run_body(CHECKED_TRACE + body).result == run_unchanged(body)
    # One line closes the function around the script.
    assert compile_script(META + body, "test.js").code.count("\n") == body.count("\n") + 1
