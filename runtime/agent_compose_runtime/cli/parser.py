"""The argparse parser, built from `schemas/cli`, with the original's rules and error messages."""

import argparse
import math
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple, NoReturn

from agent_compose_runtime import __version__
from agent_compose_runtime.contract.schemas import PROGRAM, flag_name, load_schema, schema_names
from agent_compose_runtime.errors import UserError
from agent_compose_runtime.javascript.js_text import to_number

Schema = dict[str, Any]

GROUP_DESCRIPTIONS = {"runs": "Read the stored workflow runs."}


class Invocation(NamedTuple):
    """A parsed command line: its schema's name, and the values in that schema's shape."""

    schema_name: str
    values: dict[str, object]


class HelpRequest(Exception):
    """The text to show in place of running a command. Unless it was asked for, it is a usage error."""

    def __init__(self, text: str, *, asked: bool) -> None:
        self.text, self.asked = text, asked


class Parser(argparse.ArgumentParser):
    """A command, or a group of them."""

    def __init__(self, **options: Any) -> None:
        super().__init__(allow_abbrev=False, **options)
        self.commands: dict[str, Parser] = {}
        self.schema_name = ""

    def add_command(self, name: str, description: str) -> "Parser":
        if not self.commands:
            self._chooser = self.add_subparsers(title="commands", metavar="<command>", prog=self.prog)
        self.commands[name] = self._chooser.add_parser(name, help=description, description=description)
        return self.commands[name]

    def error(self, message: str) -> NoReturn:
        # argparse would exit 2; the contract says 1.
        raise UserError(message)


def argument_syntax(name: str, field: Schema) -> str:
    """How an argument is written in messages and docs, such as `--message-file <path>`."""
    if field.get("x-positional"):
        return f"<{field['x-metavar']}>"
    return f"{flag_name(name)} <{field['x-metavar']}>" if "x-metavar" in field else flag_name(name)


def build_parser() -> Parser:
    root = Parser(prog=PROGRAM, description="Run coding agents and workflows in an agent-compose sandbox.")
    root.add_argument("--version", action="version", version=f"{PROGRAM} {__version__}")
    for schema_name in schema_names("cli"):
        schema = load_schema(schema_name)
        *groups, name = schema["x-command"].split()
        parent = root
        for group in groups:
            parent = parent.commands.get(group) or parent.add_command(group, GROUP_DESCRIPTIONS[group])
        command = parent.add_command(name, schema["description"])
        command.schema_name = schema_name
        for field_name, field in schema["properties"].items():
            _add_argument(command, field_name, field, required=field_name in schema.get("required", ()))
    root.add_command("help", "Show help for a command.").add_argument("command", nargs="*")
    return root


def _add_argument(command: Parser, name: str, field: Schema, *, required: bool) -> None:
    default = f" Default: {field['default']}." if field.get("default") else ""
    options: dict[str, Any] = {"help": field["description"] + default, "default": argparse.SUPPRESS}
    if field.get("x-positional"):
        command.add_argument(name, metavar=argument_syntax(name, field), **options)
    elif field.get("type") == "boolean":
        command.add_argument(flag_name(name), dest=name, action="store_true", **options)
    else:
        action = "append" if field.get("type") == "array" else "store"
        metavar = f"<{field['x-metavar']}>"
        command.add_argument(flag_name(name), dest=name, action=action, metavar=metavar, required=required, **options)


def parse(arguments: Sequence[str]) -> Invocation:
    """Raises `UserError` for a usage error, and `HelpRequest` where there is only text to show."""
    command, rest = _find_command(build_parser(), list(arguments))
    schema = load_schema(command.schema_name)
    words = _Words(schema)
    words.read(rest)
    if words.asks_for_help:
        raise HelpRequest(command.format_help(), asked=True)
    words.check()
    given = vars(command.parse_args(list(words.for_argparse())))
    fields = schema["properties"]
    return Invocation(command.schema_name, {name: _typed(given[name], fields[name]) for name in given})


