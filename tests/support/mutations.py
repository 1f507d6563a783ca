"""Messages with one thing changed."""

import copy
import random

REMOVED = object()
ODD_VALUES = [None, True, False, -1, 0, 1, 2, 2.0, 1.5, "", " ", "x", "../x", "a1\n", "\ud83d", [], [1], {}, {"x": 1}]
ODD_VALUES += ["done", "failed", "running", "completed", "result", "output", "2026-13-45T99:99:99.000Z"]
#: Fields that belong to another variant, or to none.
STRAY_FIELDS = {"error": {"message": "x"}, "result": None, "durationMs": 1, "provider": "pi", "novelty": 1}


def paths(value):
    for step, inner in (
        value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ()
    ):
        yield (step,)
        yield from ((step, *rest) for rest in paths(inner))


def at(value, path):
    for step in path:
        value = value[step]
    return value


def changed(value, path, replacement):
    value = copy.deepcopy(value)
    holder = at(value, path[:-1])
    if replacement is REMOVED:
        del holder[path[-1]]
    else:
        holder[path[-1]] = replacement
    return value


def mutations(messages, count, seed=0):
    """The schema's name, the path, the new value and the whole message, the same on every run."""
    chance = random.Random(seed)
    by_schema = {}
    for name, message in messages:
        if message:
            by_schema.setdefault(name, []).append(message)
    for _ in range(count):
        name = chance.choice(sorted(by_schema))
        message = chance.choice(by_schema[name])
        path = chance.choice(list(paths(message)))
        replacement = REMOVED if chance.random() < 0.2 else chance.choice(ODD_VALUES)
        if isinstance(path[-1], str) and chance.random() < 0.2:
            field, replacement = chance.choice(list(STRAY_FIELDS.items()))
            path = (*path[:-1], field)
        yield name, path, replacement, changed(message, path, replacement)
