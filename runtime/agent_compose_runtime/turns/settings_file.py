"""Keeping the host's MCP servers in a CLI's settings file, beside the user's own settings, servers and comments."""

import os
import threading
from pathlib import Path
from typing import Any

from agent_compose_runtime.errors import UserError
from agent_compose_runtime.files.reading import BOM, read_source
from agent_compose_runtime.files.writing import write_atomically
from agent_compose_runtime.javascript import js_json, jsonc
from agent_compose_runtime.notices import Notify
from agent_compose_runtime.providers.launch import SettingsEdit

# A workflow's agents share one home.
_LOCK = threading.Lock()


def apply_settings(edit: SettingsEdit, notify: Notify) -> dict[str, Any]:
    """Make the file hold the edit's servers, and none that an earlier edit added. Returns its content."""
    # Through a link, so that a file kept among the user's dotfiles stays there.
    path = Path(os.path.realpath(edit.path))
    ledger_path = edit.path.absolute().with_name(f".{edit.path.name}.agent-compose")
    with _LOCK:
        if not edit.servers and not os.path.exists(ledger_path):
            return _left_as_it_is(path)
        from agent_compose_runtime.turns.server_ledger import read_ledger, write_ledger

        ledger = read_ledger(ledger_path, notify)
        if not edit.servers and not ledger.added:
            return _left_as_it_is(path)
        text, settings = read_settings(path)
        present = settings.get(edit.key)
        present = present if isinstance(present, dict) else {}
        replaced = ledger.replaced | {
            name: present[name]
            for name, entry in edit.servers.items()
            if name not in ledger.added and name in present and _address(present[name]) != _address(entry)
        }
        wanted = {name: entry for name, entry in present.items() if name not in ledger.added}
        wanted |= replaced | dict(edit.servers)
        if wanted != present:
            # The ledger first: after a crash in between, it names a server too many, which does no harm.
            write_ledger(ledger_path, ledger, [*dict.fromkeys([*ledger.added, *edit.servers])], replaced)
            text = _edited(text, edit.key, present, wanted)
            write_atomically(path, text)
        elif edit.servers and path.stat().st_mode & 0o077:
            write_atomically(path, text)
        still_replaced = {name: entry for name, entry in replaced.items() if name in edit.servers}
        write_ledger(ledger_path, read_ledger(ledger_path, notify), list(edit.servers), still_replaced)
        return dict(jsonc.loads(text))


def _left_as_it_is(path: Path) -> dict[str, Any]:
    try:
        return read_settings(path)[1]
    except UserError:
        # With nothing to change, the CLI is the judge of its own file.
        return {}


def _address(entry: object) -> list[object]:
    """What tells servers apart. An entry with the host's name and address is the host's, left by another runtime."""
    return [entry.get(key) for key in ("command", "args", "url", "httpUrl")] if isinstance(entry, dict) else []


def read_settings(path: Path) -> tuple[str, dict[str, Any]]:
    text = read_source(path, "settings file").removeprefix(BOM) if os.path.exists(path) else ""
    text = text if text.strip() else "{}\n"
    try:
        settings = jsonc.loads(text)
    except js_json.JsonError as error:
        raise UserError(f"settings file must contain valid JSON: {path}: {error}") from None
    if not isinstance(settings, dict):
        raise UserError(f"settings file must contain a JSON object: {path}")
    return text, settings


def _edited(text: str, key: str, present: dict[str, Any], wanted: dict[str, Any]) -> str:
    if not wanted:
        return jsonc.without_member(text, [key])
    if not isinstance(jsonc.loads(text).get(key), dict):
        return jsonc.with_member(text, [key], wanted)
    for name in present.keys() - wanted.keys():
        text = jsonc.without_member(text, [key, name])
    for name, entry in wanted.items():
        if present.get(name) != entry:
            text = jsonc.with_member(text, [key, name], entry)
    return text
