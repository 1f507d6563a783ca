"""The commands and providers that a case needs, read from the case itself.

A provider counts only where the case selects it. A need that is missed makes a runtime fail a case that it did not
claim, which shows. A need that was made up would drop a case in silence.
"""

import json
import re
import shlex
from dataclasses import replace
from functools import cache
from typing import Any

from agent_compose_conformance.catalog import Case, Invocation
from agent_compose_conformance.messages import expectations_of, texts_in
from agent_compose_conformance.schemas import types

COMMANDS = ("prompt", "workflow", "exec", "stream")
DEFAULT_PROVIDER = "codex"
#: The one other provider that every runtime must give a context apart from the message, a schema and an effort.
LIKE_THE_DEFAULT = "claude"

#: What ties a case to its provider: the CLI's own output, or what reaches it or is made of it in only its way.
_OWN_WAYS = re.compile(
    r'"(emit|replay|split|exit|beforeReading|whenSchemaIsLoose|link)": |"agent_event"|"stopReason": "comp|--skill'
    r'|"schema": \{"type": "(?!object)'
)


@cache
def provider_names() -> dict[str, str]:
    """The plain name of each name and alias."""
    provider = types()["Provider"]
    aliases: dict[str, str] = provider["x-aliases"]
    return {name: name for name in provider["enum"]} | aliases


def _words(invocation: Invocation) -> list[str]:
    return shlex.split(f"{invocation['command']} {invocation.get('flags', '')}")


def _command(invocation: Invocation) -> str:
    return next(iter(_words(invocation)), "")


def commands_of(case: Case) -> set[str]:
    """A case that runs none, such as one of the help, needs those that it speaks of."""
    needed = set()
    for invocation in case.invocations:
        spoken_of = re.findall(r"(?:\\b|\b)([a-z]+)", " ".join(texts_in([invocation["command"], invocation["expect"]])))
        needed |= {_command(invocation)} if _command(invocation) in COMMANDS else set(spoken_of)
    return needed.intersection(COMMANDS)


def _frames(invocation: Invocation) -> list[dict[str, Any]]:
    lines = [*invocation.get("stdin", []), *(step.get("send") for step in invocation.get("steps", []))]
    return [line for line in lines if isinstance(line, dict)]


def _flagged(invocation: Invocation) -> list[str]:
    """The value of the last `--provider`, if there is one."""
    line = "\0".join(_words(invocation))
    return re.findall(r"\0--provider[\0=]([^\0]*)", line)[-1:]


def _scripts(invocation: Invocation) -> str:
    files = [text for name, text in invocation.get("files", {}).items() if name.endswith(".js")]
    return "\n".join(texts_in([invocation.get("script"), invocation.get("source"), files]))


def _selected(invocation: Invocation) -> list[str]:
    starts = (str(frame.get("provider")).strip().lower() for frame in _frames(invocation))
    # After one good start, the next is refused whatever it names.
    names = _flagged(invocation) + [name for name in starts if name in provider_names()][:1]
    if _command(invocation) == "workflow":
        names = (names or [DEFAULT_PROVIDER]) + re.findall(r"""["'`] *([\w-]+) *\\?["'`]""", _scripts(invocation))
    calls = [expected.get("calls") for expected in expectations_of(invocation)]
    return names + re.findall(r'"provider": "(\w+)"', json.dumps(calls))


def providers_of(case: Case) -> set[str]:
    names = (name.strip().lower() for invocation in case.invocations for name in _selected(invocation))
    return {provider_names()[name] for name in names if name in provider_names()}


def starts_no_provider(case: Case) -> bool:
    def starts_none(invocation: Invocation) -> bool:
        inputs = " ".join(texts_in({key: value for key, value in invocation.items() if key != "expect"}))
        return invocation["expect"].get("calls") == [] or (_command(invocation) == "workflow" and "agent" not in inputs)

    return not providers_of(case) or all(map(starts_none, case.invocations))


def sends_a_signal(case: Case) -> bool:
    return any("signal" in step for invocation in case.invocations for step in invocation.get("steps", []))


def _with_provider(invocation: Invocation, provider: str) -> Invocation:
    def swapped(value: Any) -> Any:
        text = re.sub(rf'(--provider[ =]|"provider": "){DEFAULT_PROVIDER}\b', rf"\g<1>{provider}", json.dumps(value))
        return json.loads(text)

    moved = invocation | {
        part: swapped(invocation[part]) for part in ("command", "flags", "stdin") if part in invocation
    }
    if _command(invocation) == "workflow" and not _flagged(invocation):
        moved["command"] = moved["command"].replace("workflow", f"workflow --provider {provider}", 1)
    return moved


def moved_to(case: Case, provider: str) -> Case | None:
    """The case with this provider in place of Codex, if it uses Codex only because it must use some provider."""
    if provider in providers_of(case):  # The case may be about the two being different.
        return None
    moved = replace(case, invocations=tuple(_with_provider(each, provider) for each in case.invocations))
    if DEFAULT_PROVIDER in json.dumps([case.id, case.title, case.spec, moved.invocations]).lower():
        return None
    scripts = json.dumps([each.get("provider") for each in case.invocations])
    is_neutral = not _OWN_WAYS.search(json.dumps(case.invocations)) and not re.search('"std(out|err)": ', scripts)
    return moved if starts_no_provider(case) or (provider == LIKE_THE_DEFAULT and is_neutral) else None
