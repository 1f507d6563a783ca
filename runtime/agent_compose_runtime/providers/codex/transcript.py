"""The original's wording of a Codex turn."""

from pydantic import MISSING

from agent_compose_contract.events.agent_event import ErrorEvent, ReasoningDelta, TextDelta, Todo, ToolCall, ToolResult
from agent_compose_runtime.contract.models import given
from agent_compose_runtime.providers.cli_events import pretty
from agent_compose_runtime.providers.items import PartialOutput, Shown
from agent_compose_runtime.providers.transcript import Transcript, line


class CodexTranscript(Transcript):
    def __init__(self) -> None:
        self._calls: dict[str, ToolCall] = {}
        #: What was written of each command's output, and under None of the plan.
        self._written: dict[str | None, str] = {}

    def pieces(self, item: Shown) -> list[str]:
        match item:
            case TextDelta() | ReasoningDelta():
                return [item.text]
            case ErrorEvent():
                return [line(item.message)]
            case ToolCall() if item.id not in self._calls:
                self._calls[item.id] = item
                return [line(_heading(item))]
            case PartialOutput():
                return self._unwritten(item.call_id, item.output)
            case ToolResult() if self._calls[item.id].tool_kind == "execute":
                return self._unwritten(item.id, given(item.output) or "")
            case ToolResult() if outcome := given(item.output if item.ok else item.error):
                return [line(outcome)]
            case Todo():
                tasks = "".join(f"[{'x' if task.completed else ' '}] {task.text}\n" for task in item.items)
                return self._unwritten(None, f"\n[todo]\n{tasks}")
        return []

    def _unwritten(self, key: str | None, text: str) -> list[str]:
        earlier = self._written.get(key, "")
        self._written[key] = text or earlier
        return [text.removeprefix(earlier)]


def _heading(call: ToolCall) -> str:
    match call.tool_kind:
        case "execute":
            return f"\n$ {call.command}"
        case "edit":
            return "\n[file_change]" + "".join(f"\n{file.kind}: {file.path}" for file in given(call.changes) or ())
        case "fetch" if isinstance(call.input, dict):
            return f"\n[web_search] {call.input['query']}"
    return f"\n[mcp:{call.name}]" + ("" if call.input is MISSING else f"\n{pretty(call.input)}")
