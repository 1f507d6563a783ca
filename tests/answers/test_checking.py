"""Checking an answer against the user's schema."""

import gc

import pytest

from agent_compose_runtime.answers.checking import Checker
from agent_compose_runtime.javascript import js_regex
from agent_compose_runtime.process.cancellation import Cancellation, CancelledError

DRAFT_4 = {"$schema": "http://json-schema.org/draft-04/schema#"}
DRAFT_7 = {"$schema": "http://json-schema.org/draft-07/schema#"}
SLOW, SLOW_TEXT = r"^(\w+\s?)*$", "Number of open issues in the backend repository of the team today?"
#: Each cannot be applied to the string "a".
UNUSABLE = [
    {"pattern": "(?i)a"},
    {"$ref": "#/$defs/gone"},
    {"$ref": "other.json"},
    {"minLength": "2"},
    {"type": "text"},
]


def checked(value, schema):
    notices = []
    return Checker(schema, notices.append).violation(value), notices


@pytest.fixture
def no_collections():
    """In a process as large as pytest's, one full collection takes longer than these limits."""
    gc.disable()
    yield
    gc.enable()


@pytest.fixture
def little_time(monkeypatch, no_collections):
    for name, seconds in (("_MATCH_SECONDS", 0.02), ("_PATTERN_SECONDS", 0.05), ("_TOTAL_SECONDS", 0.1)):
        monkeypatch.setattr(js_regex, name, seconds)


@pytest.mark.parametrize(
    ("schema", "good", "bad"),
    [
        ({"multipleOf": 0.01}, 0.07, 0.075),
        ({"pattern": r"^\S\p{L}$"}, "\u0085é", "a1"),
        ({"pattern": r"^\d$"}, "3", "٣"),
        ({"pattern": r"^a$"}, "a", "a\n"),
        ({"pattern": r"^[\w-.]\_$"}, "a_", "a"),
        ({"pattern": r"^.$"}, "\ud800", "ab"),
        ({"patternProperties": {r"^\p{Lu}": {"type": "null"}}}, {"é": 1}, {"É": 1}),
        ({"patternProperties": {r"^\d$": {}}, "additionalProperties": False}, {"3": 1}, {"٣": 1}),
        ({"allOf": [{"patternProperties": {r"^\d$": {}}}], "unevaluatedProperties": False}, {"3": 1}, {"٣": 1}),
        ({"propertyNames": {"pattern": r"^(?<n>\d)$"}}, {"3": 1}, {"٣": 1}),
        ({"items": {**DRAFT_7, "$id": "http://example.com/a", "pattern": r"^\d$"}}, ["3"], ["٣"]),
        ({"type": "string", "nullable": True}, None, 1),
        ({"type": "string", "enum": ["a"], "nullable": True}, None, "b"),
        ({"const": "a", "nullable": True}, None, "b"),
        ({"$ref": "#/$defs/s", "nullable": True, "$defs": {"s": {"type": "string"}}}, None, 1),
        ({**DRAFT_7, "$ref": "#/definitions/s", "nullable": True, "definitions": {"s": {"type": "string"}}}, None, 1),
        ({"allOf": [{"type": "string"}], "nullable": True}, None, 1),
        ({"oneOf": [{"minimum": 1}, {"maximum": 3}], "nullable": True}, None, 2),
        ({"type": "string", "nullable": False}, "a", None),
        ({"uniqueItems": True}, [1, True, 0, False, "1", [1], [True], {}, []], [1, 1.0]),
        ({"uniqueItems": True}, [{"a": [0]}, {"a": [False]}], [{"a": 1, "b": 2}, {"b": 2, "a": 1}]),
        ({"enum": [1, [0]]}, 1.0, True),
        ({"items": [{"type": "string"}], "additionalItems": False}, ["a"], ["a", "b"]),
        ({"minimum": 1, "exclusiveMinimum": True}, 2, 1),
        ({"dependencies": {"a": ["b"], "c": {"required": ["d"]}}}, {"a": 1, "b": 1}, {"c": 1}),
        ({"$ref": "#/components/a~1b%20c", "components": {"a/b c": {"type": "string"}}}, "a", 1),
        ({"items": {"$ref": "#s"}, "$defs": {"s": {"$anchor": "s", "type": "string"}}}, ["a"], [1]),
        ({"items": {"id": "List", "items": {"$ref": "#/$defs/s"}}, "$defs": {"s": {"type": "string"}}}, [["a"]], [[1]]),
        ({"items": {"$ref": "s"}, "definitions": {"s": {"id": "s", "type": "string"}}}, ["a"], [1]),
        ({**DRAFT_4, "items": {"id": "a", "items": {"$ref": "#/s"}, "s": {"type": "string"}}}, [["a"]], [[1]]),
        ({"$ref": "http://json-schema.org/draft-07/schema#"}, {"type": "string"}, {"type": 1}),
        ({"contains": {"const": 1}, "minContains": 2, "maxContains": 2}, [1, 0, 1], [1, 1, 1]),
        ({"prefixItems": [{}], "unevaluatedItems": False}, [1], [1, 2]),
        ({"if": {"const": 1}, "then": False, "else": {"type": "number"}}, 2, 1),
        ({"properties": {"pattern": {"type": "null"}, "$ref": {}}, "x-note": {"type": 1}}, {"$ref": 1}, {"pattern": 1}),
    ],
    ids=ascii,
)
def test_a_rule_is_applied(schema, good, bad):
    assert checked(good, schema) == (None, [])
    problem, notices = checked(bad, schema)
    assert problem
    assert notices == []


