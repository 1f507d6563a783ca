"""From settings back to a command line, by the schemas that the parser is built from."""

import shlex
from collections.abc import Mapping, Sequence
from itertools import pairwise

from agent_compose_runtime.contract.schemas import PROGRAM, flag_name, load_schema, negated_flag_name
from agent_compose_runtime.javascript.js_text import number_text


def command_line(schema_name: str, values: Mapping[str, object]) -> list[str]:
    """The arguments that give `values`, which are named as in the schema."""
    schema = load_schema(schema_name)
    words: list[str] = schema["x-command"].split()
    positionals: list[str] = []
    for name, value in values.items():
        field = schema["properties"][name]
        # A default goes without saying, unless a variable could replace it.
        if value == field.get("default") and not field.get("x-variable"):
            continue
        for item in value if isinstance(value, list) else [value]:
            if isinstance(item, bool):
                words.append(flag_name(name) if item else negated_flag_name(name))
            elif field.get("x-positional"):
                positionals.append(str(item))
            else:
                words += (flag_name(name), number_text(item) if isinstance(item, float) else str(item))
    return words + ["--"] * any(word.startswith("-") for word in positionals) + positionals


def resume_command(arguments: Sequence[str], run_id: str) -> str:
    """For the run that `arguments` started, in the manner of whoever started it."""
    if arguments[0:1] == ["run"] and (state_root := dict(pairwise(arguments)).get("--state-root")):
        return shlex.join([PROGRAM, "runs", "resume", run_id, "--state-root", state_root])
    return shlex.join([PROGRAM, *arguments, "--resume-run-id", run_id])
