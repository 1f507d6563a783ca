"""The provider CLIs: what a provider is, and an adapter for each."""

from collections.abc import Iterator, Mapping
from importlib import import_module

from agent_compose_runtime.contract.schemas import definition
from agent_compose_runtime.errors import UserError
from agent_compose_runtime.javascript.js_text import trim
from agent_compose_runtime.providers.profile import Profile
from agent_compose_runtime.providers.protocol import Provider


class _Registry(Mapping[str, Provider]):
    """Each name in the schema has a module here with a `PROVIDER`. A prompt imports only the one that it uses."""

    def __getitem__(self, name: str) -> Provider:
        if name not in list(self):
            raise KeyError(name)
        provider: Provider = import_module(f"{__name__}.{name}").PROVIDER
        return provider

    def __iter__(self) -> Iterator[str]:
        yield from definition("Provider")["enum"]

    def __len__(self) -> int:
        return len(definition("Provider")["enum"])


PROVIDERS = _Registry()


def cli_profiles() -> list[Profile]:
    """The providers that have a CLI of their own, which can be looked for and installed."""
    return [provider.profile for provider in PROVIDERS.values() if provider.profile.npm_package]


def provider_for(name: str, acp_command: str) -> Provider:
    """The provider to start. Only `acp` takes the command."""
    provider = provider_named(name)
    if provider.profile.name != "acp":
        return provider
    from agent_compose_runtime.providers.acp import started_by

    return started_by(acp_command)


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
