"""A request's schema and effort as the provider takes them. Each is eased when its API refuses it."""

import re

from agent_compose_runtime.answers.adapted import Adapted
from agent_compose_runtime.javascript.js_json import JsonError
from agent_compose_runtime.notices import Notice
from agent_compose_runtime.providers.launch import TurnRequest, effort_warning
from agent_compose_runtime.providers.profile import Profile
from agent_compose_runtime.turns.turn import Turn


class AdaptedRequest:
    def __init__(self, profile: Profile, request: TurnRequest) -> None:
        #: What the next launch asks for.
        self.request = request
        self._profile = profile
        self._form: Adapted | None = None
        #: The user's schema, until its strict form has been tried.
        self._loose_schema = request.schema
        if request.schema is not None and profile.schema_channel in ("own_tool", "answer_tool"):
            from agent_compose_runtime.answers.tool_input import tool_input_form

            self._use(tool_input_form(request.schema))

    def ease(self, refusal: str) -> Notice | None:
        """Give way on what was refused, and say so. None if there is nothing to give."""
        profile, effort = self._profile, self.request.effort
        if self._loose_schema is not None and _matches(profile.loose_schema_pattern, refusal):
            from agent_compose_runtime.answers.strict_form import strict_form

            self._use(strict_form(self._loose_schema))
            self._loose_schema = None
            return Notice(f"{profile.name} refused the schema; trying again with its strict form")
        if effort and _matches(profile.refused_effort_pattern, refusal):
            lower = ("", *profile.efforts)[profile.efforts.index(effort)]
            self.request = self.request._replace(effort=lower)
            return Notice(effort_warning(self.request.model or f"{profile.name}'s model", effort, lower))
        return None

    def in_users_schema(self, turn: Turn) -> Turn:
        if self._form is None or self._form.decode is None:
            return turn
        try:
            return turn._replace(answer=self._form.restore(turn.answer), in_other_form=True)
        except JsonError as error:
            return turn._replace(problem=f"holds JSON text that is not valid: {error}")

    def _use(self, form: Adapted) -> None:
        self._form, self.request = form, self.request._replace(schema=form.schema)


def _matches(pattern: str | None, text: str) -> bool:
    return bool(pattern and re.search(pattern, text))
