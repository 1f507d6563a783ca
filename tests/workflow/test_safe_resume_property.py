"""After any failures and kills, a safe resume gives the result of an undisturbed run, and repeats only what it must."""

import os
import random

import pytest
from generated_runs import RandomScript, run_in_child

from support.sandbox import Sandbox

#: Codex adds to its thread, and Claude forks it.
PROVIDERS = ["codex", "claude"]


def repeats_without_cause(steps, attempts, forced):
    """`attempts` has each run's records by step. A cause is worked out from the script's known order alone."""
    last_ran, finished = {}, {}
    for number, records in enumerate(attempts):
        ran = [name for name, record in records.items() if "startedAt" in record]
        last_ran |= dict.fromkeys(ran, number)
        for name in set(ran) & finished.keys():
            step, (then, old, neighbours) = steps[name], finished[name]
            newer = [steps[other] for other, when in last_ran.items() if when > then and other != name]
            causes = [
                any(name in names for names in forced[then + 1 : number + 1]),
                records[name]["inputHash"] != old["inputHash"],
                # A gate that ended the script is tried again.
                not name.startswith("s") and old["result"]["exitCode"] != 0,
                any(other.id in step.past and other.writes and not other.worktree for other in newer),
                any(other.id == step.quotes and other.writes for other in newer),
                any(other.id in step.past and step.thread and other.thread == step.thread for other in newer),
                any(other.id in neighbours for other in newer),
            ]
            if not any(causes):
                yield f"{name} in run {number}"
        for name in ran:
            finished.pop(name, None)
            if records[name]["status"] == "done":
                finished[name] = number, records[name], built_on(records[name], records)


def built_on(record, records):
    """The steps that had written in its worktree."""
    return {
        name
        for name, other in records.items()
        if "worktreePlace" in record
        and other.get("worktree") == record["worktree"]
        and other.get("worktreePlace", 999) <= record["worktreePlace"]
        and not other.get("readOnly")
    }


@pytest.mark.filterwarnings("ignore:.*use of fork:DeprecationWarning")
@pytest.mark.parametrize("seed", range(int(os.environ.get("RESUMED_SCRIPTS", 6))))
def test_a_safe_resume_equals_an_undisturbed_run_and_repeats_only_stale_steps(sandbox, tmp_path, seed):
    chance = random.Random(seed)
    script = RandomScript(chance)
    source, steps, provider = script.source(), script.steps, PROVIDERS[seed % 2]
    undisturbed = Sandbox(tmp_path / "undisturbed")
    for place in (sandbox, undisturbed):
        place.make_repository()
        place.write("flow.js", source)
    run_in_child(undisturbed, "once", provider=provider, wanted_concurrency=4)
    undisturbed.close()

    attempts, forced = [], []
    for number in range(5):
        is_last = number == 4
        known = sorted(attempts[-1]) if attempts else []
        forced.append(tuple(chance.sample(known, 1)) if known and chance.random() < 0.3 else ())
        run_in_child(
            sandbox,
            f"run{number}",
            failing=() if is_last else [name for name in steps if chance.random() < 0.15],
            killed_at=chance.randrange(3 * len(steps)) if not is_last and chance.random() < 0.7 else None,
            resume_run_id=f"run{number - 1}" if number else "",
            rerun=forced[-1],
            provider=provider,
            wanted_concurrency=chance.randint(1, 4),
        )
        attempts.append({record["label"]: record for record in sandbox.stored_records(f"run{number}")})

    expected = undisturbed.stored_run("once")["result"]
    assert expected.keys() == steps.keys() and "failed" not in expected.values()
    assert sandbox.stored_run("run4").get("result") == expected, source
    assert list(repeats_without_cause(steps, attempts, forced)) == [], source
