"""`agent()`: its checks, its options and its keys."""

import pytest
from script_host import agent_rows, run_body

from agent_compose_runtime import providers
from agent_compose_runtime.contract.schemas import definition
from agent_compose_runtime.workflow.script import ScriptWarning

ID = "^[A-Za-z0-9][A-Za-z0-9._-]{0,127}$"
PROVIDERS = "expected one of: codex, claude, gemini, opencode, pi, acp"
TIMEOUT = "workflow agent timeoutMs must be a positive number"


def test_options_reach_the_host_untrimmed():
    body = """return agent(" p ", { key: "k", label: " l ", phase: " f ", provider: " Claude_Code ", model: " m ",
        effort: "max", agentType: " t ", isolation: "worktree", timeoutMs: 3e9, retries: 0, schema: { b: 1, a: 2 } })"""
    run = run_body(body)
    (call,) = run.calls
    assert (call.number, call.invocation_key, call.prompt) == (1, "root/key:k", " p ")
    assert (call.label, call.phase, call.model, call.agent_type) == (" l ", " f ", " m ", " t ")
    assert (call.provider, call.effort, call.isolation) == ("claude", "max", "worktree")
    assert (call.timeout_ms, call.retries) == (3e9, 0)
    assert call.schema_json == call.hashed_schema_json == '{"b":1,"a":2}'
    assert not run.of(ScriptWarning)


def test_defaults():
    body = """phase("P"); agent("a"); agent("b", { provider: "pi", key: "k", effort: null, schema: null })
        return agent("c", { model: "", phase: "", label: null })"""
    calls = run_body(body, provider="gemini", model="big").calls
    assert [(c.label, c.phase, c.provider, c.model) for c in calls] == [
        ("P agent 1", "P", "gemini", "big"),
        ("P agent k", "P", "pi", "big"),
        ("agent 2", "", "gemini", ""),
    ]
    assert {(c.effort, c.timeout_ms, c.retries, c.schema_json, c.hashed_schema_json) for c in calls} == {
        ("", None, None, None, None)
    }


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ('provider: " X ", key: ""', f'unsupported provider " X "; {PROVIDERS}'),
        ('provider: "constructor"', f'unsupported provider "constructor"; {PROVIDERS}'),
        ('provider: ""', f"provider is required; {PROVIDERS}"),
        ('key: "a b", isolation: 1', f"agent key must match {ID}"),
        ('key: "a\\n"', f"agent key must match {ID}"),
        ('isolation: "none", timeoutMs: 0', "unsupported workflow agent isolation: none"),
        ('timeoutMs: 0, effort: "bogus"', TIMEOUT),
        *[(f"timeoutMs: {value}", TIMEOUT) for value in ("null", '"5"', "Infinity", "NaN", "-1")],
        ('readOnly: "no"', "workflow agent readOnly must be true or false"),
        (
            'effort: "bogus"',
            "unsupported workflow agent effort: bogus; expected one of: low, medium, high, xhigh, max",
        ),
        *[
            (f"retries: {value}", "workflow agent retries must be a non-negative integer")
            for value in ("-1", "1.5", '"2"')
        ],
    ],
)
def test_bad_option_is_a_rejection_that_takes_a_number_but_no_key(options, message):
    run = run_body(f'return [await agent("a", {{ {options} }}).catch((e) => e.message), await agent("b")]')
    assert run.result == [message, "r:b"]
    assert [(call.number, call.invocation_key) for call in run.calls] == [(2, "root/agent:0")]


@pytest.mark.parametrize("prompt", ["", '" \\n"', "5", '["a"]'])
def test_bad_prompt_takes_no_number(prompt):
    run = run_body(f"return agent({prompt}).catch((e) => e.message).finally(() => agent('next'))")
    assert run.result == "workflow agent prompt must be a non-empty string"
    assert [call.number for call in run.calls] == [1]


def test_odd_values_become_text_and_unknown_options_warn_once():
    run = run_body(
        'agent("a", { label: 5, shema: {} }); agent("b", { shema: {} }); agent("c", null); return agent("d", "x")'
    )
    assert [call.label for call in run.calls] == ["5", "agent 2", "agent 3", "agent 4"]
    unknown, no_object = run.of(ScriptWarning)
    assert unknown.text == 'unknown agent() option "shema" is ignored; did you mean "schema"?'
    assert "must be an object" in no_object.text


@pytest.mark.parametrize(
    ("caller", "name", "meant", "dialect"),
    [
        ("agent", "readonly", "readOnly", "claude-code"),
        ("agent", "READ_ONLY", "readOnly", "agent-compose"),
        ("agent", "isolaton", "isolation", "claude-code"),
        ("agent", "isolated", "isolation", "agent-compose"),
        ("agent", "lable", "label", "agent-compose"),
        ("shell", "timeout", "timeoutMs", "agent-compose"),
        ("shell", "isolation", "worktree", "agent-compose"),
    ],
)
def test_for_people_a_near_miss_cannot_be_caught_and_starts_no_step(caller, name, meant, dialect):
    run = run_body(f'return {caller}("a", {{ {name}: 1 }}).catch(() => 1)', for_people=True, dialect=dialect)
    assert (run.error.message, run.calls) == (f'unknown {caller}() option "{name}"; did you mean "{meant}"?', [])


