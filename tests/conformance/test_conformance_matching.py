"""Each operator accepts what it should, and refuses what is nearly that."""

import pytest

from agent_compose_conformance.matching import Matcher, Mismatch

ABC = "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad"


def mismatches(pattern, value):
    return Matcher({"value": value, "other": [{"n": 7}]}).mismatches({"value": pattern})


@pytest.mark.parametrize(
    ("pattern", "good", "bad"),
    [
        (1, 1.0, True),
        (None, None, 0),
        ({"a": 1}, {"a": 1, "added": 2}, {"added": 2}),
        ({"a": None}, {"a": None}, {}),
        ({}, {"a": 1}, None),
        ([1, 2], [1, 2], [1, 2, 3]),
        ([], [], None),
        ({"$equals": {"a": [1]}}, {"a": [1]}, {"a": [1], "added": 2}),
        ({"a": {"$absent": True}}, {}, {"a": None}),
        ({"$contains": ["a", "b"]}, "-a-b-", "-b-a-"),
        ({"$contains": "a"}, "a", ["a"]),
        ({"$lacks": ["a", "b"]}, "c", "cb"),
        ({"$lacks": "a"}, "", None),
        ({"$startsWith": "a"}, "ab", "ba"),
        ({"$endsWith": "a"}, "ba", "ab"),
        ({"$regex": "^a+$"}, "aa", "ab"),
        ({"$length": 1}, {"a": 1}, []),
        ({"$keys": ["a", "b"]}, {"a": 1, "added": 2, "b": 3}, {"b": 3, "a": 1}),
        ({"$atLeast": 0}, 0, -1),
        ({"$sha256": "abc"}, ABC, f"sha256:{ABC}"),
        ({"$hash": "abc"}, f"sha256:{ABC}", ABC),
        ({"$same": "other.0.n"}, 7, 8),
        ({"$anyOf": [None, {"a": 1}]}, {"a": 1}, {"a": 2}),
        ({"$includes": [1, 3]}, [1, 2, 3], [3, 2, 1]),
        ({"$unordered": [1, 1, 2]}, [2, 1, 1], [2, 2, 1]),
        ({"$unordered": [{}, {"a": 1}]}, [{"a": 1}, {"b": 2}], [{"a": 2}, {"b": 2}]),
        ({"$unordered": [{"a": 1}, {"b": 2}]}, [{"a": 1, "b": 2}, {"a": 1}], [{"a": 1, "b": 2}, {}]),
        ({"$every": 1}, [1, 1], [1, 2]),
        ({"$last": 2}, [1, 2], []),
    ],
)
def test_a_pattern(pattern, good, bad):
    assert mismatches(pattern, good) == []
    assert mismatches(pattern, bad) != []


def test_two_missing_values_are_not_the_same():
    assert mismatches({"a": {"$same": "other.0.missing"}}, {}) != []


def test_a_list_where_an_object_belongs_is_a_mismatch():
    assert mismatches({"$same": "other.n"}, 7) != []


def test_a_mismatch_has_its_path_and_both_values():
    found = mismatches({"a b": [{"c": "x"}]}, {"a b": [{"c": "y"}]})
    assert found == [Mismatch('$.value["a b"][0].c', '"x"', '"y"')]


def test_a_long_text_is_shown_where_it_has_an_unwanted_part():
    (found,) = mismatches({"$lacks": "stray"}, "-" * 5000 + "stray" + "-" * 5000)
    assert "stray" in found.actual


def test_long_texts_are_shown_where_they_part():
    (found,) = mismatches("-" * 5000 + "left" + "-" * 5000, "-" * 5000 + "right" + "-" * 5000)
    assert "left" in found.expected
    assert "right" in found.actual
    assert len(found.actual) < 500