def _find_command(group: Parser, rest: list[str]) -> tuple[Parser, list[str]]:
    while group.commands:
        word = rest.pop(0) if rest else None
        if word is None or word in ("-h", "--help"):
            raise HelpRequest(group.format_help(), asked=word is not None)
        if word == "--version":
            raise HelpRequest(f"{PROGRAM} {__version__}\n", asked=True)
        if word == "help":
            _show_help(group, rest)
        if word.startswith("-"):
            raise UserError(f"unknown option '{word}'")
        if word not in group.commands:
            raise UserError(f"unknown command '{word}'{_suggestion(word, list(group.commands))}")
        group = group.commands[word]
    return group, rest


def _show_help(parser: Parser, names: list[str]) -> NoReturn:
    while names and parser.commands:
        if names[0] not in parser.commands:
            raise HelpRequest(parser.format_help(), asked=False)
        parser = parser.commands[names.pop(0)]
    raise HelpRequest(parser.format_help(), asked=True)


class _Words:
    """A command's words, sorted by the original's rules: a flag takes the next word, whatever it looks like."""

    # argparse drops a value of `--` and reads one that starts with `-` as a flag, so each value gets a guard.
    GUARD = " "

    def __init__(self, schema: Schema) -> None:
        self._schema = schema
        fields: dict[str, Schema] = schema["properties"]
        self._positional_names = [name for name in fields if fields[name].get("x-positional")]
        self._flag_names = {flag_name(name): name for name in fields if name not in self._positional_names}
        self._flags: list[tuple[str, str | None]] = []
        self._positionals: list[str] = []
        self._unknown: list[str] = []

    @property
    def asks_for_help(self) -> bool:
        return "-h" in self._unknown or "--help" in self._unknown

    def read(self, words: list[str]) -> None:
        remaining = iter(words)
        for word in remaining:
            flag, equals, value = word.partition("=")
            name = self._flag_names.get(flag)
            if word == "--":
                self._positionals += remaining
            elif name and "x-metavar" in self._schema["properties"][name]:
                given = value if equals else next(remaining, None)
                if given is None:
                    raise UserError(f"option '{self._syntax(name)}' argument missing")
                self._flags.append((flag, given))
            elif name and not equals:
                self._flags.append((flag, None))
            elif word.startswith("-") and word != "-":
                self._unknown.append(word)
            else:
                self._positionals.append(word)

    def check(self) -> None:
        given = {self._flag_names[flag] for flag, _ in self._flags}
        given.update(self._positional_names[: len(self._positionals)])
        for name in self._schema.get("required", ()):
            if name not in given:
                kind = "argument" if name in self._positional_names else "option"
                raise UserError(f"required {kind} '{self._syntax(name)}' not specified")
        for word in self._unknown:
            raise UserError(f"unknown option '{word}'{_suggestion(word, list(self._flag_names))}")
        expected, count = len(self._positional_names), len(self._positionals)
        if count > expected:
            raise UserError(
                f"too many arguments for '{self._schema['x-command']}'. Expected {expected} "
                f"argument{'s' * (expected != 1)} but got {count}: {', '.join(self._positionals)}."
            )

    def for_argparse(self) -> Iterator[str]:
        yield from (flag if value is None else f"{flag}={self.GUARD}{value}" for flag, value in self._flags)
        yield from (self.GUARD + value for value in self._positionals)

    def _syntax(self, name: str) -> str:
        return argument_syntax(name, self._schema["properties"][name])


def _typed(value: str | bool | list[str], field: Schema) -> object:
    if isinstance(value, bool):
        return value
    if isinstance(value, list):
        return [_typed(item, field["items"]) for item in value]
    text = value.removeprefix(_Words.GUARD)
    if field.get("type") not in ("number", "integer"):
        return text
    number = to_number(text)
    if not math.isfinite(number):
        raise UserError(f"expected a finite number, received: {text}")
    return int(number) if field["type"] == "integer" and number.is_integer() else number


def _suggestion(word: str, known: list[str]) -> str:
    from difflib import get_close_matches

    return "".join(f"\n(Did you mean {match}?)" for match in get_close_matches(word, known, n=1, cutoff=0.75))
