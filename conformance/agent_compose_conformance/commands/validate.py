"""`validate` and `schemas`."""

import argparse
import json
import sys
from dataclasses import asdict
from pathlib import Path

from agent_compose_conformance.errors import UsageError
from agent_compose_conformance.reports.text import printable
from agent_compose_conformance.schemas import resolve_name
from agent_compose_conformance.schemas.bundles import write_bundles
from agent_compose_conformance.validation.evidence import Captured, Evidence, check_evidence, check_file


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "Inputs given together are also checked against each other. FILE may be - for stdin."
    add = parser.add_argument
    add("--stdout", metavar="FILE", help="captured stdout of prompt, workflow, exec or stream")
    add("--stderr", metavar="FILE", help="captured stderr of workflow")
    add("--run", type=Path, metavar="DIR", help="the folder of one stored workflow run")
    add("--state-root", type=Path, metavar="DIR", help="every stored run, resume state and MCP config under DIR")
    add(
        "--schema",
        nargs=2,
        action="append",
        default=[],
        metavar=("NAME", "FILE"),
        help="check FILE against the schema NAME, such as storage/run; repeatable",
    )
    add(
        "--profile",
        choices=("core", "hardened"),
        default="core",
        help="hardened adds rules that the TypeScript original breaks (default: core)",
    )
    add("--json", action="store_true", help="report as JSON")


def _captured(name: str | None) -> Captured | None:
    if name is None:
        return None
    return ("stdin", sys.stdin.buffer.read()) if name == "-" else (name, Path(name).read_bytes())


def run(args: argparse.Namespace) -> bool:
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


def add_schemas_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--out", required=True, type=Path, metavar="DIR", help="the folder to write to")


def write_schemas(args: argparse.Namespace) -> bool:
    print(f"wrote {len(write_bundles(args.out))} schemas to {args.out}")
    return True
