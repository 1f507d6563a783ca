"""The thread that a session's next turn resumes."""

from __future__ import annotations

import os
import shlex
from pathlib import Path
from typing import TYPE_CHECKING, Literal, NamedTuple, get_args

from agent_compose_runtime.context.roots import HOST, Roots
from agent_compose_runtime.errors import UserError
from agent_compose_runtime.files.ignoring import hide_from_git, may_be_seen_by_git, with_drafts
from agent_compose_runtime.files.reading import read_json
from agent_compose_runtime.files.writing import write_atomically
from agent_compose_runtime.javascript.hashes import sha256_hex
from agent_compose_runtime.javascript.js_text import trim
from agent_compose_runtime.notices import Notice, Notify
from agent_compose_runtime.providers.profile import Profile
from agent_compose_runtime.turns.failures import TurnError

if TYPE_CHECKING:
    from agent_compose_contract.events.agent_event import UsageEvent
    from agent_compose_runtime.providers.items import RunningTotals

_FINGERPRINT_VERSION = 1
Status = Literal["unanswered", "refused"]


class Thread(NamedTuple):
    #: Empty for a thread that has yet to start.
    id: str = ""
    #: Its running totals, where the provider reports those.
    totals: UsageEvent | None = None
    #: None once it has completed a turn, and where the runtime that stored it did not say.
    status: Status | None = None

    def after(self, reported_id: str, running_totals: RunningTotals | None) -> tuple[Thread, UsageEvent | None]:
        """The thread as a launch left it, and what its running totals gained."""
        from agent_compose_runtime.turns.usage import make_usage, usage_event, usage_since

        thread_id = reported_id or self.id
        before = self.totals if thread_id == self.id else None
        status = self.status if self.id else "unanswered"
        if running_totals is None:
            return Thread(thread_id, before, status), None
        if thread_id != self.id:
            before = usage_event(make_usage(input=0, output=0, cached=0), cache_write=0, reasoning=0)
        now = running_totals.usage
        # Another runtime's thread has no stored totals, so this turn's share of them is unknown.
        return Thread(thread_id, now or before, status), usage_since(before, now) if before and now else None

    def answered(self) -> Thread:
        return self._replace(status=None)

    def failed(self, error: TurnError, *, was_resumed: bool) -> Thread:
        """A thread keeps what the API refused, so one that has nothing else to lose is given up.

        A refusal may come in words that we do not know, so a second failure that nothing explains counts as one.
        """
        hopeless = error.refused or (error.kind == "other" and was_resumed)
        return self._replace(status="refused") if self.status and hopeless else self


class Inheritance(NamedTuple):
    """A conversation goes on from another, whose session root was copied into its own if that was possible."""

    #: What a new thread is told of the earlier turns, and what the user is told then.
    recap: str
    notice: Notice


class _OtherContextError(UserError):
    """The file is sound, but its thread began with another system context."""


def thread_path(profile: Profile, session_root: Path) -> Path:
    folder = session_root / HOST.provider_state_path
    if profile.command:
        return folder / profile.name / f"{sha256_hex(shlex.join(profile.command))[:16]}.json"
    # To the host, a file in `folder` itself means that the next `prompt` continues that thread.
    return (folder if profile.continues_by_default else folder / "on-request") / f"{profile.name}.json"


def hide_threads_from_git(profile: Profile, roots: Roots) -> None:
    """The thread's file, and the sessions that a CLI keeps beside it."""
    folder = roots.session / HOST.provider_state_path
    # Any other session root is in the folder of a run, all of which is hidden.
    if roots.session == roots.state and may_be_seen_by_git(folder, roots.workspace):
        file = str(thread_path(profile, roots.session).relative_to(folder))
        hide_from_git(folder, [*with_drafts(file), f"/{profile.name}/sessions/"])


class ThreadFile:
    def __init__(self, profile: Profile, session_root: Path, system_context: str) -> None:
        self._profile = profile
        self._path = thread_path(profile, session_root)
        self._fingerprint = sha256_hex(system_context) if profile.binds_context else None
        self._stored: dict[str, object] = {}
        self._stored_id = ""

    def load(self, notify: Notify) -> Thread:
        if not os.path.exists(self._path):
            return Thread()
        try:
            return self._read()
        except UserError as error:
            notify(Notice(str(error), None if isinstance(error, _OtherContextError) else self._path))
            return Thread()

    def with_totals(self, thread: Thread, notify: Notify) -> Thread:
        """The loaded thread with the rest of its state, which a launch need not wait for. Any other as it is."""
        if not thread.id or thread.id != self._stored_id or thread.totals:
            return thread
        try:
            return thread._replace(totals=self._checked_totals())
        except UserError as error:
            self._stored_id = ""
            notify(Notice(f"{error}; the usage of its next turn is unknown", self._path))
            return thread

    def store(self, thread: Thread) -> None:
        if not thread.id:
            return
        from agent_compose_runtime.turns.thread_state import state_text

        fingerprint = (self._fingerprint, _FINGERPRINT_VERSION) if self._fingerprint else None
        text = state_text(self._profile.name, thread.id, thread.status, thread.totals, fingerprint)
        # The host reads it, perhaps as another user.
        write_atomically(self._path, text, mode=0o644)

    def _read(self) -> Thread:
        try:
            # Reading a pipe could block for ever.
            if not self._path.is_file():
                raise UserError(f"resume state is not a regular file: {self._path}")
            stored = read_json(self._path, "resume state")
            if not isinstance(stored, dict):
                raise UserError(f"resume state must contain a JSON object: {self._path}")
            # An older file has the id under another name.
            thread_id, status = stored.get("threadId") or stored.get("sessionId"), stored.get("threadStatus")
            self._stored = stored | {"threadId": thread_id}
            if not (thread_id and isinstance(thread_id, str)) or status not in (None, *get_args(Status)):
                # The model says what is wrong.
                self._checked_totals()
        except UserError as error:
            raise UserError(f"{error}; started a new thread") from None
        self._check_fingerprint(stored.get("systemContextHash"), stored.get("systemContextHashVersion"))
        self._stored_id = trim(str(thread_id))
        return Thread(self._stored_id, status=status)

    def _checked_totals(self) -> UsageEvent | None:
        from agent_compose_runtime.turns.thread_state import stored_totals

        return stored_totals(self._profile.name, self._stored, f"resume state {self._path}")

    def _check_fingerprint(self, fingerprint: object, version: object) -> None:
        if self._fingerprint is None:
            return
        name = self._profile.name.title()
        if not fingerprint or version is None:
            raise _OtherContextError(f"stored {name} thread has no system context fingerprint; started a new thread")
        if version != _FINGERPRINT_VERSION:
            raise _OtherContextError(
                f"stored {name} thread has an unsupported system context fingerprint version; started a new thread"
            )
        if fingerprint != self._fingerprint:
            raise _OtherContextError(f"system context changed; started a new {name} thread")
