"""The Claude Code CLI."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from agent_compose_contract.common.definitions import Usage
from agent_compose_runtime.context.mcp import Server, flattened
from agent_compose_runtime.contract.models import given
from agent_compose_runtime.javascript import js_json
from agent_compose_runtime.providers.base import (
    LaunchPlan,
    Provider,
    Site,
    TurnRequest,
    fits_in_argument,
    option,
    shared_folder_options,
)
from agent_compose_runtime.providers.events import Event, message_text, pretty
from agent_compose_runtime.providers.usage import make_usage, total_usage, with_cost

#: The host's names for the CLI's own variables.
_HOST_VARIABLES = {"ANTHROPIC_API_KEY": "LLM_API_KEY", "ANTHROPIC_BASE_URL": "LLM_API_ENDPOINT"}
#: From this version on, a resumed conversation goes on counting from its earlier totals.
_FIRST_CUMULATIVE_VERSION = (2, 1, 277)


@dataclass
class _ToolCall:
    """A call whose input is still arriving."""

    name: str
    input_pieces: list[str] = field(default_factory=list)


class Claude(Provider):
    name = "claude"
    npm_package = "@anthropic-ai/claude-code"
    tested_version = "2.1.220"
    executable_variables = ("CLAUDE_CODE_EXECUTABLE", "CLAUDE_CODE_PATH")
    executable_paths = ("/usr/bin/claude",)
    process_name = "Claude Code process"
    takes_schema = True
    lost_thread_pattern = "No conversation found with session ID"
    exit_code_counts = False

    @classmethod
    def plan(cls, request: TurnRequest, site: Site) -> LaunchPlan:
        files: dict[Path, str] = {}
        arguments = ["--output-format", "stream-json", "--verbose", "--input-format", "stream-json"]
        arguments += option("--effort", request.effort) + option("--model", request.model)
        schema = None if request.schema is None else _without_foreign_draft(request.schema)
        # The handshake has the schema too, but there one that does not compile is dropped without a word.
        if schema is not None and fits_in_argument(schema_json := js_json.dumps(schema)):
            arguments += ["--json-schema", schema_json]
        arguments += option("--resume", request.thread_id)
        if request.skills:
            arguments += ["--allowedTools", ",".join(f"Skill({skill})" for skill in request.skills)]
            arguments += ["--setting-sources=user"]
        if request.mcp_servers:
            # A file, because anyone can read argv and the servers hold secrets.
            config = site.scratch / "mcp.json"
            servers = {name: _server_entry(server) for name, server in request.mcp_servers.items()}
            files[config] = js_json.dumps({"mcpServers": servers})
            arguments += ["--mcp-config", str(config), "--strict-mcp-config"]
        arguments += ["--permission-mode", "bypassPermissions", "--allow-dangerously-skip-permissions"]
        arguments += ["--include-partial-messages", *shared_folder_options(request.roots)]
        frames = _frames(request, schema)
        return LaunchPlan(arguments, _environment(site.environment), frames, request.roots.workspace, files)

    def __init__(self) -> None:
        super().__init__()
        self._tool_calls: dict[float, _ToolCall] = {}
        #: A background task that ends starts another round, with an `init` and a `result` of its own.
        self._rounds_started = self._rounds_ended = 0
        self._has_structured_output = False

    def on_event(self, event: Event) -> None:
        if self.finished and self._rounds_ended >= self._rounds_started and event.text("subtype") != "init":
            return
        self.thread_id = event.text("session_id") or self.thread_id
        match event.text("type"):
            case "stream_event":
                self._on_stream_event(event.child("event"))
            case "assistant":
                self.final_text = self.final_text or message_text(event.child("message"))
            case "tool_use_summary" if event.text("summary"):
                self.write_line(f"\n{event.text('summary')}")
            case "auth_status":
                for line in filter(None, ["\n".join(event.texts("output")), event.text("error")]):
                    self.write_line(line)
            case "system":
                self._on_system(event)
            case "result":
                self._on_result(event)

    def unfinished(self) -> str | None:
        return None if self._rounds_ended else super().unfinished()

    def _on_stream_event(self, event: Event) -> None:
        index, block, delta = event.number("index"), event.child("content_block"), event.child("delta")
        match event.text("type"), delta.text("type"):
            case "content_block_start", _ if block.text("name"):
                if block.get("input") == {}:
                    self._tool_calls[index] = _ToolCall(block.text("name"))
                else:
                    self._write_tool_call(
                        block.text("name"), "" if block.get("input") is None else pretty(block.get("input"))
                    )
            case "content_block_delta", "text_delta":
                self.write(delta.text("text"))
            case "content_block_delta", "thinking_delta":
                self.write(delta.text("thinking"))
            case "content_block_delta", "input_json_delta" if index in self._tool_calls:
                self._tool_calls[index].input_pieces.append(delta.text("partial_json"))
            case "content_block_stop", _ if index in self._tool_calls:
                call = self._tool_calls.pop(index)
                self._write_tool_call(call.name, _pretty_if_json("".join(call.input_pieces) or "{}"))

    def _write_tool_call(self, name: str, shown_input: str) -> None:
        self.write_line(f"\n[tool:{name}]")
        if shown_input:
            self.write_line(shown_input)
        self.write_line()

    def _on_system(self, event: Event) -> None:
        match event.text("subtype"):
            case "local_command_output":
                self.write_line(event.text("content"))
            case "api_retry":
                cause = " ".join(str(event.get(key)) for key in ("error_status", "error") if event.get(key))
                attempt = f"attempt {event.number('attempt')} of {event.number('max_retries')}"
                self.warn(f"claude is retrying a failed request ({cause or 'no response'}), {attempt}")
            case "init":
                self._on_init(event)

    def _on_init(self, event: Event) -> None:
        self._rounds_started += 1
        self.finished = self.failure is not None
        if self._rounds_started > 1:
            return
        version = tuple(map(int, re.findall(r"[0-9]{1,9}", event.text("claude_code_version"))))
        self.usage_is_cumulative = version >= _FIRST_CUMULATIVE_VERSION
        for server in event.children("mcp_servers"):
            if server.text("status") in ("failed", "needs-auth"):
                self.warn(f"MCP server {server.text('name')} did not connect: {server.text('status')}")

    def _on_result(self, event: Event) -> None:
        self.finished = True
        self._rounds_ended += 1
        self.usage = self._usage_in(event) or self.usage
        if event.text("subtype") != "success" or event.get("is_error") is True:
            status = str(event.get("api_error_status") or "")
            self.failure = (
                event.text("result") or "; ".join(event.texts("errors")) or status or "claude execution failed"
            )
            return
        self.stop_reason = event.text("stop_reason") or self.stop_reason
        if "structured_output" in event.fields:
            self._has_structured_output = True
            self.final_text = js_json.dumps(event.get("structured_output"))
        elif not self._has_structured_output:
            self.final_text = event.text("result") or self.final_text

    def _usage_in(self, result: Event) -> Usage | None:
        own, models = result.child("usage"), result.child("modelUsage")
        main = _tokens(own, "input_tokens", "cache_creation_input_tokens", "cache_read_input_tokens", "output_tokens")
        # If no call was answered, running totals are only those of earlier turns.
        if not own.fields or (self.usage_is_cumulative and not main.input_tokens):
            return None
        # `usage` leaves out the subagents' calls. `modelUsage` has all.
        keys = ("inputTokens", "cacheCreationInputTokens", "cacheReadInputTokens", "outputTokens")
        usage = total_usage(_tokens(models.child(name), *keys) for name in models.fields) or main
        return with_cost(usage, result.number("total_cost_usd"))


def _tokens(counts: Event, fresh: str, written: str, read: str, output: str) -> Usage:
    tokens_in = counts.number(fresh) + counts.number(written) + counts.number(read)
    return make_usage(input=tokens_in, output=counts.number(output), cached=counts.number(read))


def _without_foreign_draft(schema: Mapping[str, object]) -> Mapping[str, object]:
    """It refuses a schema that names any draft but 7, although most mean the same in that one."""
    if "draft-07" in str(schema.get("$schema")):
        return schema
    return {key: value for key, value in schema.items() if key != "$schema"}


def _frames(request: TurnRequest, schema: Mapping[str, object] | None) -> str:
    """The handshake and the message. The schema and the system prompt go here too, since argv has a size limit."""
    # Without `systemPromptSnapshot`, a resumed conversation keeps its first system prompt.
    initialize: dict[str, object] = {
        "subtype": "initialize",
        "forwardSubagentText": True,
        "systemPromptSnapshot": False,
    }
    initialize |= {"appendSystemPrompt": request.system_context} if request.system_context else {"systemPrompt": [""]}
    if schema is not None:
        initialize["jsonSchema"] = schema
    if request.skills:
        initialize["skills"] = request.skills
    message = {"role": "user", "content": [{"type": "text", "text": request.prompt}]}
    frames = (
        {"request_id": "initialize", "type": "control_request", "request": initialize},
        {"type": "user", "session_id": "", "message": message, "parent_tool_use_id": None},
    )
    return "".join(js_json.dumps(frame) + "\n" for frame in frames)


def _environment(inherited: Mapping[str, str]) -> dict[str, str]:
    # It refuses to skip permissions as root unless it is told that this is a sandbox.
    environment = {"CLAUDE_CODE_ENTRYPOINT": "sdk-ts", **inherited, "IS_SANDBOX": "1"}
    for meant_for_other_programs in ("NODE_OPTIONS", "DEBUG"):
        environment.pop(meant_for_other_programs, None)
    for own, hosts in _HOST_VARIABLES.items():
        if inherited.get(hosts) and not inherited.get(own):
            environment[own] = inherited[hosts]
    return environment


def _server_entry(server: Server) -> dict[str, object]:
    if server.type == "local":
        return {
            "type": "stdio",
            "command": server.command,
            "args": given(server.args) or [],
            **flattened("env", server.env),
        }
    return {"type": given(server.transport) or "http", "url": server.url, **flattened("headers", server.headers)}


def _pretty_if_json(text: str) -> str:
    try:
        return pretty(js_json.loads(text))
    except js_json.JsonError:
        return text
