"""What each call of the API does. These block, on the thread that `api.job` gives them."""

import json
import os
import re
from collections.abc import Mapping, Sequence
from typing import Any, TypeVar

from pydantic import BaseModel

from agent_compose_contract.cli.exec import ExecArgs
from agent_compose_contract.cli.prompt import PromptArgs
from agent_compose_contract.cli.runs_list import RunsListArgs
from agent_compose_contract.cli.runs_show import RunsShowArgs
from agent_compose_contract.cli.workflow import WorkflowArgs
from agent_compose_contract.host.exec_request import ProgramRequest, ShellRequest
from agent_compose_contract.results.agent_result import AgentResult
from agent_compose_contract.results.command_result import CommandResult
from agent_compose_contract.results.run_list import RunList
from agent_compose_contract.results.run_report import RunReport
from agent_compose_contract.results.workflow_result import CompletedWorkflow, FailedWorkflow, WorkflowResult
from agent_compose_runtime.api.child import Child, json_fields
from agent_compose_runtime.api.job import Caller
from agent_compose_runtime.api.options import CommandOptions, PromptOptions, RuntimeOptions, StrPath, WorkflowOptions
from agent_compose_runtime.api.output import (
    LOG,
    Ending,
    WorkflowEvents,
    frame_event,
    json_value,
    log_warning,
    validated,
)
from agent_compose_runtime.contract.models import read_model
from agent_compose_runtime.errors import UserError
from agent_compose_runtime.javascript.js_text import to_utf8

Expected = TypeVar("Expected")

#: Every script has this declaration, and no path does.
_META = re.compile(r"\bexport\s+const\s+meta\b")
#: Half of what Linux allows for one argument.
_LONGEST_ARGS_WORD = 2**16
_NO_LIMIT = 2**53 - 1
_REQUEST_FIELDS = ("cwd", "timeout_ms", "max_output_bytes", "artifact_dir", "runtime_root")


def prompt(text: str, provider: str, options: PromptOptions, caller: Caller) -> AgentResult:
    with _child(options, PromptOptions) as child:
        flags = {"provider": provider, "message_file": child.input_file("message.txt", to_utf8(text))}
        if (schema := options.get("output_schema")) is not None:
            _refuse_both(options, "output_schema", "output_schema_file")
            flags["output_schema_file"] = child.input_file("schema.json", _json(dict(schema)))
        # In frames also with no `on_event`, since only they tell a failure's kind.
        ending, code = _run(child, child.arguments("cli/prompt", PromptArgs, **flags), caller, in_frames=True)
    result = _expect(ending.result(code), AgentResult)
    if caller.on_event and not ending.is_frame:
        LOG.warning("on_event got no events, since the runtime did not print frames for prompt")
    return result


def run_workflow(script: StrPath, options: WorkflowOptions, caller: Caller) -> WorkflowResult:
    with _child(options, WorkflowOptions) as child:
        flags: dict[str, object] = {"script_file": script, "args": None}
        if isinstance(script, str) and _META.search(script):
            flags["script_file"] = child.input_file("workflow.js", to_utf8(script))
        if "args" in options:
            _refuse_both(options, "args", "args_file")
            args = _json(options["args"])
            if child.is_this_runtime and len(args) < _LONGEST_ARGS_WORD:
                # `runs resume` repeats the command line, when a temporary file is long gone. The original lacks --args.
                flags["args"] = args.decode()
            else:
                flags["args_file"] = child.input_file("args.json", args)
        ending, code = _run(child, child.arguments("cli/workflow", WorkflowArgs, **flags), caller)
    result = ending.result(code)
    return result if isinstance(result, FailedWorkflow) else _expect(result, CompletedWorkflow)


