"""An effort and a read-only agent in OpenCode's terms. Both depend on its config, which only it can put together."""

import re

from agent_compose_runtime.errors import UserError
from agent_compose_runtime.providers.answer_tool import SERVER, TOOL
from agent_compose_runtime.providers.cli_events import CliEvent, parse_event
from agent_compose_runtime.providers.launch import Surroundings, effort_warning
from agent_compose_runtime.providers.profile import EFFORTS

QUIET_DEFAULTS = {"OPENCODE_DISABLE_AUTOUPDATE": "true", "OPENCODE_DISABLE_MODELS_FETCH": "1"}
AGENT = "agent-compose-read-only"
#: The last two are no tools, but questions that a tool which reads may raise.
_READING = ("read", "grep", "glob", "list", "webfetch", "websearch", "skill", "external_directory", "doom_loop")


def read_only_agent(surroundings: Surroundings) -> dict[str, object]:
    """The last rule that matches wins, and an agent's rules come last. So the user's limits on reading are repeated."""
    config, failure = _config(surroundings)
    if failure:
        raise UserError(f"opencode cannot run a read-only agent, since it does not show its config: {failure}")
    users = config.child("permission").fields
    reading = {name: _repeated(users.get(name), _repeated(users.get("*"), "allow")) for name in _READING}
    return {"mode": "primary", "permission": {"*": "deny", **reading, f"{SERVER}_{TOOL}": "allow"}}


def _repeated(rule: object, default: object) -> object:
    if isinstance(rule, dict):
        patterns = {pattern: _repeated(action, "deny") for pattern, action in rule.items()}
        return (default if isinstance(default, dict) else {"*": default}) | patterns
    # It masks the value of a key that looks like a secret's name.
    return default if rule is None else "allow" if rule in ("allow", "ask") else "deny"


def variant_for(effort: str, model: str, surroundings: Surroundings) -> tuple[str, list[str]]:
    """The model's nearest variant, and the warnings. It would ignore in silence a variant that the model lacks."""
    if not model:
        config, _ = _config(surroundings)
        model = config.text("agent", config.text("default_agent") or "build", "model") or config.text("model")
    variants = _variants(model, surroundings) if model else None
    if variants is None:
        return effort, [f"opencode does not say whether {model or 'its default model'} takes the effort {effort}"]
    levels: list[str] = list(EFFORTS)
    place = levels.index(effort)
    nearest = next((level for level in (*levels[place::-1], *levels[place:]) if level in variants), "")
    return nearest, [] if nearest == effort else [effort_warning(model, effort, nearest)]


def _config(surroundings: Surroundings) -> tuple[CliEvent, str]:
    reply = surroundings.ask_cli(["debug", "config"], QUIET_DEFAULTS, remember=True)
    config = parse_event(reply.output)
    return config or CliEvent({}), "" if config else reply.failure or "it is no JSON"


def _variants(model: str, surroundings: Surroundings) -> list[str] | None:
    listing = surroundings.ask_cli(
        ["models", model.partition("/")[0], "--verbose"], QUIET_DEFAULTS, remember=True
    ).output
    # Each model is a line with its name, and then indented JSON.
    entry = re.search(rf"(?ms)^{re.escape(model)}\n(\{{$.*?^\}})", listing)
    details = parse_event(entry[1]) if entry else None
    return list(details.child("variants").fields) if details else None
