"""What came of one message to an agent."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from agent_compose_runtime.javascript.js_text import trim_end

if TYPE_CHECKING:
    from agent_compose_contract.common.definitions import FinalTextSource


class Turn(NamedTuple):
    stop_reason: str
    #: Empty if the provider gave none.
    answer: str = ""
    #: All that was written in this turn, in the pieces in which it was written.
    transcript: Sequence[str] = ()
    #: The transcript holds notices of the CLI, such as those of its start-up.
    has_notices: bool = False
    stderr: str = ""
    #: False if it was cancelled before the provider had finished.
    complete: bool = True
    #: Why the answer's JSON value needs a repair whatever the schema says. It completes the sentence "the answer ...".
    problem: str | None = None
    #: The model was given another form of the schema, so a value that stands in prose could be in that form.
    in_other_form: bool = False

    @property
    def tidy_transcript(self) -> str:
        # The end is trimmed before the join, which saves a copy of a text that may be huge.
        pieces = list(self.transcript)
        while pieces and not trim_end(pieces[-1]):
            pieces.pop()
        return "".join([*pieces[:-1], *map(trim_end, pieces[-1:])]).replace("\r\n", "\n")

    @property
    def stand_in(self) -> str:
        """What takes the place of a missing answer."""
        return "" if self.has_notices else "".join(self.transcript)

    @property
    def final_text(self) -> str:
        return self.answer or ("" if self.has_notices else self.tidy_transcript)

    @property
    def final_text_source(self) -> FinalTextSource:
        if self.answer:
            return "provider_message"
        return "transcript_fallback" if self.final_text else "none"

    def cancelled(self) -> Turn:
        return self._replace(stop_reason="cancelled", complete=False)
