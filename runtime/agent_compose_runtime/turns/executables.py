"""Finding a provider's CLI."""

import os
import shutil
from functools import cache

from agent_compose_runtime.errors import UserError
from agent_compose_runtime.process.cancellation import Cancellation
from agent_compose_runtime.process.environment import inherited_environment
from agent_compose_runtime.process.supervisor import Launch, capture
from agent_compose_runtime.providers.base import Provider

_LOGIN_SHELL_TIMEOUT_MS = 5000


@cache
def find_executable(provider: type[Provider]) -> str | None:
    """From the provider's variables, its usual places, PATH, or the PATH of a login shell."""
    chosen = [value for name in provider.executable_variables if (value := os.environ.get(name, "").strip())]
    for candidate in (*chosen, *provider.executable_paths, provider.name):
        if path := shutil.which(candidate):
            return os.path.abspath(path)
    return _ask_login_shell(provider.name) if provider.searches_login_path else None


def require_executable(provider: type[Provider]) -> str:
    if path := find_executable(provider):
        return path
    raise UserError(f"{provider.name} is not installed; install it with: {install_command(provider)}")


def install_command(provider: type[Provider]) -> str:
    return f"npm install -g {provider.npm_package}"


def _ask_login_shell(name: str) -> str | None:
    launch = Launch(["/bin/sh", "-lc", 'command -v "$1"', "sh", name], inherited_environment())
    with Cancellation().narrowed(_LOGIN_SHELL_TIMEOUT_MS) as limit:
        _, output, _ = capture(launch, limit)
    # A profile may print a greeting first.
    path = os.fsdecode(output).strip().rpartition("\n")[2]
    return shutil.which(path) if os.path.isabs(path) else None
