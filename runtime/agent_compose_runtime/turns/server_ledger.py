"""Which of the MCP servers in a CLI's settings file are ours, and which of the user's they replaced."""

import os
from pathlib import Path
from typing import Any

from agent_compose_contract.storage.managed_servers import ManagedServers
from agent_compose_runtime.contract.models import read_model, to_json
from agent_compose_runtime.errors import UserError
from agent_compose_runtime.files.reading import read_json
from agent_compose_runtime.files.writing import write_atomically
from agent_compose_runtime.notices import Notice, Notify


def read_ledger(path: Path, notify: Notify) -> ManagedServers:
    if os.path.exists(path):
        try:
            return read_model(ManagedServers, read_json(path, "list of managed MCP servers"), str(path))
        except UserError as error:
            notify(Notice(f"{error}; the servers in it now count as the user's own", path))
            path.unlink()
    return ManagedServers(added=[], replaced={})


def write_ledger(path: Path, stored: ManagedServers, added: list[str], replaced: dict[str, Any]) -> None:
    ledger = ManagedServers(added=added, replaced=replaced)
    if ledger == stored:
        return
    if added:
        write_atomically(path, to_json(ledger, indent=True) + "\n")
    else:
        path.unlink()
