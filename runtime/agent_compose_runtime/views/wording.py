"""The words and figures that all views share, and text made harmless for a terminal."""

import re
from datetime import UTC, datetime

from pydantic import MISSING

from agent_compose_contract.common.definitions import Usage
from agent_compose_contract.events.agent_event import ToolCall, ToolResult
from agent_compose_contract.results.run_list import AgentCounts, RunSummary
from agent_compose_contract.storage.agent_record import AgentRecord
from agent_compose_runtime.contract.models import given
from agent_compose_runtime.javascript import js_json
from agent_compose_runtime.javascript.js_text import well_formed
from agent_compose_runtime.workflow.storage.records import exit_code

NO_PHASE = "(no phase)"
#: What a dry run's steps are called in place of `done`, since nothing was done.
PLACEHOLDER = "placeholder"
#: The agent statuses, in the order in which they are shown, and what each is called in a tally.
STATUS_WORDS = {
    "done": "done",
    "cached": "cached",
    "error": "failed",
    "skipped": "skipped",
    "interrupted": "interrupted",
    "running": "running",
    "queued": "queued",
}
STATE_NOTES = {
    "interrupted": "Its process ended before the run did. Finished agents are stored, and a resume reuses them.",
    "unfinished": "It has not ended, and its runtime left no way to tell whether it is still running.",
}

_CONTROLS = re.compile(
    r"(?:\x1b\[|\x9b)[0-?]*[ -/]*[@-~]"  # Colours and cursor moves.
    r"|\x1b[\]PX^_][^\x07\x1b\n]*(?:\x07|\x1b\\)"  # Titles, links and the clipboard.
    r"|[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]"  # All other controls, and those that reorder text.
)


def plain(text: str) -> str:
    """`text` with nothing that a terminal would obey, but for tabs and newlines."""
    return _CONTROLS.sub("", well_formed(text))


def one_line(text: str, limit: int = 300) -> str:
    # Cut first, since an error can hold megabytes of a provider's output.
    line = " ".join(plain(text[: 10 * limit]).split())
    return line if len(line) <= limit else line[: limit - 1] + "…"


def shortened(text: str, limit: int, source: str) -> str:
    """`source` is where the user finds the rest."""
    rest = len(text) - limit
    return f"{text[:limit]}\n… {rest:,} more characters; {source} has them all" if rest > 0 else text


def plural(count: int, noun: str) -> str:
    return f"{count} {noun}{'s' * (count != 1)}"


def duration(milliseconds: float | MISSING | None) -> str:
    if not isinstance(milliseconds, int | float):
        return ""
    if milliseconds < 1000:
        return f"{milliseconds:.0f}ms"
    if milliseconds < 59_950:
        return f"{milliseconds / 1000:.1f}s"
    minutes, seconds = divmod(round(milliseconds / 1000), 60)
    return f"{minutes}m {seconds:02}s" if minutes < 60 else f"{minutes // 60}h {minutes % 60:02}m"


def moment(timestamp: str) -> str:
    return datetime.fromisoformat(timestamp).strftime("%Y-%m-%d %H:%M:%S UTC")


def age(timestamp: str) -> str:
    seconds = (datetime.now(UTC) - datetime.fromisoformat(timestamp)).total_seconds()
    for unit, length in (("d", 86_400), ("h", 3600), ("m", 60)):
        if seconds >= length:
            return f"{seconds // length:.0f}{unit} ago"
    return "just now"


def amount(count: int) -> str:
    if count < 1000:
        return str(count)
    return f"{count / 1e3:.1f}k" if count < 999_950 else f"{count / 1e6:.2f}M"


def tokens(usage: Usage | MISSING | None) -> str:
    return amount(usage.input_tokens + usage.output_tokens) if isinstance(usage, Usage) else ""


def cost(usage: Usage | MISSING | None) -> str:
    dollars = given(usage.cost_usd) if isinstance(usage, Usage) else None
    if dollars is None:
        return ""
    return f"${dollars:.4f}" if 0 < dollars < 0.1 else f"${dollars:.2f}"


def token_split(usage: Usage) -> str:
    cached = f" ({amount(usage.cached_input_tokens)} cached)" if usage.cached_input_tokens else ""
    return f"{amount(usage.input_tokens)} in{cached}, {amount(usage.output_tokens)} out"


def by_status(counts: AgentCounts) -> dict[str, int]:
    """The statuses that occur."""
    return {status: count for status in STATUS_WORDS if (count := getattr(counts, status))}


def tally(counts: AgentCounts, *, dry_run: bool) -> dict[str, str]:
    """The statuses that occur, each in words such as `2 failed`."""
    return {
        status: plural(count, PLACEHOLDER) if dry_run and status == "done" else f"{count} {STATUS_WORDS[status]}"
        for status, count in by_status(counts).items()
    }


def step_status(record: AgentRecord, *, dry_run: bool) -> str:
    """For a command that ended, its exit code says more than `done`."""
    if dry_run and record.status == "done":
        return PLACEHOLDER
    word, code = STATUS_WORDS[record.status], exit_code(record)
    if code is not None:
        word = f"exit {code}" if record.status == "done" else f"{word}, exit {code}"
    return f"{word}, stale" if record.stale is True else word


def step_tone(record: AgentRecord) -> str:
    """The status whose colour it has."""
    return "error" if exit_code(record) else record.status


def workflow_name(run: RunSummary) -> str:
    meta = given(run.meta)
    return meta.name if meta else ""


def joined(*parts: str) -> str:
    return " · ".join(filter(None, parts))


def tool_summary(call: ToolCall) -> str:
    """The tool's name, and what it works on: its command, its files, or the first text in its input."""
    arguments = call.input.values() if isinstance(call.input, dict) else ()
    files = ", ".join(change.path for change in given(call.changes) or ())
    subject = given(call.command) or files or next((value for value in arguments if isinstance(value, str)), "")
    return one_line(f"{call.name}: {subject}" if subject else call.name)


def tool_details(call: ToolCall) -> str:
    """Its whole input, unless the summary has that."""
    arguments = given(call.input) or given(call.command) or ""
    if isinstance(arguments, dict) and len(arguments) == 1:
        (only,) = arguments.values()
        arguments = only if isinstance(only, str) else arguments
    text = value_text(arguments)
    return "" if text in tool_summary(call) else text


def tool_outcome(result: ToolResult) -> str:
    text = "\n".join(dict.fromkeys(filter(None, (given(result.output), given(result.error))))).rstrip()
    return text if result.ok else f"failed: {text}".removesuffix(": ")


def cut_note(limit_bytes: int) -> str:
    return f"The events were cut here, at their limit of {limit_bytes / 2**20:g} MiB."


def value_text(value: object) -> str:
    return value if isinstance(value, str) else js_json.dumps(value, indent=True)
