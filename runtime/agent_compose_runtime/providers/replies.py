"""An answer that the CLI got from the model in more than one reply."""

from agent_compose_runtime.notices import Notice
from agent_compose_runtime.providers.cli_events import parse_event

#: A reply that repeats this much of a cut one's opening has begun again.
_OPENING_LENGTH = 40


def continued(cut: str, later: str) -> str:
    """A reply that was cut, and the next one, which either goes on with it or gives the whole of it afresh."""
    begins_again = later.startswith(cut[:_OPENING_LENGTH]) or (cut.startswith("{") and parse_event(later) is not None)
    return later if begins_again else cut + later


def with_afterword(answer: str, afterword: str) -> str:
    """Nothing tells a mere remark from the real result of the work, so both are kept."""
    return "\n\n".join(filter(None, (answer, afterword)))


def was_said(answer: str, said: str) -> bool:
    """Whether the agent's text holds all of the answer, which may be several replies with other text between them."""
    position = 0
    for paragraph in answer.split("\n\n"):
        if (start := said.find(paragraph, position)) < 0:
            return False
        position = start + len(paragraph)
    return True


def latest_words(earlier: str, later: str) -> str:
    """Some models end a turn with a reply of blank lines, which is silence."""
    return later if later.strip() else earlier or later


def silent_ending(provider: str) -> Notice:
    return Notice(f"{provider} said nothing after its last tool call, so the answer is only what came before that")
