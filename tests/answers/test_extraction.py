"""Which value of a reply is the answer. The replies are model-written."""

import pytest

from agent_compose_runtime.answers.extraction import judge

COUNT = {"type": "object", "required": ["n"], "properties": {"n": {"type": "integer"}}}
OBJECT = {"type": "object"}
NAMES = {"type": "array", "items": {"type": "string"}}
NUMBERS = {"type": "array", "items": {"type": "integer"}}


def verdict(reply, schema):
    return judge(reply, schema, pytest.fail, in_prose=True)


@pytest.mark.parametrize("newline", ["\n", "\r\n"], ids=["lf", "crlf"])
@pytest.mark.parametrize("schema", [COUNT, OBJECT], ids=["count", "any-object"])
@pytest.mark.parametrize(
    "reply",
    [
        '{"n": 2}',
        '\ufeff{"n": 2}\n',
        'Sure:\n```json\n{\n  "n": 2\n}\n```\nAnything else?',
        '```\n{"n":\n2}\n```',
        '~~~JSON\n{"n": 2}\n~~~',
        '```js\n{"n": 2}\n```',
        '1. Counted:\n   ```json\n   {"n": 2}\n   ```',
        'Here it is: ```json\n{"n": 2}\n```',
        '```json{"n": 2}```',
        '```json\n{"n": 2}',
        'I counted them.\n\n{"n": 2}',
        'I counted them. {"n": 2}',
        'Here it is: {"n": 2}. Anything else?',
        'The answer is `{"n": 2}`.',
        '**Result:** {"n": 2}',
        '<answer>{"n": 2}</answer>',
        '{"n": 2} is what I found.',
        'Here you go {"n": 2}',
        'Done.\n{"n": 2} Anything else?',
        '{"n": 2}\nSorry, that took long.',
        'Draft:\n```json\n{"n": 1}\n```\nFinal:\n```json\n{"n": 2}\n```',
        'See [1] and {oops}. {"n": 2}',
        '{"n": 2}\n\nSee [1], [the docs](http://example.com) and `string[]`.\n- [ ] check\n- [x] count',
        'It returns `{ ok: true }` for {"n": ...} in [0, 1).\n```json\n{"n": 2}\n```',
        '```python\nrows = [{"n": 1}]\n```\nSo:\n```json\n{"n": 2}\n```',
        '<think>Perhaps:\n{"n": 1}\nNo.</think>\n{"n": 2}',
        'Perhaps:\n{"n": 1}\n</think>\n{"n": 2}',
        'So it is {"n": 2}, in full:\n```json\n{"n":2}\n```',
        'The command printed\n\n17\n\nand so:\n{"n": 2}',
    ],
)
def test_an_ordinary_reply_needs_no_repair(reply, schema, newline):
    assert verdict(reply.replace("\n", newline), schema) == ({"n": 2}, None)


@pytest.mark.parametrize(
    ("schema", "reply", "value"),
    [
        (NAMES, '["leak", "race"]\n\nBoth take a string[] unchecked [1].', ["leak", "race"]),
        (NAMES, "Nothing was found: []", []),
        (NAMES, "Nothing was found.\n```json\n[]\n```", []),
        (NAMES, 'Found:\n["a ] b", "```", "c \\" {"]', ["a ] b", "```", 'c " {']),
        (NUMBERS, "```json\n[3, 5]\n```\nSee [1].", [3, 5]),
        ({"type": "array"}, '[{"a": 1}]\n\nAs noted in [1] and [2].', [{"a": 1}]),
        (NUMBERS, "The primes are: [2, 3, 5]", [2, 3, 5]),
        (NUMBERS, "As [1] says:\n```json\n[7]\n```", [7]),
        (COUNT, 'The file holds:\n```json\n{"name": "app"}\n```\nSo:\n```json\n{"n": 2}\n```', {"n": 2}),
        ({"type": "integer"}, "I counted.\r\n```json\r\n42\r\n```\r\n", 42),
        ({"type": "integer"}, "The answer is 42.", 42),
        ({"type": "integer"}, "The answer is\n42", 42),
        ({"type": "integer"}, "42\n\nThat is without the tests.", 42),
        ({"type": "integer"}, "```\n42\n```\nAnything else?", 42),
        ({"type": "integer"}, "The count:\n```json\n42\n```\nAnything else?", 42),
        ({"type": "integer"}, "**Final answer:**\n\n42\n\nAnything else?", 42),
        ({"type": "integer"}, "Here is the count:\n42", 42),
        (NUMBERS, "The primes are:\n[2, 3, 5]", [2, 3, 5]),
        ({"type": "string"}, 'Here:\n"see [1]"', "see [1]"),
        ({"type": "boolean"}, "It holds.\n\nfalse", False),
    ],
)
def test_other_kinds_of_value(schema, reply, value):
    assert verdict(reply, schema) == (value, None)


