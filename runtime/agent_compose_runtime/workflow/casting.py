"""Giving a call what its role says, as far as its provider can take it."""

import re

from agent_compose_runtime.context.roles import Role, RoleFiles
from agent_compose_runtime.notices import Notice, Notify
from agent_compose_runtime.providers import PROVIDERS
from agent_compose_runtime.workflow.script import AgentCall
from agent_compose_runtime.workflow.settings import RunSettings

_CLAUDE_MODEL = r"(?i)(sonnet|opus|opusplan|haiku|fable|claude-[\w.-]+)(\[\w+\])?"
#: The types that Claude Code has built in, and whether each is read-only.
_BUILT_IN = {"claude": False, "general-purpose": False, "Explore": True, "Plan": True}


class Casting:
    def __init__(self, settings: RunSettings, notify: Notify) -> None:
        self._settings, self._notify = settings, notify
        self._files = RoleFiles(settings.roots, self._warn)
        self._told: set[Notice] = set()

    def cast(self, call: AgentCall) -> AgentCall:
        """Raises `UserError` if the role's file cannot be read: the agent must not run without its limits."""
        if self._settings.dialect == "claude-code" and call.names_model and not self._knows(call, call.model):
            call = call._replace(model=self._settings.model, names_model=False)
        name = call.agent_type
        if not name:
            return call
        if not self._settings.roles:
            if path := self._files.path_of(name):
                self._warn(Notice(f'agentType "{name}" does not get the role in {path}; --roles applies it', path))
            return call
        if role := self._files.read(name):
            return self._in_role(call, role)
        if name not in _BUILT_IN:
            known = ", ".join(sorted({*self._files.names, *_BUILT_IN}))
            text = f'there is no role "{name}", so its agents get no prompt from it and may write; roles: {known}'
            self._warn(Notice(text, logged=True))
        return call._replace(read_only=True) if _BUILT_IN.get(name) else call

    def _in_role(self, call: AgentCall, role: Role) -> AgentCall:
        if role.model and not call.names_model and self._knows(call, role.model):
            call = call._replace(model=role.model)
        # Where the list itself is enforced, read-only would take away the MCP tools that it allows.
        keeps_own_list = PROVIDERS[call.provider].profile.takes_roles and role.names_mcp_tools
        return call._replace(role=role, read_only=call.read_only or not (role.may_write or keeps_own_list))

    def _knows(self, call: AgentCall, model: str) -> bool:
        if PROVIDERS[call.provider].profile.takes_roles or not re.fullmatch(_CLAUDE_MODEL, model):
            return True
        self._warn(Notice(f"the model {model} is Claude's, so agents on {call.provider} use the run's model instead"))
        return False

    def _warn(self, notice: Notice) -> None:
        if notice not in self._told:
            self._told.add(notice)
            self._notify(notice)
