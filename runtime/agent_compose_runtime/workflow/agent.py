"""One agent() or shell() call on its way from the queue to its final record."""

from pathlib import Path
from typing import Any, Literal, NamedTuple

from agent_compose_contract.common.definitions import ErrorInfo, Usage
from agent_compose_contract.storage.agent_record import FailedRecord, PendingRecord, SucceededRecord
from agent_compose_runtime.contract.models import or_absent, timestamp
from agent_compose_runtime.javascript.js_text import utf16_prefix
from agent_compose_runtime.workflow.endings import EndTimes, Stopwatch
from agent_compose_runtime.workflow.script import AgentCall
from agent_compose_runtime.workflow.storage.layout import SCHEMA_VERSION
from agent_compose_runtime.workflow.worktrees.checkouts import Worktree

_PREVIEW_LENGTH = 200
#: What a cached record takes over from the one that did the work.
_INHERITED_FIELDS = (
    *("provider_session_id", "thread_folder", "result"),
    *("worktree_path", "git_status", "worktree_head", "worktree_base", "worktree_state"),
)


class EarlierAnswer(NamedTuple):
    record: SucceededRecord
    #: That of the run in which the step really ran.
    generation: int
    stale: bool = False
    #: For a turn of a named thread, its session root in that run, if that can still be found.
    session_root: Path | None = None


class Agent:
    """Whoever runs it fills in the public attributes; each method gives the record for one status."""

    def __init__(self, call: AgentCall, input_hash: str, earlier: EarlierAnswer | None = None) -> None:
        self.call = call
        self.id = f"a{call.number}"
        self.earlier = earlier
        #: Its place in its named worktree and in its named thread, once its turn there has come.
        self.places: dict[str, int] = {}
        self.worktree_state: str | None = None
        self.thread_folder: str | None = None
        self.thread_id = ""
        self.attempts = 0
        #: It failed once its provider had been asked, and not on the way there.
        self.turn_failed = False
        self.usage: Usage | None = None
        self.worktree: Worktree | None = None
        self._input_hash = input_hash
        self._stopwatch: Stopwatch | None = None

    def queued(self) -> PendingRecord:
        return PendingRecord(status="queued", **self._fields())

    def started(self) -> PendingRecord:
        self._stopwatch = Stopwatch()
        return self.running()

    def running(self) -> PendingRecord:
        return PendingRecord(status="running", **self._fields())

    def done(self, result: object) -> SucceededRecord:
        return SucceededRecord(status="done", result=result, **self._end_times(), **self._fields())

    def cached(self, earlier: EarlierAnswer) -> SucceededRecord:
        fields = self._fields() | {name: getattr(earlier.record, name) for name in _INHERITED_FIELDS}
        fields |= {"generation": earlier.generation, "stale": or_absent(earlier.stale or None)}
        return SucceededRecord(status="cached", **self._end_times(), **fields)

    def failed(self, error: ErrorInfo, status: Literal["error", "skipped"] = "error") -> FailedRecord:
        return FailedRecord(status=status, error=error, **self._end_times(), **self._fields())

    def _end_times(self) -> EndTimes:
        return self._stopwatch.stop() if self._stopwatch else {"completed_at": timestamp(), "duration_ms": 0}

    def _fields(self) -> dict[str, Any]:
        call, worktree = self.call, self.worktree
        optional = {
            "acp_command": call.acp_command or None,
            "read_only": call.read_only or None,
            "worktree": call.worktree or None,
            "worktree_place": self.places.get("worktree"),
            "worktree_state": self.worktree_state,
            "thread": call.thread or None,
            "thread_place": self.places.get("thread"),
            "thread_folder": self.thread_folder,
            "started_at": self._stopwatch and self._stopwatch.started_at,
            "attempts": self.attempts if self.attempts > 1 else None,
            "usage": self.usage,
        }
        return {
            "schema_version": SCHEMA_VERSION,
            "agent_id": self.id,
            "invocation_key": call.invocation_key,
            "index": call.number,
            "input_hash": self._input_hash,
            "label": call.label,
            "phase": call.phase,
            "provider": call.provider,
            "model": call.model,
            "effort": call.effort,
            "agent_type": call.agent_type,
            "isolation": call.isolation,
            "prompt_preview": utf16_prefix(call.prompt, _PREVIEW_LENGTH),
            "provider_session_id": self.thread_id,
            **(worktree.record_fields() if worktree else {"worktree_path": "", "git_status": ""}),
            **{name: value for name, value in optional.items() if value is not None},
        }