@pytest.mark.parametrize(
    ("schema", "reply"),
    [
        (NAMES, "It takes a string[]"),
        (NAMES, "It returns [] when nothing is found."),
        (NAMES, "To do:\n- [ ] read it\n- [ ]"),
        (NAMES, 'It reads row["id"]'),
        (NAMES, '["The guide"](http://example.com)'),
        (NAMES, 'The flag takes ["a", "b"], but I could not run it.'),
        (NAMES, "It returns: []\nI could not finish."),
        (OBJECT, 'I could not count. An example would be:\n```json\n{"n": 0}\n```'),
        (NUMBERS, "It is known [1]."),
        (NUMBERS, "It is known. [1, 2]"),
        (NUMBERS, "Sources: [1, 2]"),
        (NUMBERS, "I could not tell.\n\n[1] The guide\n[2]: http://example.com"),
        (OBJECT, "I could not read it; the default is {}."),
        (OBJECT, 'The config has {"debug": true} set, so I could not decide.'),
        (OBJECT, 'Run this:\n```python\nsend(\n{"n": 1}\n)\n```'),
        ({"type": "integer"}, "It failed.\nExit code: 1"),
        ({"type": "integer"}, "It failed.\nExit code:\n1"),
        ({"type": "integer"}, "Exit code:\n1\nThe folder is gone, so I cannot count them."),
        ({"type": "integer"}, "I ran it.\n\n1\n\nThat is its exit code. The count is not known."),
        ({"type": "integer"}, "It printed:\n```\n127\n```"),
        ({"type": "integer"}, "It printed:\n```text\n127\n```\nSo the tool is missing."),
        ({"type": "integer"}, "Here is its exit code: 1\nI cannot count them."),
        ({"type": "integer"}, "0\n\nI could not open the folder."),
        ({"type": "boolean"}, "I tried this.\n```sh\ntrue\n```\nThe shell is broken."),
        ({"type": "string"}, 'The error was:\n"permission denied"'),
        (NAMES, "The search printed:\n[]\nIts index is missing."),
        ({"type": "integer"}, "The project ended in\n2024."),
        ({"type": "integer"}, "I cannot tell. For example:\n7"),
        ({"type": "boolean"}, "The claim is not\ntrue"),
        (COUNT, 'I could not count. The format would be:\n```json\n{"n": 0}\n```'),
        (COUNT, 'I cannot. A valid answer would look like this:\n{"n": 0}'),
    ],
)
def test_a_bracket_from_prose_is_no_answer(schema, reply):
    assert verdict(reply, schema).problem.startswith("is not valid JSON")


@pytest.mark.parametrize("lead", ["", "Here it is:\n```json\n"])
@pytest.mark.parametrize("layout", ["", "\n"], ids=["compact", "lines"])
def test_no_part_of_a_value_is_an_answer_wherever_it_is_cut(lead, layout):
    whole = '[|{"file": "a}.py", "tags":|[]|},|{"file": "b.py", "at":|{"line":|1|}|},|[|"x"|]|]'.replace("|", layout)
    for cut in range(1, len(whole)):
        assert verdict(lead + whole[:cut], {}).problem, whole[:cut]


