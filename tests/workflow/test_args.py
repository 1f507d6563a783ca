"""A script gets its args as `JSON.parse` gives them."""

import pytest

DESCRIBE = 'return Object.entries(args).map(([key, value]) => `${key}=${Object.is(value, -0) ? "-0" : value}`)'
ODD_NUMBERS = '{"huge": 1e999, "zero": -0, "long": 9007199254740993.00001}\r\n'
DESCRIBED = ["huge=Infinity", "zero=-0", "long=9007199254740994"]


def test_numbers_in_a_file_keep_their_values(sandbox):
    assert sandbox.workflow(DESCRIBE, "--args-file", sandbox.write("args.json", ODD_NUMBERS)).value == DESCRIBED


@pytest.mark.parametrize(
    ("json_text", "pairs", "described"),
    [
        (ODD_NUMBERS, [], DESCRIBED),
        (ODD_NUMBERS, ["long=}", "more=a", "more=b=c"], [*DESCRIBED[:2], "long=}", "more=b=c"]),
        (" { } ", ["only=1"], ["only=1"]),
        ('{"inner":{}}', ['quote="'], ["inner=[object Object]", 'quote="']),
    ],
)
def test_a_pair_sets_its_field_and_changes_no_other(sandbox, json_text, pairs, described):
    flags = [word for pair in pairs for word in ("--arg", pair)]
    assert sandbox.workflow(DESCRIBE, "--args", json_text, *flags).value == described
