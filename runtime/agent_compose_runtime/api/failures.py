"""A call that gave no result, and its cause."""

import re

from agent_compose_contract.common.definitions import FailureKind

#: How a runtime starts its last word: `error: `, or the name of a JavaScript error.
_ERROR_START = re.compile(r"^(?:error: |Error: |(?=\w+Error(?: \[\w+\])?: ))", re.MULTILINE)
_STACK_FRAMES = re.compile(r"^    at .*\n?", re.MULTILINE)
_LONGEST_QUOTE = 2000


class AgentComposeError(Exception):
    """There is no result. A workflow that failed, or a command that exited with an error, is a result instead."""

    def __init__(
        self, message: str, kind: FailureKind | str = "other", exit_code: int | None = None, stderr: str = ""
    ) -> None:
        super().__init__(message)
        #: The cause.
        self.message = message
        #: Whether trying again can help. It is `other` unless the runtime named a kind.
        self.kind = kind
        #: The runtime's, negative for a signal. None if it did not run, or is not known.
        self.exit_code = exit_code
        #: The end of the runtime's stderr, without its events.
        self.stderr = stderr


def cause_of_failure(exit_code: int | None, stderr: str) -> str:
    """For a runtime that printed neither a result nor an error frame."""
    if exit_code is not None and exit_code < 0:
        return f"the runtime was killed by signal {-exit_code}"
    # A runtime fails with code 1. With another, such a line is more likely an agent's or a command's.
    _, *errors = _ERROR_START.split(stderr)
    if errors and exit_code in (1, None):
        return str(_STACK_FRAMES.sub("", errors[-1]).strip())
    ending = f"exited with code {exit_code}" if exit_code else "printed no result"
    last_words = stderr.strip()[-_LONGEST_QUOTE:]
    return f"the runtime {ending}" + f": {last_words}" * bool(last_words)
