"""What each provider can do, from the profiles. The providers' page in the docs has the same table."""

from agent_compose_runtime.providers import PROVIDERS
from agent_compose_runtime.providers.profile import Profile

_HEADINGS = ("provider", "schema", "effort", "read-only", "thread in prompt")
_CHANNELS = {"answer_tool": "answer tool", "instruction": "in words"}


def ability_rows() -> list[tuple[str, ...]]:
    """The headings, and then a row for each provider."""
    return [_HEADINGS, *(_row(provider.profile) for provider in PROVIDERS.values())]


def _row(profile: Profile) -> tuple[str, ...]:
    return (
        profile.name,
        _CHANNELS.get(profile.schema_channel, "its own"),
        f"{profile.efforts[0]} to {profile.efforts[-1]}" if profile.efforts else "no",
        f"by {profile.read_only_by}" if profile.read_only_by else "no",
        "continues" if profile.continues_by_default else "new",
    )