def test_a_violation_names_its_place_and_the_branch_that_was_meant():
    shapes = [{"properties": {"kind": {"const": kind}, "size": {"type": "number"}}} for kind in ("ball", "box")]
    schema = {"properties": {"a b": {"items": {"anyOf": [{"type": "null"}, *shapes]}}}}
    problem, _ = checked({"a b": [None, {"kind": "box", "size": "big"}]}, schema)
    assert problem == "$['a b'][1].size: 'big' is not of type 'number'"


@pytest.mark.parametrize("unusable", UNUSABLE, ids=str)
def test_an_unusable_keyword_skips_only_itself(unusable):
    schema = {"items": {**unusable, "maxLength": 1}, "maxItems": 2}
    problem, notices = checked(["a", "a"], schema)
    assert (problem, [notice.logged for notice in notices]) == (None, [True])
    assert "not checked" in notices[0].text
    assert checked(["aa"], schema)[0] == "$[0]: 'aa' is too long"
    assert checked(["a"] * 3, schema)[0]


@pytest.mark.parametrize("unusable", UNUSABLE, ids=str)
def test_an_unusable_keyword_decides_nothing_either_way(unusable):
    for passes in (
        {"not": unusable},
        {"not": {"not": unusable}},
        {"oneOf": [unusable, {}]},
        {"oneOf": [unusable, False]},
        {"if": unusable, "then": False},
        {"if": unusable, "else": False},
    ):
        assert checked("a", passes)[0] is None, passes
    for fails in (
        {"not": {"anyOf": [unusable, {}]}},
        {"oneOf": [unusable, {}, {}]},
        {"if": unusable, "then": False, "else": False},
    ):
        assert checked("a", fails)[0], fails
    assert checked(["a"], {"contains": unusable, "minContains": 0, "maxContains": 0})[0] is None


@pytest.mark.parametrize("rest", ["additionalProperties", "unevaluatedProperties"])
def test_a_key_that_an_unusable_keyword_might_cover_is_not_refused(rest):
    assert checked({"a": 1}, {"patternProperties": {"(?i)a": False}, rest: False})[0] is None
    assert checked({"a": 1}, {"properties": ["a"], rest: False})[0] is None
    assert checked({"a": "a", "b": 1}, {"properties": {"a": {"pattern": "(?i)a"}}, rest: False})[0]


@pytest.mark.parametrize(
    ("schema", "words"),
    [
        ({"requierd": ["a"]}, "#/requierd: there is no such keyword; did you mean required?"),
        ({"properties": {"a": {"required": True}}}, "#/properties/a/required: it must be a list of names"),
        ({"properties": {"a": "string"}}, "#/properties/a: it must be a schema"),
        ({"$ref": "#"}, "leads back to itself"),
        ({"$ref": "#/$defs/a", "$defs": {"a": {"not": {"$ref": "#/$defs/a"}}}}, "leads back to itself"),
    ],
)
def test_a_notice_names_what_was_skipped(schema, words):
    problem, [notice] = checked({"a": 1}, schema)
    assert problem is None
    assert words in notice.text


@pytest.mark.parametrize(
    "schema",
    [
        {"additionalProperties": {"pattern": SLOW}},
        {"patternProperties": {SLOW: False}, "additionalProperties": False},
        {"allOf": [{"patternProperties": {SLOW: {}}}], "unevaluatedProperties": False},
        {"propertyNames": {**DRAFT_7, "pattern": SLOW}},
    ],
    ids=str,
)
def test_a_slow_pattern_is_given_up_wherever_it_stands(schema, little_time):
    # Without a bound on the total, these would take minutes.
    problem, [notice] = checked({f"{n} {SLOW_TEXT}": SLOW_TEXT for n in range(5000)}, schema)
    assert problem is None
    assert notice.text.endswith(f"{SLOW} takes too long")


def test_slow_patterns_leave_time_for_a_sound_one(little_time):
    schema = {"allOf": [*({"pattern": SLOW + "|^x" * n} for n in range(8)), {"pattern": "^x"}]}
    problem, notices = checked(SLOW_TEXT, schema)
    assert (problem, len(notices)) == (f"$: {SLOW_TEXT!r} does not match '^x'", 8)


def test_a_long_answer_does_not_use_up_the_time(little_time):
    assert checked(["a"] * 20_000 + ["b"], {"items": {"pattern": "^a$"}}) == ("$[20000]: 'b' does not match '^a$'", [])


def test_a_cancellation_ends_a_long_check_but_not_a_quick_one(no_collections):
    cancellation, notices = Cancellation(), []
    cancellation.request()
    checker = Checker({"allOf": [{"pattern": SLOW + "|^x" * n} for n in range(4)]}, notices.append, cancellation)
    assert checker.violation("?")
    with pytest.raises(CancelledError):
        checker.violation(SLOW_TEXT)
    assert len(notices) < 4


def test_a_repeat_is_found_among_many_items():
    rows = [{"file": f"f{n}.py", "line": n} for n in range(30_000)]
    assert "item 30000 repeats item 7" in checked([*rows, {"line": 7, "file": "f7.py"}], {"uniqueItems": True})[0]


def test_a_union_that_recurs_is_checked_to_the_deepest_level():
    branch = {"type": "array", "items": {"$ref": "#"}}
    value = "leaf"
    for _ in range(120):
        value = [value]
    problem, notices = checked(value, {"anyOf": [branch, {**branch, "minItems": 1}]})
    assert problem
    assert notices == []
