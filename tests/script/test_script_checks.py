"""What is refused before anything runs, and in which words."""

import hashlib

import pytest
from script_host import META, run_body, run_source

from agent_compose_runtime.workflow.script import ScriptError, compile_script


def refusal(source):
    with pytest.raises(ScriptError) as caught:
        compile_script(source, "test.js")
    return caught.value


FIRST = "workflow first statement must be export const meta = {...}"


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("", FIRST),
        ("// nothing", FIRST),
        ("const meta = {}", FIRST),
        ("export let meta = {}", FIRST),
        ("export default {}", FIRST),
        ("export function meta() {}", FIRST),
        ('"use strict";' + META, FIRST),
        ('import a from "a";' + META, FIRST),
        ("export const meta = {}, other = 1", "workflow meta export must declare only meta"),
        ("export const other = {}", "workflow first statement must export const meta"),
        ("export const { meta } = {}", "workflow first statement must export const meta"),
        ("export const meta = 5", "workflow meta must be a plain object literal"),
        ("export const meta = []", "workflow meta must be a plain object literal"),
        ("export const meta = make()", "meta must be a static literal"),
        ("export const meta = { x: 1 }", "meta.name must be a non-empty string"),
        ('export const meta = { name: " " }', "meta.name must be a non-empty string"),
        ('export const meta = { name: "a", x: 1 }', "meta.description must be a non-empty string"),
        ('export const meta = {}; require("a")', "meta.name must be a non-empty string"),
    ],
)
def test_first_statement(source, message):
    error = refusal(source)
    assert (str(error), error.name) == (message, "Error")


@pytest.mark.parametrize(
    ("field", "message"),
    [
        *[
            (f"x: {value}", "meta.x must be a static literal")
            for value in ("/a/", "1n", "-1n", "+1", '-"a"', "-true", "undefined", "`${1}`", "1 + 1")
        ],
        ("x", "meta.x must be a static literal"),
        ("1.50: f", "meta.1.5 must be a static literal"),
        ("phases: [{ title: f() }]", "meta.phases[0].title must be a static literal"),
        ("x: [,]", "meta.x must not contain sparse arrays"),
        ("x: [f, , 1]", "meta.x must not contain sparse arrays"),
        ("x: f, ...a", "meta.x must be a static literal"),
        ("x: [...a]", "meta.x must not contain array spread"),
        ("...a", "meta must not contain object spread"),
        ("x() {}", "meta must contain only plain object properties"),
        ("get x() {}", "meta must contain only plain object properties"),
        ('["x"]: 1', "meta must contain only plain object properties"),
        ("__proto__: null", "meta contains reserved key: __proto__"),
        ('"constructor": 1', "meta contains reserved key: constructor"),
        ("phases: [{ prototype: 1 }]", "meta.phases[0] contains reserved key: prototype"),
        ("name: 1", "meta.name must be a non-empty string"),
        ("whenToUse: null", "meta.whenToUse must be a non-empty string"),
        ("phases: null, x: 1", "meta.phases must be an array"),
        ("phases: [[]]", "meta.phases[0] must be a plain object"),
        ("phases: [{}]", "meta.phases[0].title must be a non-empty string"),
        ('phases: [{ title: "a", detail: "" }]', "meta.phases[0].detail must be a non-empty string"),
        ('phases: [{ title: "a", model: 1 }]', "meta.phases[0].model must be a non-empty string"),
        ("x: [-1, true, null]", "unsupported workflow meta field: x"),
        ('when_to_use: "a"', "unsupported workflow meta field: when_to_use"),
        ("x: " + "[" * 127 + "1" + "]" * 127, "unsupported workflow meta field: x"),
        ("x: " + "[" * 128 + "]" * 128, "workflow meta is nested more than 128 levels deep"),
        ("x: " + "[" * 200 + "]" * 200, "workflow meta is nested more than 128 levels deep"),
    ],
    ids=lambda text: text[:40],
)
def test_meta_field(field, message):
    assert str(refusal(f'export const meta = {{ name: "a", description: "b", {field} }}')) == message


