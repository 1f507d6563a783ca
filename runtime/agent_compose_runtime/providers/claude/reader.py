"""Claude's events: its steps, its notices and its usage."""

import re

from agent_compose_contract.events.agent_event import Compaction, StopReason, UsageEvent
from agent_compose_runtime.notices import Notice
from agent_compose_runtime.providers import agent_events
from agent_compose_runtime.providers.claude.rounds import Rounds
from agent_compose_runtime.providers.claude.tool_calls import ToolCalls
from agent_compose_runtime.providers.cli_events import CliEvent
from agent_compose_runtime.providers.items import Aside, Items, RunningTotals, ThreadId
from agent_compose_runtime.providers.launch import TurnRequest, effort_warning
from agent_compose_runtime.providers.outcomes import Answered, Failed, Unfinished
from agent_compose_runtime.providers.profile import Profile
from agent_compose_runtime.providers.reader import Reader
from agent_compose_runtime.providers.transcript import line

#: From this version on, a resumed conversation goes on counting from its earlier totals.
_FIRST_CUMULATIVE_VERSION = (2, 1, 277)
#: What still counts after a result: the start of another round, and what leads to it.
_SUBTYPES_BETWEEN_ROUNDS = ("init", "task_started", "task_notification")
#: How long it may take to start a round that is still to come, and that holds the real answer.
_NEXT_ROUND_SECONDS = 30.0
_STOP_REASONS: dict[str, StopReason] = {
    "end_turn": "stop",
    "stop_sequence": "stop",
    "tool_use": "tool_use",
    "max_tokens": "max_tokens",
    "model_context_window_exceeded": "max_tokens",
    "refusal": "error",
}


class ClaudeReader(Reader):
    def __init__(self, profile: Profile, request: TurnRequest) -> None:
        super().__init__(profile, request)
        self._tool_calls = ToolCalls()
        self._rounds = Rounds()
        self._between_rounds = False
        self._usage: UsageEvent | None = None
        self._counts_whole_thread = False

    def feed(self, event: CliEvent) -> Items:
        has_said_all = self.is_over and self._rounds.ended >= self._rounds.started
        if has_said_all and event.text("subtype") not in _SUBTYPES_BETWEEN_ROUNDS:
            return
        yield ThreadId(event.text("session_id"))
        parent = event.text("parent_tool_use_id")
        if not parent:
            yield from self._rounds.feed(event)
        match event.text("type"):
            case "stream_event":
                yield from self._on_stream_event(event.child("event"), parent)
            case "assistant":
                yield from self._tool_calls.unstreamed(event.child("message"), parent, self._step)
            case "user":
                yield from self._tool_calls.results(event.child("message"), parent, self._step)
            case "tool_use_summary" if event.text("summary"):
                yield Aside(line(f"\n{event.text('summary')}"))
            case "auth_status":
                yield from (
                    Aside(line(text)) for text in ("\n".join(event.texts("output")), event.text("error")) if text
                )
            case "control_response" if (applied := event.child("response", "response", "applied")).fields:
                if (used := applied.text("effort")) != self._request.effort:
                    yield Notice(effort_warning(applied.text("model"), self._request.effort, used))
            case "system":
                yield from self._on_system(event)
            case "result":
                self._between_rounds = True
                self._usage = self._usage_in(event) or self._usage

    def flush(self) -> Items:
        # Each round's result counts the rounds before it too.
        if self._counts_whole_thread:
            yield RunningTotals(self._usage)
        elif self._usage:
            yield self._usage

    @property
    def is_over(self) -> bool:
        return self._between_rounds or self._rounds.failure is not None

    @property
    def patience(self) -> float | None:
        return _NEXT_ROUND_SECONDS if self.is_over and self._rounds.owes_a_round else super().patience

    def verdict(self) -> Answered | Failed | Unfinished:
        return self._rounds.verdict()

    def _on_stream_event(self, event: CliEvent, parent: str) -> Items:
        delta, place = event.child("delta"), {"step": self._step, "block_index": int(event.number("index"))}
        match event.text("type"), delta.text("type"):
            case "content_block_delta", "text_delta" | "thinking_delta" if parent:
                yield Aside(delta.text("text") or delta.text("thinking"))
            case "content_block_delta", "text_delta":
                yield from agent_events.text_delta(delta.text("text"), **place)
            case "content_block_delta", "thinking_delta":
                yield from agent_events.reasoning_delta(delta.text("thinking"), **place)
            case "message_start", _ if not parent:
                yield self._start_step()
            case "message_delta", _ if not parent:
                yield self._end_step(delta.text("stop_reason"), _STOP_REASONS)
            case _:
                yield from self._tool_calls.streamed(event, parent, self._step)

    def _on_system(self, event: CliEvent) -> Items:
        match event.text("subtype"):
            case "local_command_output":
                yield Aside(line(event.text("content")))
            case "api_retry":
                cause = " ".join(str(event.get(key)) for key in ("error_status", "error") if event.get(key))
                cause, attempt, most = cause or "no response", event.number("attempt"), event.number("max_retries")
                yield agent_events.retry(cause, attempt, most)
                yield Notice(f"claude is retrying a failed request ({cause}), attempt {attempt} of {most}")
            case "status" if event.text("status") == "compacting":
                yield Compaction(kind="compaction", phase="start")
            case "compact_boundary":
                yield Compaction(kind="compaction", phase="end")
            case "init":
                yield from self._on_init(event)

    def _on_init(self, event: CliEvent) -> Items:
        self._between_rounds = False
        if self._rounds.started > 1:
            return
        version = tuple(map(int, re.findall(r"[0-9]{1,9}", event.text("claude_code_version"))))
        self._counts_whole_thread = version >= _FIRST_CUMULATIVE_VERSION
        for server in event.children("mcp_servers"):
            if server.text("status") in ("failed", "needs-auth"):
                yield Notice(f"MCP server {server.text('name')} did not connect: {server.text('status')}")

    def _usage_in(self, result: CliEvent) -> UsageEvent | None:
        own, by_model = result.child("usage"), result.child("modelUsage")
        keys = ("input_tokens", "cache_creation_input_tokens", "cache_read_input_tokens", "output_tokens")
        counts = [own.number(key) for key in keys]
        # If no call was answered, running totals are only those of earlier turns.
        if not own.fields or (self._counts_whole_thread and not any(counts[:3])):
            return None
        if by_model.fields:
            # `usage` leaves out the subagents' calls. `modelUsage` has all.
            keys = ("inputTokens", "cacheCreationInputTokens", "cacheReadInputTokens", "outputTokens")
            counts = [sum(by_model.number(model, key) for model in by_model.fields) for key in keys]
        uncached, written, cached, output = counts
        cost = result.number("total_cost_usd")
        return agent_events.usage(
            "turn", uncached=uncached, cached=cached, cache_write=written, output=output, cost=cost
        )
