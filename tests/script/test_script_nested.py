"""`workflow()`."""

import json

import pytest
from script_host import run_body

from agent_compose_runtime.workflow.script import WorkflowCall, WorkflowEntered, WorkflowLeft

NO_REF = "workflow() requires a name, path, or WorkflowRef"


def inner(body):
    return f'export const meta = {{ name: "inner", description: "Nested" }};{body}'


def run_with(body, nested_body, **options):
    return run_body(body, files={"inner": inner(nested_body)}, **options)


@pytest.mark.parametrize(
    ("ref", "kind", "reference"),
    [
        ('"review"', "name", "review"),
        ('"review.js"', "path", "review.js"),
        ('"a/b"', "path", "a/b"),
        ('"a\\\\b"', "path", "a\\b"),
        ('{ scriptPath: "review" }', "path", "review"),
        ('{ script: "1", scriptPath: "a.js" }', "inline", "1"),
    ],
)
def test_reference(ref, kind, reference):
    (call,) = run_body(f"return workflow({ref})").of(WorkflowCall)
    assert (call.kind, call.reference) == (kind, reference)


@pytest.mark.parametrize(
    ("ref", "error"),
    [
        *[(ref, f"Error: {NO_REF}") for ref in ("", '" "', "{}", "null", "{ script: 5 }")],
        ('"a b"', "Error: workflow name must match ^[A-Za-z0-9][A-Za-z0-9._-]{0,127}$"),
        ('"missing"', "Error: nested workflow not found: missing"),
        ('{ script: "f(" }', "SyntaxError: Unexpected end of input (line 1, column 3)"),
    ],
)
def test_refused_reference_takes_no_number(ref, error):
    run = run_with(f'return [await workflow({ref}).catch(String), await workflow("inner")]', "return 1")
    assert run.result == [error, 1]
    assert [entered.invocation_key for entered in run.of(WorkflowEntered)] == ["root/workflow:0:inner"]


def test_nested_workflow_has_its_own_keys_phase_and_hash_and_shares_the_count():
    run = run_with(
        'phase("Outer"); await agent("a"); await workflow("inner"); return [await workflow("inner"), await agent("c")]',
        'const b = await agent("b"); phase("Inner"); return { b, gone() {}, spent: budget.spent() }',
    )
    assert run.result == [{"b": "r:b", "spent": 3}, "r:c"]
    assert [(call.number, call.invocation_key, call.phase) for call in run.calls] == [
        (1, "root/agent:0", "Outer"),
        (2, "root/workflow:0:inner/nested:inner/agent:0", ""),
        (3, "root/workflow:1:inner/nested:inner/agent:0", ""),
        (4, "root/agent:1", "Outer"),
    ]
    entered, left = run.of(WorkflowEntered)[0], run.of(WorkflowLeft)[0]
    assert run.calls[1].script_hash == entered.script.hash != run.calls[0].script_hash
    assert left == WorkflowLeft(entered.call_id, '{"b":"r:b","spent":2}', None)


def test_globals_are_fresh_even_when_workflows_take_turns():
    run = run_with(
        'mine = "outer"; return [await parallel([1, 2].map((n) => () => workflow("inner", n))), mine, args]',
        "const before = typeof mine; mine = args; await agent(`@${3 - args}`); return [before, mine, globalThis.args]",
        args='"top"',
    )
    assert run.result == [[["undefined", 1, 1], ["undefined", 2, 2]], "outer", "top"]


def test_args_are_a_copy():
    run = run_with(
        "const given = { list: [1], map: new Map([[1, new Set([2])]]) };"
        'return [await workflow("inner", given), given.list]',
        "args.list.push(2); return args.map.get(1).has(2)",
    )
    assert run.result == [True, [1]]


@pytest.mark.parametrize(
    ("args", "text", "seen"),
    [
        ("undefined", None, "undefined"),
        ("null", "null", "object"),
        ("{ b: 1, a: args }", '{"b":1,"a":{"z":1,"y":2}}', "object"),
        ("[args]", '[{"y":2,"z":1}]', "object"),
    ],
)
def test_args_as_hashed(args, text, seen):
    run = run_with(f'return workflow("inner", {args})', "return typeof args", args='{"z":1,"y":2}')
    assert (run.of(WorkflowEntered)[0].args_json, run.result) == (text, seen)


def test_args_that_cannot_be_copied():
    run = run_with('return workflow("inner", { f() {} })', "return 1")
    assert run.error.message == "nested workflow args could not be cloned: they hold a function"
    assert run.of(WorkflowLeft)[0].error == run.error


def test_inline_script_is_numbered_before_a_file_asked_for_at_the_same_time():
    script = json.dumps(inner("return 1"))
    run = run_with(f'return Promise.all([workflow("inner"), workflow({{ script: {script} }})])', "return 2")
    assert run.result == [2, 1]
    assert [entered.script.name for entered in run.of(WorkflowEntered)] == ["inline", "inner"]


def test_error_reaches_the_caller_and_names_the_nested_line():
    run = run_with('\nreturn workflow("inner").catch((e) => e.name)', '\n\n\nthrow new TypeError("bad")')
    assert run.result == "TypeError"
    assert run.of(WorkflowLeft)[0].error.stack == "TypeError: bad\n    at inner:4"


def test_one_level_only():
    assert run_with('return workflow("inner")', "return workflow()").error.message == ("nested workflow depth exceeded")


def test_stuck_workflow_that_nobody_awaits_is_closed_before_the_end():
    run = run_with('workflow("inner"); return 1', "await new Promise(() => {})")
    assert run.result == 1
    assert "nothing can settle" in run.of(WorkflowLeft)[0].error.message
