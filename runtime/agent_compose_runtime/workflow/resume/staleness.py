"""An answer is stale if its call follows a step that may write, and that really ran in a later run than it did.

That needs no memory of earlier decisions, so it holds along a chain of resumes, however each of them ended.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from agent_compose_contract.storage.agent_record import AgentRecord, FailedRecord, SucceededRecord
from agent_compose_runtime.contract.models import given
from agent_compose_runtime.javascript import js_json
from agent_compose_runtime.notices import Notice
from agent_compose_runtime.workflow.script import AgentCall

_NAMED_STEPS = 20


class _WorkApart(NamedTuple):
    """A step in a worktree. What it wrote reaches a step elsewhere only through its answer."""

    number: int
    generation: int
    answer_texts: list[str]


class Staleness:
    def __init__(self, generation: int) -> None:
        self._generation = generation
        #: By generation, a bit for the number of each step that may have written in the workspace.
        self._writers: defaultdict[int, int] = defaultdict(int)
        self._apart: list[_WorkApart] = []

    def note_ending(self, call: AgentCall, record: SucceededRecord | FailedRecord) -> None:
        """Before the script hears of it."""
        generation = self._generation if given(record.started_at) else given(record.generation)
        if call.read_only or not generation:
            return
        if not call.is_apart:
            self._writers[generation] |= 1 << call.number
        elif isinstance(record, SucceededRecord):
            self._apart.append(_WorkApart(call.number, generation, list(_texts_in(record.result))))

    def follows_newer_work(self, call: AgentCall, generation: int) -> bool:
        """`generation` is that of the call's stored answer. Steps of one named worktree are the lanes' concern."""
        return any(call.after & steps for newer, steps in self._writers.items() if newer > generation) or any(
            step.generation > generation and call.follows(step.number) and _quotes(call, step.answer_texts)
            for step in self._apart
        )

    def warning(self, records: Sequence[AgentRecord]) -> Notice | None:
        stale = [f"{record.agent_id} ({record.label})" for record in records if record.stale is True]
        if not stale:
            return None
        more = f" and {len(stale) - _NAMED_STEPS} more" if len(stale) > _NAMED_STEPS else ""
        return Notice(
            "these answers were reused although a step that may write has run since, so they may be stale: "
            f"{', '.join(stale[:_NAMED_STEPS])}{more}; resume this run with --stale rerun to run them again"
        )


def _texts_in(value: object) -> Iterator[str]:
    if isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _texts_in(item)
    elif isinstance(value, str) and (text := value.strip()):
        yield from {text, js_json.dumps(text)[1:-1]}


def _quotes(call: AgentCall, texts: list[str]) -> bool:
    """An answer with the same words as before, such as a branch's name, may now stand for other work."""
    return any(
        text in asked and re.search(rf"(?<!\w){re.escape(text)}(?!\w)", asked)
        for asked in call.argv or (call.prompt,)
        for text in texts
    )