def run_command(program: str | Sequence[StrPath], options: CommandOptions, caller: Caller) -> CommandResult:
    with _child(options, CommandOptions) as child:
        request = _command_request(program, options, child)
        if caller.on_event:
            # `exec` mirrors the output too, but with no line between that and its own words.
            roots = json_fields({name: options.get(name) for name in ("state_root", "workspace", "home")})
            child.stdin = _json({"v": 1, "seq": 0, "type": "command", "request": request, **roots}) + b"\n"
            ending, code = _run(child, ["stream"], caller, in_frames=True)
        else:
            request_file = child.input_file("command-request.json", _json(request))
            ending = Ending()
            arguments = child.arguments("cli/exec", ExecArgs, request_file=request_file)
            code = child.run(arguments, ending.add_stdout, ending.add_stderr, caller.cancellation)
    return _expect(ending.result(code, in_frames=bool(caller.on_event)), CommandResult)


def list_runs(options: RuntimeOptions, caller: Caller) -> RunList:
    listing: RunList = validated(RunList, _report("cli/runs-list", RunsListArgs, options, caller), "list of runs")
    return listing


def read_run(run_id: str, options: RuntimeOptions, caller: Caller) -> RunReport:
    value = _report("cli/runs-show", RunsShowArgs, options, caller, run_id=run_id)
    report: RunReport = validated(RunReport, value, "report")
    return report


def _child(options: Mapping[str, object], known: type) -> Child:
    for name in options:
        if name not in known.__annotations__:
            raise TypeError(f"unexpected keyword argument {name!r}; expected: {', '.join(known.__annotations__)}")
    return Child(options)


def _run(child: Child, arguments: list[str], caller: Caller, *, in_frames: bool = False) -> tuple[Ending, int]:
    """Events are frames on stdout, or else marked lines on stderr."""
    ending, workflow = Ending(), WorkflowEvents(start_their_lines=child.is_this_runtime)

    def on_stdout(line: bytes) -> None:
        ending.add_stdout(line)
        if in_frames:
            caller.tell(frame_event, line)

    def on_stderr(line: bytes) -> None:
        ending.add_stderr(line)
        log_warning(line)
        if not in_frames:
            caller.tell(workflow.read, line)

    return ending, child.run(arguments, on_stdout, on_stderr, caller.cancellation, in_frames=in_frames)


def _report(schema_name: str, model: type[BaseModel], options: RuntimeOptions, caller: Caller, **flags: str) -> Any:
    ending, lines = Ending(), list[bytes]()

    def on_stderr(line: bytes) -> None:
        ending.add_stderr(line)
        log_warning(line)

    with _child(options, RuntimeOptions) as child:
        arguments = child.arguments(schema_name, model, json=True, **flags)
        if code := child.run(arguments, lines.append, on_stderr, caller.cancellation):
            raise ending.failure(code)
    return json_value(b"\n".join(lines))


def _command_request(program: str | Sequence[StrPath], options: CommandOptions, child: Child) -> dict[str, object]:
    request = json_fields({name: options.get(name) for name in _REQUEST_FIELDS})
    if not options.get("artifact_dir"):
        if options.get("via_stdin") and not options.get("shared_folder"):
            raise UserError("via_stdin needs artifact_dir or shared_folder, for the files of the command's output")
        request = {"maxOutputBytes": _NO_LIMIT} | request | {"artifactDir": str(child.folder)}
    if isinstance(program, str):
        request |= {"mode": "shell", "script": program}
    else:
        name, *words = [os.fspath(word) for word in program] or [""]
        request |= {"mode": "exec", "command": name, "args": words}
    read_model(ShellRequest if isinstance(program, str) else ProgramRequest, request, "invalid argument")
    return request


def _refuse_both(options: Mapping[str, object], value: str, file: str) -> None:
    if options.get(file) is not None:
        raise UserError(f"{value} and {file} cannot be used together")


def _json(value: object) -> bytes:
    return json.dumps(value, allow_nan=False, separators=(",", ":")).encode()


def _expect(result: object, model: type[Expected]) -> Expected:
    if not isinstance(result, model):
        raise UserError(f"the runtime printed the result of another command: {type(result).__name__}")
    return result
