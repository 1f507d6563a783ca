"""Role files: a prompt, a model and a list of tools under a name, in the format of Claude Code's subagents."""

import os
import re
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from agent_compose_runtime.context.front_matter import read_front_matter
from agent_compose_runtime.context.roots import Roots
from agent_compose_runtime.errors import UserError
from agent_compose_runtime.files.reading import UnreadableFileError, read_json, read_text
from agent_compose_runtime.notices import Notice, Notify

_FOLDERS = (".agent-compose/agents", ".claude/agents")
_INSTALLED_PLUGINS = ".claude/plugins/installed_plugins.json"
_COMMENT = r"(?m)(^|[ \t])#.*"
#: Those that can change a file, themselves or through a shell or a subagent.
_WRITING_TOOLS = ("Write", "Edit", "MultiEdit", "NotebookEdit", "Bash", "PowerShell", "Task", "Agent")
_MAIN_WRITING_TOOLS = {"write", "edit", "bash"}


class Role(NamedTuple):
    prompt: str
    #: Empty for the run's.
    model: str = ""
    #: None for all.
    tools: tuple[str, ...] | None = None
    denied_tools: tuple[str, ...] = ()

    @property
    def may_write(self) -> bool:
        allowed = _MAIN_WRITING_TOOLS if self.tools is None else _lowered(_WRITING_TOOLS) & _lowered(self.tools)
        return bool(allowed - _lowered(self.denied_tools))

    @property
    def names_mcp_tools(self) -> bool:
        return any(tool.startswith("mcp__") for tool in self.tools or ())


def parse_role(text: str) -> tuple[str, Role]:
    """The name that the file gives itself, if any, and its role."""
    written, parsed, body = read_front_matter(text, ("name", "model", "tools", "disallowedTools", "permissionMode"))
    fields = {name: re.sub(_COMMENT, "", value).strip("\"' ") for name, value in written.items()} | parsed
    model = fields.get("model", "").strip()
    # As in Claude Code, `Bash(git diff:*)` gives the whole tool.
    tools = tuple(tool.partition("(")[0] for tool in _tool_names(fields.get("tools", "*")))
    # In plan mode Claude Code changes no file. Our agents ask for no permission, so the tools must go instead.
    planning = _WRITING_TOOLS if fields.get("permissionMode", "").strip() == "plan" else ()
    role = Role(
        prompt=body.strip(),
        model="" if model.lower() == "inherit" else model,
        tools=None if "*" in tools else tuple(dict.fromkeys(tools)),
        denied_tools=(*_tool_names(fields.get("disallowedTools", "")), *planning),
    )
    return fields.get("name", "").strip(), role


def _lowered(tools: tuple[str, ...]) -> set[str]:
    return set(map(str.lower, tools))


def _tool_names(text: str) -> tuple[str, ...]:
    """From a list with commas or spaces, or from either of YAML's."""
    return tuple(re.findall(r"[\w*][\w*.:-]*(?:\([^)]*\))?", text))


class _RoleFile(NamedTuple):
    path: Path
    content: Role | UnreadableFileError


class RoleFiles:
    """The roles of a workspace and a home. They are read once, so that an edit cannot change a run midway."""

    def __init__(self, roots: Roots, notify: Notify) -> None:
        self._roots, self._notify = roots, notify

    @property
    def names(self) -> list[str]:
        return list(self._files)

    def path_of(self, name: str) -> Path | None:
        return self._files[name].path if name in self._files else None

    def read(self, name: str) -> Role | None:
        content = self._files[name].content if name in self._files else None
        if isinstance(content, UnreadableFileError):
            raise content
        return content

    @cached_property
    def _files(self) -> dict[str, _RoleFile]:
        folders = [("", root / folder) for root in (self._roots.workspace, self._roots.home) for folder in _FOLDERS]
        files: dict[str, _RoleFile] = {}
        for prefix, folder in (*folders, *self._plugin_folders()):
            found = [self._load(path) for path in sorted(folder.rglob("*.md"))]
            # Within a folder, the name that a file gives itself comes before another's file name.
            for name, file in (*found, *((file.path.stem, file) for _, file in found)):
                if name:
                    files.setdefault(prefix + name, file)
        return files

    def _load(self, path: Path) -> tuple[str, _RoleFile]:
        try:
            name, role = parse_role(read_text(path, "role", self._notify))
        except UnreadableFileError as error:
            return "", _RoleFile(path, error)
        return name, _RoleFile(path, role)

    def _plugin_folders(self) -> Iterator[tuple[str, Path]]:
        """The roles of Claude Code's installed plugins are called `plugin:name`."""
        index = self._roots.home / _INSTALLED_PLUGINS
        try:
            document = read_json(index, "list of plugins") if os.path.exists(index) else None
        except UserError as error:
            self._notify(Notice(f"{error}; the plugins' roles are not found", index))
            return
        match document:
            case {"plugins": dict(plugins)}:
                for plugin, installs in plugins.items():
                    for install in installs if isinstance(installs, list) else [installs]:
                        if isinstance(install, dict) and isinstance(install.get("installPath"), str):
                            yield f"{plugin.partition('@')[0]}:", Path(install["installPath"], "agents")
