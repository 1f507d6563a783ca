"""A policy that leaves Gemini only the tools that read. Its plan mode would not do: the model may leave that."""

from pathlib import Path

from agent_compose_runtime.errors import UserError
from agent_compose_runtime.providers.answer_tool import SERVER
from agent_compose_runtime.providers.launch import LaunchSetup

_SYSTEM_POLICIES = Path("/etc/gemini-cli/policies")
# An administrator's policy outranks all that the user's settings allow. It does not allow the tools that read, or it
# would outrank what they deny as well. A tool that it does not name needs an approval, which nobody gives.
_POLICY = f"""\
[[rule]]
toolName = [
  "run_shell_command", "write_file", "replace", "save_memory", "invoke_agent", "enter_plan_mode", "exit_plan_mode",
  "mcp_*", "discovered_tool_*",
]
decision = "deny"
priority = 998

[[rule]]
toolName = ["activate_skill", "mcp_{SERVER}_*"]
decision = "allow"
priority = 999
"""


def read_only_options(setup: LaunchSetup) -> tuple[list[str], dict[Path, str]]:
    """The options, and the files that they name."""
    if any(name.endswith(".toml") for name in setup.surroundings.entries(_SYSTEM_POLICIES)):
        raise UserError(f"gemini cannot run a read-only agent: the policies in {_SYSTEM_POLICIES} make it ignore ours")
    policy = setup.scratch / "read-only.toml"
    options = ["--approval-mode", "default", "--admin-policy", str(policy), "--allowed-mcp-server-names", SERVER]
    return options, {policy: _POLICY}
