"""The command `agent-compose-conformance`. It exits 0 for a pass, 1 for a failure, 2 for bad usage."""

import argparse
import io
import json
import math
import os
import sys
from collections.abc import Callable, Sequence
from dataclasses import asdict
from pathlib import Path

import yaml

from agent_compose_conformance.catalog import PROFILES, all_cases, select_cases
from agent_compose_conformance.errors import UsageError
from agent_compose_conformance.known_failures import ORIGINAL_NAME, read_known_failures
from agent_compose_conformance.reports import machine, page, terminal
from agent_compose_conformance.reports.wording import printable
from agent_compose_conformance.runner import DEFAULT_TIMEOUT_SECONDS, Options, resolve_runtime, run_cases
from agent_compose_conformance.schemas import resolve_name
from agent_compose_conformance.schemas.bundles import write_bundles
from agent_compose_conformance.specification import section_for
from agent_compose_conformance.validation.evidence import Captured, Evidence, check_evidence, check_file

PROGRAM = "agent-compose-conformance"
RENDERERS = {"junit": machine.render_junit, "json": machine.render_json, "html": page.render_html}


def _run(args: argparse.Namespace) -> bool:
    cases = select_cases(args.profile, args.case)
    runtime = resolve_runtime(args.runtime)
    known = read_known_failures(args.known_failures) if args.known_failures else {}
    reports: dict[str, Path] = {kind: getattr(args, kind) for kind in RENDERERS if getattr(args, kind)}
    for path in reports.values():  # A path that cannot be written should fail now, not minutes later.
        path.parent.mkdir(parents=True, exist_ok=True)
        path.open("a").close()
    if args.keep:
        args.keep.mkdir(parents=True, exist_ok=True)
    options = Options(args.jobs, args.timeout, args.fail_fast, args.keep, known)
    console = terminal.make_console()
    with terminal.progress(console, len(cases)) as on_outcome:
        run = run_cases(cases, runtime, options, on_outcome)
    for kind, path in reports.items():
        path.write_text(RENDERERS[kind](run), encoding="utf-8")
    terminal.print_summary(console, run)
    return run.succeeded


def _list(args: argparse.Namespace) -> bool:
    for case in select_cases(args.profile, args.case):
        print(f"{case.id}  {case.title}")
    return True


def _show(args: argparse.Namespace) -> bool:
    case = next((case for case in all_cases() if case.id == args.id), None)
    if case is None:
        raise UsageError(f"no case has the id {args.id!r}; `list --profile all` shows the ids")
    first, *later = case.invocations
    shown = {"id": case.id, "title": case.title, "requires": list(case.requires), **first, "then": later}
    shown = {key: value for key, value in shown.items() if value != []}
    # The round trip parts the objects that YAML would otherwise write as aliases.
    print(yaml.safe_dump(json.loads(json.dumps(shown)), sort_keys=False, allow_unicode=True, width=110))
    rule = section_for(case.spec)
    print(f"The rule, from {rule.location}:\n\n{rule.text}")
    return True


def _captured(name: str | None) -> Captured | None:
    if name is None:
        return None
    return ("stdin", sys.stdin.buffer.read()) if name == "-" else (name, Path(name).read_bytes())


def _validate(args: argparse.Namespace) -> bool:
    if not (args.stdout or args.stderr or args.run or args.state_root or args.schema):
        raise UsageError("name something to check: --stdout, --stderr, --run, --state-root or --schema")
    for folder in filter(None, (args.run, args.state_root)):
        if not folder.is_dir():
            raise UsageError(f"{folder} is not a folder")
    evidence = Evidence(_captured(args.stdout), _captured(args.stderr), args.run, args.state_root)
    findings = check_evidence(evidence, hardened=args.profile == "hardened")
    for schema, name in args.schema:
        if captured := _captured(name):
            check_file(findings, captured, resolve_name(schema))
    if not findings.documents and not findings.problems:
        raise UsageError("found no result line, event, frame or stored file to check")
    problems = list(dict.fromkeys(findings.problems))
    if args.json:
        report = {"valid": not problems, "documents": findings.documents}
        print(json.dumps(report | {"problems": [asdict(problem) for problem in problems]}, indent=2))
    else:
        for problem in problems:
            print(printable(f"{problem.place}: {problem.message}"))
        print(f"{'invalid' if problems else 'valid'}: {findings.documents} checked, {len(problems)} wrong")
    return not problems


