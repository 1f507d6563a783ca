"""The command `agent-compose-conformance`. It exits 0 for a pass, 1 for a failure, 2 for bad usage."""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from typing import Any

from agent_compose_conformance.commands import browse, compare, options, run, validate
from agent_compose_conformance.errors import UsageError
from agent_compose_conformance.version import suite_version

PROGRAM = "agent-compose-conformance"
DESCRIPTION = "Test any implementation of agent-compose-runtime against the specification. It needs no account."
SUBCOMMANDS = (
    ("run", "run the test cases against a runtime", run.add_options, run.run),
    ("compare", "find a difference between two runtimes, with generated cases", compare.add_options, compare.run),
    ("list", "list the ids and titles of the test cases", options.add_selection, browse.list_cases),
    ("show", "print a test case, and the rule that it checks", browse.add_show_options, browse.show),
    ("validate", "check output or files that a runtime produced", validate.add_options, validate.run),
    (
        "schemas",
        "export the JSON Schemas as self-contained files",
        validate.add_schemas_options,
        validate.write_schemas,
    ),
)


class _PrintVersion(argparse.Action):
    """The version takes reading every case, so it is worked out only when asked for."""

    def __call__(self, parser: argparse.ArgumentParser, *_: Any, **__: Any) -> None:
        print(f"{PROGRAM} {suite_version()}")
        parser.exit()


def build_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog=PROGRAM, description=DESCRIPTION)
    parser.add_argument("--version", action=_PrintVersion, nargs=0, help="print the suite's version")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for name, text, add_options, handler in SUBCOMMANDS:
        subparser = commands.add_parser(name, help=text, description=text, allow_abbrev=False)
        subparser.set_defaults(handler=handler)
        add_options(subparser)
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
        cause = f"{error.filename}: {error.strerror}" if isinstance(error, OSError) and error.filename else str(error)
        print(f"{PROGRAM}: error: {cause}", file=sys.stderr)
        return 2
