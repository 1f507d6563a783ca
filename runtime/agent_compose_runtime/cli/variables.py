"""Settings that come from the environment, since a host can pass no flag that the original lacks."""

import os
from typing import Any

from agent_compose_runtime.errors import UserError

_TRUTH = {
    **dict.fromkeys(("1", "true", "yes", "on"), True),
    **dict.fromkeys(("0", "false", "no", "off"), False),
}


def variable_value(variable: str, field: dict[str, Any]) -> str | bool | None:
    """None if it is unset or blank."""
    text = os.environ.get(variable, "").strip()
    if not text or field.get("type") != "boolean":
        return text or None
    if text.lower() not in _TRUTH:
        raise UserError(f"expected 1, 0, true or false, received: {text}")
    return _TRUTH[text.lower()]


def is_set_to(variable: str, choice: str) -> bool:
    """For a variable whose only value is `choice`."""
    text = os.environ.get(variable, "").strip()
    if text not in ("", choice):
        raise UserError(f'unsupported {variable} "{text}"; expected {choice}, or nothing')
    return text == choice
