"""`run`: `workflow` for people. It fills in what a host would say, and its output is for reading."""

import os
import re
import secrets
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from agent_compose_contract.cli.run import RunArgs
from agent_compose_contract.cli.workflow import WorkflowArgs
from agent_compose_contract.results.workflow_result import CompletedWorkflow
from agent_compose_runtime.cli.reports import print_json_value, reporting
from agent_compose_runtime.cli.run_settings import repeatable, run_settings, takes_live_view
from agent_compose_runtime.cli.streams import stderr
from agent_compose_runtime.context.roots import find_roots
from agent_compose_runtime.contract.command_lines import command_line
from agent_compose_runtime.contract.models import given
from agent_compose_runtime.errors import UserError
from agent_compose_runtime.process.cancellation import Cancellation
from agent_compose_runtime.providers import cli_profiles, provider_named
from agent_compose_runtime.turns.executables import find_executable, install_command
from agent_compose_runtime.views.progress.live import ProgressView
from agent_compose_runtime.views.progress.plain import PlainView
from agent_compose_runtime.views.progress.summary import summary_blocks
from agent_compose_runtime.views.terminal import render, width_of
from agent_compose_runtime.workflow.args import read_args
from agent_compose_runtime.workflow.journal import Journal
from agent_compose_runtime.workflow.run import run_workflow
from agent_compose_runtime.workflow.settings import RunSettings
from agent_compose_runtime.workflow.sources import dialect_of, find_script
from agent_compose_runtime.workflow.storage.layout import RunFolder


def run(args: RunArgs, environment: Mapping[str, str], cancellation: Cancellation) -> int:
    with reporting():
        settings = _settings(args, environment)
        _refuse_mistyped_flags(settings)
    view_class = ProgressView if args.progress and takes_live_view(environment) else PlainView
    view = view_class(settings, stderr, cancellation)
    journal = Journal(settings, view)
    with view.shown(journal):
        result = run_workflow(settings, journal, cancellation)
    if isinstance(result, CompletedWorkflow):
        print_json_value(result.result)
    names_state = settings.roots.state != find_roots(environment).state
    blocks = summary_blocks(view.snapshot(journal), result, settings, width_of(stderr), names_state=names_state)
    stderr.write(render(blocks, stderr))
    return 0 if isinstance(result, CompletedWorkflow) else 1


def _settings(args: RunArgs, environment: Mapping[str, str]) -> RunSettings:
    roots = find_roots(environment, given(args.state_root), given(args.workspace), given(args.home))
    if not os.path.isdir(roots.workspace):
        raise UserError(f"the workspace is no folder: {roots.workspace}")
    script = find_script(args.script, roots)
    dialect = given(args.dialect) or dialect_of(script)
    chosen = given(args.provider) or (given(args.acp_command) and "acp")
    needed = not args.dry_run and _may_start_agents(script)
    provider = chosen or _first_installed(environment, claude_first=dialect == "claude-code", needed=needed)
    values = args.model_dump(exclude={"script"}) | {"dialect": dialect, "provider": provider}
    values.setdefault("runId", _new_run_id(script))
    repeating = command_line("cli/run", repeatable(values, roots) | {"script": script})
    return run_settings(
        WorkflowArgs.model_validate(values | {"scriptFile": str(script)}),
        roots,
        environment,
        repeating,
        for_people=True,
    )


def _refuse_mistyped_flags(settings: RunSettings) -> None:
    """Before a run is stored, since `runs resume` would take that for the latest, and repeat the mistake."""
    provider_named(settings.provider)
    if os.path.lexists(RunFolder.of(settings.roots.state, run_id := settings.run_id).path):
        raise UserError(
            f"workflow run already exists: {run_id}; go on with it by `runs resume {run_id}`, "
            f"remove it by `runs rm {run_id}`, or give another --run-id"
        )
    # A file may be a pipe, which can be read only once.
    if not settings.args_file or settings.args_json is not None:
        read_args(settings)


def _may_start_agents(script: Path) -> bool:
    """Only for an early error: an agent that this overlooks fails with the same advice."""
    with suppress(OSError):
        # A pipe can be read only once.
        return not script.is_file() or bool(re.search(rb"\b(agent|workflow)\s*\(", script.read_bytes()))
    return False


def _first_installed(environment: Mapping[str, str], *, claude_first: bool, needed: bool) -> str:
    favourite = provider_named("claude" if claude_first else "codex").profile
    for profile in dict.fromkeys([favourite, *cli_profiles()]):
        if find_executable(profile, environment):
            return profile.name
    if not needed:
        return favourite.name
    raise UserError(
        f"no provider's CLI is installed; install one, such as with `{install_command(favourite)}`, "
        "or try the script with --dry-run"
    )


def _new_run_id(script: Path) -> str:
    """Short enough to type."""
    name = "-".join(re.findall("[A-Za-z0-9]+", script.stem))[:24].rstrip("-")
    return f"{name or 'run'}-{secrets.token_hex(3)}"
