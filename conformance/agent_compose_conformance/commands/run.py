"""`run`: the cases against one runtime."""

import argparse
import os
from pathlib import Path

from agent_compose_conformance.commands import options
from agent_compose_conformance.errors import UsageError
from agent_compose_conformance.known_failures import ORIGINAL_NAME, read_known_failures, render_known_failures
from agent_compose_conformance.reports import machine, page, terminal
from agent_compose_conformance.runner import Options, resolve_runtime, run_cases

RENDERERS = {"junit": machine.render_junit, "json": machine.render_json, "html": page.render_html}


def add_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    options.add_runtime(parser)
    options.add_selection(parser)
    jobs = min(os.cpu_count() or 1, 8)
    add("--jobs", type=options.positive(int), default=jobs, metavar="N", help=f"run N cases at once (default: {jobs})")
    add("--fail-fast", action="store_true", help="stop at the first failure")
    add(
        "--known-failures",
        metavar="FILE",
        help=f"cases that are expected to fail: a YAML file of `pattern: reason`, or {ORIGINAL_NAME}",
    )
    add(
        "--write-known-failures",
        type=Path,
        metavar="FILE",
        help="write the failed cases as a file for --known-failures",
    )
    for kind in RENDERERS:
        add(f"--{kind}", type=Path, metavar="FILE", help=f"write a report in the {kind} format")
    add("--keep", type=Path, metavar="DIR", help="keep each case's working folder under DIR")
    options.add_setup_check(parser)


def run(args: argparse.Namespace) -> bool:
    cases, catalog = options.selection_from(args)
    claims = options.claims_from(args)
    if all(claims.plan(case).not_claimed for case in cases):
        raise UsageError("--providers, --commands and --skip leave no case to run")
    runtime = resolve_runtime(args.runtime)
    known = read_known_failures(args.known_failures, catalog) if args.known_failures else {}
    reports: dict[str, Path] = {kind: getattr(args, kind) for kind in RENDERERS if getattr(args, kind)}
    # A path that cannot be written should fail now, not minutes later.
    for path in filter(None, [*reports.values(), args.write_known_failures]):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.open("a").close()
    if args.keep:
        args.keep.mkdir(parents=True, exist_ok=True)
    settings = Options(
        args.jobs, args.timeout, args.fail_fast, args.keep, known, claims, args.cases, not args.no_setup_check
    )
    console = terminal.make_console()
    with terminal.progress(console, len(cases)) as on_outcome:
        ended = run_cases(cases, runtime, settings, on_outcome, lambda found: terminal.print_problem(console, found))
    for kind, path in reports.items():
        path.write_text(RENDERERS[kind](ended), encoding="utf-8")
    if args.write_known_failures and ended.outcomes:
        args.write_known_failures.write_text(render_known_failures(ended, known), encoding="utf-8")
    terminal.print_summary(console, ended)
    return ended.succeeded
