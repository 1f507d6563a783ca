"""What came of one message to an agent."""

from typing import NamedTuple

from agent_compose_contract.common.definitions import FinalTextSource
from agent_compose_runtime.javascript.js_text import trim_end


class Turn(NamedTuple):
    stop_reason: str
    #: Empty if the provider gave none.
    answer: str = ""
    #: All that was written in this turn, as it was written.
    transcript: str = ""
    #: What takes the place of a missing answer: the transcript, unless that holds notices of the CLI.
    stand_in: str = ""
    stderr: str = ""
    #: False if it was cancelled before the provider had finished.
    complete: bool = True
    #: Why the answer's JSON value needs a repair whatever the schema says. It completes the sentence "the answer ...".
    problem: str | None = None
    #: The model was given another form of the schema, so a value that stands in prose could be in that form.
    in_other_form: bool = False

    @property
    def tidy_transcript(self) -> str:
        return _tidy(self.transcript)

    @property
    def final_text(self) -> str:
        return self.answer or _tidy(self.stand_in)

    @property
    def final_text_source(self) -> FinalTextSource:
        if self.answer:
            return "provider_message"
        return "transcript_fallback" if self.final_text else "none"

    def cancelled(self) -> "Turn":
        return self._replace(stop_reason="cancelled", complete=False)


def _tidy(text: str) -> str:
    return trim_end(text.replace("\r\n", "\n"))
