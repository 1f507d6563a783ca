"""Our JSON, numbers and hashes against a JavaScript engine's own."""

import hashlib
import json
import math

import pytest
import quickjs
from hypothesis import example, given, settings
from hypothesis import strategies as st

from agent_compose_runtime.javascript import js_json, js_text, jsonc
from agent_compose_runtime.javascript.hashes import content_hash
from agent_compose_runtime.process.lines import CharacterJoiner

TEXT = st.text(st.characters() | st.sampled_from("\ud83d\ude00\x7f\u2028\ufeff\x85\x1c \n\uff5e😀"), max_size=8)
KEYS = TEXT | st.sampled_from(["0", "9", "10", "01", "-1", "4294967294", "4294967295", "²", "a", "B", "__proto__"])
# For some powers of two QuickJS writes a digit more than V8, whose form the hashes need; see the test below.
NUMBERS = (st.floats(allow_nan=False, allow_infinity=False) | st.integers(-(10**25), 10**25)).filter(
    lambda number: abs(math.frexp(number)[0]) != 0.5 or 2**-20 <= abs(number) <= 2**60
)
VALUES = st.recursive(
    st.none() | st.booleans() | NUMBERS | TEXT,
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(KEYS, inner, max_size=4),
    max_leaves=12,
)
SORTED = """(function sorted(v) {
  if (Array.isArray(v)) return v.map(sorted)
  return v && typeof v === "object" ? Object.fromEntries(Object.keys(v).sort().map(k => [k, sorted(v[k])])) : v
})"""
ENGINE = quickjs.Context()


def javascript(expression, value):
    """The text that `expression` makes of `v`. It travels as UTF-16 units, which nothing on the way can alter."""
    source = f"(v => JSON.stringify(({expression}).split('').map(c => c.charCodeAt())))"
    units = json.loads(ENGINE.eval(f"{source}(JSON.parse({json.dumps(json.dumps(value))}))"))
    return b"".join(unit.to_bytes(2) for unit in units).decode("utf-16-be", "surrogatepass")


@settings(max_examples=300)
@given(VALUES)
@example([1e21, 1e20, 1e-7, 1e-6, 1.0, -0.0, 5e-324, 2**53 + 1, 123456789.125])
def test_dumps_is_json_stringify(value):
    parsed = js_json.loads(json.dumps(value))
    assert js_json.dumps(parsed) == javascript("JSON.stringify(v)", value)
    assert js_json.dumps(parsed, indent=True) == javascript("JSON.stringify(v, null, 2)", value)
    in_order = javascript(f"JSON.stringify({SORTED}(v))", value)
    assert (
        content_hash(js_json.dumps(parsed, sort_keys=True)) == f"sha256:{hashlib.sha256(in_order.encode()).hexdigest()}"
    )


@given(TEXT, st.integers(0, 9))
def test_text_is_cut_trimmed_and_mended_as_in_javascript(text, length):
    text = json.loads(json.dumps(text))
    assert js_text.trim(text) == javascript("v.trim()", text)
    assert js_text.utf16_prefix(text, length) == javascript(f"v.slice(0, {length})", text)
    assert str(js_text.utf16_length(text)) == javascript("String(v.length)", text)
    assert js_text.well_formed(text) == javascript("v.toWellFormed()", text)


@settings(max_examples=300)
@given(st.lists(st.sampled_from([*"019.eE+-xob _", "0x", "Infinity", "inf", "٣"]), max_size=5).map("".join))
def test_to_number_is_number(text):
    number = js_text.to_number(text)
    ours = js_text.number_text(number) if math.isfinite(number) else json.dumps(number)
    assert ours == javascript("String(Number(v))", text)


@pytest.mark.parametrize("number", [1e-4, 9e-5, 0.1, -2.5, 1.0, -0.0, 1e16, 2**53, 10**21, math.inf, math.nan])
def test_one_number_among_plain_values(number):
    # JSON.parse takes no infinity, so it travels as text.
    expected = javascript("JSON.stringify({ a: ['b', Number(v)] })", json.dumps(number))
    assert js_json.dumps({"a": ["b", number]}) == expected


