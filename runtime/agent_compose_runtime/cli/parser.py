"""The argparse parser, built from `schemas/cli`, with the original's rules and error messages."""

import argparse
import math
from collections.abc import Collection, Sequence
from typing import Any, NamedTuple, NoReturn

from agent_compose_contract import CONTRACT_VERSION
from agent_compose_runtime import __version__
from agent_compose_runtime.cli.variables import variable_value
from agent_compose_runtime.contract.schemas import (
    PROGRAM,
    flag_name,
    load_schema,
    negated_flag_name,
    schema_names,
    variable_name,
)
from agent_compose_runtime.errors import UserError
from agent_compose_runtime.javascript.js_text import to_number

Schema = dict[str, Any]

VERSION_LINE = f"{PROGRAM} {__version__} (contract {CONTRACT_VERSION})"
DESCRIPTION = (
    "Run coding agents (Codex, Claude Code, Gemini CLI, OpenCode, Pi), singly or from a JavaScript workflow. "
    "Start with `doctor` and `run`. A host is a program that drives this one, such as agent-compose."
)
GROUP_DESCRIPTIONS = {"runs": "List, inspect, resume, apply and remove stored workflow runs."}


class Invocation(NamedTuple):
    """A parsed command line: its schema's name, and the values in that schema's shape."""

    schema_name: str
    values: dict[str, object]
    #: What the environment says of the settings that no flag gave.
    from_variables: dict[str, object]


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
        #: How each flag is written in messages. One that takes a value has a placeholder.
        self.flags: dict[str, str] = {}

    def add_command(self, name: str, description: str) -> "Parser":
        if not self.commands:
            self._chooser = self.add_subparsers(title="commands", metavar="<command>", prog=self.prog)
        self.commands[name] = self._chooser.add_parser(name, help=description, description=description)
        return self.commands[name]

    def print_help(self, file: object = None) -> NoReturn:
        raise HelpRequest(self.format_help(), asked=True)

    def error(self, message: str) -> NoReturn:
        # argparse would exit 2; the contract says 1.
        raise UserError(message)


def argument_syntax(name: str, field: Schema) -> str:
    """How an argument is written in messages and docs, such as `--message-file <path>`."""
    if field.get("x-positional"):
        return f"<{field['x-metavar']}>" + "..." * (field.get("type") == "array")
    return f"{flag_name(name)} <{field['x-metavar']}>" if "x-metavar" in field else flag_name(name)


def default_text(field: Schema) -> str:
    """Empty for a switch that is off, and for a list."""
    default = field.get("default", False)
    return "on" if default is True else "" if default is False or default == [] else str(default)


def build_parser(words: Collection[str] | None = None) -> Parser:
    """Given the `words` of a command line, it leaves out the arguments of the commands that those do not name."""
    root = Parser(prog=PROGRAM, description=DESCRIPTION)
    root.add_argument("--version", action="version", version=VERSION_LINE)
    for schema_name in schema_names("cli"):
        schema = load_schema(schema_name)
        *groups, name = schema["x-command"].split()
        parent = root
        for group in groups:
            parent = parent.commands.get(group) or parent.add_command(group, GROUP_DESCRIPTIONS[group])
        command = parent.add_command(name, schema["description"])
        command.schema_name = schema_name
        for field_name, field in schema["properties"].items() if words is None or name in words else ():
            _add_argument(command, field_name, field, required=field_name in schema.get("required", ()))
    root.add_command("help", "Show help for a command.").add_argument("command", nargs="*")
    return root


def _add_argument(command: Parser, name: str, field: Schema, *, required: bool) -> None:
    default = f" Default: {text}." if (text := default_text(field)) else ""
    variable = f" Also read from ${variable_name(name)}." if field.get("x-variable") else ""
    options: dict[str, Any] = {"help": field["description"] + default + variable, "default": argparse.SUPPRESS}
    if field.get("x-positional"):
        if field.get("type") == "array":
            options["nargs"] = "+" if required else "*"
        elif not required:
            options["nargs"] = "?"
        command.add_argument(name, metavar=f"<{field['x-metavar']}>", **options)
        return
    command.flags[flag_name(name)] = argument_syntax(name, field)
    if field.get("type") != "boolean":
        action = "append" if field.get("type") == "array" else "store"
        options |= {"action": action, "metavar": f"<{field['x-metavar']}>", "required": required}
    elif variable:
        # So that a flag can win over the variable either way.
        options["action"] = argparse.BooleanOptionalAction
        command.flags[negated_flag_name(name)] = negated_flag_name(name)
    else:
        options["action"] = "store_true"
    command.add_argument(flag_name(name), dest=name, **options)


