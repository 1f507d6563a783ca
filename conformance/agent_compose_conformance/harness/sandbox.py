"""A case's folder: its files, its stand-in providers, and the only environment it gets."""

import json
import os
import re
import shlex
import sys
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from agent_compose_conformance.catalog import PACKAGE_DIR, Invocation
from agent_compose_conformance.harness.replays import with_replays

PROVIDERS = ("codex", "claude", "gemini", "opencode", "pi")
CASE_VARIABLE = "AGENT_COMPOSE_CONFORMANCE_CASE"
SCRIPT_HEADER = 'export const meta = { name: "flow", description: "A case" }\n'
ROOT_FLAGS = "--state-root <state> --workspace <workspace> --home <home>"

_PLACEHOLDER = re.compile(r"<(root|state|workspace|home|runtime|command)>")
_REPETITION = re.compile(r"<(\d+)\*([^>]+)>")
_LAUNCH = (
    "import sys; sys.path.append(sys.argv.pop(1)); from agent_compose_conformance.standin.turn import main; main()"
)


def path_without_providers(scratch: Path) -> str:
    """This process's PATH, with each folder that holds a provider CLI mirrored without it."""
    folders = []
    for index, entry in enumerate(dict.fromkeys(os.get_exec_path())):
        folder = Path(entry).absolute()
        if any(os.path.lexists(folder / name) for name in PROVIDERS):
            mirror = scratch / f"path-{index}"
            mirror.mkdir()
            for program in folder.iterdir():
                if program.name not in PROVIDERS:
                    (mirror / program.name).symlink_to(program)
            folder = mirror
        folders.append(str(folder))
    return os.pathsep.join(folders)


class Sandbox:
    def __init__(self, root: Path, runtime: list[str], search_path: str) -> None:
        self.root = root
        self.runtime = runtime
        self.standin = root / "stand-in"
        self.given: dict[Path, bytes] = {}
        self._search_path = search_path
        self._places = {name: str(root / name) for name in ("state", "workspace", "home")}
        self._places |= {"root": str(root), "runtime": str(root / "runtime")}
        self._places["command"] = shlex.join(runtime)
        for name in ("state", "workspace", "home", "tmp"):
            (root / name).mkdir(parents=True)
        for name in ("calls", "gates", "processes"):
            (self.standin / name).mkdir(parents=True)
        for provider in PROVIDERS:
            self._write_standin(root / "bin" / provider, provider)

    def expand(self, value: Any, *, is_pattern: bool = False) -> Any:
        """Fill in `<state>` and its kin, and `<1000*x>`, in every string of a value."""
        if isinstance(value, str):
            quote = re.escape if is_pattern else str
            value = _PLACEHOLDER.sub(lambda found: quote(self._places[found[1]]), value)
            return _REPETITION.sub(lambda found: found[2] * int(found[1]), value)
        if isinstance(value, list):
            return [self.expand(item) for item in value]
        if isinstance(value, dict):
            return {key: self.expand(v, is_pattern=key == "$regex") for key, v in value.items()}
        return value

    def arguments(self, invocation: Invocation) -> list[str]:
        line = f"{invocation['command']} {invocation.get('flags', '')}"
        return [self.expand(word) for word in shlex.split(line.replace("<roots>", ROOT_FLAGS))]

    def environment(self, overrides: Mapping[str, str | None]) -> dict[str, str]:
        """Nothing of the caller's but PATH: no credential, no locale, no real home."""
        variables: dict[str, str | None] = {
            CASE_VARIABLE: str(self.root),
            "PATH": f"{self.root / 'bin'}{os.pathsep}{self._search_path}",
            "HOME": self._places["home"],
            "TMPDIR": str(self.root / "tmp"),
            "CODEX_BIN": str(self.root / "bin" / "codex"),
            "CLAUDE_CODE_EXECUTABLE": str(self.root / "bin" / "claude"),
            "GIT_CONFIG_NOSYSTEM": "1",
            "GIT_CEILING_DIRECTORIES": str(self.root.parent),
        }
        for role in ("AUTHOR", "COMMITTER"):
            variables[f"GIT_{role}_NAME"] = "conformance"
            variables[f"GIT_{role}_EMAIL"] = "conformance@example.invalid"
        variables |= self.expand(dict(overrides))
        return {name: value for name, value in variables.items() if value is not None}

    def lay_out(self, invocation: Invocation) -> None:
        files = dict(invocation.get("files", {}))
        if "message" in invocation:
            files.setdefault("message.txt", invocation["message"])
        if "script" in invocation:
            files.setdefault("flow.js", SCRIPT_HEADER + invocation["script"])
        if "source" in invocation:
            files["flow.js"] = invocation["source"]
        if "request" in invocation:
            files.setdefault("job/request.json", {"json": invocation["request"]})
        for name, content in files.items():
            self._write(self.root / name, self.expand(content))
        script = with_replays(invocation.get("provider", {}))
        (self.standin / "script.json").write_text(json.dumps(self.expand(script)), "ascii")

    def _write(self, path: Path, content: str | dict[str, Any] | None) -> None:
        path.parent.mkdir(parents=True, exist_ok=True)
        described = {"text": content} if isinstance(content, str) else content
        if described is None:
            path.unlink(missing_ok=True)
        elif "folder" in described:
            path.mkdir(exist_ok=True)
        elif "link" in described:
            path.symlink_to(described["link"])
        elif "standIn" in described:
            self._write_standin(path, described["standIn"])
        else:
            self.given[path] = _content_bytes(described, path)
            path.write_bytes(self.given[path])

    def _write_standin(self, path: Path, provider: str) -> None:
        command = [sys.executable, "-I", "-S", "-X", "utf8", "-c", _LAUNCH, str(PACKAGE_DIR.parent)]
        command += [str(self.standin), str(path), provider]
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(os.fsencode(f'#!/bin/sh\nexec {shlex.join(command)} "$@"\n'))
        path.chmod(0o755)


def _content_bytes(described: dict[str, Any], path: Path) -> bytes:
    if "patch" in described:
        present = json.loads(path.read_bytes())
        if not isinstance(present, dict):
            raise ValueError(f"{path} holds no JSON object")
        patched = present | described["patch"]
        return json.dumps({k: v for k, v in patched.items() if v is not None}).encode()
    text: str = json.dumps(described["json"]) if "json" in described else described["text"]
    return text.encode(described.get("encoding", "utf-8"))
