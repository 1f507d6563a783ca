"""The provider CLIs: what a provider is, and an adapter for each."""

from agent_compose_runtime.contract.schemas import definition
from agent_compose_runtime.errors import UserError
from agent_compose_runtime.javascript.js_text import trim
from agent_compose_runtime.providers import claude, codex, gemini, opencode, pi
from agent_compose_runtime.providers.protocol import Provider

PROVIDERS: dict[str, Provider] = {
    provider.profile.name: provider
    for provider in (codex.PROVIDER, claude.PROVIDER, gemini.PROVIDER, opencode.PROVIDER, pi.PROVIDER)
}


def provider_named(name: str) -> Provider:
    """The provider with this name or alias, in any case."""
    names = definition("Provider")
    expected = f"expected one of: {', '.join(names['enum'])}"
    wanted = trim(name).lower()
    if not wanted:
        raise UserError(f"provider is required; {expected}")
    if provider := PROVIDERS.get(names["x-aliases"].get(wanted, wanted)):
        return provider
    raise UserError(f'unsupported provider "{name}"; {expected}')