def test_meta_keeps_its_text_and_drops_unknown_keys_of_a_phase():
    source = """/* first */ export const meta = ({
        name: " a ", "description": `b\\n`, whenToUse: 'c', phases: [{ title: "t", model: "m", other: -1 }] })"""
    assert compile_script(source, "test.js").meta.model_dump() == {
        "name": " a ",
        "description": "b\n",
        "whenToUse": "c",
        "phases": [{"title": "t", "model": "m"}],
    }


def test_meta_text_that_the_model_cannot_hold():
    source = 'export const meta = { name: "a", description: "%s" }'
    assert compile_script(source % "a\\ud800", "test.js").meta.description == "a\ufffd"
    assert str(refusal(source % "\\u0085")).startswith("meta.description")


@pytest.mark.parametrize(
    ("code", "feature"),
    [
        ('import a from "a"', "import"),
        ('await import("a")', "import"),
        ('require("a")', "require"),
        ("require(Date.now())", "require"),
        ("Date.now()", "Date.now()"),
        ("Date?.now()", "Date.now()"),
        ('function unused() { return `${Date["now"]()}` }', "Date.now()"),
        ("(Math.random)()", "Math.random()"),
        ('Math["ran" + "do" + "m"]()', "Math.random()"),
        ("new Date", "new Date()"),
        ("class A { field = new Date(0) }", "new Date()"),
    ],
)
def test_forbidden_feature_is_named_with_its_line(code, feature):
    error = refusal(f"{META}\n\n{code}")
    assert str(error) == f"workflow scripts must not use {feature}"
    assert "\n    at test.js:3:" in error.stack


def test_forbidden_words_are_fine_where_they_are_not_calls():
    body = """// import x; Date.now()
        const own = { require: () => 1, now: () => 2 }, random = "abs"
        return ["Math.random() new Date()", own.require(), own.now(), Math[random](-3), typeof require]"""
    assert run_body(body).result == ["Math.random() new Date()", 1, 2, 3, "undefined"]


@pytest.mark.parametrize(
    ("code", "line", "column"),
    [
        ("const a = ;", 2, 11),
        ('"😀"; const a = ;', 2, 16),
        ("\r\n\r\nreturn (", 4, 9),
        ("let a\nlet a", 3, 5),
        ("const meta = 1", 2, 7),
        ("return 1 })(); (async () => {", 2, 10),
        ("function f() { await 1 }", 2, 16),
        ("`${a,}`", 2, 6),
        ("(a,)()", 2, 5),
    ],
)
def test_syntax_error_gives_line_and_column(code, line, column):
    error = refusal(f"{META}\n{code}")
    assert error.name == "SyntaxError"
    assert str(error).endswith(f" (line {line}, column {column})")
    assert error.stack == f"SyntaxError: {error}\n    at test.js:{line}:{column}"


@pytest.mark.parametrize("code", ["export const b = 1", "with ({}) {}", "010", "import.meta", "await using a = null"])
def test_syntax_that_the_original_refuses(code):
    assert refusal(META + code).name == "SyntaxError"


@pytest.mark.parametrize("code", ["for (let i = 0\ni < 2; i++);", "const f =\nasync ()(a) => 1"])
def test_syntax_error_that_only_the_engine_sees_fails_before_anything_runs(code):
    run = run_body(f'log("ran")\n{code}')
    assert run.error.message.startswith("SyntaxError: ")
    assert run.error.stack.endswith("at test.js:3")
    assert run.logs == []


@pytest.mark.parametrize("lead", ["\ufeff", "#!/usr/bin/env workflow\n", "\ufeff#!x\n", "// a\n/* b */\n"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_file_as_people_save_it(lead, newline):
    source = f"{lead}{META}\nlog(`a\nb`)\nnull.x // end".replace("\n", newline)
    run = run_source(source)
    assert run.logs == ["a\nb"]
    assert run.error.stack.endswith(f"at test.js:{4 + lead.count(chr(10))}")
    assert compile_script(source, "test.js").hash == "sha256:" + hashlib.sha256(source.encode()).hexdigest()


def test_script_may_use_the_name_that_the_rewrite_prefers():
    assert run_body("const $context = 1, $context1 = 2; return await $context + $context1").result == 3
