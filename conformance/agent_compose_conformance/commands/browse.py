"""`list` and `show`."""

import argparse

from agent_compose_conformance.catalog import all_cases
from agent_compose_conformance.commands import options
from agent_compose_conformance.errors import UsageError
from agent_compose_conformance.own_cases import read_own_cases
from agent_compose_conformance.reports.text import as_yaml
from agent_compose_conformance.specification import section_for


def list_cases(args: argparse.Namespace) -> bool:
    for plan in map(options.claims_from(args).plan, options.selection_from(args)[0]):
        note = f"  (not claimed: {plan.not_claimed})" if plan.not_claimed else ""
        print(f"{plan.case.id}  {plan.case.title}{note}")
    return True


def add_show_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("id", metavar="ID", help="the case's id, as `list` prints it")
    options.add_own_cases(parser)


def show(args: argparse.Namespace) -> bool:
    case = next((case for case in (*all_cases(), *read_own_cases(args.cases)) if case.id == args.id), None)
    if case is None:
        raise UsageError(f"no case has the id {args.id!r}; `list --profile all` shows the ids")
    first, *later = case.invocations
    shown = {"id": case.id, "title": case.title, "requires": list(case.requires), **first, "then": later}
    print(as_yaml({key: value for key, value in shown.items() if value != []}))
    if case.spec:
        rule = section_for(case.spec)
        print(f"The rule, from {rule.location}:\n\n{rule.text}")
    return True
