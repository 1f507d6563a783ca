"""What holds for a whole run."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Literal

from agent_compose_runtime.context.roots import Roots
from agent_compose_runtime.errors import UserError

MAX_CONCURRENCY = 16


@dataclass(frozen=True, kw_only=True)
class RunSettings:
    script_file: Path
    roots: Roots
    #: What agents and git inherit.
    environment: Mapping[str, str] = field(repr=False)
    run_id: str
    #: The arguments that repeat this run from any folder, without its run ids.
    command_line: list[str]
    args_file: str = ""
    args_json: str | None = None
    #: Each is `key=value`.
    arg_pairs: tuple[str, ...] = ()
    resume_run_id: str = ""
    provider: str = "codex"
    acp_command: str = ""
    model: str = ""
    wanted_concurrency: float | None = None
    token_budget: float | None = None
    budget_basis: Literal["estimate", "reported"] = "estimate"
    retries: int = 0
    schema_fallback: bool = False
    roles: bool = False
    dialect: Literal["agent-compose", "claude-code"] = "agent-compose"
    reuse_after_edit: bool = False
    stale: Literal["rerun", "reuse"] = "reuse"
    #: Ids, labels and phases of the steps that must not be reused.
    rerun: tuple[str, ...] = ()
    dry_run: bool = False
    #: Under `run`, where a likely mistake is an error, and no message need have the original's words.
    for_people: bool = False

    def __post_init__(self) -> None:
        if self.run_id == self.resume_run_id:
            raise UserError("workflow runId must differ from resumeRunId")
        if self.rerun and not self.resume_run_id:
            raise UserError("--rerun needs a run to resume")

    @cached_property
    def concurrency(self) -> int:
        return concurrency_for(self.wanted_concurrency)


def concurrency_for(wanted: float | None) -> int:
    return max(1, min(MAX_CONCURRENCY, len(os.sched_getaffinity(0)) - 2 if wanted is None else int(wanted)))
