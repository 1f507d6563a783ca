"""The provider CLIs: what a provider is, and an adapter for each."""

from agent_compose_runtime.contract.schemas import definition
from agent_compose_runtime.errors import UserError
from agent_compose_runtime.javascript.js_text import trim
from agent_compose_runtime.providers import acp, claude, codex, gemini, opencode, pi
from agent_compose_runtime.providers.protocol import Provider

PROVIDERS: dict[str, Provider] = {
    provider.profile.name: provider
    for provider in (codex.PROVIDER, claude.PROVIDER, gemini.PROVIDER, opencode.PROVIDER, pi.PROVIDER, acp.PROVIDER)
}
#: Those that have a CLI of their own, which can be looked for and installed.
CLI_PROVIDERS = {name: provider for name, provider in PROVIDERS.items() if provider.profile.npm_package}


def provider_for(name: str, acp_command: str) -> Provider:
    """The provider to start. Only `acp` takes the command."""
    provider = provider_named(name)
    return acp.started_by(acp_command) if provider is acp.PROVIDER else provider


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
