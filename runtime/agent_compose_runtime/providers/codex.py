"""The Codex CLI."""

import signal
from collections.abc import Mapping
from pathlib import Path

from agent_compose_runtime.javascript import js_json
from agent_compose_runtime.javascript.js_text import well_formed
from agent_compose_runtime.providers.base import (
    LaunchPlan,
    Provider,
    Site,
    TurnRequest,
    fits_in_argument,
    option,
    shared_folder_options,
)
from agent_compose_runtime.providers.events import Event, pretty, text_of
from agent_compose_runtime.providers.usage import make_usage


class Codex(Provider):
    name = "codex"
    npm_package = "@openai/codex"
    tested_version = "0.146.0"
    executable_variables = ("CODEX_BIN", "AGENT_COMPOSE_CODEX_BIN")
    executable_paths = ("/usr/bin/codex", "/usr/local/bin/codex")
    searches_login_path = True
    process_name = "Codex Exec"
    takes_schema = True
    # The host writes the servers into Codex's own config.
    takes_mcp = False
    loads_skills = "context"
    binds_context = True
    lost_thread_pattern = "no rollout found for thread id"
    loose_schema_pattern = r"(?i)invalid[ _](json[ _])?schema|response_format|text\.format|additionalProperties"
    streams_events = True
    # On SIGTERM it leaves the running command behind.
    stop_signal = signal.SIGINT

    @classmethod
    def plan(cls, request: TurnRequest, site: Site) -> LaunchPlan:
        files: dict[Path, str] = {}
        arguments = ["exec", "--experimental-json"]
        if request.system_context:
            instructions = f"developer_instructions={_toml_string(request.system_context)}"
            if fits_in_argument(instructions):
                arguments += ["--config", instructions]
            else:
                profile = site.scratch.name
                files[_codex_home(site.environment) / f"{profile}.config.toml"] = instructions + "\n"
                arguments += ["--profile", profile]
        arguments += option("--model", request.model)
        arguments += ["--sandbox", "danger-full-access", "--cd", str(request.roots.workspace)]
        arguments += [*shared_folder_options(request.roots), "--skip-git-repo-check"]
        if request.schema is not None:
            schema_file = site.scratch / "schema.json"
            files[schema_file] = js_json.dumps(request.schema)
            arguments += option("--output-schema", schema_file)
        if request.effort:
            arguments += ["--config", f"model_reasoning_effort={_toml_string(request.effort)}"]
        arguments += ["--config", "sandbox_workspace_write.network_access=true", "--config", 'approval_policy="never"']
        arguments += option("resume", request.thread_id)
        environment = {"CODEX_INTERNAL_ORIGINATOR_OVERRIDE": "codex_sdk_ts", **site.environment}
        return LaunchPlan(arguments, environment, request.prompt, cwd=None, files=files)

    def __init__(self) -> None:
        super().__init__()
        self.usage_is_cumulative = True
        self._written: dict[str, str] = {}
        self._announced: set[tuple[str, str]] = set()

    def on_event(self, event: Event) -> None:
        match event.text("type"):
            case "thread.started":
                self.thread_id = event.text("thread_id") or self.thread_id
            case "turn.completed" if not self.finished:
                self.finished, self.failure = True, None
                if (usage := event.child("usage")).fields:
                    self.usage = make_usage(
                        input=usage.number("input_tokens"),
                        output=usage.number("output_tokens"),
                        cached=usage.number("cached_input_tokens"),
                    )
            case "turn.failed":
                self.finished = True
                self.failure = event.text("error", "message") or "codex turn failed"
            case "error":
                # It is the turn's failure only if no closing event follows.
                self.failure = self.failure if self.finished else event.text("message") or None
                if event.text("message").startswith("Reconnecting"):
                    # Newer versions wait for the network without end, and this is the only sign of it.
                    self.warn(f"codex is retrying a failed request: {event.text('message')}")
            case kind:
                self._on_item(event.child("item"), completed=kind == "item.completed")

    def _on_item(self, item: Event, *, completed: bool) -> None:
        match item.text("type"):
            case "agent_message":
                self._write_delta(item, item.text("text"))
                if completed and item.text("text"):
                    self.final_text = item.text("text")
            case "reasoning":
                self._write_delta(item, item.text("text"))
            case "command_execution":
                self._announce(item, "command", f"\n$ {item.text('command')}")
                self._write_delta(item, item.text("aggregated_output"))
            case "file_change":
                if changes := [f"{change.text('kind')}: {change.text('path')}" for change in item.children("changes")]:
                    self._announce(item, "changes", "\n".join(["\n[file_change]", *changes]))
            case "mcp_tool_call":
                self._on_tool_call(item)
            case "web_search":
                queries = ", ".join(item.texts("action", "queries"))
                query = item.text("query") or item.text("action", "query") or queries
                if query or completed:
                    self._announce(item, "search", f"\n[web_search] {query}")
            case "todo_list":
                tasks = [
                    f"[{'x' if task.get('completed') else ' '}] {task.text('text')}" for task in item.children("items")
                ]
                if tasks:
                    self._write_delta(item, "\n".join(["\n[todo]", *tasks, ""]))
            case "error":
                self.write_line(item.text("message") or "codex item error")

    def _on_tool_call(self, item: Event) -> None:
        arguments = "" if item.get("arguments") is None else f"\n{pretty(item.get('arguments'))}"
        self._announce(item, "call", f"\n[mcp:{item.text('server')}/{item.text('tool')}]{arguments}")
        outcomes = {"completed": text_of(item.get("result")), "failed": item.text("error", "message")}
        if outcome := outcomes.get(item.text("status")):
            self._announce(item, "outcome", outcome)

    def _announce(self, item: Event, part: str, line: str) -> None:
        """Write a part of an item once, although the item comes again with every update."""
        if (item.text("id"), part) not in self._announced:
            self._announced.add((item.text("id"), part))
            self.write_line(line)

    def _write_delta(self, item: Event, text: str) -> None:
        if text:
            self.write(text.removeprefix(self._written.get(item.text("id"), "")))
            self._written[item.text("id")] = text


def _toml_string(text: str) -> str:
    # JSON's escapes are TOML's, except that TOML refuses surrogates and a raw DEL. Codex would then use the
    # literal as it stands, escapes and all.
    return js_json.dumps(well_formed(text)).replace("\x7f", "\\u007f")


def _codex_home(environment: Mapping[str, str]) -> Path:
    return Path(environment.get("CODEX_HOME") or Path(environment.get("HOME") or Path.home(), ".codex"))
