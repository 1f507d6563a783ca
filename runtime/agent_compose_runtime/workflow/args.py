"""A run's args, from `--args-file` or `--args`, with the fields of `--arg`."""

import re
import shlex
from pathlib import Path
from typing import NamedTuple

from agent_compose_runtime.errors import UserError
from agent_compose_runtime.files.reading import read_json_and_text
from agent_compose_runtime.javascript import js_json
from agent_compose_runtime.workflow.settings import RunSettings

_MAX_FILE_BYTES = 32 * 2**20


class Args(NamedTuple):
    value: object = None
    #: For the script, as the user wrote it: writing it anew takes time, and loses `-0` and `1e999`. None for no args.
    json_text: str | None = None


def read_args(settings: RunSettings) -> Args:
    args = _json_args(settings)
    fields = dict(map(_field, settings.arg_pairs))
    if not fields:
        return args
    if args.json_text is None or args.value == {}:
        return Args(fields, js_json.dumps(fields))
    if not isinstance(args.value, dict):
        raise UserError("--arg sets a field, so the other args must be a JSON object")
    # Of two fields with one name, the later counts.
    return Args(args.value | fields, f"{args.json_text.rstrip().removesuffix('}')},{js_json.dumps(fields)[1:]}")


def _json_args(settings: RunSettings) -> Args:
    if settings.args_file and settings.args_json is not None:
        raise UserError("--args and --args-file cannot be used together")
    if settings.args_file:
        return Args(*read_json_and_text(Path(settings.args_file), "--args-file", _MAX_FILE_BYTES))
    if settings.args_json is None:
        return Args()
    try:
        return Args(js_json.loads(settings.args_json), settings.args_json)
    except js_json.JsonError as error:
        is_pair = re.match(r"[\w.-]+=", settings.args_json)
        advice = f"; did you mean --arg {shlex.quote(settings.args_json)}?" if is_pair else ""
        raise UserError(f"--args must be valid JSON: {error}{advice}") from None


def _field(pair: str) -> tuple[str, str]:
    key, equals, value = pair.partition("=")
    if not key or not equals:
        advice = "; --args takes JSON" if pair.startswith(("{", "[")) else ""
        raise UserError(f"--arg must be key=value, received: {pair}{advice}")
    return key, value