def parse(arguments: Sequence[str]) -> Invocation:
    """Raises `UserError` for a usage error, and `HelpRequest` where there is only text to show."""
    command, rest = _find_command(build_parser(arguments), list(arguments))
    schema = load_schema(command.schema_name)
    fields = schema["properties"]
    values = {name: _typed(value, fields[name]) for name, value in _parse_command(command, schema, rest).items()}
    unset = [name for name in fields if fields[name].get("x-variable") and name not in values]
    from_variables = {name: value for name in unset if (value := _from_variable(name, fields[name])) is not None}
    return Invocation(command.schema_name, values, from_variables)


def _find_command(group: Parser, rest: list[str]) -> tuple[Parser, list[str]]:
    while group.commands:
        word = rest.pop(0) if rest else None
        if word is None or word in ("-h", "--help"):
            raise HelpRequest(group.format_help(), asked=word is not None)
        if word == "--version":
            raise HelpRequest(f"{VERSION_LINE}\n", asked=True)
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
    parser.print_help()


def _parse_command(command: Parser, schema: Schema, words: list[str]) -> dict[str, Any]:
    options, unknown, positionals = _unambiguous(command, words)
    fields, given = schema["properties"], argparse.Namespace()
    kinds = [field.get("type") for field in fields.values() if field.get("x-positional")]
    expected = len(positionals) if "array" in kinds else len(kinds)
    try:
        command.parse_args([*options, *(["--", *positionals[:expected]] if expected and positionals else [])], given)
    except UserError:
        for name in (name for name in schema.get("required", ()) if name not in given):
            kind = "argument" if fields[name].get("x-positional") else "option"
            raise UserError(f"required {kind} '{argument_syntax(name, fields[name])}' not specified") from None
        raise
    for word in unknown:
        raise UserError(f"unknown option '{word}'{_suggestion(word, list(command.flags))}")
    if len(positionals) > expected:
        raise UserError(
            f"too many arguments for '{schema['x-command']}'. Expected {expected} "
            f"argument{'s' * (expected != 1)} but got {len(positionals)}: {', '.join(positionals)}."
        )
    return vars(given)


def _unambiguous(command: Parser, words: list[str]) -> tuple[list[str], list[str], list[str]]:
    """Options, unknown options and positionals. As in the original, a flag takes the next word, whatever it is."""
    options: list[str] = []
    unknown: list[str] = []
    positionals: list[str] = []
    remaining = iter(words)
    for word in remaining:
        flag, equals, _ = word.partition("=")
        if word == "--":
            positionals += remaining
        elif "<" in command.flags.get(flag, ""):
            if not equals and (value := next(remaining, None)) is None:
                raise UserError(f"option '{command.flags[flag]}' argument missing")
            options.append(word if equals else f"{flag}={value}")
        elif word in command.flags or word in ("-h", "--help"):
            options.append(word)
        else:
            (unknown if word.startswith("-") and word != "-" else positionals).append(word)
    return options, unknown, positionals


def _from_variable(name: str, field: Schema) -> object:
    try:
        value = variable_value(variable_name(name), field)
        return None if value is None else _typed(value, field)
    except UserError as error:
        raise UserError(f"invalid {variable_name(name)}: {error}") from None


def _typed(value: str | bool | list[Any], field: Schema) -> object:
    if isinstance(value, bool):
        return value
    if field.get("type") == "array":
        return [_typed(item, field["items"]) for item in value]
    # Before Python 3.13, argparse turns a value of `--` into an empty list.
    text = "--" if isinstance(value, list) else value
    if field.get("type") not in ("number", "integer"):
        return text
    number = to_number(text)
    if not math.isfinite(number):
        raise UserError(f"expected a finite number, received: {text}")
    return int(number) if field["type"] == "integer" and number.is_integer() else number


def _suggestion(word: str, known: list[str]) -> str:
    from difflib import get_close_matches

    return "".join(f"\n(Did you mean {match}?)" for match in get_close_matches(word, known, n=1, cutoff=0.75))
