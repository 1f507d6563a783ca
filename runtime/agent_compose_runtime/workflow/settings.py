"""What the command line decides for a whole run."""

import os
import shlex
import uuid
from collections.abc import Iterable
from dataclasses import dataclass

from agent_compose_contract.cli.workflow import WorkflowArgs
from agent_compose_runtime.context.roots import Roots, absolute, resolve_roots
from agent_compose_runtime.contract.models import given
from agent_compose_runtime.contract.schemas import PROGRAM, flag_name
from agent_compose_runtime.errors import UserError
from agent_compose_runtime.javascript.js_text import number_text

MAX_CONCURRENCY = 16


@dataclass(frozen=True)
class RunSettings:
    args: WorkflowArgs
    roots: Roots
    run_id: str
    resume_run_id: str
    concurrency: int

    @classmethod
    def of(cls, args: WorkflowArgs) -> "RunSettings":
        run_id, resume_run_id = given(args.run_id) or f"run_{uuid.uuid4()}", given(args.resume_run_id) or ""
        if run_id == resume_run_id:
            raise UserError("workflow runId must differ from resumeRunId")
        wanted = given(args.concurrency)
        concurrency = max(1, min(MAX_CONCURRENCY, _cpu_count() - 2 if wanted is None else int(wanted)))
        return cls(args, resolve_roots(args.state_root, args.workspace, args.home), run_id, resume_run_id, concurrency)

    @property
    def command_line(self) -> list[str]:
        """The arguments that repeat this run from any folder, without its run ids."""
        values = self.args.model_dump(exclude_defaults=True, exclude={"run_id", "resume_run_id"})
        values |= {name: absolute(values[name]) for name in ("scriptFile", "argsFile") if values.get(name)}
        values |= {"stateRoot": self.roots.state, "workspace": self.roots.workspace, "home": self.roots.home}
        words = ["workflow"]
        for name, value in values.items():
            words.append(flag_name(name))
            if value is not True:
                words.append(number_text(value) if isinstance(value, float) else str(value))
        return words


def resume_command(command_line: Iterable[str], run_id: str) -> str:
    return shlex.join([PROGRAM, *command_line, "--resume-run-id", run_id])


def _cpu_count() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
