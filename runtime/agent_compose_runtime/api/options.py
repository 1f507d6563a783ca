"""The keyword arguments. Those that are flags mean what the flags mean, and None is the same as leaving one out."""

import os
from collections.abc import Callable, Mapping, Sequence
from typing import Any, Literal, TypeAlias, TypedDict

StrPath: TypeAlias = str | os.PathLike[str]


class RuntimeOptions(TypedDict, total=False):
    #: The words that start another runtime, or a function from the runtime's arguments to the whole command line.
    command: Sequence[StrPath] | Callable[[list[str]], Sequence[StrPath]] | None
    #: Added to the caller's environment, for this call alone. None unsets a variable.
    env: Mapping[str, str | None] | None
    state_root: StrPath | None
    workspace: StrPath | None


class WorkOptions(RuntimeOptions, total=False):
    home: StrPath | None
    #: Where the call's temporary files go, for a runtime that sees only some of the caller's folders.
    shared_folder: StrPath | None
    #: Send the call's first input on stdin, for a runtime that sees none of them.
    via_stdin: bool | None


class PromptOptions(WorkOptions, total=False):
    #: The JSON Schema that the answer must follow, in place of `output_schema_file`.
    output_schema: Mapping[str, Any] | None
    output_schema_file: StrPath | None
    model: str | None
    acp_command: str | None
    effort: str | None
    read_only: bool | None
    skill: Sequence[str] | None
    thread: Literal["new", "continue"] | None
    schema_fallback: bool | None


class WorkflowOptions(WorkOptions, total=False):
    #: The script's `args`: any JSON value. None is `null`.
    args: object
    args_file: StrPath | None
    provider: str | None
    model: str | None
    acp_command: str | None
    concurrency: float | None
    token_budget: float | None
    run_id: str | None
    resume_run_id: str | None
    reuse_after_edit: bool | None
    stale: Literal["rerun", "reuse"] | None
    rerun: Sequence[str] | None
    dry_run: bool | None
    budget_basis: Literal["estimate", "reported"] | None
    retries: int | None
    schema_fallback: bool | None
    roles: bool | None
    dialect: Literal["agent-compose", "claude-code"] | None


class CommandOptions(WorkOptions, total=False):
    cwd: StrPath | None
    timeout_ms: float | None
    #: Without `artifact_dir` there is no limit by default, since the result is then the only copy.
    max_output_bytes: int | None
    #: Keeps the files that `artifacts` names. Without it they are removed when the call ends.
    artifact_dir: StrPath | None
    runtime_root: StrPath | None