def _schemas(args: argparse.Namespace) -> bool:
    print(f"wrote {len(write_bundles(args.out))} schemas to {args.out}")
    return True


def _positive(convert: Callable[[str], float]) -> Callable[[str], float]:
    def number(text: str) -> float:
        value = convert(text)
        if not 0 < value < math.inf:
            raise argparse.ArgumentTypeError(f"must be above 0, not {text}")
        return value

    return number


def _add_selection(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--profile", choices=(*PROFILES, "all"), help="which cases (default: core)")
    parser.add_argument("--case", action="append", default=[], metavar="GLOB", help="only ids that match; repeats")


def _add_run_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--runtime", required=True, metavar="COMMAND", help="starts the runtime; split as a shell would")
    _add_selection(parser)
    jobs = min(os.cpu_count() or 1, 8)
    add("--jobs", type=_positive(int), default=jobs, metavar="N", help=f"cases at once (default: {jobs})")
    add("--fail-fast", action="store_true", help="stop at the first failure")
    add("--known-failures", metavar="FILE", help=f"YAML of `pattern: reason`, or {ORIGINAL_NAME}")
    for kind in RENDERERS:
        add(f"--{kind}", type=Path, metavar="FILE", help=f"write the {kind} report")
    add("--keep", type=Path, metavar="DIR", help="keep each case's folder under DIR")
    add(
        "--timeout",
        type=_positive(float),
        default=DEFAULT_TIMEOUT_SECONDS,
        metavar="SECONDS",
        help="when one invocation counts as hung (default: %(default)g)",
    )


def _add_validate_options(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "Inputs given together are also checked against each other. FILE may be - for stdin."
    add = parser.add_argument
    add("--stdout", metavar="FILE", help="captured stdout of prompt, workflow, exec or stream")
    add("--stderr", metavar="FILE", help="captured stderr of workflow")
    add("--run", type=Path, metavar="DIR", help="one stored run")
    add("--state-root", type=Path, metavar="DIR", help="every run and resume state under DIR")
    add("--schema", nargs=2, action="append", default=[], metavar=("NAME", "FILE"), help="one file; repeats")
    add("--profile", choices=PROFILES, default="core", help="hardened adds rules that the original breaks")
    add("--json", action="store_true", help="report as JSON")


def build_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog=PROGRAM, description="Check any agent-compose-runtime as a black box.")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    def command(name: str, handler: Callable[[argparse.Namespace], bool], text: str) -> argparse.ArgumentParser:
        subparser = commands.add_parser(name, help=text, description=text, allow_abbrev=False)
        subparser.set_defaults(handler=handler)
        return subparser

    _add_run_options(command("run", _run, "run cases against a runtime"))
    _add_selection(command("list", _list, "list cases"))
    command("show", _show, "print a case and its rule").add_argument("id", metavar="ID")
    _add_validate_options(command("validate", _validate, "check what a runtime printed or stored"))
    schemas = command("schemas", _schemas, "write the schemas, each bundled to stand alone")
    schemas.add_argument("--out", required=True, type=Path, metavar="DIR", help="the folder to write to")
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    args = build_parser().parse_args(argv)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        return 0 if args.handler(args) else 1
    except KeyboardInterrupt:
        print(f"{PROGRAM}: interrupted", file=sys.stderr)
        return 130
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except (UsageError, OSError) as error:
        cause = f"{error.filename}: {error.strerror}" if isinstance(error, OSError) else str(error)
        print(f"{PROGRAM}: error: {cause}", file=sys.stderr)
        return 2
