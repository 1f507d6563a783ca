"""Whose rules a script follows. prelude/dialect.js has the rules that apply while it runs."""

from typing import Literal

Dialect = Literal["agent-compose", "claude-code"]
