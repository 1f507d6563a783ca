"""Which tests are `long`. `tox` leaves those out, and `.ci/run` runs them after it."""

from collections import defaultdict
from zlib import crc32

import pytest

ONE_VARIANT_IN = 3


def mark_most_variants_long(items):
    """Of each test that has a sandbox or the mark `sampled`, one variant in three stays, and at least one."""
    tests = defaultdict(list)
    for item in items:
        if "sandbox" in item.fixturenames or item.get_closest_marker("sampled"):
            tests[item.nodeid.partition("[")[0]].append(item)
    for name, variants in tests.items():
        # Tests start at different variants, or the same providers would always be left out.
        first = crc32(name.encode()) % min(ONE_VARIANT_IN, len(variants))
        for index, item in enumerate(variants):
            if index % ONE_VARIANT_IN != first:
                item.add_marker("long")


def sample_and_rest(values, one_in, name="cases"):
    """Parameters for a test that takes many values at once."""
    rest = [value for index, value in enumerate(values) if index % one_in]
    long = [pytest.param(rest, id=f"{name}-rest", marks=pytest.mark.long)] if rest else []
    return [pytest.param(values[::one_in], id=f"{name}-sample"), *long]
