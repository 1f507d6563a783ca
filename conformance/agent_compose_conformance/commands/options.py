"""The options that several commands share."""

import argparse
import math
from collections.abc import Callable, Sequence
from fnmatch import fnmatchcase
from pathlib import Path

from agent_compose_conformance.catalog import PROFILES, Case, all_cases, select_cases
from agent_compose_conformance.claims import Claims
from agent_compose_conformance.errors import UsageError
from agent_compose_conformance.harness.sandbox import PROVIDERS
from agent_compose_conformance.needs import COMMANDS
from agent_compose_conformance.own_cases import OWN_PROFILE, read_own_cases
from agent_compose_conformance.runner import DEFAULT_TIMEOUT_SECONDS


def positive(convert: Callable[[str], float]) -> Callable[[str], float]:
    def number(text: str) -> float:
        value = convert(text)
        if not 0 < value < math.inf:
            raise argparse.ArgumentTypeError(f"must be above 0, not {text}")
        return value

    return number


def _list_of(known: Sequence[str]) -> Callable[[str], list[str]]:
    def names(text: str) -> list[str]:
        given = [name.strip() for name in text.split(",")]
        for name in given:
            if name not in known:
                raise argparse.ArgumentTypeError(f"{name!r} is not one of {', '.join(known)}")
        return given

    return names


def add_runtime(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "--runtime", required=True, metavar="COMMAND", help="the command that starts the runtime, such as 'node cli.js'"
    )
    add(
        "--timeout",
        type=positive(float),
        default=DEFAULT_TIMEOUT_SECONDS,
        metavar="SECONDS",
        help="treat the runtime as hung after this long (default: %(default)g)",
    )


def add_claims(parser: argparse.ArgumentParser) -> None:
    for name, known in (("providers", PROVIDERS), ("commands", COMMANDS)):
        text = f"test only these {name}; a comma-separated list from: {', '.join(known)}"
        parser.add_argument(f"--{name}", type=_list_of(known), action="extend", default=[], metavar="LIST", help=text)
    parser.add_argument("--any-wording", action="store_true", help="accept errors and warnings in other words")


def add_setup_check(parser: argparse.ArgumentParser) -> None:
    text = "skip the first check, that the runtime can start the fake providers and gets variables and signals"
    parser.add_argument("--no-setup-check", action="store_true", help=text)


def add_own_cases(parser: argparse.ArgumentParser) -> None:
    text = "a folder of your own cases, used instead of the suite's unless those are asked for too; repeatable"
    parser.add_argument("--cases", type=Path, action="append", default=[], metavar="DIR", help=text)


def add_selection(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--profile", choices=(*PROFILES, "all"), help="the group of cases to use (default: core)")
    add("--case", action="append", default=[], metavar="GLOB", help="use only the cases whose id matches; repeatable")
    add("--skip", action="append", default=[], metavar="GLOB", help="leave out the cases whose id matches; repeatable")
    add_own_cases(parser)
    add_claims(parser)


def claims_from(args: argparse.Namespace) -> Claims:
    providers, commands = (list(dict.fromkeys(names)) for names in (args.providers, args.commands))
    return Claims(providers, commands, getattr(args, "skip", []), not args.any_wording)


def selection_from(args: argparse.Namespace) -> tuple[list[Case], list[Case]]:
    """The selected cases, and all that there are."""
    own = read_own_cases(args.cases)
    catalog = [*all_cases(), *own]
    for pattern in args.skip:
        if not any(fnmatchcase(case.id, pattern) for case in catalog):
            raise UsageError(f"--skip {pattern!r} matches no case; `list --profile all` shows the ids")
    own_patterns = [pattern for pattern in args.case if pattern.startswith(f"{OWN_PROFILE}/")]
    for pattern in own_patterns:
        if not any(fnmatchcase(case.id, pattern) for case in own):
            raise UsageError(f"--case {pattern!r} matches no case in a folder of --cases")
    patterns = [pattern for pattern in args.case if pattern not in own_patterns]
    wants_the_suite = patterns or (not own_patterns and (args.profile or not own))
    selected = select_cases(args.profile, patterns) if wants_the_suite else []
    return selected + [case for case in own if any(fnmatchcase(case.id, p) for p in own_patterns or ["*"])], catalog
