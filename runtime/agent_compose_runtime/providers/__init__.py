"""The provider CLIs: one module for each, and one turn runner for all."""

from agent_compose_runtime.contract.schemas import definition
from agent_compose_runtime.errors import UserError
from agent_compose_runtime.javascript.js_text import trim
from agent_compose_runtime.providers.base import Provider
from agent_compose_runtime.providers.claude import Claude
from agent_compose_runtime.providers.codex import Codex
from agent_compose_runtime.providers.gemini import Gemini
from agent_compose_runtime.providers.opencode import OpenCode
from agent_compose_runtime.providers.pi import Pi

PROVIDERS: dict[str, type[Provider]] = {provider.name: provider for provider in (Codex, Claude, Gemini, OpenCode, Pi)}


def provider_named(name: str) -> type[Provider]:
    """The provider with this name or alias, in any case."""
    names = definition("Provider")
    expected = f"expected one of: {', '.join(names['enum'])}"
    wanted = trim(name).lower()
    if not wanted:
        raise UserError(f"provider is required; {expected}")
    if provider := PROVIDERS.get(names["x-aliases"].get(wanted, wanted)):
        return provider
    raise UserError(f'unsupported provider "{name}"; {expected}')
