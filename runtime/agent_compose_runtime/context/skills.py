"""The skills that `--skill` enables."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

from agent_compose_runtime.context.front_matter import read_front_matter
from agent_compose_runtime.context.roots import HOST, absolute
from agent_compose_runtime.errors import UserError
from agent_compose_runtime.files.reading import UnreadableFileError, read_text
from agent_compose_runtime.javascript.js_text import trim, utf16_length, utf16_prefix, well_formed
from agent_compose_runtime.notices import Notice, Notify

if TYPE_CHECKING:
    from agent_compose_contract.host.skill import Skill

_BLOCK_HEADER = r"\A[>|][0-9+-]{0,2}(?:[ \t]+#.*)?[ \t]*(?:\n|\Z)"
#: One quoted text, and not `"this" or "that"`.
_QUOTED = r"""(?s)\A(["'])(?![^"']*[^\s"'\\]\1\W)(.*)\1\Z"""


def skill_names(requested: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(filter(None, map(trim, requested))))


def skills_section(home: Path, names: Iterable[str], notify: Notify) -> str:
    """The part of the system context that lists skills, for providers that do not load them themselves."""
    lines = [line for name in names if (line := _skill_line(home, name, notify))]
    return f"{HOST.skills_heading}\n\n" + "\n".join(lines) if lines else ""


def skill_file(home: Path, name: str, provider: str) -> Path:
    """The real path of a skill's file, which must lie below the skills folder."""
    if "/" in name or "\\" in name or name in (".", ".."):
        raise UserError(f'invalid {provider} skill name "{name}"')
    root = Path(os.path.realpath(home / HOST.skills_path))
    path = Path(os.path.realpath(root / name / HOST.skill_file))
    if not path.is_relative_to(root):
        raise UserError(f'{provider} skill "{name}" is a link that leaves {root}')
    if not path.is_file():
        raise UserError(f'{provider} skill "{name}" has no file {path}')
    return path


def _skill_line(home: Path, name: str, notify: Notify) -> str:
    folder = absolute(f"{home / HOST.skills_path}/{name}")
    try:
        skill = parse_skill(read_text(folder / HOST.skill_file, "skill", notify))
    except UnreadableFileError as error:
        notify(Notice(f"skill metadata missing for {name}: {error}", folder / HOST.skill_file))
        return ""
    if skill is None:
        notify(Notice(f"skill metadata missing for {name}", folder / HOST.skill_file))
        return ""
    description = skill.description
    if utf16_length(description) > HOST.skill_description_limit:
        description = utf16_prefix(description, HOST.skill_description_limit) + "..."
    return HOST.skill_line.format(name=skill.name, description=description, folder=folder)


def parse_skill(text: str) -> Skill | None:
    """The front matter of a `SKILL.md`, with each value on one line; None unless it has both fields."""
    from agent_compose_contract.host.skill import Skill

    written, parsed, _ = read_front_matter(text, ("name", "description"))
    name, description = (_value(written.get(key, ""), parsed.get(key)) for key in ("name", "description"))
    return Skill(name=name, description=description) if name and description else None


def _value(written: str, parsed: str | None) -> str:
    if parsed is None:
        # YAML refuses much that people write, such as `description: Use when: x`.
        return _one_line(re.sub(_QUOTED, r"\2", re.sub(_BLOCK_HEADER, "", written)))
    # In bare text it would take ` #` for a comment, and a first word such as `!important` for a tag.
    is_bare = not written.startswith(("'", '"')) and not re.match(_BLOCK_HEADER, written)
    return _one_line(written if is_bare and _one_line(parsed) in _one_line(written) else parsed)


def _one_line(value: str) -> str:
    return " ".join(filter(None, (trim(line.strip()) for line in well_formed(value).split("\n"))))
