"""`compare`: generated cases on two runtimes."""

import argparse
import hashlib
import shlex
from collections import Counter
from dataclasses import replace
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

from agent_compose_conformance.catalog import select_cases
from agent_compose_conformance.claims import Claims
from agent_compose_conformance.commands import options
from agent_compose_conformance.compare.trial import Difference, Pair
from agent_compose_conformance.errors import UsageError
from agent_compose_conformance.harness.preflight import check_setup
from agent_compose_conformance.harness.sandbox import PROVIDERS
from agent_compose_conformance.needs import COMMANDS, sends_a_signal
from agent_compose_conformance.reports.outcomes import describe_attempt
from agent_compose_conformance.reports.text import as_yaml, printable
from agent_compose_conformance.runner import prepared, resolve_runtime
from agent_compose_conformance.version import DISTRIBUTION, suite_version

if TYPE_CHECKING:
    from agent_compose_conformance.compare.search import Search

CASES_TO_A_LINE = 25


def add_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    options.add_runtime(parser)
    add("--against", required=True, metavar="COMMAND", help="the command that starts the reference runtime")
    add("--seed", type=int, default=0, metavar="N", help="the same seed gives the same cases (default: 0)")
    add(
        "--count",
        type=options.positive(int),
        default=100,
        metavar="N",
        help="how many cases to generate (default: 100)",
    )
    add("--save", type=Path, metavar="DIR", help="write a difference as a case for `run --cases DIR`")
    options.add_claims(parser)
    options.add_setup_check(parser)


def _print_progress(search: "Search") -> None:
    if search.smallest and search.tries == len(search.alike) + 1:
        print(f"case {search.tries} differs; shrinking it", flush=True)
    elif not search.smallest and search.tries % CASES_TO_A_LINE == 0:
        print(f"[{search.tries}/{search.count}] alike", flush=True)


def _print_difference(difference: Difference, pair: Pair, folder: Path | None) -> None:
    if difference.is_the_references:
        print("\nThe runtime of --against breaks the contract.")
    elif pair.reference_repeats(difference):
        print("\nThe runtimes differ. What is expected is what the runtime of --against did.")
    else:
        print("\nThe runtime of --against differs from itself when it runs this case twice.")
    text = as_yaml({"cases": [difference.entry]}, for_reading=False)
    print(printable("\n".join([*describe_attempt(difference.attempt), "", text])))
    if folder:
        path = folder / f"{hashlib.sha256(text.encode()).hexdigest()[:8]}.yaml"
        path.write_text(text, encoding="utf-8")
        runtime = shlex.join(pair.reference if difference.is_the_references else pair.tested.runtime)
        rerun = ["agent-compose-conformance", "run", "--runtime", runtime, "--cases", str(folder)]
        rerun += [] if pair.tested.exact_wording else ["--any-wording"]
        print(f"saved: {path}\nrerun: {shlex.join(rerun)}")


def _check_setups(pair: Pair, claims: Claims) -> None:
    """Behind a wrapper that loses the environment, a runtime could start a real provider."""
    plans = (claims.plan(case) for case in select_cases("core", []))
    cases = [plan.case for plan in plans if not plan.not_claimed and not sends_a_signal(plan.case)]
    for option, runtime in (("--runtime", pair.tested.runtime), ("--against", pair.reference)):
        setting = replace(pair.tested, runtime=runtime)
        if problem := check_setup(cases, pair.scratch, setting, "exec" not in claims.other_commands):
            raise UsageError(f"with {option}, {problem}")


def run(args: argparse.Namespace) -> bool:
    if not find_spec("hypothesis"):
        raise UsageError(f"compare needs hypothesis; install it, or the extra {DISTRIBUTION}[compare]")
    from agent_compose_conformance.compare.generators import cases_for
    from agent_compose_conformance.compare.search import Search

    claims = options.claims_from(args)
    providers = [name for name in PROVIDERS if name not in claims.other_providers]
    cases = cases_for([name for name in COMMANDS if name not in claims.other_commands], providers)
    runtime, reference = resolve_runtime(args.runtime), resolve_runtime(args.against, "--against")
    if args.save:
        args.save.mkdir(parents=True, exist_ok=True)
    print(f"suite {suite_version()}, seed {args.seed}", flush=True)
    with prepared(runtime, args.timeout) as (scratch, setting):
        pair = Pair(scratch, replace(setting, exact_wording=claims.exact_wording), reference)
        if not args.no_setup_check:
            _check_setups(pair, claims)
        search = Search(pair, args.count, _print_progress)
        search.run(cases, args.seed)
        if search.smallest:
            _print_difference(search.smallest, pair, args.save)
            return False
    kinds = ", ".join(f"{count} {command}" for command, count in sorted(Counter(search.alike).items()))
    print(f"no difference in {len(search.alike)} cases: {kinds}")
    return True
