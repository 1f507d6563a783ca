"""The thread that a session's next turn resumes."""

import os
from pathlib import Path
from typing import NamedTuple

from agent_compose_contract.common.definitions import Usage
from agent_compose_contract.storage.provider_state import ThreadState
from agent_compose_runtime.context.roots import HOST
from agent_compose_runtime.contract.models import given, or_absent, read_model, timestamp, to_json
from agent_compose_runtime.errors import UserError
from agent_compose_runtime.files.reading import read_json
from agent_compose_runtime.files.writing import write_atomically
from agent_compose_runtime.javascript.hashes import sha256_hex
from agent_compose_runtime.javascript.js_text import trim
from agent_compose_runtime.output import warn
from agent_compose_runtime.providers.base import Provider

_FINGERPRINT_VERSION = 1


class Thread(NamedTuple):
    #: Empty for a thread that has yet to start.
    id: str = ""
    #: Its running totals, where the provider reports those.
    usage: Usage | None = None


class ResumeState:
    def __init__(self, provider: type[Provider], session_root: Path, system_context: str) -> None:
        self._provider = provider
        self._path = session_root / HOST.provider_state_path / f"{provider.name}.json"
        self._fingerprint = sha256_hex(system_context) if provider.binds_context else None

    def load(self) -> Thread:
        if not self._provider.resumes or not os.path.exists(self._path):
            return Thread()
        try:
            return self._read()
        except UserError as error:
            warn(str(error))
            return Thread()

    def store(self, thread: Thread) -> None:
        if not self._provider.resumes or not thread.id:
            return
        state = ThreadState(
            provider=self._provider.name,
            thread_id=thread.id,
            updated_at=timestamp(),
            system_context_hash=or_absent(self._fingerprint),
            system_context_hash_version=or_absent(_FINGERPRINT_VERSION if self._fingerprint else None),
            thread_usage=or_absent(thread.usage),
        )
        # The host reads it, perhaps as another user.
        write_atomically(self._path, to_json(state, indent=True) + "\n", mode=0o644)

    def _read(self) -> Thread:
        try:
            stored = read_json(self._path, "resume state")
            if not isinstance(stored, dict):
                raise UserError(f"resume state must contain a JSON object: {self._path}")
            # Only the id matters in an older file, which has it under another name and may lack the rest.
            current: dict[str, object] = {"provider": self._provider.name, "updatedAt": timestamp()}
            current["threadId"] = stored.get("threadId") or stored.get("sessionId")
            current |= {key: stored[key] for key in stored.keys() & {"threadUsage"}}
            state = read_model(ThreadState, current, f"resume state {self._path}")
        except UserError as error:
            raise UserError(f"{error}; started a new thread") from None
        self._check_fingerprint(stored.get("systemContextHash"), stored.get("systemContextHashVersion"))
        return Thread(trim(state.thread_id), given(state.thread_usage))

    def _check_fingerprint(self, fingerprint: object, version: object) -> None:
        if self._fingerprint is None:
            return
        name = self._provider.name.title()
        if not fingerprint or version is None:
            raise UserError(f"stored {name} thread has no system context fingerprint; started a new thread")
        if version != _FINGERPRINT_VERSION:
            raise UserError(
                f"stored {name} thread has an unsupported system context fingerprint version; started a new thread"
            )
        if fingerprint != self._fingerprint:
            raise UserError(f"system context changed; started a new {name} thread")