@pytest.mark.parametrize(
    "reply",
    [
        '{"rows": [{"n": 1},], "more": {"n": 2}}',
        "{'rows': [\n{\"n\": 1}\n]}",
        '{rows:\n{"n": 1}\n}',
        '[\n// the rows\n{"n": 1}\n]',
        '{"n": 1}, "more": 2}',
        '{"n": 1},\n{"n": 1}',
        '"row": {"n": 1}',
        '"b"},\n{"n": 1}\n]',
        '{"say": "a "}" b", "row":\n{"n": 1}\n}',
        '{"n": NaN, "row": {"n": 1}}',
    ],
)
def test_no_part_of_a_broken_value_is_an_answer(reply):
    assert verdict(reply, OBJECT).problem.startswith("is not valid JSON")


@pytest.mark.parametrize(
    ("schema", "reply"),
    [
        (COUNT, '{"n": 1} no, {"n": 2} [3]'),
        (COUNT, '```json\n{"n": 1}\n```\nBetter:\n```json\n{"n": 2}\n```'),
        (COUNT, '{"n": 1}\nIt should be {"n": "two"} instead.'),
        (COUNT, '{"n": 1}\nIt should be {n: 2} instead.'),
        (COUNT, '{"n": 1}\nFinal:\n{"n": 2,}'),
        (COUNT, '{"n": 1}\nFinal:\n{"n": 2'),
        (COUNT, '{"n": 1}\nFinal:\n{"error": "unknown"}'),
        (COUNT, '{"n": 1}\nWait, I missed one.'),
        (COUNT, '{"n": 1}\n\nNote: n should actually be 2.'),
        (COUNT, '{"n": 1}\n\nEdit: it is 2.'),
        (COUNT, '{"n": 1}\n\nMy mistake, there are two.'),
        (COUNT, '{"n": 1}\n\nLet me recount: there are two.'),
        (COUNT, '{"n": 1}\n\nActually there are two.'),
        (COUNT, 'The file holds:\n{"n": 5}\nI was unable to finish the task.'),
        (COUNT, 'Perhaps:\n{"n": 1}\n</think>\nI do not know.'),
        (COUNT, '{"n": "many"}\nA valid one looks like:\n{"n": 0}'),
        (COUNT, 'Draft: {"n": 1}\nLet me verify by'),
        (NUMBERS, "[3, 5]\nOn a closer look it is [4]."),
        (COUNT, '<think>\n{"n": 1}\n'),
        (NAMES, '["leak"]\nOn a closer look it is [] after all.'),
    ],
)
def test_a_draft_is_no_answer(schema, reply):
    assert verdict(reply, schema).problem


def test_a_value_that_breaks_the_schema_is_told_why():
    assert verdict('Here:\n{"n": "x"}', COUNT).problem == "does not match the schema: $.n: 'x' is not of type 'integer'"
    assert verdict("Here:\n[]", COUNT).problem == "does not match the schema: $: [] is not of type 'object'"


@pytest.mark.parametrize(
    "reply", ['{"n": 1e999}', 'Here:\n{"n": 1, "more": [{"m": -1e400}]}', f'{{"n": {10**400}}}'], ids=len
)
def test_a_number_that_would_become_null_is_no_answer(reply):
    schema = {"type": "object", "properties": {"n": {"type": "number"}}}
    assert "a number beyond 1.79e308" in verdict(reply, schema).problem
    assert verdict('{"n": 1.79e308}', schema) == ({"n": 1.79e308}, None)


def test_an_answer_is_found_behind_any_number_of_brackets():
    assert verdict("See [1] and {this}. " * 1000 + '\n{"n": 2}', COUNT) == ({"n": 2}, None)


def test_prose_is_allowed_only_on_request():
    assert judge('Here: {"n": 2}', COUNT, pytest.fail, in_prose=False).problem.startswith("is not valid JSON")
