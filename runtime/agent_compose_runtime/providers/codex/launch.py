"""How Codex is started."""

from collections.abc import Mapping
from pathlib import Path

from agent_compose_runtime.javascript import js_json
from agent_compose_runtime.javascript.js_text import well_formed
from agent_compose_runtime.providers.codex.read_only import read_only_options
from agent_compose_runtime.providers.launch import (
    LaunchPlan,
    LaunchSetup,
    TurnRequest,
    fits_in_argument,
    option,
    shared_folder_options,
)


def plan(request: TurnRequest, setup: LaunchSetup) -> LaunchPlan:
    files: dict[Path, str] = {}
    arguments = ["exec", "--experimental-json"]
    if request.system_context:
        instructions = f"developer_instructions={_toml_string(request.system_context)}"
        if fits_in_argument(instructions):
            arguments += ["--config", instructions]
        else:
            profile = setup.scratch.name
            files[_codex_home(setup.environment) / f"{profile}.config.toml"] = instructions + "\n"
            arguments += ["--profile", profile]
    arguments += option("--model", request.model)
    warnings: list[str] = []
    if request.read_only:
        options, warnings = read_only_options(setup.surroundings)
        arguments += [*options, "--cd", str(request.roots.workspace)]
    else:
        arguments += ["--sandbox", "danger-full-access", "--cd", str(request.roots.workspace)]
        arguments += shared_folder_options(request.roots)
    arguments += ["--skip-git-repo-check"]
    if request.schema is not None:
        schema_file = setup.scratch / "schema.json"
        files[schema_file] = js_json.dumps(request.schema)
        arguments += option("--output-schema", schema_file)
    if request.effort:
        arguments += ["--config", f"model_reasoning_effort={_toml_string(request.effort)}"]
    arguments += ["--config", "sandbox_workspace_write.network_access=true", "--config", 'approval_policy="never"']
    arguments += option("resume", request.thread_id)
    environment = {"CODEX_INTERNAL_ORIGINATOR_OVERRIDE": "codex_sdk_ts", **setup.environment}
    return LaunchPlan(arguments, environment, request.prompt, cwd=None, files=files, warnings=warnings)


def _toml_string(text: str) -> str:
    # JSON's escapes are TOML's, except that TOML refuses surrogates and a raw DEL. Codex would then use the
    # literal as it stands, escapes and all.
    return js_json.dumps(well_formed(text)).replace("\x7f", "\\u007f")


def _codex_home(environment: Mapping[str, str]) -> Path:
    return Path(environment.get("CODEX_HOME") or Path(environment.get("HOME") or Path.home(), ".codex"))
