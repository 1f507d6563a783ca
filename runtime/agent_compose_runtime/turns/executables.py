"""Finding a provider's CLI."""

import os
import shutil
from collections.abc import Mapping
from functools import cache

from agent_compose_runtime.errors import UserError
from agent_compose_runtime.process.cancellation import Cancellation
from agent_compose_runtime.process.environment import which
from agent_compose_runtime.process.supervisor import Launch, capture
from agent_compose_runtime.providers.profile import Profile

_LOGIN_SHELL_TIMEOUT_MS = 5000


def find_executable(profile: Profile, environment: Mapping[str, str]) -> str | None:
    """From the provider's variables, its usual places, PATH, or the PATH of a login shell."""
    return _find(profile, tuple(environment.items()))


def require_executable(profile: Profile, environment: Mapping[str, str]) -> str:
    if path := find_executable(profile, environment):
        return path
    if profile.command:
        raise UserError(f"the ACP command's program was not found: {profile.command[0]}")
    raise UserError(f"{profile.name} is not installed; install it with: {install_command(profile)}")


def install_command(profile: Profile) -> str:
    return f"npm install -g {profile.npm_package}"


@cache
def _find(profile: Profile, variables: tuple[tuple[str, str], ...]) -> str | None:
    environment = dict(variables)
    chosen = [value for name in profile.executable_variables if (value := environment.get(name, "").strip())]
    for candidate in (*chosen, *profile.executable_paths, *(profile.command[:1] or [profile.name])):
        if path := which(candidate, environment):
            return os.path.abspath(path)
    return _ask_login_shell(profile.name, environment) if profile.searches_login_path else None


def _ask_login_shell(name: str, environment: Mapping[str, str]) -> str | None:
    launch = Launch(["/bin/sh", "-lc", 'command -v "$1"', "sh", name], environment)
    with Cancellation().narrowed(_LOGIN_SHELL_TIMEOUT_MS) as limit:
        _, output, _ = capture(launch, limit)
    # A profile may print a greeting first.
    path = os.fsdecode(output).strip().rpartition("\n")[2]
    return shutil.which(path) if os.path.isabs(path) else None