@pytest.mark.parametrize(
    ("options", "dialect"),
    [
        ("stallMs: 1, tools: [], name: 'n', label: 'l', labels: []", "agent-compose"),
        ("stallMs: 1, timeout: 1, subagent_type: 'x', mode: 'm', disallowedTools: []", "claude-code"),
    ],
)
def test_for_people_other_unknown_options_only_warn(options, dialect):
    run = run_body(f'return agent("a", {{ {options} }})', for_people=True, dialect=dialect)
    assert run.result == "r:a"
    assert 'option "stallMs" is ignored; options: key, ' in run.of(ScriptWarning)[0].text


@pytest.mark.parametrize(
    ("value", "cause"), [("[agent('a')]", "forget to await"), ("1n", "BigInt"), ("log", "its type is function")]
)
def test_for_people_a_result_with_no_json_names_its_cause(value, cause):
    assert cause in run_body(f"return {value}", for_people=True).error.message


def test_agent_limit():
    run = run_body('return parallel(Array.from({ length: 1002 }, () => () => agent("a")))')
    assert run.result == ["r:a"] * 1000 + [None, None]
    assert run.logs[0] == "parallel branch 1000 failed: workflow agent limit exceeded: 1000"
    assert len(run.calls) == 1000


def test_budget():
    body = """const seen = []
        try { for (;;) { await agent("a"); seen.push([budget.total, budget.spent(), budget.remaining()]) } }
        catch (e) { return [seen, e.message] }"""
    assert run_body(body, budget=1.5).result == [
        [[1.5, 1, 0.5], [1.5, 2, -0.5]],
        "workflow token budget exhausted",
    ]
    assert run_body("return [budget.total, String(budget.remaining())]").result == [None, "Infinity"]


@pytest.mark.parametrize(
    ("schema", "hashed"),
    [
        ("args", '{"9":0,"10":0,"a":[{"b":2,"y":1}],"z":1}'),
        ("args.a[0]", '{"b":2,"y":1}'),
        ("{ z: 1, a: args.a }", '{"z":1,"a":[{"y":1,"b":2}]}'),
        ("{ ...args.a[0] }", '{"y":1,"b":2}'),
        ("Object.assign(Object.create(null), { z: 1, a: 2 })", '{"a":2,"z":1}'),
        ("""await agent('SAY:{"z":1,"a":2}', { schema: {} })""", '{"a":2,"z":1}'),
        ("false", "false"),
    ],
)
def test_only_objects_from_outside_are_sorted_for_the_hash(schema, hashed):
    run = run_body(f'return agent("a", {{ schema: {schema} }})', args='{"z":1,"a":[{"y":1,"b":2}],"10":0,"9":0}')
    assert run.calls[-1].hashed_schema_json == hashed


def test_provider_gets_the_schema_in_its_own_order():
    run = run_body('return agent("a", { schema: args })', args='{"z":1,"a":2}')
    assert run.calls[0].schema_json == '{"z":1,"a":2}'


def test_text_crosses_whole_in_both_directions():
    run = run_body('return await agent("\\0 \\ud83d é😀\\u2028" + args + "\0")', args='"\\udc00"')
    assert run.calls[0].prompt == "\0 \ud83d é😀\u2028\udc00\0"
    assert run.result == "r:" + run.calls[0].prompt


def test_key_is_unique_in_a_context_which_a_phase_shares():
    body = """await agent("a", { key: "k" }); await parallel([() => agent("b", { key: "k" })])
        return phase("P", () => agent("c", { key: "k" })).catch((e) => e.message)"""
    run = run_body(body)
    assert run.result == "duplicate workflow agent key in current context: k"
    assert run.keys == {"a": "root/key:k", "b": "root/parallel:0/key:k"}


def test_repeated_fan_out_numbers_only_the_keys_that_are_taken():
    body = """for (const n of [1, 2, 3]) {
          await parallel([async () => { await agent(`a${n}`); await agent(`b${n}`, { key: `k${n}` }) }])
          await pipeline([n], () => agent(`c${n}`, { key: "k" }))
        }
        return 0"""
    run = run_body(body)
    for n, mark in ((1, ""), (2, "~2"), (3, "~3")):
        assert run.keys[f"a{n}"] == f"root/parallel:0/agent:0{mark}"
        assert run.keys[f"b{n}"] == f"root/parallel:0/key:k{n}"
        assert run.keys[f"c{n}"] == f"root/pipeline:item:0:stage:0/key:k{mark}"


def test_fan_outs_side_by_side_do_not_race_for_keys():
    body = """return Promise.all(["l", "r"].map((side) => pipeline([side],
        () => agent(side + 1), () => agent(side + 2), () => parallel([() => agent(side + 3)]))))"""
    left_first = run_body(body, delay=lambda call: call.prompt[0] == "r")
    right_first = run_body(body, delay=lambda call: call.prompt[0] == "l")
    assert agent_rows(left_first) == agent_rows(right_first)
    assert right_first.keys["l2"] == "root/pipeline:item:0:stage:1/agent:0"
    assert right_first.keys["r2"] == "root/pipeline:item:0:stage:1/agent:0~2"
    assert right_first.keys["r3"] == "root/pipeline:item:0:stage:2~2/parallel:0/agent:0"


def test_fan_outs_side_by_side_keep_keys_that_do_not_collide():
    run = run_body('return Promise.all(["l", "r"].map((key) => parallel([() => agent(key, { key })])))')
    assert run.keys == {"l": "root/parallel:0/key:l", "r": "root/parallel:0/key:r"}


def test_every_provider_takes_every_effort():
    """So `agent()` checks an effort without loading the providers. One that takes fewer needs a check there."""
    taken = {provider.profile.efforts for provider in providers.PROVIDERS.values()}
    assert taken == {tuple(definition("Effort")["enum"])}