@pytest.mark.parametrize("length", [0, 1, 100, 101, 250])
def test_a_list_in_pieces(length):
    fields = {"items": [{"n": number} for number in range(length)], "last": None}
    assert "".join(js_json.pieces(fields)) == json.dumps(fields, separators=(",", ":"))


def test_sorted_keys_follow_utf16():
    assert js_json.dumps([{"\uff5e": 1, "😀": 2}], sort_keys=True) == '[{"😀":2,"\uff5e":1}]'


def test_powers_of_two_are_written_as_v8_writes_them():
    assert js_json.dumps([2.0**-24, 2.0**89]) == "[5.960464477539063e-8,6.189700196426902e+26]"


@pytest.mark.parametrize(
    ("number", "text"),
    [
        (1.0, "1"),
        (-0.0, "0"),
        (1e-05, "0.00001"),
        (1.5e-07, "1.5e-7"),
        (1e16, "10000000000000000"),
        (math.nan, "null"),
        (-math.inf, "null"),
        (2**53 + 1, "9007199254740992"),
        (0.05, "0.05"),
        (-10.0, "-10"),
    ],
)
def test_a_number_is_written_alike_wherever_it_stands(number, text):
    written = [js_json.dumps(value) for value in ([number], ["a", number], {"a": number})]
    assert written == [f"[{text}]", f'["a",{text}]', f'{{"a":{text}}}']


def test_pieces_make_up_the_whole_and_cut_no_word():
    fields = {"text": "__AGENT_RESULT__\ud83d\ude00\n" * 20_000, "7": [1.0], "empty": ""}
    pieces = list(js_json.pieces(fields))
    assert "".join(pieces) == js_json.dumps(fields)
    assert sum(piece.count("__AGENT_RESULT__") for piece in pieces) == 20_000
    assert max(map(len, pieces)) < 100_000


def test_pieces_escape_every_character_as_the_whole_does():
    fields = {"text": "".join(map(chr, [*range(0xD800), *range(0xE000, 0x10100)]))}
    assert "".join(js_json.pieces(fields)) == json.dumps(fields, separators=(",", ":"), ensure_ascii=False)


def test_halves_from_two_deltas_are_one_character():
    assert js_json.dumps(chr(0xD83D) + chr(0xDE00) + chr(0xD83D)) == '"😀\\ud83d"'


@pytest.mark.parametrize("text", ["NaN", "[Infinity]", "", '"\n"', "[" * 129 + "]" * 129, "[" * 100_000], ids=len)
def test_what_is_refused(text):
    with pytest.raises(js_json.JsonError):
        js_json.loads(text)


@given(st.lists(st.binary(max_size=3) | st.sampled_from([b"\xe2", b"\x82", b"\xac", b"\xf0\x9f", b"\x98\x80"])))
def test_joined_pieces_decode_as_the_whole_does(chunks):
    joiner = CharacterJoiner()
    pieces = [*map(joiner.feed, chunks), joiner.finish()]
    assert b"".join(pieces) == b"".join(chunks)
    assert "".join(piece.decode(errors="replace") for piece in pieces) == b"".join(chunks).decode(errors="replace")


@given(
    st.dictionaries(st.sampled_from("abc/"), st.sampled_from([1, "//", {"a": [",", "}"]}])),
    st.sampled_from("abd"),
    st.data(),
)
def test_editing_settings_changes_one_member_and_no_comment(members, key, data):
    def gap():
        return data.draw(st.sampled_from(["", " ", "\n  ", "\r\n", ' // note, "}\n', "/* note { */"]))

    comma = "," if members and data.draw(st.booleans()) else ""
    text = (
        "{"
        + ",".join(f'{gap()}"{name}": {json.dumps(value)}{gap()}' for name, value in members.items())
        + comma
        + gap()
        + "}"
    )
    assert jsonc.loads(text) == members
    edits = [(jsonc.with_member(text, [key], [2]), members | {key: [2]})]
    if key in members:
        edits.append((jsonc.without_member(text, [key]), {name: members[name] for name in members if name != key}))
    for edited, expected in edits:
        assert (jsonc.loads(edited), edited.count("note")) == (expected, text.count("note"))
