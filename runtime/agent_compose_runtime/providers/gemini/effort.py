"""An effort as Gemini's thinking settings: a budget of tokens for 2.5, and a level for later models."""

import re
from collections.abc import Iterable

from agent_compose_runtime.providers.cli_events import CliEvent, pretty
from agent_compose_runtime.providers.launch import effort_warning

#: Every 2.5 model takes these.
_BUDGETS = {"low": 1024, "medium": 8192, "high": 16384, "xhigh": 20480, "max": 24576}
_LEVELS = ("low", "medium", "high")
#: The CLI's models extend one of these aliases.
_BY_BUDGET, _BY_LEVEL = "chat-base-2.5", "chat-base-3"
#: Names that the CLI itself turns into such a model.
_KNOWN = re.compile(r"auto(-gemini-.*)?|pro|flash|flash-lite|gemma-4-.*")


def thinking_aliases(model: str, effort: str) -> dict[str, object]:
    """Aliases that replace the CLI's own."""
    level = effort if effort in _LEVELS else _LEVELS[-1]
    configs = {_BY_BUDGET: {"thinkingBudget": _BUDGETS[effort]}, _BY_LEVEL: {"thinkingLevel": level.upper()}}
    aliases: dict[str, object] = {
        name: {"extends": "chat-base", "modelConfig": {"generateContentConfig": {"thinkingConfig": config}}}
        for name, config in configs.items()
    }
    if family := _family(model):
        # The model may be newer than the CLI.
        aliases[model] = {"extends": family, "modelConfig": {"model": model}}
    return aliases


def effort_warnings(model: str, effort: str, settings: Iterable[CliEvent]) -> list[str]:
    if any("thinkingConfig" in pretty(each.get("modelConfigs")) for each in settings):
        return [f"Gemini's settings have a thinkingConfig, which may overrule the effort {effort}"]
    if not (_family(model) or _KNOWN.fullmatch(model)):
        return [effort_warning(model, effort)]
    return [] if effort in _LEVELS or "gemini-2.5" in model else [effort_warning(model, effort, _LEVELS[-1])]


def _family(model: str) -> str | None:
    if model.startswith("gemini-2.5-"):
        return _BY_BUDGET
    return _BY_LEVEL if re.match(r"gemini-[3-9]", model) else None
