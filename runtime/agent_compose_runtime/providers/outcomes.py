"""How one launch of a CLI ended."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from agent_compose_contract.common.definitions import FailureKind


#: Kinds of failure, each with a pattern that ignores case. The first match wins.
Wording = tuple[tuple["FailureKind", str], ...]


class Answered(NamedTuple):
    #: Empty if the agent said nothing.
    text: str
    stop_reason: str = "completed"
    #: Why a structured answer may not be the one that is meant. It completes the sentence "the answer ...".
    doubt: str | None = None


class Failed(NamedTuple):
    #: In the provider's own words.
    message: str
    #: None where the CLI's fields do not tell, so that the message must.
    kind: FailureKind | None = None
    #: The answer so far, which is all that a cancelled turn has.
    text: str = ""
    #: The HTTP status that the CLI's fields give, or stand for.
    status: int | None = None
    #: The words to judge, where those are more or fewer than the message.
    evidence: str = ""
    #: It died at start-up, before it asked the model, of a cause that passes at once.
    false_start: bool = False


Outcome = Answered | Failed


class Unfinished(NamedTuple):
    """The output stopped short of the turn's end. How the process exited may say why."""

    text: str = ""
    cause: str = ""


class CliExit(NamedTuple):
    #: Negative for a signal.
    code: int = 0
    cancelled: bool = False
    #: It had said its last word before it was ended, so `code` says nothing about its work.
    overstayed: bool = False
    #: The end of its stderr, and of its lines that were no events.
    diagnostics: str = ""
